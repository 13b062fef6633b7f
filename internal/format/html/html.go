// Package html reads the text of saved web pages, with their title, bold text
// and links. It fetches nothing. docs/formats/html.md has the rules.
package html

import (
	"cmp"
	"path"
	"strings"

	"golang.org/x/net/html"

	"referent/annotation"
	"referent/internal/format"
)

const (
	formatName = "html"
	// maxSize is lower than for other formats, as a page's tree takes many times its bytes.
	maxSize = 20 << 20
)

// Format is HTML.
var Format = format.Format{Name: formatName, Title: "HTML", Untokenized: true, Find: find, Write: format.TextWriter(".html", fileOf)}

func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	// Browsers save what NAME.html needs, its frames too, in the folder NAME_files.
	unitOf := map[string]int{}
	for _, file := range paths {
		if owner, saved := savedWith(unitOf, file); saved {
			units[owner].Companions = append(units[owner].Companions, file)
			continue
		}
		stem, named := format.CutExtension(file, ".html", ".htm", ".xhtml")
		if !named && !forced {
			continue
		}
		unitOf[stem+"_files"] = len(units)
		units = append(units, format.SingleUnit(in, file, read))
	}
	return units
}

func savedWith(unitOf map[string]int, file string) (unit int, found bool) {
	for folder := path.Dir(file); folder != "." && !found; folder = path.Dir(folder) {
		unit, found = unitOf[folder]
	}
	return unit, found
}

func read(in *format.Input, file string, options format.ReadOptions) (format.Item, error) {
	data, err := in.Peek(file, maxSize+1)
	if err != nil {
		return format.Item{}, err
	}
	if len(data) > maxSize {
		return format.Item{}, in.Problem(file, 0, "the page is larger than the limit of %d MB", maxSize>>20)
	}
	decoded, err := in.Decode(file, data, cmp.Or(declaredEncoding(data), options.Encoding))
	if err != nil {
		return format.Item{}, err
	}
	if line, found := tooManyOpenTags(decoded); found {
		return format.Item{}, in.Problem(file, line, "too many tags such as <font> and <b> are left open; close them, or save the page as text")
	}
	root, err := html.Parse(strings.NewReader(decoded))
	if err != nil {
		return format.Item{}, in.Problem(file, 0, "the page cannot be read: %v", err)
	}
	doc := render(root)
	if len(doc.Text) == 0 && !options.AllowEmpty {
		return format.Item{}, in.Problem(file, 0, "the page has no text to annotate; its frames and scripts are not followed")
	}
	doc.Name = format.Stem(file)
	doc.Source = annotation.Source{Format: formatName, Files: []annotation.File{{Name: "document.html", Data: data}}}
	return format.Unannotated(doc)
}
