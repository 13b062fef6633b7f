package score

import (
	"iter"
	"slices"

	"referent/annotation"
)

// aceCosts divide the key's value as NIST's script does.
type aceCosts struct{ key, missed, mistaken, falseAlarms float64 }

type aceCounts [byMention + 1]aceCosts

func (c *aceCounts) add(other aceCounts) {
	for w, o := range other {
		c[w] = aceCosts{c[w].key + o.key, c[w].missed + o.missed, c[w].mistaken + o.mistaken, c[w].falseAlarms + o.falseAlarms}
	}
}

// value is nil for a key without entities that ACE values.
func (c aceCosts) value() *ACEValue {
	if c.key == 0 {
		return nil
	}
	good := c.key - c.missed - c.mistaken
	precision := fraction{max(good, 0), c.key - c.missed + c.falseAlarms}
	return &ACEValue{Value: (good - c.falseAlarms) / c.key, Metric: newMetric(precision.value(), max(good, 0)/c.key)}
}

// aceScope holds what both weightings share.
type aceScope struct {
	key, response aceSide
	// matched is the best total of mention values for a key and a response portion.
	matched map[[2]*portion]float64
	// candidates are the pairs of groups with mentions that can match.
	candidates [][2]int
}

// countACE has its own matching, by overlap of heads, and keeps singletons.
func (s *scope) countACE() (counts aceCounts) {
	if !slices.ContainsFunc(s.pairs, func(p pair) bool { return p.key.hasACETypes() || p.response.hasACETypes() }) {
		return counts
	}
	a := aceScope{matched: map[[2]*portion]float64{}}
	for i, p := range s.pairs {
		a.matchMentions(i, p, s.key.placed[i], s.response.placed[i])
	}
	for both := range a.matched {
		a.candidates = append(a.candidates, [2]int{both[0].group, both[1].group})
	}
	slices.SortFunc(a.candidates, comparePositions)
	a.candidates = slices.Compact(a.candidates)
	return aceCounts{byLevel: a.costs(byLevel), byMention: a.costs(byMention)}
}

func (v *version) hasACETypes() bool {
	return v != nil && slices.ContainsFunc(v.layer.Entities(), func(e *annotation.Entity) bool { return entityWeight(e) > 0 })
}

func (a *aceScope) matchMentions(document int, p pair, placedKeys, placedResponses []*mention) {
	text := p.key
	if p.response != nil && p.response.length() > text.length() {
		text = p.response
	}
	keys, keyHeads := a.key.read(document, p.key, text, placedKeys)
	responses, responseHeads := a.response.read(document, p.response, text, placedResponses)

	// A mention matches once for each entity of the other side, so one assignment
	// over such pairs serves all pairs of entities.
	type use struct {
		mention int
		with    *portion
	}
	rows, columns := make(map[use]int, len(keys)), make(map[use]int, len(responses))
	number := func(known map[use]int, u use) int {
		n, seen := known[u]
		if !seen {
			n = len(known)
			known[u] = n
		}
		return n
	}
	var edges []edge
	var portionsOfRow [][2]*portion
	matchable := make([]bool, len(responses))
	for k, r := range overlapping(keyHeads, responseHeads) {
		if !headsMatch(keyHeads[k], responseHeads[r]) {
			continue
		}
		e := edge{number(rows, use{k, responses[r].of}), number(columns, use{r, keys[k].of}), keys[k].valueOf(responses[r])}
		if e.row == len(portionsOfRow) {
			portionsOfRow = append(portionsOfRow, [2]*portion{keys[k].of, responses[r].of})
		}
		edges, matchable[r] = append(edges, e), true
	}
	for _, e := range assign(edges) {
		a.matched[portionsOfRow[e.row]] += e.weight
	}
	for r, m := range responses {
		if !matchable[r] {
			m.of.falseAlarms += falseAlarmWeight * m.weight
		}
	}
}

// meetings yields the two portions of a candidate in each document that has both.
func (a *aceScope) meetings(key, response int) iter.Seq2[*portion, *portion] {
	return func(yield func(k, r *portion) bool) {
		fewer := a.key.byGroup[key]
		if responses := a.response.byGroup[response]; len(responses) < len(fewer) {
			fewer = responses
		}
		for _, p := range fewer {
			if k, r := a.key.portionIn(key, p.document), a.response.portionIn(response, p.document); k != nil && r != nil && !yield(k, r) {
				return
			}
		}
	}
}

func (a *aceScope) costs(w weighting) (c aceCosts) {
	edges := make([]edge, len(a.candidates))
	for i, candidate := range a.candidates {
		edges[i] = edge{row: candidate[0], column: candidate[1]}
		for k, r := range a.meetings(candidate[0], candidate[1]) {
			edges[i].weight += mappedValue(k, r, a.matched[[2]*portion{k, r}], w) + r.unmappedCost(w)
		}
	}
	mapped := map[*portion]bool{}
	for _, e := range mapEntities(edges) {
		for k, r := range a.meetings(e.row, e.column) {
			c.mistaken += k.worth(w) - mappedValue(k, r, a.matched[[2]*portion{k, r}], w)
			mapped[k], mapped[r] = true, true
		}
	}
	for _, k := range a.key.portions {
		c.key += k.worth(w)
		if !mapped[k] {
			c.missed += k.worth(w)
		}
	}
	for _, r := range a.response.portions {
		if !mapped[r] {
			c.falseAlarms += r.unmappedCost(w)
		}
	}
	return c
}

// mapEntities is the best assignment with two habits of NIST's script: a pair
// that gains nothing is mapped, and so is a key entity that has no rival in its
// connected group, even at a loss.
func mapEntities(edges []edge) []edge {
	const nudge = 1e-9
	rivalled, claimant := map[int]bool{}, map[int]int{}
	worst := 0.0
	for _, e := range edges {
		if other, claimed := claimant[e.column]; claimed {
			rivalled[e.row], rivalled[other] = true, true
		}
		claimant[e.column], worst = e.row, min(worst, e.weight)
	}
	for i, e := range edges {
		edges[i].weight += nudge
		if !rivalled[e.row] {
			edges[i].weight -= worst
		}
	}
	return assign(edges)
}
