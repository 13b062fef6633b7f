package project

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"referent/internal/store"
)

// Invitation lets some people join a project.
type Invitation = store.Invitation

const (
	invitationLife = 7 * 24 * time.Hour
	// MostPlaces is how many people one invitation can be for.
	MostPlaces = 500
)

// Invite returns the secret of a link that lets some people join a project.
func (s *Service) Invite(ctx context.Context, project int64, role Role, places int) (secret string, err error) {
	if err := checkRole(role); err != nil {
		return "", err
	}
	if places < 1 || places > MostPlaces {
		return "", refuse("an invitation is for 1 to %d people", MostPlaces)
	}
	secret = rand.Text()
	return secret, s.store.Write(ctx, func(tx *store.Tx) error {
		return tx.AddInvitation(hashSecret(secret), project, role, places, time.Now().Add(invitationLife))
	})
}

// Invitations lists those of a project that can still be used.
func (s *Service) Invitations(ctx context.Context, project int64) ([]Invitation, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Invitation, error) { return tx.Invitations(project) })
}

// Withdraw ends an invitation.
func (s *Service) Withdraw(ctx context.Context, project, invitation int64) error {
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.RemoveInvitation(project, invitation) })
}

// Offer is what an invitation tells its holder.
type Offer struct {
	ProjectName string
	Role        Role
}

// Offer returns ErrNotFound for an invitation that is used up or has ended.
func (s *Service) Offer(ctx context.Context, secret string) (Offer, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Offer, error) {
		invitation, err := tx.Invitation(hashSecret(secret))
		if err != nil {
			return Offer{}, err
		}
		p, err := tx.Project(invitation.Project)
		return Offer{p.Name, invitation.Role}, err
	})
}

// Join uses an invitation for an account that exists.
func (s *Service) Join(ctx context.Context, secret string, user User) error {
	err := s.store.Write(ctx, func(tx *store.Tx) error { return join(tx, secret, user.ID) })
	if err == nil {
		s.hub.disconnectUser(user.ID)
	}
	return err
}

// SignUp uses an invitation for a new account, and returns its session.
func (s *Service) SignUp(ctx context.Context, secret, name, password string) (session string, err error) {
	// Hashing is slow, and only the holder of an invitation may cause it.
	if _, err := s.Offer(ctx, secret); err != nil {
		return "", err
	}
	name, nameErr := cleanName("an account", name)
	hash, err := hashPassword(password)
	if err := cmp.Or(nameErr, err); err != nil {
		return "", err
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		user, err := addAccount(tx, User{Name: name, PasswordHash: hash})
		if err != nil {
			return err
		}
		if err := join(tx, secret, user); err != nil {
			return err
		}
		session, err = issue(tx, store.Session, user, SessionLife)
		return err
	})
	return session, err
}

// join never lowers a role, and takes no place from someone who gains nothing.
func join(tx *store.Tx, secret string, user int64) error {
	invitation, err := tx.Invitation(hashSecret(secret))
	if err != nil {
		return err
	}
	standing, err := tx.Standing(invitation.Project, user)
	if err != nil || standing.Role.AtLeast(invitation.Role) {
		return err
	}
	if err := tx.SetRole(invitation.Project, user, invitation.Role); err != nil {
		return err
	}
	return tx.TakePlace(invitation.ID)
}
