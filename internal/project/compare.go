package project

import (
	"cmp"
	"context"

	"referent/annotation"
	"referent/internal/adjudicate"
	"referent/internal/score"
	"referent/internal/store"
)

// Comparison is where two layers of a document differ.
type Comparison struct {
	Layer   Layer `json:"layer"`
	Against Layer `json:"against"`
	// Scores take Against for the key.
	Scores    *score.Result `json:"scores" doc:"Of layer, with against as the key: exact spans, with singletons."`
	Questions []*Question   `json:"questions"`
}

// Compare lists the differences between two layers that a user may see.
func (s *Service) Compare(ctx context.Context, user User, at At, against LayerName) (Comparison, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Comparison, error) {
		d, err := openDesk(tx, user, at)
		if err != nil {
			return Comparison{}, err
		}
		key, err := d.find(against)
		if err != nil {
			return Comparison{}, err
		}
		doc, sources, err := s.loadSources(tx, d.document, store.Layers{d.layer, key})
		if err != nil {
			return Comparison{}, err
		}
		scores, err := scoreAgainst(doc, sources[0], sources[1])
		return Comparison{titled(d.layer), titled(key), scores, append([]*Question{}, adjudicate.Compare(doc, sources).Questions...)}, err
	})
}

// loadSources reads the layers anew, since those in memory change under edits.
func (s *Service) loadSources(tx *store.Tx, d Document, layers store.Layers) (*annotation.Document, []adjudicate.Source, error) {
	doc, textErr := s.text(tx, d.ID)
	sources, err := mapAll(layers, func(l store.Layer) (adjudicate.Source, error) {
		layer, err := tx.LoadLayer(d, l.ID)
		return adjudicate.Source{Name: l.Title(), Layer: layer}, err
	})
	return doc, sources, cmp.Or(textErr, err)
}

func (s *Service) compare(tx *store.Tx, d Document, layers store.Layers) (*adjudicate.Comparison, error) {
	doc, sources, err := s.loadSources(tx, d, layers)
	if err != nil {
		return nil, err
	}
	return adjudicate.Compare(doc, sources), nil
}

func scoreAgainst(doc *annotation.Document, response, key adjudicate.Source) (*score.Result, error) {
	return score.Compare([]score.Document{{Document: doc, Layer: key.Layer}}, []score.Document{{Document: doc, Layer: response.Layer}}, score.Options{})
}
