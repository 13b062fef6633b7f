package project

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"referent/internal/store"
)

// Token lets a program use the API with its user's rights.
type Token = store.Token

const (
	// tokenPrefix lets a scanner recognise a token that has leaked into a repository.
	tokenPrefix = "referent_"
	// MaxTokenDays is the longest life of a token.
	MaxTokenDays = 366
	mostTokens   = 50
)

// IssueToken returns the secret of a new token for the named account.
func (s *Service) IssueToken(ctx context.Context, account, purpose string, days int) (string, error) {
	purpose, err := cleanName("a token", purpose)
	if err != nil {
		return "", err
	}
	if days < 1 || days > MaxTokenDays {
		return "", refuse("a token lasts from 1 to %d days", MaxTokenDays)
	}
	secret := tokenPrefix + rand.Text()
	return secret, s.store.Write(ctx, func(tx *store.Tx) error {
		user, userErr := accountNamed(tx, account)
		tokens, err := tx.Tokens(user.ID)
		if err := cmp.Or(userErr, err); err != nil {
			return err
		}
		if len(tokens) >= mostTokens {
			return refuse("an account can have %d tokens; revoke one first", mostTokens)
		}
		return tx.AddToken(user.ID, purpose, hashSecret(secret), time.Now().AddDate(0, 0, days))
	})
}

// Tokens lists a user's own, the newest first.
func (s *Service) Tokens(ctx context.Context, user User) ([]Token, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Token, error) { return tx.Tokens(user.ID) })
}

// RevokeToken ends one of a user's own tokens at once.
func (s *Service) RevokeToken(ctx context.Context, user User, id int64) error {
	defer s.hub.disconnectUser(user.ID)
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.RemoveToken(user.ID, id) })
}

// TokenUser returns who a token belongs to.
func (s *Service) TokenUser(ctx context.Context, secret string) (user User, err error) {
	var token Token
	err = s.store.Read(ctx, func(tx *store.Tx) (err error) {
		if token, err = tx.LiveToken(hashSecret(secret)); err == nil {
			user, err = tx.User(token.User)
		}
		return err
	})
	if err == nil && time.Since(time.Unix(token.Used, 0)) > time.Hour {
		// Only a note for its owner, so a full disk must not stop a script from reading.
		_ = s.store.Write(ctx, func(tx *store.Tx) error { return tx.TouchToken(token.ID) })
	}
	return user, signedOutIfMissing(err)
}
