package resolver

import (
	"context"

	"referent/annotation"
	"referent/internal/cluster"
)

// clusterer is a decoder that decides a whole document at once. It has one of these.
type clusterer struct {
	plain  func(context.Context, cluster.Problem) ([]int, error)
	linked func(context.Context, cluster.Problem, cluster.Linkage) ([]int, error)
}

var clusterers = map[string]clusterer{
	"components":    {plain: cluster.Components},
	"correlation":   {plain: cluster.Correlation},
	"left-to-right": {linked: cluster.LeftToRight},
	"agglomerative": {linked: cluster.Agglomerative},
}

var linkages = map[string]cluster.Linkage{
	"maximum":                   cluster.Maximum,
	"minimum":                   cluster.Minimum,
	"average":                   cluster.Average,
	"longest-canonical-maximum": cluster.CanonicalMaximum,
}

func (r *Recipe) clusters() bool {
	_, found := clusterers[r.Decoder]
	return found
}

// similarities judges each mention against its candidates. Features of entities
// need some entities to see, so it links best first as it goes.
func (d *discourse) similarities(ctx context.Context) (cluster.Problem, error) {
	problem := cluster.Problem{Items: len(d.mentions), Threshold: likelierThanNot, Standing: make([]int, len(d.mentions))}
	err := d.linkInTurn(ctx, func(anaphor int, c *choice, v verdict) int {
		for i, place := range c.places {
			problem.Similarities = append(problem.Similarities, cluster.Similarity{Pair: cluster.Pair{A: place, B: anaphor}, Value: v.links[i]})
		}
		if c.anaphor != nil {
			problem.Standing[anaphor] = c.anaphor.Standing()
		}
		return bestFirst(d, c, v)
	})
	return problem, err
}

// cluster replaces the links that similarities made. A mention's antecedent is
// the most similar earlier one of its cluster.
func (d *discourse) cluster(ctx context.Context, problem cluster.Problem) (err error) {
	var firsts []int
	if method := clusterers[d.model.Recipe.Decoder]; method.plain != nil {
		firsts, err = method.plain(ctx, problem)
	} else {
		firsts, err = method.linked(ctx, problem, linkages[d.model.Recipe.Linkage])
	}
	if err != nil {
		return err
	}
	within, anywhere := make([]cluster.Similarity, len(firsts)), make([]float64, len(firsts))
	for _, s := range problem.Similarities {
		anywhere[s.B] = max(anywhere[s.B], s.Value)
		if firsts[s.A] == firsts[s.B] && s.Value > within[s.B].Value {
			within[s.B] = s
		}
	}
	latest := make([]int, len(firsts))
	for place, first := range firsts {
		switch m := d.mentions[place]; {
		case m.First().Kind == annotation.NonReferring:
		case first == place:
			m.Entity, m.Readings, m.Confidence = annotation.EntityID(m.ID), nil, 1-anywhere[place]
		case within[place].Value > 0:
			join(m, d.mentions[within[place].A], within[place].Value)
		default: // Only a later mention ties it to the earlier ones.
			join(m, d.mentions[latest[first]], 0)
		}
		latest[first] = place
	}
	return nil
}
