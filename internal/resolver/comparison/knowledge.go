package comparison

import (
	"slices"

	"referent/internal/resolver"
	"referent/internal/resolver/feature"
)

func withoutKnowledge(r *resolver.Recipe) {
	r.Extractors = slices.DeleteFunc(r.Extractors, func(name string) bool { return feature.Extractors[name].Needs != "" })
}

// knowledgeExperiments measure what each source adds to the default recipe, and to the report's baseline.
func knowledgeExperiments() []experiment {
	systemsOver := func(recipe string) []system {
		adding := func(name string, extractors ...string) system {
			return system{name: name, recipe: builtin(recipe, withoutKnowledge, with(extractors...))}
		}
		return []system{
			adding("No knowledge"),
			adding("WordNet: relations, classes and modifiers", "WordNetRelations", "WordNetClasses", "WordNetModifiers"),
			adding("WordNet: the report's similarity and classes", "FE_WNSimilarity", "FE_SemClassValue"),
			adding("Wikipedia: aliases, redirects and lists", "FE_WikiAlias"),
			adding("Wikipedia: categories and modifiers", "FE_Wiki", "FE_Wiki_Similarity", "FE_Wiki_Inc"),
			adding("Instance patterns", "FE_WebPatterns"),
		}
	}
	best, baseline := systemsOver(resolver.DefaultRecipe), systemsOver("soon")
	return []experiment{
		{"knowledge", "Sources of knowledge in the default recipe", "", averagedChains, best},
		{"knowledge-heads", "Sources of knowledge in the default recipe, where heads differ", "", otherHeads, best},
		{"knowledge-soon", "Sources of knowledge in the report's baseline", "", averagedChains, baseline},
	}
}
