package comparison

import (
	"slices"

	"referent/internal/learn/kernel"
	"referent/internal/resolver"
	"referent/internal/resolver/pairwise"
)

func papersExperiments() []experiment {
	return slices.Concat(kernelExperiments(), aliasExperiments(), clusteringExperiments())
}

func experiments() []experiment {
	return slices.Concat(papersExperiments(), partExperiments(), knowledgeExperiments())
}

type change func(*resolver.Recipe)

// builtin returns a built-in recipe with changes.
func builtin(name string, changes ...change) resolver.Recipe {
	recipe, err := resolver.LoadRecipe(name)
	if err != nil {
		panic(err) // It is embedded, and a test runs every experiment.
	}
	for _, apply := range changes {
		apply(recipe)
	}
	return *recipe
}

func with(extractors ...string) change {
	return func(r *resolver.Recipe) { r.Extractors = append(r.Extractors, extractors...) }
}

func without(extractors ...string) change {
	return func(r *resolver.Recipe) {
		r.Extractors = slices.DeleteFunc(r.Extractors, func(name string) bool { return slices.Contains(extractors, name) })
		if !r.HasTrees() {
			r.Kernel.Trees, r.Kernel.Combination = "", ""
		}
	}
}

func decoder(name, linkage string) change {
	return func(r *resolver.Recipe) { r.Decoder, r.Linkage = name, linkage }
}

// onlyPronouns leaves the other anaphors to Soon's tree, which is quick.
func onlyPronouns(r *resolver.Recipe) {
	spec := r.Spec
	r.Spec, r.Pronouns = builtin("soon").Spec, &spec
}

var (
	polynomial = without("FE_TreeFeature", "WordSequence")
	noSequence = without("WordSequence")
)

func kernelExperiments() []experiment {
	const corpora = "F1 on MUC-6 / ACE 2002"
	return []experiment{
		{"report-5.1", "Trees in pronoun resolution", corpora, pronouns, []system{
			{"Soon's features", "63.7 / 63.1", builtin("kernels", polynomial, onlyPronouns)},
			{"with the syntactic tree", "71.9 / 67.6", builtin("kernels", noSequence, onlyPronouns)},
		}},
		{"report-5.2", "Kernels in coreference resolution", corpora, chains, []system{
			{"PK", "64.2 / 59.9", builtin("kernels", polynomial)},
			{"PK + TK", "65.4 / 60.9", builtin("kernels", noSequence)},
			{"PK + TK + SK", "66.0 / 61.0", builtin("kernels")},
		}},
	}
}

func aliasExperiments() []experiment {
	const corpus = "F1 on MUC-6"
	tree := func(extractor string) resolver.Recipe {
		return resolver.Recipe{Spec: pairwise.Spec{Extractors: []string{extractor}, Learner: pairwise.C45}}
	}
	byParts := resolver.Recipe{Spec: *builtin("aliases").Names}
	byParts.Extractors = []string{"NameTree"}
	byString := byParts
	byString.Extractors, byString.Kernel = []string{"NameKernel"}, kernel.Spec{}
	noNameTree := func(r *resolver.Recipe) { r.Names.Extractors, r.Names.Kernel = r.Extractors, kernel.Spec{} }

	measures := []system{{"Edit distance", "33.0", tree("NameEditDistance")}, {"String kernel", "54.6", tree("NameKernel")}}
	structure := []system{{"String kernel", "62.6", byString}, {"Tree of parts", "67.3", byParts}}
	return []experiment{
		{"report-5.4", "String kernel and edit distance, in a decision tree", corpus, namePairs, measures},
		{"report-5.4-unlike", "The same for true aliases", "", unlikeNames, withoutFigures(measures)},
		{"report-5.5", "The parts of names, in an SVM", corpus, namePairs, structure},
		{"report-5.5-unlike", "The same for true aliases", "", unlikeNames, withoutFigures(structure)},
		{"report-5.6", "The parts of names in a whole system", corpus, chains, []system{
			{"Soon's features", "55.0", builtin("aliases", noNameTree)},
			{"with the tree of parts", "55.4", builtin("aliases")},
		}},
	}
}

