package project

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/store"
	"referent/search"
)

// searchSources lists the layers of a document that someone finds by searching,
// without their links.
func searchSources(tx *store.Tx, d Document) (sources []search.Source, err error) {
	layers, layersErr := tx.Layers(d.ID)
	assignments, err := tx.Assignments(d.ID)
	// Where these have no layer of their own, they may still have another start.
	var users []int64
	for _, a := range assignments {
		users = append(users, a.User)
	}
	for _, l := range layers {
		if l.Owner != 0 && !slices.Contains(users, l.Owner) {
			users = append(users, l.Owner)
		}
	}
	for _, l := range layers {
		source := search.Source{Layer: l.ID, Current: l.ID == d.CurrentLayer, Starting: l.ID == layers.Starting().ID, Except: users}
		if l.Kind == store.Annotator {
			source.Owner = l.Owner
		}
		for _, user := range users {
			if layers.Working(assignments.Of(user)).ID == l.ID {
				source.Annotators = append(source.Annotators, user)
			}
		}
		if source.Current || source.Starting || source.Owner != 0 || len(source.Annotators) > 0 {
			sources = append(sources, source)
		}
	}
	return sources, cmp.Or(layersErr, err)
}

func searchLinks(tx *store.Tx, d Document, layer int64) ([]search.Link, error) {
	memberships, err := layerMemberships(tx, d, layer)
	if err != nil || len(memberships) == 0 {
		return nil, err
	}
	labels, err := tx.LinkedLabels(d.ID)
	links := make([]search.Link, len(memberships))
	for i, m := range memberships {
		links[i] = search.Link{Entity: m.Entity, State: m.State, CorpusEntity: m.CorpusEntity}
		if m.State != annotation.LinkRejected {
			links[i].Label = labels[m.CorpusEntity]
		}
	}
	return links, err
}
