package relation

import (
	"context"
	"maps"
	"slices"

	"referent/annotation"
)

// Tally counts relations between entities, each once in its document.
type Tally struct {
	Key   int `json:"key"`
	Found int `json:"found"`
	Right int `json:"right"`
}

// Recall is from 0 to 1, as are Precision and F1.
func (t Tally) Recall() float64 { return float64(t.Right) / float64(max(t.Key, 1)) }

// Precision is 0 when nothing was found.
func (t Tally) Precision() float64 { return float64(t.Right) / float64(max(t.Found, 1)) }

// F1 is the harmonic mean of the two.
func (t Tally) F1() float64 { return 2 * float64(t.Right) / float64(max(t.Key+t.Found, 1)) }

// Row is the scores on one type of relation.
type Row struct {
	Type string `json:"type"`
	// Chains is the model as it is used, and NoChains the same with every chain broken.
	Chains   Tally `json:"chains"`
	NoChains Tally `json:"noChains"`
	// Baseline relates each pair by the commonest type for its kinds of entity.
	Baseline Tally `json:"baseline"`
}

// All is the type of the last row, which sums the others.
const All = "All"

// Evaluate scores a model on the confirmed relations of examples, given their
// mentions. A relation is right when its type and both its entities are.
func (m *Model) Evaluate(ctx context.Context, examples []Example) ([]Row, error) {
	rows, all := map[string]*Row{}, &Row{Type: All}
	for i := range examples {
		e := &examples[i]
		pairs, err := e.pairs(ctx)
		if err != nil {
			return nil, err
		}
		score := func(found []finding, v view, column func(*Row) *Tally) {
			e.score(gather(found, v), func(relationType string, t Tally) {
				if rows[relationType] == nil {
					rows[relationType] = &Row{Type: relationType}
				}
				for _, sum := range []*Tally{column(rows[relationType]), column(all)} {
					sum.Key, sum.Found, sum.Right = sum.Key+t.Key, sum.Found+t.Found, sum.Right+t.Right
				}
			})
		}
		score(m.findings(pairs, withChains), withChains, func(r *Row) *Tally { return &r.Chains })
		score(m.findings(pairs, withoutChains), withoutChains, func(r *Row) *Tally { return &r.NoChains })
		score(m.majority(pairs), withChains, func(r *Row) *Tally { return &r.Baseline })
	}
	var table []Row
	for _, name := range slices.Sorted(maps.Keys(rows)) {
		table = append(table, *rows[name])
	}
	return append(table, *all), nil
}

type claim struct {
	relation string
	from, to annotation.EntityID
}

func claimOf(label Label, from, to *annotation.Mention) claim {
	if label.Symmetric() && from.Entity > to.Entity {
		from, to = to, from
	}
	return claim{label.Type, from.Entity, to.Entity}
}

// score counts only what was judged.
func (e *Example) score(groups [][]finding, count func(relationType string, t Tally)) {
	key := map[claim]bool{}
	for _, r := range e.Layer.ConfirmedRelations() {
		from, to := e.Layer.Mention(r.From), e.Layer.Mention(r.To)
		if c := claimOf(labelOf(r), from, to); !key[c] {
			if key[c] = e.judged(from, to, labelOf(r)); key[c] {
				count(r.Type, Tally{Key: 1})
			}
		}
	}
	counted := map[claim]bool{}
	for _, f := range slices.Concat(groups...) {
		c := claimOf(f.Label, f.from.Mention, f.to.Mention)
		switch judged, holds := key[c]; {
		case counted[c]:
		case judged:
			counted[c] = true
			count(f.Type, Tally{Found: 1, Right: 1})
		case !holds && e.judged(f.from.Mention, f.to.Mention, f.Label):
			counted[c] = true
			count(f.Type, Tally{Found: 1})
		}
	}
}

// majority is the baseline. Of two directions that are as common, it takes that of the text.
func (m *Model) majority(pairs []pair) (found []finding) {
	for _, p := range pairs {
		var best reading
		most := 0
		for _, ends := range [][2]*argument{{p.first, p.second}, {p.second, p.first}} {
			from, to := ends[0].chained.kind, ends[1].chained.kind
			ofType := map[string]int{}
			for _, s := range m.Senses {
				ofType[s.Type] += s.count(from, to)
			}
			for _, s := range m.Senses {
				if count := ofType[s.Type]<<20 + s.count(from, to); count > most {
					best, most = reading{s.Label, ends[0], ends[1]}, count
				}
			}
		}
		if most > 0 && p.first.Entity != p.second.Entity {
			found = append(found, finding{best, 1})
		}
	}
	return found
}
