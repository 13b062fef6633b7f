package e2e

import (
	"net"
	"strings"
	"testing"
)

// strayAddresses are those of a page that lead out of /lab/referent.
const strayAddresses = `() => [...document.querySelectorAll("*")]
	.flatMap((element) => ["href", "src", "action", "formaction", "hx-get", "hx-post", "data-next"].map((name) => element.getAttribute(name) ?? ""))
	.filter((address) => address.startsWith("/") && !address.startsWith("/lab/referent/"))`

func TestTheWholeSiteWorksUnderAPath(t *testing.T) {
	t.Parallel()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())
	s := newServer(t)
	s.profile = newProfile(t)
	s.launch(free.Addr().String(), "--demo", "--url", "http://"+free.Addr().String()+"/lab/referent/")
	page := s.tabOf(s.profile)
	page.signIn(s.link)
	c := s.demo()

	page.visit(c.path(""))
	pages := ask[[]string](page, `() => [...document.querySelectorAll("nav a, header a")].map((a) => a.pathname)`)
	for _, path := range append(pages, "/api", "/account/tokens", c.path("/search?q=orrel"), c.document("two-bakeries").path()+"/layers") {
		page.visit(strings.TrimPrefix(path, "/lab/referent"))
		wantAnswer(page, []string{}, strayAddresses)
	}
	d := c.document("rovers-win-cup")
	page.open(d)
	page.pick(orrel)
	page.see(".link-card mark", orrel)
	page.click(".link-card button", "Same")
	d.wantLinks(orrel, "confirmed: Tomas Orrel")
	page.saved()
	wantAnswer(page, []string{}, strayAddresses)
}
