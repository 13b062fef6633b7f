package people

import (
	"context"

	"referent/internal/learn/mixture"
)

// generative runs a model with the settings of section 2.4.3 of the report.
func generative(model mixture.Model, withLinks bool) clusterer {
	settings := mixture.Settings{Model: model, Concentration: 0.005, Sweeps: 200, Seed: 1, Topics: 200, WordPrior: 0.01, SharePrior: 1}
	words, links := 0.01, 0.9
	if model == mixture.Topical {
		words = 0.25
	}
	return func(ctx context.Context, _ *Model, p *problem) ([]int, error) {
		evidence := []mixture.Evidence{p.evidence(words, (*reading).window)}
		if withLinks {
			evidence = append(evidence,
				p.evidence(links, func(r *reading) []string { return r.addresses }),
				p.evidence(links, func(r *reading) []string { return r.linkWords }))
		}
		return mixture.Cluster(ctx, evidence, settings)
	}
}

func (p *problem) evidence(prior float64, tokensOf func(*reading) []string) mixture.Evidence {
	// A sweep's time follows the tokens, and one long page could have most of them.
	const mostTokens = 500
	class := mixture.Evidence{Prior: prior}
	for _, r := range p.readings {
		tokens := tokensOf(r)
		class.Documents = append(class.Documents, tokens[:min(len(tokens), mostTokens)])
	}
	return class
}

// windowReach is how many words on each side of a mention are near it.
const windowReach = 50

// window returns the words near the name, or all of a page that lacks it.
func (r *reading) window() []string {
	var keys []string
	for _, t := range r.terms {
		if t.distance <= windowReach || t.distance == unnamed {
			keys = append(keys, t.key)
		}
	}
	return keys
}
