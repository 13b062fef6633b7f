package comparison

import (
	"slices"

	"referent/internal/resolver"
	"referent/internal/resolver/feature"
)

func withoutKnowledge(r *resolver.Recipe) {
	r.Extractors = slices.DeleteFunc(r.Extractors, func(name string) bool { return feature.Extractors[name].Needs != "" })
}

// knowledgeExperiments measure what each source adds to a quick ranker, and what WordNet adds to the default recipe.
func knowledgeExperiments() []experiment {
	quick := func(name string, extractors ...string) system {
		return system{name: name, recipe: builtin("ranker", with(extractors...), func(r *resolver.Recipe) { r.Candidates.Recent = 25 })}
	}
	sources := []system{
		quick("No knowledge"),
		quick("WordNet: relations, classes, modifiers", "WordNetRelations", "WordNetClasses", "WordNetModifiers"),
		quick("WordNet: the report's similarity and classes", "FE_WNSimilarity", "FE_SemClassValue"),
		quick("Wikipedia: all of the report's", "FE_WikiAlias", "FE_Wiki", "FE_Wiki_Similarity", "FE_Wiki_Inc"),
		quick("Instance patterns", "FE_WebPatterns"),
	}
	shipped := []system{
		{name: "default without WordNet", recipe: builtin(resolver.DefaultRecipe, withoutKnowledge)},
		{name: "default", recipe: builtin(resolver.DefaultRecipe)},
	}
	tables := func(name, title string, systems []system) []experiment {
		return []experiment{
			{name, title, "", averagedChains, systems},
			{name + "-heads", title + ", where heads differ", "", otherHeads, systems},
			{name + "-candidates", title + ", for the editor's candidates", "", listedHeads, systems},
		}
	}
	return slices.Concat(tables("knowledge", "Sources of knowledge", sources), tables("wordnet", "WordNet in the default recipe", shipped))
}
