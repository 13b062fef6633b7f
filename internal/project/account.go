package project

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"referent/internal/password"
	"referent/internal/store"
)

// Users lists the accounts.
func (s *Service) Users(ctx context.Context) ([]User, error) {
	return store.Get(ctx, s.store, (*store.Tx).Users)
}

// AddUser makes an account without a password, for LinkFor to sign in.
func (s *Service) AddUser(ctx context.Context, name string) error {
	name, err := cleanName("an account", name)
	if err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		_, err := addAccount(tx, User{Name: name})
		return err
	})
}

// addAccount makes the first account an administrator, and a member of the
// projects that commands have made so far.
func addAccount(tx *store.Tx, user User) (int64, error) {
	users, err := tx.Users()
	if err != nil {
		return 0, err
	}
	if other, err := tx.UserNamed(user.Name); err == nil {
		return 0, refuse("there is already an account named %q", other.Name)
	}
	user.Admin = len(users) == 0
	id, err := tx.AddUser(user)
	if err != nil || !user.Admin {
		return id, err
	}
	projects, err := tx.Projects()
	for _, p := range projects {
		err = cmp.Or(err, tx.SetRole(p.ID, id, Lead))
	}
	return id, err
}

// LinkFor returns the secret of a one-time link that signs in the named account.
func (s *Service) LinkFor(ctx context.Context, name string) (secret string, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		user, err := accountNamed(tx, name)
		if err == nil {
			secret, err = issue(tx, store.SignInLink, user.ID, linkLife)
		}
		return err
	})
	return secret, err
}

// ResetPassword returns the secret of a one-time link that signs in the named
// account. Its password, sessions, tokens, sign-on and earlier links end at once, since
// any of them may be in the wrong hands.
func (s *Service) ResetPassword(ctx context.Context, name string) (secret string, err error) {
	var user User
	err = s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if user, err = accountNamed(tx, name); err != nil {
			return err
		}
		user.PasswordHash = ""
		if err := cmp.Or(tx.UpdateUser(user), tx.RemoveOtherSecrets(user.ID, hashSecret("")), tx.RemoveTokens(user.ID), tx.SetIdentity(user.ID, "")); err != nil {
			return err
		}
		secret, err = issue(tx, store.SignInLink, user.ID, linkLife)
		return err
	})
	if err == nil {
		s.hub.disconnectUser(user.ID)
	}
	return secret, err
}

// SetAdmin makes the named account an administrator, or an ordinary one.
func (s *Service) SetAdmin(ctx context.Context, name string, admin bool) error {
	var user User
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if user, err = accountNamed(tx, name); err != nil {
			return err
		}
		user.Admin = admin
		if err := tx.UpdateUser(user); err != nil {
			return err
		}
		users, err := tx.Users()
		if err == nil && !slices.ContainsFunc(users, func(u User) bool { return u.Admin }) {
			return refuse("there must be an administrator; make someone else one first")
		}
		return err
	})
	if err == nil {
		s.hub.disconnectUser(user.ID)
	}
	return err
}

func hashPassword(typed string) (string, error) {
	const shortest = 10
	if utf8.RuneCountInString(typed) < shortest {
		return "", refuse("a password needs at least %d characters", shortest)
	}
	return password.Hash(typed), nil
}

// AccountChange is a user's new name and, unless it is empty, password.
type AccountChange struct {
	Name, Password string
	// OldPassword is needed to replace one, so that an open browser is not enough.
	OldPassword string
}

// UpdateAccount changes a user's own account. A new password ends every session
// but the given one.
func (s *Service) UpdateAccount(ctx context.Context, user User, session string, change AccountChange) error {
	name, err := cleanName("an account", change.Name)
	if err != nil {
		return err
	}
	var hash string
	if change.Password != "" {
		if user.PasswordHash != "" && !password.Matches(user.PasswordHash, change.OldPassword) {
			return refuse("that is not your present password")
		}
		if hash, err = hashPassword(change.Password); err != nil {
			return err
		}
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		if other, err := tx.UserNamed(name); err == nil && other.ID != user.ID {
			return refuse("another account is named %q", other.Name)
		}
		stored, err := tx.User(user.ID) // The password may have changed since user was read.
		if err != nil {
			return err
		}
		if hash != "" {
			if stored.PasswordHash != user.PasswordHash {
				return refuse("your password has just been changed elsewhere")
			}
			if err := tx.RemoveOtherSecrets(user.ID, hashSecret(session)); err != nil {
				return err
			}
		}
		stored.Name, stored.PasswordHash = name, cmp.Or(hash, stored.PasswordHash)
		return tx.UpdateUser(stored)
	})
	if err == nil && hash != "" {
		s.hub.disconnectUser(user.ID)
	}
	return err
}
