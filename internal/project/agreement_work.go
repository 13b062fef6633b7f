package project

import (
	"cmp"
	"slices"

	"referent/internal/agreement"
	"referent/internal/store"
)

// comparedWork is the layers that a query compares.
type comparedWork struct {
	options agreement.Options
	// documents are by name.
	documents []*comparedDocument
	waiting   int
	links     []judgedLink
}

type comparedDocument struct {
	Document
	// layers are those to compare, out of all.
	layers, all store.Layers
	finishedAt  int64
	measured
}

// measured is what is worth keeping of a comparison.
type measured struct {
	tally      *agreement.Tally
	headStarts []HeadStart
}

func (w *comparedWork) tallies() []*agreement.Tally {
	tallies := make([]*agreement.Tally, len(w.documents))
	for i, d := range w.documents {
		tallies[i] = d.tally
	}
	return tallies
}

func (w *comparedWork) headStarts() []HeadStart {
	starts := []HeadStart{}
	for _, d := range w.documents {
		starts = append(starts, d.headStarts...)
	}
	return starts
}

// chooseWork takes each document that has two annotators' layers or more.
func chooseWork(tx *store.Tx, q AgreementQuery) (*comparedWork, error) {
	if q.Chains = cmp.Or(q.Chains, agreement.Inclusive); !slices.Contains(agreement.Conditions(), q.Chains) {
		return nil, refuse("there is no way to compare chains called %q", q.Chains)
	}
	p, projectErr := tx.Project(q.Project)
	documents, documentsErr := tx.Documents(q.Project, "", Page{})
	layers, layersErr := tx.ProjectLayers(q.Project)
	assignments, assignmentsErr := tx.ProjectAssignments(q.Project)
	links, err := judgedLinks(tx, q.Project, documents)
	if err := cmp.Or(projectErr, documentsErr, layersErr, assignmentsErr, err); err != nil {
		return nil, err
	}
	work := &comparedWork{links: links, options: agreement.Options{
		Chains: q.Chains, FollowPointers: q.FollowPointers, WithinDocuments: true, Attributes: p.Scheme.Attributes,
		// Whoever finishes a document stands behind what is in it, as in adjudication.
		TakeSuggestions: !q.Unfinished,
	}}
	for _, document := range documents {
		d, leftOut := &comparedDocument{Document: document, all: layers[document.ID]}, 0
		for _, l := range d.all {
			if l.Kind != store.Annotator || l.Owner == 0 {
				continue
			}
			task := assignments[d.ID].Of(l.Owner)
			if task.State != store.StateFinished && !q.Unfinished {
				leftOut++
				continue
			}
			d.layers, d.finishedAt = append(d.layers, l), max(d.finishedAt, task.FinishedAt)
		}
		if len(d.layers) > 1 {
			work.documents = append(work.documents, d)
		}
		if leftOut > 0 && leftOut+len(d.layers) > 1 {
			work.waiting++
		}
	}
	return work, nil
}

func (d *comparedDocument) findHeadStarts(tx *store.Tx) ([]HeadStart, error) {
	type start struct{ suggestions, imported bool }
	found, err := mapAll(d.layers, func(l store.Layer) (start, error) {
		parent := d.all.WithID(l.Parent)
		later, err := tx.GotSuggestions(l.ID)
		return start{
			suggestions: later || parent.Kind == store.Resolver && parent.Open > 0,
			// The resolver's layer holds the imported annotation too.
			imported: (parent.Kind == store.Imported || parent.Kind == store.Resolver) && d.all.Find(store.Imported, 0).Mentions > 0,
		}, err
	})
	var starts []HeadStart
	for i, a := range found {
		for j, b := range found[:i] {
			shared := HeadStart{Document: d.Name, Annotators: agreement.NewPair(d.layers[i].OwnerName, d.layers[j].OwnerName)}
			switch {
			case a.suggestions && b.suggestions:
				shared.From = store.FromSuggestions
			case a.imported && b.imported:
				shared.From = store.FromImported
			default:
				continue
			}
			starts = append(starts, shared)
		}
	}
	return starts, err
}

// align loads the layers anew, since those in memory change under edits.
func (s *Service) align(tx *store.Tx, d *comparedDocument, options agreement.Options) (*agreement.Alignment, error) {
	ids := make([]int64, len(d.layers))
	for i, l := range d.layers {
		ids[i] = l.ID
	}
	doc, textErr := s.text(tx, d.ID)
	layers, err := tx.LoadSideBySide(d.Document, ids)
	if err := cmp.Or(textErr, err); err != nil {
		return nil, err
	}
	versions := make([]agreement.Version, len(layers))
	for i, l := range d.layers {
		versions[i] = agreement.Version{Annotator: l.OwnerName, Document: doc, Layer: layers[i]}
	}
	return agreement.Align(versions, options)
}
