package main

import (
	"testing"

	"referent/internal/project"
)

func TestUserRoleChangesAProjectsTeam(t *testing.T) {
	workIn(t, corpus)
	referent(t, exitDone, "import --project Coastline corpus")
	referent(t, exitDone, "user add ada").prints("/welcome/")
	referent(t, exitDone, "user add grace")
	referent(t, exitFailed, "user add Grace").says(`already an account named "grace"`)
	equal(t, "accounts", referent(t, exitDone, "user list").stdout, "ada\tadmin\ngrace\tmember\n")

	referent(t, exitFailed, "user role ada annotator --project Coastline").says("needs a lead")
	referent(t, exitFailed, "user role nobody lead --project Coastline").says(`no account named "nobody"`)
	referent(t, exitFailed, "user role grace lead --project Inland").says("Inland")
	referent(t, exitWrongUse, "user role grace owner --project Coastline").says("adjudicator")
	referent(t, exitDone, "user role GRACE lead --project coastline")
	referent(t, exitDone, "user role ada adjudicator --project Coastline")

	service, err := project.Open(t.Context(), "referent-data")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = service.Close() }()
	team, err := service.Team(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	roles := map[string]project.Role{}
	for _, member := range team {
		roles[member.Name] = member.Role
	}
	equal(t, "the team", roles, map[string]project.Role{"ada": project.Adjudicator, "grace": project.Lead})
}
