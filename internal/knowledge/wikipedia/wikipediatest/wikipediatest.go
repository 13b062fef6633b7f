// Package wikipediatest makes small dumps, and has one with the examples of the ELERFED report.
package wikipediatest

import (
	_ "embed"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/wikipedia"
)

// Examples are pages as Dump takes them.
//
//go:embed examples.txt
var Examples string

// Head starts a dump of the Wikipedia in a language, with that language's word for a category.
func Head(language, category string) string {
	return fmt.Sprintf(`<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="%s">
<siteinfo><base>https://%[1]s.wikipedia.org/wiki/Main_Page</base><case>first-letter</case>
<namespaces><namespace key="0" /><namespace key="1">Talk</namespace><namespace key="14">%s</namespace></namespaces></siteinfo>
`, language, category)
}

// Tail ends a dump.
const Tail = "</mediawiki>\n"

// Page is one page of a dump.
func Page(title, text string) string {
	return fmt.Sprintf("<page>\n<title>%s</title>\n<revision><text xml:space=\"preserve\">%s</text></revision>\n</page>\n",
		html.EscapeString(title), html.EscapeString(text))
}

// Pages turns texts into XML. Each follows a line that has "@ " and its title.
func Pages(pages string) string {
	var xml strings.Builder
	for _, page := range strings.Split("\n"+pages, "\n@ ")[1:] {
		title, text, _ := strings.Cut(page, "\n")
		xml.WriteString(Page(title, text))
	}
	return xml.String()
}

// Dump is an English dump of Pages.
func Dump(pages string) string { return Head("en", "Category") + Pages(pages) + Tail }

// File writes a file for a test, and returns its path.
func File(tb testing.TB, name, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// Build makes a store of dumps and tables.
func Build(tb testing.TB, files ...string) *wikipedia.Store {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "wikipedia.db")
	if _, err := wikipedia.Build(tb.Context(), path, wikipedia.Input{Sources: bulk.Sources{Paths: files}}, nil); err != nil {
		tb.Fatal(err)
	}
	store, err := wikipedia.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	return store
}

// Open makes a store of the Examples.
func Open(tb testing.TB) *wikipedia.Store {
	tb.Helper()
	return Build(tb, File(tb, "examples.xml", Dump(Examples)))
}
