package e2e

import (
	"net/http"
	"net/http/cookiejar"
	"strings"

	"referent/internal/project"
)

// stranger returns the project for a visitor of its own, who has not signed in.
func (c corpus) stranger() corpus {
	c.tb.Helper()
	jar, err := cookiejar.New(nil)
	check(c.tb, err)
	c.server = &server{tb: c.tb, data: c.data, site: c.site, client: &http.Client{Jar: jar, Timeout: patience, Transport: new(http.Transport)}}
	return c
}

// newBrowser opens a window that shares nothing with any other.
func (s *server) newBrowser() *tab {
	s.tb.Helper()
	return s.tabOf(newProfile(s.tb))
}

// addAccount returns the link that signs a new member in.
func (c corpus) addAccount(name string, role project.Role) string {
	c.tb.Helper()
	link, err := c.command("user", "add", name, "--url", c.site).Output()
	check(c.tb, err)
	post[struct{}](c.server, map[string]any{"name": name, "role": role}, "/projects/%d/members", c.id)
	return strings.TrimSpace(string(link))
}

// annotator returns the project as a new annotator has it through the API.
func (c corpus) annotator(name string) corpus {
	c.tb.Helper()
	theirs := c.stranger()
	response, err := theirs.client.Get(c.addAccount(name, project.Annotator))
	check(c.tb, err)
	check(c.tb, response.Body.Close())
	return theirs
}

// memberInBrowser returns the project as a new member has it, and their window.
func (c corpus) memberInBrowser(name string, role project.Role) (corpus, *tab) {
	c.tb.Helper()
	theirs := c.stranger()
	page := theirs.newBrowser()
	page.signIn(c.addAccount(name, role))
	return theirs, page
}

// annotate stores chains, each a list of quotations, and finishes the document.
func (d document) annotate(chains ...[]string) {
	d.tb.Helper()
	for _, chain := range chains {
		d.addChain(chain...)
	}
	post[struct{}](d.server, struct{}{}, "/documents/%d/finish", d.id)
}

func (d document) adjudicated() document {
	d.layerName = project.Adjudicated
	return d
}

func (d document) wantState(want project.State) {
	d.tb.Helper()
	eventually(d.tb, func() error { return differs("the document's state", d.stored().Desk.State, want) })
}

// finishDocument goes through the checks, and on to whatever follows.
func (p *tab) finishDocument() {
	p.tb.Helper()
	p.click("#finish", "")
	p.follow("#finish-now", "")
}
