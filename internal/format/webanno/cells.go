package webanno

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
)

// span is an annotation of a span layer, or a link of a chain.
type span struct {
	annotation.Range
	// values are those of the layer's plain features.
	values []string
	// chain and place count from 1, and are 0 in a span layer.
	chain, place int
}

// arc is a relation. From and to are positions among the spans.
type arc struct {
	from, to int
	label    string
	values   annotation.Attributes
	// id is set only for writing.
	id annotation.RelationID
}

// spot is how a relation names a span: by its number, or if it has none by its row.
type spot struct {
	number  int
	address string
}

func spotOf(address string, number int) spot {
	if number > 0 {
		return spot{number: number}
	}
	return spot{address: address}
}

func inChainOrder(a, b span) int { return cmp.Or(a.chain-b.chain, a.place-b.place) }

func (s *span) cover(r annotation.Range) { s.Start, s.End = min(s.Start, r.Start), max(s.End, r.End) }

// spans reads a span layer. A value goes by its number, since GUM leaves out those that are unset.
func (t *table) spans(l *layer) (spans []span, at map[spot]int) {
	features := l.plainFeatures()
	columns := make([]int, len(features))
	for i, name := range features {
		columns[i] = l.column(name)
	}
	at = map[spot]int{}
	for _, r := range t.rows {
		for feature, column := range columns {
			unnumbered := 0
			for _, part := range stack(r.cells[column]) {
				value, number := cutNumber(part)
				key := spotOf(r.address, number)
				if number == 0 {
					key.number, unnumbered = -unnumbered, unnumbered+1
				}
				i, seen := at[key]
				if !seen {
					i, at[key] = len(spans), len(spans)
					spans = append(spans, span{Range: r.Range, values: make([]string, len(features))})
				}
				spans[i].cover(r.Range)
				spans[i].values[feature] = cmp.Or(spans[i].values[feature], valueOf(value))
			}
		}
	}
	return spans, at
}

// chains reads a chain layer, and returns the line of any fault.
func (t *table) chains(l *layer) (spans []span, line int, err error) {
	typeAt, relationAt := slices.Index(l.features, chainType), slices.Index(l.features, chainRelation)
	at := map[[2]int]int{}
	for _, r := range t.rows {
		types, relations := stack(r.cells[l.first+typeAt]), stack(r.cells[l.first+relationAt])
		if len(types) != len(relations) {
			return nil, r.line, fmt.Errorf("%s has %d values, and %s has %d", chainType, len(types), chainRelation, len(relations))
		}
		for n, part := range relations {
			arrow := strings.LastIndex(part, "->")
			chain, place, ok := parsePair(part[min(arrow+2, len(part)):], "-")
			if arrow < 0 || !ok {
				return nil, r.line, fmt.Errorf("the link %.40q of a chain is not of the form label->2-1", part)
			}
			i, seen := at[[2]int{chain, place}]
			if !seen {
				i, at[[2]int{chain, place}] = len(spans), len(spans)
				spans = append(spans, span{Range: r.Range, values: make([]string, 2), chain: chain, place: place})
				kind, _ := cutNumber(types[n])
				spans[i].values[typeAt], spans[i].values[relationAt] = valueOf(kind), valueOf(part[:arrow])
			}
			spans[i].cover(r.Range)
		}
	}
	return spans, 0, nil
}

// arcs reads a relation layer, and returns the lines of the relations that lead nowhere.
func (t *table) arcs(l *layer, at map[spot]int) (arcs []arc, dangling []int) {
	features, label := l.plainFeatures(), labelOf(l)
	for _, r := range t.rows {
		sources := stack(r.cells[l.first+len(l.features)-1])
		if sources == nil {
			continue
		}
		stacks := make([][]string, len(features))
		for i, name := range features {
			stacks[i] = stack(r.cells[l.column(name)])
		}
		for n, source := range sources {
			address, numbers, _ := strings.Cut(strings.TrimSuffix(source, "]"), "[")
			sourceNumber, targetNumber, _ := parsePair(numbers, "_")
			from, hasFrom := at[spotOf(address, sourceNumber)]
			to, hasTo := at[spotOf(r.address, targetNumber)]
			if !hasFrom || !hasTo {
				dangling = append(dangling, r.line)
				continue
			}
			a := arc{from: from, to: to, values: annotation.Attributes{}}
			for i, values := range stacks {
				if n < len(values) && valueOf(values[n]) != "" {
					a.values[features[i]] = valueOf(values[n])
				}
			}
			a.label = a.values[label]
			arcs = append(arcs, a)
		}
	}
	return arcs, dangling
}
