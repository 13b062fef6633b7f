package project

import (
	"cmp"
	"context"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/store"
)

// Exported says what an export held, and what its format could not.
type Exported struct {
	Documents int           `json:"documents"`
	Losses    []format.Loss `json:"losses"`
}

// Export writes the current layers of a project as they all stood at one
// moment, with every cross-document link that nobody rejected.
func (s *Service) Export(ctx context.Context, project int64, to format.Format, out format.Output, progress Progress) (Exported, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Exported, error) {
		p, err := tx.Project(project)
		if err != nil {
			return Exported{}, err
		}
		documents, documentsErr := tx.Documents(project, "", Page{})
		layers, err := tx.ProjectLayers(project)
		if err := cmp.Or(documentsErr, err); err != nil {
			return Exported{}, err
		}
		losses, err := catalog.Write(to, out, func(yield func(format.Item, error) bool) {
			for i, d := range documents {
				item, err := exportItem(tx, p, d, d.CurrentLayer, func(store.Membership) bool { return true })
				if err == nil {
					err = ctx.Err()
				}
				if !yield(item, err) {
					return
				}
				progress(i+1, len(documents))
			}
		})
		return Exported{len(documents), append(append([]format.Loss{}, unsettled(documents, layers)...), losses...)}, err
	})
}

// unsettled reports the documents whose current layer is not what their
// annotators made of them, in whatever format.
func unsettled(documents []Document, layers map[int64]store.Layers) []format.Loss {
	var losses format.Losses
	for _, d := range documents {
		if d.CurrentKind == store.Adjudicated && d.State != store.StateAdjudicated {
			losses.Add(d.Name, "adjudication not finished; each open question has the proposal's answer", "")
		}
		for _, l := range layers[d.ID] {
			if l.Kind == store.Annotator && d.CurrentKind != store.Annotator && d.CurrentKind != store.Adjudicated {
				losses.Add(d.Name, "annotator's layer left out until it is adjudicated; the layer that they started from is written", "")
			}
		}
	}
	return losses.List
}

// exportItem gives a layer the identifiers of the live links that are wanted.
func exportItem(tx *store.Tx, p Project, d Document, layer int64, wanted func(store.Membership) bool) (item format.Item, err error) {
	item.Scheme = p.Scheme
	if item.Document, err = tx.WholeDocument(d.ID); err != nil {
		return item, err
	}
	contents, err := tx.Contents(layer)
	if err != nil {
		return item, err
	}
	memberships, err := layerMemberships(tx, d, layer)
	if err != nil {
		return item, err
	}
	identifiers := map[annotation.EntityID][]annotation.Identifier{}
	for _, m := range live(memberships) {
		if !wanted(m) {
			continue
		}
		entity, err := tx.CorpusEntity(p.ID, m.CorpusEntity)
		if err != nil {
			return item, err
		}
		identifiers[m.Entity] = append(identifiers[m.Entity], entity.ExportedAs(m.State)...)
	}
	for i := range contents.Entities {
		contents.Entities[i].Identifiers = identifiers[contents.Entities[i].ID]
	}
	item.Layer, err = annotation.NewLayer(d.TextLength, contents)
	return item, err
}
