package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/store"
)

// CorpusCounts describe the current layers of a project.
type CorpusCounts struct {
	Amount
	LayerCounts
	store.LinkTotals
	Unmerged int `json:"unmerged" doc:"Documents with several annotators' layers and no adjudicated one. They count as their annotators found them."`
}

// LayerCounts describe one layer or several.
type LayerCounts struct {
	Mentions    int `json:"mentions"`
	Entities    int `json:"entities"`
	Suggestions int `json:"suggestions" doc:"Mentions that nobody has reviewed."`
	// These four count anaphors, as inspect does.
	Ambiguous int `json:"ambiguous"`
	Split     int `json:"split"`
	Deixis    int `json:"deixis"`
	Bridging  int `json:"bridging"`

	ChainLengths map[int]int              `json:"chainLengths" doc:"Entities by their number of mentions; those with 1 are the singletons."`
	Forms        map[annotation.Level]int `json:"forms" doc:"Mentions by level; the empty key has those without one."`
	Types        map[string]int           `json:"types" doc:"Entities by type; the empty key has those without one."`
}

func newLayerCounts() LayerCounts {
	return LayerCounts{ChainLengths: map[int]int{}, Forms: map[annotation.Level]int{}, Types: map[string]int{}}
}

func (c *LayerCounts) add(other LayerCounts) {
	c.Mentions += other.Mentions
	c.Entities += other.Entities
	c.Suggestions += other.Suggestions
	c.Ambiguous += other.Ambiguous
	c.Split += other.Split
	c.Deixis += other.Deixis
	c.Bridging += other.Bridging
	addCounts(c.ChainLengths, other.ChainLengths)
	addCounts(c.Forms, other.Forms)
	addCounts(c.Types, other.Types)
}

func addCounts[K comparable](to, from map[K]int) {
	for key, count := range from {
		to[key] += count
	}
}

// keptCounts stand until their layer moves past the revision.
type keptCounts struct {
	revision int64
	counts   LayerCounts
}

func (s *Service) countCorpus(ctx context.Context, tx *store.Tx, project int64, w teamwork) (corpus CorpusCounts, err error) {
	corpus.LayerCounts = newLayerCounts()
	for _, d := range w.documents {
		layers := w.layers[d.ID]
		counts, err := s.countLayer(tx, d)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return corpus, err
		}
		corpus.Amount.add(d)
		corpus.LayerCounts.add(counts)
		// Its current layer is no person's, though some have worked on it.
		if layers.WithID(d.Layer).ID == 0 && slices.ContainsFunc(layers, func(l store.Layer) bool { return l.Kind == store.Annotator }) {
			corpus.Unmerged++
		}
	}
	corpus.LinkTotals, err = tx.LinkTotals(project)
	return corpus, err
}

func (s *Service) countLayer(tx *store.Tx, d store.Outline) (LayerCounts, error) {
	if kept, ok := s.counts.Get(d.Layer); ok && kept.revision == d.Revision {
		return kept.counts, nil
	}
	document, err := tx.Document(d.ID)
	if err != nil {
		return LayerCounts{}, err
	}
	layer, err := tx.LoadLayer(document, d.Layer)
	if err != nil {
		return LayerCounts{}, err
	}
	return s.keepCounts(d.Layer, d.Revision, layer), nil
}

// countOpenLayers spares the dashboard from reading back what is in memory. The caller holds editing.
func (s *Service) countOpenLayers(ids []int64) {
	for _, id := range ids {
		open, isOpen := s.layers.Peek(id)
		if kept, ok := s.counts.Peek(id); isOpen && (!ok || kept.revision != open.revision) {
			s.keepCounts(id, open.revision, open.Layer)
		}
	}
}

func (s *Service) countAllOpenLayers() {
	s.editing.Lock()
	defer s.editing.Unlock()
	s.countOpenLayers(s.layers.Keys())
}

func (s *Service) keepCounts(id, revision int64, layer *annotation.Layer) LayerCounts {
	c := newLayerCounts()
	var tally catalog.Tally
	tally.Add(catalog.Result{Item: format.Item{Document: &annotation.Document{}, Layer: layer}})
	c.Mentions, c.Entities = tally.Mentions, tally.Entities
	c.Ambiguous, c.Split, c.Deixis, c.Bridging = tally.Ambiguous, tally.Split, tally.Deixis, tally.Bridging
	for _, m := range layer.Mentions() {
		c.Forms[m.Level]++
		if m.Status != annotation.Confirmed {
			c.Suggestions++
		}
	}
	for _, e := range layer.Entities() {
		c.ChainLengths[layer.Size(e.ID)]++
		c.Types[e.Type]++
	}
	s.counts.Add(id, keptCounts{revision, c})
	return c
}
