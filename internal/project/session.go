package project

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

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
// no other way in. Else it returns "".
func (s *Service) StartingLink(ctx context.Context) (secret string, err error) {
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		users, err := tx.Users()
		switch {
		case err != nil:
		case len(users) == 0:
			secret, err = issue(tx, store.SignInLink, 0, linkLife)
		case !users[0].CanSignIn():
			secret, err = issue(tx, store.SignInLink, users[0].ID, linkLife)
		}
		return err
	})
	return secret, err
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
	return addAccount(tx, User{Name: firstUserName})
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
		// Checking is slow, and a reset in the meantime must end this session too.
		if now, err := tx.User(user.ID); err != nil || now.PasswordHash != user.PasswordHash {
			return cmp.Or(err, ErrSignedOut)
		}
		session, err = issue(tx, store.Session, user.ID, SessionLife)
		return err
	})
	return session, err
}

// SignOut ends a session.
func (s *Service) SignOut(ctx context.Context, session string) error {
	var user int64
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		user, err = tx.SecretOwner(store.Session, hashSecret(session))
		if live, err := exists(err); !live {
			return err
		}
		return tx.RemoveSecret(hashSecret(session))
	})
	if err == nil {
		s.hub.disconnectUser(user)
	}
	return err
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

// CountSessions counts the browsers in which a user is signed in.
func (s *Service) CountSessions(ctx context.Context, user User) (int, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (int, error) { return tx.CountSecrets(store.Session, user.ID) })
}

// SignOutOthers ends all of a user's sessions and links but one.
func (s *Service) SignOutOthers(ctx context.Context, user User, session string) error {
	defer s.hub.disconnectUser(user.ID)
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.RemoveOtherSecrets(user.ID, hashSecret(session)) })
}
