package handlers_test

import (
	"net/http"
	"testing"

	"referent/internal/project"
)

// team is project 1 with its document 1, and a visitor for each place that one
// can have towards it.
type team struct {
	// administrator is not a member, and outsider leads project 2.
	administrator, outsider      site
	lead, adjudicator, annotator site
}

func newTeam(t *testing.T) team {
	t.Helper()
	s := signedIn(t)
	s.postJSON("/api/v1/projects", `{"name":"Elsewhere"}`).want(http.StatusOK)
	people := team{
		administrator: s,
		outsider:      s.member(2, "olga", project.Lead),
		lead:          s.member(1, "lena", project.Lead),
		adjudicator:   s.member(1, "jude", project.Adjudicator),
		annotator:     s.member(1, "anna", project.Annotator),
	}
	s.check(s.service.RemoveMember(t.Context(), 1, s.user().ID))
	return people
}

// member makes an account with a role, and returns it as a visitor.
func (s site) member(in int64, name string, role project.Role) site {
	s.Helper()
	s.check(s.service.AddUser(s.Context(), name))
	s.check(s.service.SetRole(s.Context(), in, name, role))
	secret, err := s.service.ResetPassword(s.Context(), name)
	s.check(err)
	return s.with(s.with(nil).get("/welcome/" + secret).session())
}

func (s site) user() project.User {
	s.Helper()
	user, err := s.service.SessionUser(s.Context(), s.session.Value)
	s.check(err)
	return user
}
