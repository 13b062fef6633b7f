package project

import (
	"cmp"
	"context"
	"errors"

	"referent/internal/format/catalog"
	"referent/internal/signon"
	"referent/internal/store"
)

// Admission says on what grounds an identity may get a new account.
type Admission struct {
	// Invitation is the secret of one, or empty.
	Invitation string
	// Anyone is set where all whom the provider knows may have one.
	Anyone bool
}

// SignOn returns a session for the account of an identity. It never takes an
// account for theirs by its name, which they can choose at the provider.
func (s *Service) SignOn(ctx context.Context, who signon.Identity, grounds Admission) (session string, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		user, err := tx.UserWithIdentity(who.ID)
		if errors.Is(err, ErrNotFound) {
			user.ID, err = admit(tx, who, grounds)
		}
		if err == nil && grounds.Invitation != "" {
			_, err = exists(join(tx, grounds.Invitation, user.ID))
		}
		if err == nil {
			session, err = issue(tx, store.Session, user.ID, SessionLife)
		}
		return err
	})
	return session, err
}

func admit(tx *store.Tx, who signon.Identity, grounds Admission) (int64, error) {
	users, usersErr := tx.Users()
	_, err := tx.Invitation(hashSecret(grounds.Invitation))
	invited, err := exists(err)
	if err := cmp.Or(usersErr, err); err != nil {
		return 0, err
	}
	// The first account is an administrator's, and only the server's own link makes that.
	if len(users) == 0 || !invited && !grounds.Anyone {
		return 0, refuse("you have no account here yet; ask a project's lead for an invitation, or sign in with your password and connect the two")
	}
	name, err := cleanName("an account", who.Name)
	if err != nil {
		name = "member"
	}
	id, err := addAccount(tx, User{Name: catalog.UniqueName(name, func(name string) bool {
		_, err := tx.UserNamed(name)
		return err == nil
	})})
	return id, cmp.Or(err, tx.SetIdentity(id, who.ID))
}

// Connect lets a user sign in with an identity from now on.
func (s *Service) Connect(ctx context.Context, user User, who signon.Identity) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if other, err := tx.UserWithIdentity(who.ID); err == nil && other.ID != user.ID {
			return refuse("that identity is connected to another account here")
		}
		return tx.SetIdentity(user.ID, who.ID)
	})
}
