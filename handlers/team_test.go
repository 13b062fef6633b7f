package handlers_test

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"testing"
)

// link finds the path of the one-time link that a page shows.
func (r reply) link(kind string) string {
	r.site.Helper()
	path := regexp.MustCompile(`/` + kind + `/\w+`).FindString(r.Body.String())
	if path == "" {
		r.site.Fatalf("%s shows no link: %.2000s", r.request, r.Body)
	}
	return path
}

func TestJoiningByAnInvitation(t *testing.T) {
	t.Parallel()
	people := newTeam(t)
	people.lead.postForm("/projects/1/team", url.Values{"action": {"invite"}, "role": {"annotator"}, "places": {"many"}}).
		want(http.StatusUnprocessableEntity, "1 to 500")
	link := people.lead.postForm("/projects/1/team", url.Values{"action": {"invite"}, "role": {"annotator"}, "places": {"2"}}).link("join")
	stranger := people.lead.with(nil)
	stranger.get(link).want(http.StatusOK, "Stories")
	stranger.postForm(link, url.Values{"name": {"Anna"}, "password": {password}}).
		want(http.StatusUnprocessableEntity, "already an account").wantHeader("Set-Cookie", "")

	newcomer := stranger.with(stranger.postForm(link, url.Values{"name": {"Bram"}, "password": {password}}).wantRedirect("/").session())
	people.outsider.postForm(link, nil).wantRedirect("/")
	for _, member := range []site{newcomer, people.outsider} {
		member.get("/projects/1").want(http.StatusOK)
		member.get("/projects/1/team").want(http.StatusForbidden)
	}
	stranger.get(link).want(http.StatusGone)
	stranger.postForm(link, url.Values{"name": {"Cleo"}, "password": {password}}).want(http.StatusGone)
}

func TestTheFormsOfLeadsAndAdministrators(t *testing.T) {
	t.Parallel()
	people := newTeam(t)
	lead, anna, id := people.lead, people.annotator, fmt.Sprint(people.annotator.user().ID)
	assignments := func(form url.Values) reply { return lead.postForm("/projects/1/assignments", form) }
	assignments(url.Values{"action": {"assign"}, "user": {id}, "how": {"practice"}}).want(http.StatusUnprocessableEntity, "to practise on")
	assignments(url.Values{"action": {"assign"}, "user": {id}, "how": {"share"}, "overlap": {"a fifth"}}).want(http.StatusUnprocessableEntity, "whole number")
	assignments(url.Values{"action": {"assign"}, "user": {id}, "how": {"all"}, "start": {"blank"}}).want(http.StatusOK, "Made 1 assignment for 1 document")
	anna.get("/").want(http.StatusOK, "story")
	anna.postJSON("/api/v1/documents/1/finish", "").want(http.StatusOK)
	assignments(url.Values{"action": {"reopen 1 " + id}}).want(http.StatusOK)
	anna.get("/api/v1/projects/1/queue").want(http.StatusOK, `"start":"blank","state":"reopened"`)
	anna.postJSON("/api/v1/documents/1/assignments/"+id+"/reopen", "").want(http.StatusOK)
	assignments(url.Values{"action": {"unassign 1 " + id}}).want(http.StatusOK)
	anna.get("/api/v1/projects/1/queue").want(http.StatusOK, `"tasks":[]`)

	stepDown := url.Values{"action": {"role"}, "name": {"lena"}, "role": {"annotator"}}
	lead.postForm("/projects/1/team", stepDown).want(http.StatusUnprocessableEntity, "needs a lead")
	lead.postForm("/projects/1/team", url.Values{"action": {"role"}, "name": {"jude"}, "role": {"lead"}}).wantRedirect("/projects/1/team")
	lead.postForm("/projects/1/team", stepDown).wantRedirect("/")

	link := people.administrator.postForm("/accounts", url.Values{"action": {"reset"}, "name": {"anna"}}).link("welcome")
	anna.get("/api/v1/projects").want(http.StatusUnauthorized)
	anna.with(anna.get(link).session()).get("/account").want(http.StatusOK, "anna")
	people.administrator.postForm("/accounts", url.Values{"action": {"demote"}, "name": {"lead"}}).want(http.StatusUnprocessableEntity, "must be an administrator")
}
