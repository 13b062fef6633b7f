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
	here, elsewhere := must(f.UseLink(ctx, must(f.ResetPassword(ctx, "ADA")))), must(f.UseLink(ctx, must(f.StartingLink(ctx))))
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

func TestChangingAPasswordNeedsThePresentOne(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	d := f.add("one", meeting)
	session := must(f.UseLink(ctx, must(f.ResetPassword(ctx, "ada"))))
	check(f.UpdateAccount(ctx, f.user, session, AccountChange{Name: "ada", Password: "the first password"}))
	refused(t, f.UpdateAccount(ctx, f.user, session, AccountChange{Name: "ada", Password: "from a stale request"}), "changed elsewhere")

	user, window := must(f.SessionUser(ctx, session)), f.window(d, Own)
	refused(t, f.UpdateAccount(ctx, user, session, AccountChange{Name: "ada", Password: "the second password"}), "not your present password")
	same(t, "a window after a refused change", window(), "")
	check(f.UpdateAccount(ctx, user, session, AccountChange{Name: "ada", Password: "the second password", OldPassword: "the first password"}))
	same(t, "a window after the change", window(), "closed")
	wantError(t, "the old password", errorOf(f.SignIn(ctx, "ada", "the first password")), ErrSignedOut)
	must(f.SignIn(ctx, "ada", "the second password"))
}

func TestAResetEndsEveryWayIn(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	anna := f.member("anna", Annotator)
	misdirected := must(f.UseLink(ctx, must(f.ResetPassword(ctx, "anna"))))
	unused := must(f.ResetPassword(ctx, "anna"))
	wantError(t, "the session of an account that has no password", errorOf(f.SessionUser(ctx, misdirected)), ErrSignedOut)
	session := must(f.UseLink(ctx, must(f.ResetPassword(ctx, "anna"))))
	wantError(t, "an earlier link", errorOf(f.UseLink(ctx, unused)), ErrSignedOut)

	check(f.UpdateAccount(ctx, anna.user, session, AccountChange{Name: "anna", Password: "a long password"}))
	link := must(f.ResetPassword(ctx, "anna"))
	wantError(t, "the session", errorOf(f.SessionUser(ctx, session)), ErrSignedOut)
	wantError(t, "the password", errorOf(f.SignIn(ctx, "anna", "a long password")), ErrSignedOut)
	same(t, "who the link signs in", must(f.SessionUser(ctx, must(f.UseLink(ctx, link)))).Name, "anna")
}

func TestThereIsAlwaysAnAdministrator(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	f.member("anna", Annotator)
	refused(t, f.SetAdmin(ctx, "ada", false), "must be an administrator")
	refused(t, f.AddUser(ctx, " ANNA "), `already an account named "anna"`)
	check(f.SetAdmin(ctx, "anna", true))
	check(f.SetAdmin(ctx, "ada", false))
	refused(t, f.SetAdmin(ctx, "anna", false), "must be an administrator")
	same(t, "the accounts", must(f.Users(ctx)), []User{{ID: 1, Name: "ada"}, {ID: 2, Name: "anna", Admin: true}})
}
