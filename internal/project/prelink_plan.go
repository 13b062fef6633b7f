package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/store"
)

// suggestions are what pre-linking would change in one document.
type suggestions struct {
	*surveyed
	withdrawn []annotation.Link
	added     []suggestion
}

type suggestion struct {
	annotation.Link
	entity annotation.EntityID
	target *annotation.CorpusEntity
}

// planSuggestions keeps each earlier suggestion that a group bears out.
func planSuggestions(v *survey, groups []autolink.Group, decided map[annotation.CorpusEntityID]bool, method string) []suggestions {
	earlier := map[EntityRef][]annotation.CorpusEntityID{}
	for _, d := range v.documents {
		for _, link := range d.links {
			if ref := (EntityRef{d.ID, link.Entity}); !decided[link.CorpusEntity] {
				earlier[ref] = append(earlier[ref], link.CorpusEntity)
			}
		}
	}
	plan := make([]suggestions, len(v.documents))
	kept := map[EntityRef]annotation.CorpusEntityID{}
	used := map[annotation.CorpusEntityID]bool{}
	run := newID()
	for _, group := range groups {
		target := v.target(group, earlier, used)
		for _, i := range group.Members {
			switch e, ref := &v.corpus.Entities[i], v.ref(i); {
			case e.Fixed != "":
			case slices.Contains(earlier[ref], target.ID):
				kept[ref] = target.ID
			default:
				plan[e.Document].added = append(plan[e.Document].added, suggestion{annotation.Link{
					// In the order of their documents, which is that of writing them.
					ID: fmt.Sprintf("%s%06x", run, i), Document: ref.Document, Anchors: v.documents[e.Document].linkable[e.ID].anchors,
					CorpusEntity: target.ID, State: annotation.LinkSuggested, Origin: method,
				}, e.ID, target})
			}
		}
	}
	for i, d := range v.documents {
		plan[i].surveyed = d
		for _, link := range d.links {
			if ref := (EntityRef{d.ID, link.Entity}); kept[ref] == link.CorpusEntity {
				delete(kept, ref) // One is enough.
			} else if link.Entity != "" && !decided[link.CorpusEntity] {
				plan[i].withdrawn = append(plan[i].withdrawn, link.Link)
			}
		}
	}
	return slices.DeleteFunc(plan, func(s suggestions) bool { return len(s.added)+len(s.withdrawn) == 0 })
}

// target is a group's fixed corpus entity, else one that an earlier run made for
// it, else a new one.
func (v *survey) target(group autolink.Group, earlier map[EntityRef][]annotation.CorpusEntityID, used map[annotation.CorpusEntityID]bool) *annotation.CorpusEntity {
	target := &annotation.CorpusEntity{ID: group.Fixed}
	// The label that most members have, and of those the longest.
	bearers := map[string]int{}
	for _, i := range group.Members {
		e := &v.corpus.Entities[i]
		label := v.documents[e.Document].linkable[e.ID].label
		if bearers[label]++; cmp.Or(bearers[label]-bearers[target.Label], len(label)-len(target.Label)) > 0 {
			target.Label, target.Type = label, e.Type
		}
		for _, id := range earlier[v.ref(i)] {
			if target.ID == "" && !used[id] {
				target.ID = id
			}
		}
	}
	if target.ID == "" {
		target.ID = annotation.CorpusEntityID(newID())
	}
	used[target.ID] = true
	return target
}

// saveSuggestions commits a few documents at a time, so that no annotator waits for long.
func (s *Service) saveSuggestions(ctx context.Context, plan []suggestions, result *Prelinked, progress Progress) error {
	const linksPerTransaction = 1000
	stored := map[annotation.CorpusEntityID]bool{}
	for done := 0; done < len(plan); {
		counted := *result
		if err := s.store.Write(ctx, func(tx *store.Tx) error {
			for links := 0; links < linksPerTransaction && done < len(plan); done++ {
				links += len(plan[done].added) + len(plan[done].withdrawn)
				if err := plan[done].save(tx, stored, &counted); err != nil {
					return err
				}
			}
			return nil
		}); err != nil {
			return err
		}
		*result = counted
		progress(done, len(plan))
	}
	return nil
}

func (s suggestions) save(tx *store.Tx, stored map[annotation.CorpusEntityID]bool, result *Prelinked) error {
	if unchanged, err := s.stillHolds(tx); !unchanged {
		result.Busy = append(result.Busy, s.Name)
		return err
	}
	entry := Entry{Project: s.Project, Document: s.ID, Action: "prelink"}
	change := &entry.Change
	for _, link := range s.withdrawn {
		change.Links = append(change.Links, annotation.Delta[annotation.Link]{Before: &link})
	}
	places := map[string]annotation.EntityID{}
	for _, added := range s.added {
		change.Links, places[added.ID] = append(change.Links, annotation.Delta[annotation.Link]{After: &added.Link}), added.entity
		if stored[added.CorpusEntity] {
			continue
		}
		stored[added.CorpusEntity] = true
		_, err := tx.CorpusEntity(s.Project, added.CorpusEntity)
		if found, err := exists(err); err != nil {
			return err
		} else if !found {
			change.CorpusEntities = append(change.CorpusEntities, annotation.Delta[annotation.CorpusEntity]{After: added.target})
		}
	}
	if err := tx.SaveCorpusChange(s.Project, *change, func(link *annotation.Link) annotation.EntityID { return places[link.ID] }); err != nil {
		return err
	}
	result.Suggested, result.Withdrawn = result.Suggested+len(s.added), result.Withdrawn+len(s.withdrawn)
	return logOwn(tx, entry)
}

func (d *surveyed) stillHolds(tx *store.Tx) (bool, error) {
	layers, layersErr := tx.Layers(d.ID)
	links, err := tx.DocumentLinks(d.ID)
	if err := cmp.Or(layersErr, err); err != nil {
		return false, err
	}
	return slices.Equal(layers, d.layers) && slices.EqualFunc(links, d.links, func(a, b store.Link) bool {
		return a.ID == b.ID && a.State == b.State && a.CorpusEntity == b.CorpusEntity
	}), nil
}
