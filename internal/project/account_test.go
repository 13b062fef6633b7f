package project

import (
	"errors"
	"testing"
	"time"

	"referent/internal/store"
)

func wantError(t *testing.T, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got the error %v, want %v", what, err, want)
	}
}

func TestStartingLinkWorksOnceAndUntilThereIsAPassword(t *testing.T) {
	t.Parallel()
	s, ctx := openService(t, t.TempDir()), t.Context()
	earlier, link := must(s.StartingLink(ctx)), must(s.StartingLink(ctx))
	wantError(t, "a link as a session", errorOf(s.SessionUser(ctx, link)), ErrSignedOut)
	session := must(s.UseLink(ctx, link))
	user := must(s.SessionUser(ctx, session))
	same(t, "the first account", user, User{ID: 1, Name: "lead", Admin: true})
	for what, secret := range map[string]string{"a used link": link, "an earlier start's link": earlier, "a session as a link": session, "no link": ""} {
		wantError(t, what, errorOf(s.UseLink(ctx, secret)), ErrSignedOut)
	}
	wantError(t, "no password", errorOf(s.SignIn(ctx, "lead", "")), ErrSignedOut)

	same(t, "the account of the next start's link", must(s.SessionUser(ctx, must(s.UseLink(ctx, must(s.StartingLink(ctx)))))), user)
	unused := must(s.StartingLink(ctx))
	check(s.UpdateAccount(ctx, user, session, AccountChange{Name: "lead", Password: "a long password"}))
	same(t, "the link once there is a password", must(s.StartingLink(ctx)), "")
	wantError(t, "a link from before the password", errorOf(s.UseLink(ctx, unused)), ErrSignedOut)
}

func TestPasswordsAndSessions(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.addUser("Grace")
	signIn := func() string { return must(f.UseLink(ctx, must(f.ResetPassword(ctx, "ADA")))) }
	here, elsewhere := signIn(), signIn()
	refused(t, errorOf(f.ResetPassword(ctx, "nobody")), "no account")
	refused(t, f.UpdateAccount(ctx, f.user, here, AccountChange{Name: "ada", Password: "short"}), "at least 10")
	refused(t, f.UpdateAccount(ctx, f.user, here, AccountChange{Name: "grace", Password: ""}), "another account")
	refused(t, f.UpdateAccount(ctx, f.user, here, AccountChange{Name: " ", Password: ""}), "needs a name")

	check(f.UpdateAccount(ctx, f.user, here, AccountChange{Name: "ada", Password: "a long password"}))
	wantError(t, "another session after a new password", errorOf(f.SessionUser(ctx, elsewhere)), ErrSignedOut)
	check(f.UpdateAccount(ctx, f.user, here, AccountChange{Name: "Ada  Lovelace", Password: ""})) // f.user is from before the password.
	same(t, "who signed in", must(f.SessionUser(ctx, must(f.SignIn(ctx, " ada  lovelace", "a long password")))).Name, "Ada Lovelace")
	wantError(t, "a wrong password", errorOf(f.SignIn(ctx, "Ada Lovelace", "A long password")), ErrSignedOut)
	wantError(t, "a wrong name", errorOf(f.SignIn(ctx, "nobody", "a long password")), ErrSignedOut)

	must(f.SessionUser(ctx, here))
	check(f.SignOut(ctx, here))
	wantError(t, "after signing out", errorOf(f.SessionUser(ctx, here)), ErrSignedOut)
}

func TestSecretsExpire(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	var session string
	check(f.store.Write(t.Context(), func(tx *store.Tx) (err error) {
		session, err = issue(tx, store.Session, f.user.ID, -time.Second)
		return err
	}))
	wantError(t, "an old session", errorOf(f.SessionUser(t.Context(), session)), ErrSignedOut)
}
