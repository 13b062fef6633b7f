package project

import (
	"cmp"
	"context"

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
		comparison, compareErr := s.compare(tx, d.document, store.Layers{d.layer, key})
		scores, err := s.scoreLayers(tx, d.document, key, d.layer)
		if err := cmp.Or(compareErr, err); err != nil {
			return Comparison{}, err
		}
		return Comparison{titled(d.layer), titled(key), scores, append([]*Question{}, comparison.Questions...)}, nil
	})
}

// compare loads the layers anew, since those in memory change under edits.
func (s *Service) compare(tx *store.Tx, d Document, layers store.Layers) (*adjudicate.Comparison, error) {
	doc, textErr := s.text(tx, d.ID)
	sources, err := mapAll(layers, func(l store.Layer) (adjudicate.Source, error) {
		layer, err := tx.LoadLayer(d, l.ID)
		return adjudicate.Source{Name: l.Title(), Layer: layer}, err
	})
	if err := cmp.Or(textErr, err); err != nil {
		return nil, err
	}
	return adjudicate.Compare(doc, sources), nil
}

func (s *Service) scoreLayers(tx *store.Tx, d Document, key, response store.Layer) (*score.Result, error) {
	doc, textErr := s.text(tx, d.ID)
	keyLayer, keyErr := tx.LoadLayer(d, key.ID)
	responseLayer, err := tx.LoadLayer(d, response.ID)
	if err := cmp.Or(textErr, keyErr, err); err != nil {
		return nil, err
	}
	return score.Compare([]score.Document{{Document: doc, Layer: keyLayer}}, []score.Document{{Document: doc, Layer: responseLayer}}, score.Options{})
}
