package project

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/parallel"
	"referent/internal/store"
)

// survey is what linking reads of a project's current layers.
type survey struct {
	documents []*surveyed
	// corpus has only Entities, and only the named ones, unless contexts were read.
	corpus autolink.Corpus
	// position finds an entity in the corpus.
	position map[EntityRef]int
}

type surveyed struct {
	Document
	layers  store.Layers
	links   []store.Link
	reading *autolink.Reading
	// entities stand in for a reading.
	entities []autolink.Entity
	linkable map[annotation.EntityID]linkable
}

// linkable is what a new link to an entity needs.
type linkable struct {
	label   string
	anchors []annotation.Anchor
}

// depth is how much of each document a survey reads.
type depth int

const (
	namesOnly depth = iota
	withContexts
	// withUnnamed also prepares to link entities that have no name.
	withUnnamed
)

// survey reads each document from one snapshot, on all cores.
func (s *Service) survey(ctx context.Context, project int64, depth depth, progress Progress) (*survey, error) {
	const perTransaction = 32
	documents, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]Document, error) { return tx.Documents(project, "", Page{}) })
	if err != nil {
		return nil, err
	}
	v := &survey{position: map[EntityRef]int{}}
	if depth != namesOnly {
		stock, err := s.Stock(ctx, project)
		if err != nil {
			return nil, err
		}
		v.corpus.Knowledge = stock.Sources()
	}
	for _, d := range documents {
		v.documents = append(v.documents, &surveyed{Document: d})
	}
	var reporting sync.Mutex
	done := 0
	batches := slices.Collect(slices.Chunk(v.documents, perTransaction))
	if err := parallel.Each(0, len(batches), func(i int) error {
		err := s.store.Read(ctx, func(tx *store.Tx) error {
			return eachOf(batches[i], func(d *surveyed) error { return d.read(tx, depth) })
		})
		reporting.Lock()
		defer reporting.Unlock()
		done += len(batches[i])
		progress(done, len(documents))
		return err
	}); err != nil {
		return nil, err
	}
	for i, d := range v.documents {
		if d.reading != nil {
			v.corpus.Add(d.reading)
		}
		for _, e := range d.entities {
			e.Document = i
			v.corpus.Entities = append(v.corpus.Entities, e)
		}
	}
	for i := range v.corpus.Entities {
		v.position[v.ref(i)] = i
	}
	return v, nil
}

func (d *surveyed) read(tx *store.Tx, depth depth) (err error) {
	var linksErr error
	d.links, linksErr = tx.DocumentLinks(d.ID)
	if d.layers, err = tx.Layers(d.ID); err != nil || linksErr != nil {
		return cmp.Or(err, linksErr)
	}
	if d.CurrentLayer, err = tx.CurrentLayer(d.ID); err != nil {
		return err
	}
	text, layer, err := d.load(tx, depth)
	if err != nil {
		return err
	}
	d.linkable = map[annotation.EntityID]linkable{}
	for _, e := range layer.Entities() {
		names := layer.Names(text, e.ID)
		if depth == namesOnly {
			d.entities = append(d.entities, autolink.Entity{ID: e.ID, Type: e.Type, Subtype: e.Subtype, Names: names})
		}
		if len(names) > 0 || depth == withUnnamed {
			label, err := sharedLabel(tx, d.Document, d.CurrentLayer, layer, text, e.ID)
			if err != nil {
				return err
			}
			d.linkable[e.ID] = linkable{label, layer.Anchors(e.ID)}
		}
	}
	return nil
}

// load goes past the caches, which a whole project would flush.
func (d *surveyed) load(tx *store.Tx, depth depth) (annotation.Text, *annotation.Layer, error) {
	if depth == namesOnly {
		text, textErr := tx.BareText(d.ID)
		layer, err := tx.LoadNamed(d.Document, d.CurrentLayer)
		return text, layer, cmp.Or(textErr, err)
	}
	doc, textErr := tx.Text(d.ID)
	layer, err := tx.LoadLayer(d.Document, d.CurrentLayer)
	if err := cmp.Or(textErr, err); err != nil {
		return nil, nil, err
	}
	d.reading = autolink.Read(doc, layer)
	return doc.Text, layer, nil
}

func (v *survey) ref(position int) EntityRef {
	e := &v.corpus.Entities[position]
	return EntityRef{v.documents[e.Document].ID, e.ID}
}

func (v *survey) links() (links []store.Link) {
	for _, d := range v.documents {
		links = append(links, d.links...)
	}
	return links
}

// setDecisions tells the entities of their links. One is fixed in a corpus
// entity for which holds is true.
func (v *survey) setDecisions(links []store.Link, holds func(annotation.CorpusEntityID) bool) {
	for i := range v.corpus.Entities {
		e := &v.corpus.Entities[i]
		e.Fixed, e.Confirmed, e.Rejected = "", false, nil
	}
	// Merged entities can bring several links, and a person's decision counts over a suggestion.
	for _, state := range []annotation.LinkState{annotation.LinkConfirmed, annotation.LinkRejected, annotation.LinkSuggested} {
		for _, link := range links {
			if link.State != state {
				continue
			}
			i, found := v.position[EntityRef{link.Document, link.Entity}]
			if !found {
				continue
			}
			switch e := &v.corpus.Entities[i]; {
			case e.Fixed == link.CorpusEntity:
			case state == annotation.LinkRejected:
				e.Rejected = append(e.Rejected, link.CorpusEntity)
			case e.Fixed == "" && holds(link.CorpusEntity) && !slices.Contains(e.Rejected, link.CorpusEntity):
				e.Fixed, e.Confirmed = link.CorpusEntity, state == annotation.LinkConfirmed
			}
		}
	}
}

func eachOf[T any](values []T, do func(T) error) error {
	for _, value := range values {
		if err := do(value); err != nil {
			return err
		}
	}
	return nil
}
