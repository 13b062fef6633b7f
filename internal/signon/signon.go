// Package signon asks an OpenID Connect provider who someone is, by the
// authorization code flow with PKCE. It knows nothing of accounts.
package signon

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// Provider is one at which Referent is registered as a client.
type Provider struct {
	Issuer, ClientID, ClientSecret string
	// Title is what people know it by.
	Title string
	// SignUp gives an account to everyone whom it knows, and not only to the invited.
	SignUp bool
	// ReturnTo is the address to which it sends people back.
	ReturnTo string
}

// Attempt is what a browser must keep between leaving and coming back.
type Attempt struct{ State, Nonce, Verifier string }

// Identity is a person as the provider knows them.
type Identity struct {
	// ID never changes and is never given to another, unlike a name or an e-mail address.
	ID   string
	Name string
}

// discover asks each time, so that the server starts and passwords work while the provider is down.
func (p *Provider) discover(ctx context.Context) (context.Context, *oidc.Provider, *oauth2.Config, error) {
	ctx = oidc.ClientContext(ctx, &http.Client{Timeout: 15 * time.Second})
	found, err := oidc.NewProvider(ctx, p.Issuer)
	if err != nil {
		return ctx, nil, nil, fmt.Errorf("asking %s: %w", p.Issuer, err)
	}
	return ctx, found, &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: found.Endpoint(), RedirectURL: p.ReturnTo,
		Scopes: []string{oidc.ScopeOpenID, "profile", "email"},
	}, nil
}

// Begin returns the address to send a browser to.
func (p *Provider) Begin(ctx context.Context) (string, Attempt, error) {
	_, _, client, err := p.discover(ctx)
	if err != nil {
		return "", Attempt{}, err
	}
	a := Attempt{rand.Text(), rand.Text(), oauth2.GenerateVerifier()}
	return client.AuthCodeURL(a.State, oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(a.Verifier)), a, nil
}

// Finish takes the query with which that browser came back.
func (p *Provider) Finish(ctx context.Context, a Attempt, answer url.Values) (Identity, error) {
	if a.State == "" || answer.Get("state") != a.State {
		return Identity{}, errors.New("it was not begun in this browser, or took too long")
	}
	if answer.Has("error") {
		return Identity{}, fmt.Errorf("the provider answered %.100q", answer.Get("error"))
	}
	ctx, found, client, err := p.discover(ctx)
	if err != nil {
		return Identity{}, err
	}
	tokens, err := client.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(a.Verifier))
	if err != nil {
		return Identity{}, err
	}
	signed, _ := tokens.Extra("id_token").(string) // Verify refuses an empty one.
	token, err := found.VerifierContext(ctx, &oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed)
	if err != nil {
		return Identity{}, err
	}
	if token.Nonce != a.Nonce || token.Subject == "" {
		return Identity{}, errors.New("the provider's token is not for this attempt")
	}
	var claims struct {
		Username    string `json:"preferred_username"`
		Name, Email string
	}
	err = token.Claims(&claims)
	return Identity{token.Issuer + " " + token.Subject, cmp.Or(claims.Username, claims.Name, claims.Email, "member")}, err
}
