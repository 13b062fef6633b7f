package project

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"referent/internal/store"
)

func (f *fixture) roles() (roles []string) {
	for _, m := range must(f.Team(f.Context(), f.project)) {
		roles = append(roles, m.Name+":"+string(m.Role))
	}
	return roles
}

func (f *fixture) placesLeft() (places []int) {
	for _, invitation := range must(f.Invitations(f.Context(), f.project)) {
		places = append(places, invitation.Places)
	}
	return places
}

func TestAnInvitationHasItsPlacesAndNeverLowersARole(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	anna, olga := f.member("anna", Annotator), f.inNewProject("").member("olga", Lead)
	refused(t, errorOf(f.Invite(ctx, f.project, "owner", 1)), "no role")
	for _, places := range []int{0, MostPlaces + 1} {
		refused(t, errorOf(f.Invite(ctx, f.project, Annotator, places)), "1 to 500")
	}
	secret := must(f.Invite(ctx, f.project, Adjudicator, 2))
	same(t, "the offered role", must(f.Offer(ctx, secret)).Role, Adjudicator)

	check(f.Join(ctx, secret, f.user))
	check(f.Join(ctx, secret, anna.user))
	check(f.Join(ctx, secret, anna.user))
	refused(t, errorOf(f.SignUp(ctx, secret, "bram", "short")), "at least 10")
	refused(t, errorOf(f.SignUp(ctx, secret, "Olga", "a long password")), "already an account")
	same(t, "places after one has gained by it", f.placesLeft(), []int{1})

	bram := must(f.SessionUser(ctx, must(f.SignUp(ctx, secret, "bram", "a long password"))))
	same(t, "the new account is an administrator", bram.Admin, false)
	wantError(t, "a used invitation", f.Join(ctx, secret, olga.user), ErrNotFound)
	same(t, "the team", f.roles(), []string{"ada:lead", "anna:adjudicator", "bram:adjudicator"})
	same(t, "invitations left", len(f.placesLeft()), 0)
}

func TestAnInvitationExpiresAndCanBeWithdrawn(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	other := f.inNewProject("")
	olga := other.member("olga", Lead)
	check(f.store.Write(ctx, func(tx *store.Tx) error {
		return tx.AddInvitation(hashSecret("old"), f.project, Annotator, 1, time.Now().Add(-time.Second))
	}))
	withdrawn := must(f.Invite(ctx, f.project, Annotator, 3))
	id := must(f.Invitations(ctx, f.project))[0].ID
	check(f.Withdraw(ctx, other.project, id))
	same(t, "after another project's lead has tried", f.placesLeft(), []int{3})
	check(f.Withdraw(ctx, f.project, id))

	for _, secret := range []string{"old", withdrawn, "", must(f.ResetPassword(ctx, "olga"))} {
		wantError(t, "joining", f.Join(ctx, secret, olga.user), ErrNotFound)
		wantError(t, "signing up", errorOf(f.SignUp(ctx, secret, "bram", "a long password")), ErrNotFound)
	}
	same(t, "the team and the accounts", []any{f.roles(), len(must(f.Users(ctx)))}, []any{[]string{"ada:lead"}, 2})
}

func TestRacersTakeNoMorePlacesThanThereAre(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	secret := must(f.Invite(ctx, f.project, Annotator, 2))
	var racers sync.WaitGroup
	for i := range 4 {
		racers.Go(func() {
			if _, err := f.SignUp(ctx, secret, fmt.Sprint("racer ", i), "a long password"); err != nil && !errors.Is(err, ErrNotFound) {
				t.Error(err)
			}
		})
	}
	racers.Wait()
	same(t, "members and accounts", []int{len(f.roles()), len(must(f.Users(ctx)))}, []int{3, 3})
}

func TestAProjectKeepsALead(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	anna := f.member("anna", Annotator)
	refused(t, f.SetRole(ctx, f.project, "ada", Adjudicator), "needs a lead")
	refused(t, f.RemoveMember(ctx, f.project, f.user.ID), "needs a lead")
	refused(t, f.SetRole(ctx, f.project, "nobody", Lead), "no account")
	refused(t, f.SetRole(ctx, f.project, "anna", ""), "no role")
	refused(t, errorOf(f.CreateProject(ctx, anna.user, NewProject{Name: "hers"})), "only leads")

	check(f.SetRole(ctx, f.project, "Anna", Lead))
	check(f.RemoveMember(ctx, f.project, f.user.ID))
	same(t, "the team", f.roles(), []string{"anna:lead"})
	same(t, "an administrator's access", must(f.Authorize(ctx, f.user, Scope{Project: f.project}, Lead)), Access{Lead, true})
	must(f.CreateProject(ctx, anna.user, NewProject{Name: "hers"}))
}

func TestARemovedMemberLeavesTheirWorkAndFreesTheRest(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	anna := f.member("anna", Annotator)
	begun, waiting := f.add("begun", meeting), f.add("waiting", meeting+" Then they left.")
	must(f.tryAssigning(Assigning{}, anna))
	anna.edit(begun, remove("c1"))
	check(f.RemoveMember(ctx, f.project, anna.user.ID))

	same(t, "the states", []string{f.states(begun), f.states(waiting)}, []string{"started anna:started", "todo"})
	same(t, "the current layer's mentions", f.named("begun").Mentions, 4)
	wantError(t, "an edit", errorOf(anna.try(Submission{Document: begun, Restore: new(int64(0))})), ErrNotFound)
	same(t, "their projects", len(must(f.Projects(ctx, anna.user))), 0)
}

func TestWindowsEndWhenRightsChange(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t), t.Context()
	d := f.add("one", meeting)
	anna, jude, elsewhere := f.member("anna", Annotator), f.member("jude", Adjudicator), f.inNewProject("")
	session := must(f.UseLink(ctx, must(f.ResetPassword(ctx, "anna"))))
	invitation := must(f.Invite(ctx, f.project, Adjudicator, 1))
	for _, step := range []struct {
		what   string
		change func() error
		want   string
	}{
		{"a role in another project", func() error { return f.SetRole(ctx, elsewhere.project, "anna", Lead) }, ""},
		{"sharing", func() error { return f.SetOpenLayers(ctx, f.project, true) }, "closed"},
		{"the end of sharing", func() error { return f.SetOpenLayers(ctx, f.project, false) }, "closed"},
		{"signing out", func() error { return f.SignOut(ctx, session) }, "closed"},
		{"an invitation", func() error { return f.Join(ctx, invitation, anna.user) }, "closed"},
		{"another role", func() error { return f.SetRole(ctx, f.project, "anna", Annotator) }, "closed"},
		{"administration", func() error { return f.SetAdmin(ctx, "anna", true) }, "closed"},
		{"a reset", func() error { return errorOf(f.ResetPassword(ctx, "anna")) }, "closed"},
		{"removal", func() error { return f.RemoveMember(ctx, f.project, anna.user.ID) }, "closed"},
	} {
		hers, other := anna.window(d, Own), jude.window(d, Own)
		check(step.change())
		same(t, "her window and another's after "+step.what, []string{hers(), other()}, []string{step.want, ""})
	}
}
