package project

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/store"
	"referent/internal/words"
)

// The limits of one regrouping.
const (
	maxRegrouped = 5000
	// maxHeldApart groups are each recorded as not the same as the others, which
	// takes a link for each two.
	maxHeldApart = 12
)

// Regrouping says what several entities are, in one step. Each is named as its
// author finds it by searching.
type Regrouping struct {
	Groups []Group `json:"groups,omitempty" doc:"Different things. An entity leaves the corpus entity that it was in."`
	// From and Out go together.
	From annotation.CorpusEntityID `json:"from,omitempty" doc:"The corpus entity that the entities in out are not."`
	Out  []EntityRef               `json:"out,omitempty"`
}

// Group is entities that are one thing.
type Group struct {
	Entities []EntityRef               `json:"entities" minItems:"1"`
	Into     annotation.CorpusEntityID `json:"into,omitempty" doc:"When absent, a new corpus entity."`
	Label    string                    `json:"label,omitempty" doc:"For a new one. When absent, the longest of its members' names."`
}

func (r Regrouping) entities() []EntityRef {
	all := slices.Clone(r.Out)
	for _, group := range r.Groups {
		all = append(all, group.Entities...)
	}
	return all
}

// subjects finds every entity of a regrouping.
func (s *Service) subjects(tx *store.Tx, user User, project int64, r Regrouping) (map[EntityRef]subject, error) {
	refs := r.entities()
	if len(refs) > maxRegrouped {
		return nil, refuse("one step can regroup up to %s", words.Count(maxRegrouped, "entity"))
	}
	access, err := accessTo(tx, user, project)
	if err != nil {
		return nil, err
	}
	found := make(map[EntityRef]subject, len(refs))
	for _, ref := range refs {
		if _, twice := found[ref]; twice {
			return nil, refuse("the entity %q of document %d is named twice", ref.Entity, ref.Document)
		}
		if found[ref], err = s.searchedSubject(tx, access, user, project, ref); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (s *Service) regroup(tx *store.Tx, entry *Entry, r Regrouping, subjects map[EntityRef]subject) error {
	if len(r.Out) > 0 {
		if _, err := tx.CorpusEntity(entry.Project, r.From); err != nil {
			return err
		}
	}
	for _, ref := range r.Out {
		subjects[ref].decide(entry, r.From, annotation.LinkRejected)
	}
	leaving := slices.Clone(r.Out)
	var targets []annotation.CorpusEntityID
	for _, group := range r.Groups {
		members := make([]subject, len(group.Entities))
		for i, ref := range group.Entities {
			if members[i] = subjects[ref]; members[i].member != group.Into {
				leaving = append(leaving, ref)
			}
		}
		target, err := groupTarget(tx, entry, group, members)
		if err != nil {
			return err
		}
		for _, member := range members {
			member.decide(entry, target, annotation.LinkConfirmed)
		}
		if len(r.Groups) <= maxHeldApart {
			holdApart(entry, members[0], target, targets)
		}
		targets = append(targets, target)
	}
	for _, ref := range leaving {
		if err := tx.ReopenPairsWith(store.EntityRef(ref)); err != nil {
			return err
		}
	}
	if len(leaving) > 0 {
		if err := markRegrouped(tx, entry.Project); err != nil {
			return err
		}
	}
	return s.saveLinks(tx, entry)
}

func markRegrouped(tx *store.Tx, project int64) error {
	return tx.ChangeLinking(project, func(l *store.Linking) { l.Regrouped = true })
}

func groupTarget(tx *store.Tx, entry *Entry, group Group, members []subject) (_ annotation.CorpusEntityID, err error) {
	if len(members) == 0 {
		return "", refuse("a group needs an entity")
	}
	if group.Into != "" {
		_, err := tx.CorpusEntity(entry.Project, group.Into)
		return group.Into, err
	}
	best := slices.MaxFunc(members, func(a, b subject) int { return cmp.Compare(len(a.label), len(b.label)) })
	made := &annotation.CorpusEntity{ID: annotation.CorpusEntityID(newID()), Label: best.label, Type: best.kind}
	if group.Label != "" {
		made.Label, err = cleanName("a corpus entity", group.Label)
	}
	entry.Change.CorpusEntities = append(entry.Change.CorpusEntities, annotation.Delta[annotation.CorpusEntity]{After: made})
	return made.ID, err
}

// holdApart rejects a member of one group from the others, so that nobody is
// asked whether they are the same. Confirming it has rejected those that it was in.
func holdApart(entry *Entry, member subject, own annotation.CorpusEntityID, others []annotation.CorpusEntityID) {
	for _, other := range others {
		if other != own && !slices.ContainsFunc(member.links, func(l annotation.Link) bool { return l.CorpusEntity == other }) {
			member.decide(entry, other, annotation.LinkRejected)
		}
	}
}
