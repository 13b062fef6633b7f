package project

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"referent/internal/store"
)

// Member is someone in a project.
type Member = store.Member

// Team lists a project's members by name.
func (s *Service) Team(ctx context.Context, project int64) ([]Member, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Member, error) { return tx.Team(project) })
}

func checkRole(role Role) error {
	if !slices.Contains(Roles, role) {
		return refuse("there is no role %q; choose annotator, adjudicator or lead", role)
	}
	return nil
}

// SetRole adds the named account to a project, or changes its role there.
func (s *Service) SetRole(ctx context.Context, project int64, name string, role Role) error {
	return s.changeTeam(ctx, project, func(tx *store.Tx) (int64, error) {
		user, err := accountNamed(tx, name)
		if err := cmp.Or(checkRole(role), err); err != nil {
			return 0, err
		}
		return user.ID, tx.SetRole(project, user.ID, role)
	})
}

// RemoveMember takes someone out of a project, and frees the documents that they
// had not begun. What they annotated stays.
func (s *Service) RemoveMember(ctx context.Context, project, user int64) error {
	return s.changeTeam(ctx, project, func(tx *store.Tx) (int64, error) {
		assignments, err := tx.UserAssignments(project, user)
		if err != nil {
			return 0, err
		}
		for _, a := range assignments {
			if a.State == store.StateToDo {
				if err := unassign(tx, a.Document, user); err != nil {
					return 0, err
				}
			}
		}
		return user, tx.RemoveMember(project, user)
	})
}

// changeTeam refuses a change that leaves a project without a lead, and ends the
// connections of the user whom it concerns, which then ask for access anew.
func (s *Service) changeTeam(ctx context.Context, project int64, change func(*store.Tx) (user int64, err error)) error {
	var user int64
	isLead := func(m Member) bool { return m.Role == Lead }
	err := s.store.Write(ctx, func(tx *store.Tx) error {
		before, err := tx.Team(project)
		if err != nil {
			return err
		}
		if user, err = change(tx); err != nil {
			return err
		}
		after, err := tx.Team(project)
		if err == nil && slices.ContainsFunc(before, isLead) && !slices.ContainsFunc(after, isLead) {
			return refuse("a project needs a lead; make someone else one first")
		}
		return err
	})
	if err == nil {
		s.hub.disconnect(func(l *listener) bool { return l.project == project && l.user == user })
	}
	return err
}

// SetOpenLayers says whether a project's annotators see one another's layers.
func (s *Service) SetOpenLayers(ctx context.Context, project int64, open bool) error {
	err := s.store.Write(ctx, func(tx *store.Tx) error { return tx.SetOpenLayers(project, open) })
	if err == nil {
		s.hub.disconnect(func(l *listener) bool { return l.project == project && l.role == Annotator })
	}
	return err
}

func accountNamed(tx *store.Tx, name string) (User, error) {
	user, err := tx.UserNamed(tidy(name))
	if errors.Is(err, store.ErrNotFound) || err == nil && user.StandIn {
		return user, refuse("there is no account named %q", name)
	}
	return user, err
}
