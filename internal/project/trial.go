package project

import (
	"cmp"
	"context"

	"referent/annotation"
	"referent/internal/resolver"
	"referent/internal/store"
)

// TryResolver runs the model in use on a document's bare text, and keeps the
// result as a layer to compare with others. It replaces the last such layer, and
// nobody starts from it.
func (s *Service) TryResolver(ctx context.Context, document int64) (Layer, error) {
	var d Document
	doc, err := store.Get(ctx, s.store, func(tx *store.Tx) (_ *annotation.Document, err error) {
		if d, err = tx.Document(document); err != nil {
			return nil, err
		}
		return s.text(tx, document)
	})
	if err != nil {
		return Layer{}, err
	}
	proposal, err := s.proposeFor(ctx, d.Project, doc, resolver.Given{})
	if err != nil {
		return Layer{}, err
	}
	var layers store.Layers
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		removeErr := tx.RemoveTrialLayer(document)
		_, addErr := tx.AddLayer(document, store.TrialRun, proposal.Contents())
		layers, err = tx.Layers(document)
		return cmp.Or(removeErr, addErr, err)
	})
	return titled(layers.Find(store.TrialRun, 0)), err
}
