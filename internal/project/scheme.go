package project

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"referent/annotation"
	"referent/internal/store"
	"referent/internal/words"
)

// SchemeRevision stands for one state of a scheme. It has a part for the
// guidelines and a part for the rest, so that two people can each change one.
type SchemeRevision string

// RevisionOf returns the revision of a scheme.
func RevisionOf(scheme annotation.Scheme) SchemeRevision {
	guidelines := sha256.Sum256([]byte(scheme.Guidelines))
	scheme.Name, scheme.Guidelines = "", "" // Saving either part may change the name.
	encoded, _ := json.Marshal(scheme)      // A scheme holds only plain values.
	declarations := sha256.Sum256(encoded)
	return SchemeRevision(fmt.Sprintf("%x-%x", declarations[:8], guidelines[:8]))
}

func (r SchemeRevision) declarations() string {
	part, _, _ := strings.Cut(string(r), "-")
	return part
}

func (r SchemeRevision) guidelines() string {
	_, part, _ := strings.Cut(string(r), "-")
	return part
}

// SavedScheme is a project's scheme as it stands.
type SavedScheme struct {
	annotation.Scheme
	Revision SchemeRevision `json:"revision"`
}

// SchemeChange asks for a project's scheme to be replaced.
type SchemeChange struct {
	annotation.Scheme
	Guidelines   *string        `json:"guidelines,omitempty" doc:"When absent, the guidelines stay as they are."`
	Revision     SchemeRevision `json:"revision,omitempty" doc:"When present, the change is refused if the scheme has moved on from it."`
	AllowOrphans bool           `json:"allowOrphans,omitempty" doc:"Go ahead even if stored values are left undeclared."`
}

// SchemeRefusal is a Refusal of a scheme, with its faults or what it would orphan.
type SchemeRefusal struct {
	Refusal
	Faults  []SchemeFault
	Orphans *Orphans
}

func (r *SchemeRefusal) Unwrap() error { return &r.Refusal }

// Scheme returns a project's scheme.
func (s *Service) Scheme(ctx context.Context, project int64) (SavedScheme, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (SavedScheme, error) { return savedScheme(tx, project) })
}

func savedScheme(tx *store.Tx, project int64) (SavedScheme, error) {
	p, err := tx.Project(project)
	if err != nil {
		return SavedScheme{}, err
	}
	return SavedScheme{*p.Scheme, RevisionOf(*p.Scheme)}, nil
}

// SaveScheme replaces a project's scheme. It never changes a layer.
func (s *Service) SaveScheme(ctx context.Context, project int64, change SchemeChange) (SavedScheme, error) {
	if change.Guidelines != nil {
		if err := CheckGuidelines(*change.Guidelines); err != nil {
			return SavedScheme{}, err
		}
	}
	// Layers are searched outside the write, which would hold up annotators.
	err := s.store.Read(ctx, func(tx *store.Tx) error {
		saved, err := savedScheme(tx, project)
		if err != nil {
			return err
		}
		if faults := checkScheme(&change.Scheme, SpellingsOf(&saved.Scheme)); len(faults) > 0 {
			return &SchemeRefusal{Refusal: Refusal{Message: faults[0].Message}, Faults: faults}
		}
		if change.Revision == "" {
			change.Revision = saved.Revision
		}
		next, err := change.applyTo(saved)
		if err != nil || change.AllowOrphans {
			return err
		}
		orphans, err := s.findOrphans(tx, project, &saved.Scheme, &next)
		if err != nil || len(orphans.Values) == 0 {
			return err
		}
		message := fmt.Sprintf("this change leaves values undeclared in %s", words.Count(orphans.Documents, "document"))
		return &SchemeRefusal{Refusal: Refusal{Message: message}, Orphans: &orphans}
	})
	if err != nil {
		return SavedScheme{}, err
	}
	return s.updateScheme(ctx, project, change.applyTo)
}

func (c SchemeChange) applyTo(saved SavedScheme) (annotation.Scheme, error) {
	next := c.Scheme
	next.Guidelines = saved.Guidelines
	if overwrites(SchemeRevision.declarations, c.Revision, saved, next) {
		return next, &Refusal{Message: "another window or an import has changed the scheme in the meantime", Conflict: true}
	}
	if c.Guidelines == nil {
		return next, nil
	}
	return withGuidelines(next, *c.Guidelines, c.Revision, saved)
}

// overwrites reports whether next would undo a save that its author has not
// seen. A repeat of that save undoes nothing.
func overwrites(part func(SchemeRevision) string, from SchemeRevision, saved SavedScheme, next annotation.Scheme) bool {
	return part(saved.Revision) != part(from) && part(saved.Revision) != part(RevisionOf(next))
}

// editedScheme is the name that the open scheme takes once a lead has changed
// it, which stops the first import from replacing it.
const editedScheme = "Custom"

func (s *Service) updateScheme(ctx context.Context, project int64, update func(SavedScheme) (annotation.Scheme, error)) (SavedScheme, error) {
	open, err := annotation.BuiltinScheme(openScheme)
	if err != nil {
		return SavedScheme{}, err
	}
	var before, after SavedScheme
	err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if before, err = savedScheme(tx, project); err != nil {
			return err
		}
		if after.Scheme, err = update(before); err != nil {
			return err
		}
		after.Revision = RevisionOf(after.Scheme)
		if after.Name == open.Name && (after.Revision != before.Revision || before.Name != open.Name) {
			after.Name = editedScheme
		}
		return tx.SetScheme(project, &after.Scheme)
	})
	if err != nil {
		return SavedScheme{}, err
	}
	if after.Revision != before.Revision {
		s.hub.publish(project, func(*listener) Event { return Event{Kind: Replaced} })
	}
	return after, nil
}
