package project

import (
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/store"
	"referent/internal/testenv"
	"referent/search"
)

// BenchmarkCandidatesOfGUM asks for the candidates of each entity that GUM links to
// another document, and reports how often a right one is first, and in the first ten.
// The ranking reads no link.
func BenchmarkCandidatesOfGUM(b *testing.B) {
	f := newFixture(b).start()
	f.importPaths(testenv.Shared(b, "data/gum/train/dep"))
	check(f.CatchUp(b.Context()))
	identities, documents := map[EntityRef]annotation.CorpusEntityID{}, map[annotation.CorpusEntityID][]int64{}
	links := read(f, func(tx *store.Tx) ([]store.Link, error) { return tx.ProjectLinks(f.project) })
	for _, link := range links {
		identities[EntityRef{link.Document, link.Entity}] = link.CorpusEntity
		documents[link.CorpusEntity] = append(documents[link.CorpusEntity], link.Document)
	}
	cards := map[string][]Card{}
	for _, link := range links {
		if slices.ContainsFunc(documents[link.CorpusEntity], func(d int64) bool { return d != link.Document }) {
			card := read(f, func(tx *store.Tx) (Card, error) {
				d := must(tx.Document(link.Document))
				return f.card(tx, d, d.CurrentLayer, link.Entity)
			})
			kind := map[bool]string{true: "unnamed", false: "named"}[len(card.Names) == 0]
			cards[kind] = append(cards[kind], card)
		}
	}
	for _, kind := range []string{"named", "unnamed"} {
		b.Run(kind, func(b *testing.B) {
			var first, early float64
			for b.Loop() {
				first, early = 0, 0
				for _, card := range cards[kind] {
					keys, _, err := f.index.Search(b.Context(), Query{
						Project: f.project, AnyWord: true, Like: card.Entity, NotIn: card.Document, Type: card.Type, Limit: 10,
					})
					check(err)
					rank := slices.IndexFunc(keys, func(k search.Key) bool {
						return identities[EntityRef{k.Document, k.Entity}] == identities[card.EntityRef]
					})
					if rank == 0 {
						first++
					}
					if rank >= 0 {
						early++
					}
				}
			}
			asked := float64(len(cards[kind]))
			b.ReportMetric(asked, "entities")
			b.ReportMetric(first/asked, "first")
			b.ReportMetric(early/asked, "in-ten")
		})
	}
}
