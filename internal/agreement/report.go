package agreement

import (
	"cmp"
	"math"
	"slices"

	"referent/internal/parallel"
)

// Report is every figure for some documents: in all, and for each pair, document
// and kind of mention.
type Report struct {
	Annotators []string           `json:"annotators"`
	Figures    Figures            `json:"figures"`
	Attributes []AttributeFigures `json:"attributes"`
	// Pairs are those with a document in common.
	Pairs     []PairFigures     `json:"pairs"`
	Documents []DocumentFigures `json:"documents"`
	Kinds     []KindFigures     `json:"kinds"`
	// Undecided counts the suggestions that were left out.
	Undecided int `json:"undecided"`
}

// PairFigures measure two annotators on the documents that both have.
type PairFigures struct {
	Annotators Pair               `json:"annotators"`
	Documents  int                `json:"documents"`
	Figures    Figures            `json:"figures"`
	Attributes []AttributeFigures `json:"attributes"`
}

// DocumentFigures measure one document.
type DocumentFigures struct {
	Name       string   `json:"name"`
	Annotators []string `json:"annotators"`
	Figures    Figures  `json:"figures"`
}

// KindFigures measure one kind of mention.
type KindFigures struct {
	Kind    Kind    `json:"kind"`
	Figures Figures `json:"figures"`
}

// NewReport lists documents and kinds with those that agree least first, by the
// measure with this key, or by MASI where that has no figure for them.
func NewReport(tallies []*Tally, rankBy string) *Report {
	links := tallyLinks(tallies, Selection{})
	r := &Report{
		Annotators: []string{}, Documents: []DocumentFigures{}, Kinds: []KindFigures{},
		Figures: sumWith(links, tallies, Selection{}),
	}
	shared := map[Pair][]*Tally{}
	for i, t := range tallies {
		r.Annotators, r.Undecided = append(r.Annotators, t.Annotators...), r.Undecided+t.Undecided
		r.Documents = append(r.Documents, DocumentFigures{t.Document, t.Annotators, sumWith(nil, tallies[i:i+1], Selection{})})
		for _, own := range t.pairs {
			shared[own.pair] = append(shared[own.pair], t)
		}
	}
	slices.Sort(r.Annotators)
	r.Annotators = slices.Compact(r.Annotators)
	r.Pairs = make([]PairFigures, len(shared))
	pairs := sortedPairs(shared)
	_ = parallel.Each(0, len(pairs), func(i int) error {
		own, selection := shared[pairs[i]], Selection{Pair: pairs[i]}
		r.Pairs[i] = PairFigures{pairs[i], len(own), sumWith(links, own, selection), Attributes(own, selection)}
		return nil
	})
	r.Attributes = Attributes(tallies, Selection{})
	for kind := names; kind < kindCount; kind++ {
		if figures := sumWith(links, tallies, Selection{Kind: kind}); figures[Spans].Items > 0 {
			r.Kinds = append(r.Kinds, KindFigures{kind, figures})
		}
	}
	documentsBy, kindsBy := MASI, MASI
	if MeasuresDocuments(rankBy) {
		documentsBy = rankBy
	}
	if MeasuresKinds(rankBy) {
		kindsBy = rankBy
	}
	slices.SortStableFunc(r.Documents, func(a, b DocumentFigures) int {
		return cmp.Or(lowestFirst(a.Figures[documentsBy], b.Figures[documentsBy]), cmp.Compare(a.Name, b.Name))
	})
	slices.SortStableFunc(r.Kinds, func(a, b KindFigures) int { return lowestFirst(a.Figures[kindsBy], b.Figures[kindsBy]) })
	return r
}

// lowestFirst puts undefined figures last.
func lowestFirst(a, b Figure) int {
	last := new(math.Inf(1))
	return cmp.Compare(*cmp.Or(a.Value, last), *cmp.Or(b.Value, last))
}
