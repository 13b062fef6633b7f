package relation

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"referent/annotation"
)

// finding is a reading that a model believes in.
type finding struct {
	reading
	probability float64
}

// Extract returns suggestions: at most one relation between two entities, with a
// statement for each sentence that says so. Equal findings get equal ids.
func (m *Model) Extract(ctx context.Context, e Example) ([]annotation.Relation, error) {
	pairs, err := e.pairs(ctx)
	if err != nil {
		return nil, err
	}
	var relations []annotation.Relation
	for _, findings := range gather(m.findings(pairs, withChains), withChains) {
		best := findings[0]
		r := annotation.Relation{
			ID:   annotation.RelationID(fmt.Sprintf("r_%s_%s", best.from.ID, best.to.ID)),
			Type: best.Type, Subtype: best.Subtype, From: best.from.ID, To: best.to.ID,
			Status: annotation.Suggested, Confidence: math.Round(100*best.probability) / 100,
		}
		stated := map[int]bool{}
		for _, f := range findings {
			if f.from.Entity != best.from.Entity {
				f.from, f.to = f.to, f.from
			}
			if sentence := e.Document.SentenceAt(f.from.HeadOrSpan().Extent().Start); !stated[sentence] {
				stated[sentence] = true
				r.Statements = append(r.Statements, annotation.Statement{ID: fmt.Sprintf("%s-%d", r.ID, len(stated)), From: f.from.ID, To: f.to.ID})
			}
		}
		relations = append(relations, r)
	}
	return relations, nil
}

func (m *Model) findings(pairs []pair, v view) (found []finding) {
	var c choice
	for i := range pairs {
		c.offer(m.Senses, &pairs[i], v, nil)
		if r, probability := c.likeliest(m.Weights); probability >= m.Threshold {
			found = append(found, finding{r, probability})
		}
	}
	return found
}

// entityPair is two entities in either order.
type entityPair [2]annotation.EntityID

func pairOf(a, b annotation.EntityID) entityPair { return entityPair{min(a, b), max(a, b)} }

// gather returns for each two entities their likeliest finding, followed by those that agree with it.
func gather(found []finding, v view) (groups [][]finding) {
	slices.SortStableFunc(found, func(a, b finding) int { return cmp.Compare(b.probability, a.probability) })
	places := map[entityPair]int{}
	for _, f := range found {
		key := pairOf(v.of(f.from).entity, v.of(f.to).entity)
		if i, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, []finding{f})
		} else if best := groups[i][0]; f.Type == best.Type && (best.Symmetric() || f.from.Entity == best.from.Entity) {
			groups[i] = append(groups[i], f)
		}
	}
	return groups
}
