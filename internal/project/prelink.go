package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/store"
)

const exactMethod = "exact"

// Prelinked counts what a run of pre-linking changed.
type Prelinked struct {
	Suggested int `json:"suggested"`
	// Withdrawn counts earlier suggestions that the rule no longer makes.
	Withdrawn int `json:"withdrawn"`
	// Busy names documents that were left out because someone edited them
	// during the run.
	Busy []string `json:"busy,omitempty"`
}

// candidate is an entity that has a name or a link.
type candidate struct {
	autolink.Entity
	id      annotation.EntityID
	label   string
	anchors []annotation.Anchor
	// own are the suggestions of earlier runs that this one may change.
	own []annotation.Link
	// target is where the rule puts it, or nil.
	target *annotation.CorpusEntity
}

// survey is what pre-linking read of one document.
type survey struct {
	document   Document
	layers     []store.Layer
	links      []store.Link
	candidates []*candidate
}

// Prelink suggests cross-document links by EDNA's exact-name rule. It leaves
// alone every corpus entity that a person has decided anything about, apart
// from suggesting further members, and a second run changes nothing.
func (s *Service) Prelink(ctx context.Context, project int64, progress Progress) (Prelinked, error) {
	var result Prelinked
	surveys, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]survey, error) { return surveyProject(ctx, tx, project, progress) })
	if err != nil {
		return result, err
	}
	assignTargets(surveys)
	defer s.publishLinks(project)
	for i, survey := range surveys {
		if err := s.savePrelinks(ctx, survey, &result); err != nil {
			return result, err
		}
		progress(len(surveys)+i+1, 2*len(surveys))
	}
	return result, nil
}

func surveyProject(ctx context.Context, tx *store.Tx, project int64, progress Progress) ([]survey, error) {
	documents, err := tx.Documents(project, "", Page{})
	if err != nil {
		return nil, err
	}
	links, err := tx.ProjectLinks(project)
	if err != nil {
		return nil, err
	}
	decided := map[annotation.CorpusEntityID]bool{}
	byDocument := map[int64][]store.Link{}
	for _, link := range links {
		byDocument[link.Document] = append(byDocument[link.Document], link)
		if link.State != annotation.LinkSuggested || link.Origin != exactMethod {
			decided[link.CorpusEntity] = true
		}
	}
	surveys := make([]survey, len(documents))
	for i, d := range documents {
		surveys[i] = survey{document: d, links: byDocument[d.ID]}
		if err := cmp.Or(surveys[i].read(tx, decided), ctx.Err()); err != nil {
			return nil, err
		}
		progress(i+1, 2*len(documents))
	}
	return surveys, nil
}

func (v *survey) read(tx *store.Tx, decided map[annotation.CorpusEntityID]bool) error {
	doc, textErr := tx.Text(v.document.ID)
	layer, layerErr := tx.LoadLayer(v.document, v.document.CurrentLayer)
	memberships, membershipsErr := tx.DocumentMemberships(v.document.ID)
	layers, err := tx.Layers(v.document.ID)
	if err := cmp.Or(textErr, layerErr, membershipsErr, err); err != nil {
		return err
	}
	v.layers = layers
	byEntity := map[annotation.EntityID]*candidate{}
	entities := layer.Entities()
	for _, e := range entities {
		byEntity[e.ID] = &candidate{id: e.ID, Entity: autolink.Entity{Type: e.Type, Subtype: e.Subtype, Names: layer.Names(doc.Text, e.ID)}}
	}
	for _, m := range memberships {
		if c := byEntity[m.Entity]; m.State == annotation.LinkRejected {
			c.Rejected = append(c.Rejected, m.CorpusEntity)
		} else if c.Fixed == "" && decided[m.CorpusEntity] {
			c.Fixed = m.CorpusEntity
		}
	}
	for _, link := range v.links {
		if c := byEntity[link.Entity]; c != nil && !decided[link.CorpusEntity] {
			c.own = append(c.own, link.Link)
		}
	}
	for _, e := range entities {
		if c := byEntity[e.ID]; len(c.Names)+len(c.own) > 0 {
			if c.label, err = sharedLabel(tx, v.document, v.document.CurrentLayer, layer, doc.Text, e.ID); err != nil {
				return err
			}
			c.anchors = layer.Anchors(e.ID)
			v.candidates = append(v.candidates, c)
		}
	}
	return nil
}