func withoutFigures(systems []system) []system {
	systems = slices.Clone(systems)
	for i := range systems {
		systems[i].paper = ""
	}
	return systems
}

func clusteringExperiments() []experiment {
	const corpora, canonical = "ACE F on English / Chinese", "longest-canonical-maximum"
	return []experiment{
		{"chen-2", "Features of entities, with connected components", corpora, goldChains, []system{
			{"Mention level", "71.6 / 82.9", builtin("chen", decoder("components", ""))},
			{"Entity level", "82.9 / 90.8", builtin("chen-entity", decoder("components", ""))},
		}},
		{"chen-3", "Linkages, in agglomerative clustering", corpora, goldChains, []system{
			{"Maximum", "72.4 / 83.3", builtin("chen", decoder("agglomerative", "maximum"))},
			{"Minimum", "86.1 / 90.7", builtin("chen", decoder("agglomerative", "minimum"))},
			{"Average", "87.4 / 91.2", builtin("chen", decoder("agglomerative", "average"))},
			{"Longest canonical maximum", "88.6 / 91.4", builtin("chen")},
		}},
		{"chen-4", "Clustering schemes, with the canonical linkage", corpora, goldChains, []system{
			{"Left-to-right best link", "88.6 / 91.9", builtin("chen", decoder("left-to-right", canonical))},
			{"Agglomerative", "88.6 / 91.4", builtin("chen")},
			{"Correlation", "83.5 / 89.1", builtin("chen", decoder("correlation", ""))},
		}},
		{"chen-5", "Features of entities, with the canonical linkage", corpora, goldChains, []system{
			{"Mention level", "88.6 / 91.4", builtin("chen")},
			{"Entity level", "87.3 / 91.8", builtin("chen-entity")},
		}},
	}
}

// partExperiments measure what the report describes without giving figures.
func partExperiments() []experiment {
	smaller := func(r *resolver.Recipe) { r.Sample = 10_000 }
	trees := func(changes ...change) resolver.Recipe {
		return builtin("kernels", slices.Concat([]change{noSequence, smaller}, changes, []change{onlyPronouns})...)
	}
	fragments := func(kind kernel.Fragments) change { return func(r *resolver.Recipe) { r.Kernel.Trees = kind } }
	return []experiment{
		{"trees", "Tree kernels and tree features, from 10,000 pairs", "", pronouns, []system{
			{name: "No tree", recipe: trees(polynomial)},
			{name: "Subset trees of FE_TreeFeature, by equation 5.8", recipe: trees()},
			{name: "TK + PK instead", recipe: trees(func(r *resolver.Recipe) { r.Kernel.Combination = kernel.Sum })},
			{name: "Subtrees instead", recipe: trees(fragments(kernel.Subtrees))},
			{name: "Partial trees instead", recipe: trees(fragments(kernel.PartialTrees))},
			{name: "Tree_Ana instead", recipe: trees(with("Tree_Ana"), without("FE_TreeFeature"))},
			{name: "Tree_Candi instead", recipe: trees(with("Tree_Candi"), without("FE_TreeFeature"))},
		}},
		{"parts", "Other extractors, learners and decoders", "", chains, []system{
			{name: "soon", recipe: builtin("soon")},
			{name: "soon with FE_MentionType", recipe: builtin("soon", with("FE_MentionType"), without("FE_MentionType_Buggy"))},
			{name: "soon with FE_DistDiscrete", recipe: builtin("soon", with("FE_DistDiscrete"), without("FE_SentenceDistance"))},
			{name: "soon with FE_SynPos", recipe: builtin("soon", with("FE_SynPos"))},
			{name: "soon with best-first", recipe: builtin("soon", decoder("best-first", ""))},
			{name: "maxent without conjunctions", recipe: builtin("maxent", func(r *resolver.Recipe) { r.Conjunctions = 1 })},
			{name: "maxent", recipe: builtin("maxent")},
			{name: "split", recipe: builtin("split")},
			{name: "ranking without its bias", recipe: builtin("ranking", func(r *resolver.Recipe) { r.Bias = 0 })},
			{name: "ranking", recipe: builtin("ranking")},
			{name: "stacked", recipe: builtin("stacked")},
			{name: "ranker", recipe: builtin("ranker")},
		}},
	}
}
