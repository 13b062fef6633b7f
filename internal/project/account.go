package project

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"
	"unicode/utf8"

	"referent/internal/password"
	"referent/internal/store"
)

// SessionLife is how long a sign-in lasts.
const SessionLife = 30 * 24 * time.Hour

const (
	linkLife      = 24 * time.Hour
	firstUserName = "lead"
)

func hashSecret(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func issue(tx *store.Tx, kind store.SecretKind, user int64, life time.Duration) (string, error) {
	secret := rand.Text()
	return secret, tx.AddSecret(kind, hashSecret(secret), user, time.Now().Add(life))
}

// StartingLink returns the secret of a one-time link when nobody could sign in
// otherwise: it makes the first account, or signs it in for as long as it has
// no password. Else it returns "".
func (s *Service) StartingLink(ctx context.Context) (secret string, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		users, err := tx.Users()
		switch {
		case err != nil:
		case len(users) == 0:
			secret, err = issue(tx, store.SignInLink, 0, linkLife)
		case users[0].PasswordHash == "":
			secret, err = issue(tx, store.SignInLink, users[0].ID, linkLife)
		}
		return err
	})
	return secret, err
}

// LinkFor returns the secret of a one-time link that signs in the named account.
func (s *Service) LinkFor(ctx context.Context, name string) (secret string, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		user, err := tx.UserNamed(tidy(name))
		if errors.Is(err, store.ErrNotFound) {
			return refuse("there is no account named %q", name)
		}
		if err == nil {
			secret, err = issue(tx, store.SignInLink, user.ID, linkLife)
		}
		return err
	})
	return secret, err
}

// AddUser makes an account without a password, for LinkFor to sign in.
func (s *Service) AddUser(ctx context.Context, name string) error {
	name, err := cleanName("an account", name)
	if err != nil {
		return err
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		users, err := tx.Users()
		if err != nil {
			return err
		}
		if other, err := tx.UserNamed(name); err == nil {
			return refuse("there is already an account named %q", other.Name)
		}
		_, err = tx.AddUser(User{Name: name, Admin: len(users) == 0})
		return err
	})
}

// Users lists the accounts.
func (s *Service) Users(ctx context.Context) ([]User, error) {
	return store.Get(ctx, s.store, (*store.Tx).Users)
}

// UseLink spends a one-time link and returns a session.
func (s *Service) UseLink(ctx context.Context, secret string) (session string, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		user, err := tx.SecretOwner(store.SignInLink, hashSecret(secret))
		if err == nil && user == 0 {
			user, err = addFirstUser(tx)
		}
		if err != nil {
			return err
		}
		if err := tx.RemoveSecret(hashSecret(secret)); err != nil {
			return err
		}
		session, err = issue(tx, store.Session, user, SessionLife)
		return err
	})
	return session, signedOutIfMissing(err)
}

func addFirstUser(tx *store.Tx) (int64, error) {
	users, err := tx.Users()
	if err != nil {
		return 0, err
	}
	if len(users) > 0 {
		return 0, ErrSignedOut // An earlier start printed this link.
	}
	return tx.AddUser(User{Name: firstUserName, Admin: true})
}

func signedOutIfMissing(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return ErrSignedOut
	}
	return err
}

// SignIn checks a password and returns a session.
func (s *Service) SignIn(ctx context.Context, name, typed string) (session string, err error) {
	user, err := store.Get(ctx, s.store, func(tx *store.Tx) (User, error) { return tx.UserNamed(tidy(name)) })
	if _, err := exists(err); err != nil {
		return "", err
	}
	if !password.Matches(user.PasswordHash, typed) {
		return "", ErrSignedOut
	}
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		session, err = issue(tx, store.Session, user.ID, SessionLife)
		return err
	})
	return session, err
}

// SignOut ends a session.
func (s *Service) SignOut(ctx context.Context, session string) error {
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.RemoveSecret(hashSecret(session)) })
}

// SessionUser returns who a session belongs to.
func (s *Service) SessionUser(ctx context.Context, session string) (User, error) {
	user, err := store.Get(ctx, s.store, func(tx *store.Tx) (User, error) {
		id, err := tx.SecretOwner(store.Session, hashSecret(session))
		if err != nil {
			return User{}, err
		}
		return tx.User(id)
	})
	return user, signedOutIfMissing(err)
}

// UpdateAccount sets a user's name and, unless it is empty, password. A new
// password ends every session but the given one.
func (s *Service) UpdateAccount(ctx context.Context, user User, session, name, newPassword string) error {
	const shortestPassword = 10
	name, err := cleanName("an account", name)
	if err != nil {
		return err
	}
	var hash string
	if newPassword != "" {
		if utf8.RuneCountInString(newPassword) < shortestPassword {
			return refuse("a password needs at least %d characters", shortestPassword)
		}
		hash = password.Hash(newPassword)
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		if other, err := tx.UserNamed(name); err == nil && other.ID != user.ID {
			return refuse("another account is named %q", other.Name)
		}
		stored, err := tx.User(user.ID) // The password may have changed since user was read.
		if err != nil {
			return err
		}
		if hash != "" {
			if err := tx.RemoveOtherSecrets(user.ID, hashSecret(session)); err != nil {
				return err
			}
		}
		stored.Name, stored.PasswordHash = name, cmp.Or(hash, stored.PasswordHash)
		return tx.UpdateUser(stored)
	})
}
