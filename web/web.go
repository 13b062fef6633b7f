// Package web holds the pages, as templ components, and beside them the
// TypeScript and styles that go generate bundles into the package static.
package web

import (
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/project"
	"referent/static"
)

//go:generate go tool templ generate -log-level error
//go:generate go tool esbuild pages=pages/main.ts editor=editor/main.tsx review=review/main.tsx app=styles/app.css --bundle --minify --format=esm --target=es2023,chrome123,firefox128,safari17.5 --loader:.woff2=file --asset-names=[name] --outdir=../static/bundle --log-level=warning

// prefix is the process's, since a process serves one site.
var prefix string

// Mount puts all addresses under a path, such as "/referent". It must come before any page is served.
func Mount(under string) { prefix = strings.TrimSuffix(under, "/") }

// Path returns the address by which a browser reaches a route.
func Path(route string) string { return prefix + route }

func assetURL(name string) string { return Path(static.URL(name)) }

// Place is who is looking, and at which project.
type Place struct {
	User    project.User
	Project project.Overview
}

// ProjectURL returns the address of a page of a project.
func ProjectURL(id int64, page string) string {
	return path.Join(Path("/projects"), strconv.FormatInt(id, 10), page)
}

// URL returns the address of a page of the project.
func (p Place) URL(page string) string { return ProjectURL(p.Project.ID, page) }

func (p Place) apiURL(route string) string {
	return Path(fmt.Sprintf("/api/v1/projects/%d/%s", p.Project.ID, route))
}

// Is reports whether the user has at least a role in the project.
func (p Place) Is(least project.Role) bool { return p.Project.Access.Role.AtLeast(least) }

func (p Place) corpusEntityURL(id annotation.CorpusEntityID) string {
	return p.URL("entity") + "?id=" + url.QueryEscape(string(id))
}

func documentURL(id int64) string { return Path(fmt.Sprint("/documents/", id)) }

func layersURL(document int64) string { return documentURL(document) + "/layers" }

// LayerURL returns the address at which the editor shows a layer.
func LayerURL(document int64, layer project.LayerName) string {
	if layer == project.Own {
		return documentURL(document)
	}
	return documentURL(document) + "?layer=" + url.QueryEscape(string(layer))
}

// mentionURL with the layer 0 leads to the user's own.
func mentionURL(document, layer int64, mention annotation.MentionID) string {
	name := project.Own
	if layer != 0 {
		name = project.LayerNumbered(layer)
	}
	return LayerURL(document, name) + "#" + url.PathEscape(string(mention))
}

// Report says how a form's request went.
type Report struct {
	Problem, Message string
	// Link is a secret address to pass on, which is shown this once.
	Link string
}

// Pager is a position in a list that has pages.
type Pager struct {
	URL  url.URL
	Page int
	More bool
}

func (p Pager) link(step int) string {
	query := p.URL.Query()
	query.Set("page", strconv.Itoa(p.Page+step))
	return Path(p.URL.Path) + "?" + query.Encode()
}