// assignTargets gives each group its fixed corpus entity, else one that an
// earlier run made for it, else a new one.
func assignTargets(surveys []survey) {
	var candidates []*candidate
	var entities []autolink.Entity
	for _, v := range surveys {
		for _, c := range v.candidates {
			candidates, entities = append(candidates, c), append(entities, c.Entity)
		}
	}
	used := map[annotation.CorpusEntityID]bool{}
	for _, group := range autolink.Exact(entities) {
		target := &annotation.CorpusEntity{ID: group.Fixed}
		for _, i := range group.Members {
			c := candidates[i]
			c.target = target
			if len(c.label) > len(target.Label) {
				target.Label, target.Type = c.label, c.Type
			}
			for _, link := range c.own {
				if target.ID == "" && !used[link.CorpusEntity] {
					target.ID = link.CorpusEntity
				}
			}
		}
		if target.ID == "" {
			target.ID = annotation.CorpusEntityID(newID())
		}
		used[target.ID] = true
	}
}

func (s *Service) savePrelinks(ctx context.Context, v survey, result *Prelinked) error {
	entry := Entry{Project: v.document.Project, Document: v.document.ID, Action: "prelink"}
	change := &entry.Change
	places := map[string]annotation.EntityID{}
	targets := map[annotation.CorpusEntityID]*annotation.CorpusEntity{}
	for _, c := range v.candidates {
		linked := c.target == nil || c.Fixed != ""
		for _, link := range c.own {
			if !linked && link.CorpusEntity == c.target.ID {
				linked = true
			} else {
				change.Links = append(change.Links, annotation.Delta[annotation.Link]{Before: &link})
			}
		}
		if !linked {
			link := &annotation.Link{
				ID: newID(), Document: v.document.ID, Anchors: c.anchors,
				CorpusEntity: c.target.ID, State: annotation.LinkSuggested, Origin: exactMethod,
			}
			change.Links = append(change.Links, annotation.Delta[annotation.Link]{After: link})
			places[link.ID], targets[c.target.ID] = c.id, c.target
		}
	}
	if change.Empty() {
		return nil
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if unchanged, err := v.stillHolds(tx); !unchanged {
			result.Busy = append(result.Busy, v.document.Name)
			return err
		}
		for id, target := range targets {
			_, err := tx.CorpusEntity(entry.Project, id)
			if found, err := exists(err); err != nil {
				return err
			} else if !found {
				change.CorpusEntities = append(change.CorpusEntities, annotation.Delta[annotation.CorpusEntity]{After: target})
			}
		}
		if err := tx.SaveCorpusChange(entry.Project, *change, func(link *annotation.Link) annotation.EntityID { return places[link.ID] }); err != nil {
			return err
		}
		result.Suggested += len(places)
		result.Withdrawn += len(change.Links) - len(places)
		return logOwn(tx, entry)
	})
}

func (v survey) stillHolds(tx *store.Tx) (bool, error) {
	layers, layersErr := tx.Layers(v.document.ID)
	links, err := tx.DocumentLinks(v.document.ID)
	if err := cmp.Or(layersErr, err); err != nil {
		return false, err
	}
	return slices.Equal(layers, v.layers) && slices.EqualFunc(links, v.links, func(a, b store.Link) bool {
		return a.ID == b.ID && a.State == b.State && a.CorpusEntity == b.CorpusEntity
	}), nil
}
