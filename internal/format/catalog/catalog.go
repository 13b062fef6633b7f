// Package catalog lists the formats, recognises them among files, folders and
// zips, and reads and writes documents in any of them.
package catalog

import (
	"fmt"
	"slices"
	"strings"

	"referent/internal/format"
	"referent/internal/format/apf"
	"referent/internal/format/brat"
	"referent/internal/format/conll2012"
	"referent/internal/format/corefud"
	"referent/internal/format/docx"
	"referent/internal/format/html"
	"referent/internal/format/jsonlines"
	"referent/internal/format/mmax2"
	"referent/internal/format/muc"
	"referent/internal/format/text"
	"referent/internal/format/ua"
	"referent/internal/format/webanno"
)

// Formats take files in this order, so plain text gets only what is left.
// Universal Anaphora and CoNLL-2012 can pass for CoNLL-U, and so come before it.
// WebAnno and brat come with texts of their own, and MUC can pass for a source of APF.
var Formats = []format.Format{
	webanno.Format,
	brat.Format,
	muc.Format,
	apf.Format,
	mmax2.Format,
	ua.Format,
	conll2012.Format,
	corefud.Format,
	jsonlines.Format,
	docx.Format,
	html.Format,
	text.Format,
}

// Lookup returns the format with this name.
func Lookup(name string) (format.Format, error) {
	for _, f := range Formats {
		if strings.EqualFold(f.Name, name) {
			return f, nil
		}
	}
	return format.Format{}, fmt.Errorf("there is no format %q; the formats are %s", name, strings.Join(Names(), ", "))
}

// Listed has the formats in the order of their names, for people to choose from.
func Listed() []format.Format {
	return slices.SortedFunc(slices.Values(Formats), func(a, b format.Format) int { return strings.Compare(a.Name, b.Name) })
}

// Names lists the names of those.
func Names() []string {
	names := make([]string, len(Formats))
	for i, f := range Listed() {
		names[i] = f.Name
	}
	return names
}
