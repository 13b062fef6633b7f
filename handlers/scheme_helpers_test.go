package handlers_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"referent/annotation"
	"referent/internal/project"
)

const schemePath = "/projects/1/scheme"

// schemeSite has the demo as project 1, and its lead as the visitor.
type schemeSite struct{ site }

func newSchemeSite(t *testing.T) *schemeSite {
	s := newSite(t)
	s.check(s.service.AddDemo(t.Context()))
	return &schemeSite{s.with(s.get(s.startingLink()).session())}
}

func (s *schemeSite) json(value any) string {
	data, err := json.Marshal(value)
	s.check(err)
	return string(data)
}

func (s *schemeSite) same(what string, got, want any) {
	s.Helper()
	if got, want := s.json(got), s.json(want); got != want {
		s.Fatalf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func (s *schemeSite) saved() annotation.Scheme {
	saved, err := s.service.Scheme(s.Context(), 1)
	s.check(err)
	return saved.Scheme
}

func (s *schemeSite) start(scheme annotation.Scheme) {
	scheme.Version = annotation.SchemeVersion
	_, err := s.service.SaveScheme(s.Context(), 1, project.SchemeChange{Scheme: scheme, AllowOrphans: true})
	s.check(err)
}

// fields returns what a browser would send for the form of a page.
func (s *schemeSite) fields(page reply) url.Values {
	root, err := html.Parse(strings.NewReader(page.Body.String()))
	s.check(err)
	attribute := func(n *html.Node, key string) (string, bool) {
		if i := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
			return n.Attr[i].Val, true
		}
		return "", false
	}
	fields := url.Values{}
	for n := range root.Descendants() {
		name, _ := attribute(n, "name")
		value, _ := attribute(n, "value")
		kind, _ := attribute(n, "type")
		_, checked := attribute(n, "checked")
		switch {
		case n.Type != html.ElementNode:
		case n.Data == "input" && (kind != "checkbox" || checked):
			fields.Add(name, value)
		case n.Data == "textarea":
			if n.FirstChild != nil {
				value = strings.ReplaceAll(n.FirstChild.Data, "\n", "\r\n")
			}
			fields.Add(name, value)
		case n.Data == "select":
			for option := range n.ChildNodes() {
				if _, selected := attribute(option, "selected"); selected || option == n.FirstChild {
					value, _ = attribute(option, "value")
				}
			}
			fields.Add(name, value)
		}
	}
	return fields
}

func (s *schemeSite) open(path string) url.Values { return s.fields(s.get(path).want(http.StatusOK)) }

// press submits the scheme's form, whose fields become those of the answer.
func (s *schemeSite) press(form *url.Values, action string, wantParts ...string) {
	s.Helper()
	form.Set("action", action)
	*form = s.fields(s.postForm(schemePath, *form).want(http.StatusOK, wantParts...))
}

func (s *schemeSite) put(path string, body any) reply {
	return s.send(http.MethodPut, path, s.json(body), "Content-Type", "application/json")
}
