package apf

import (
	"unicode"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

const (
	// excerptsFormat tells the scorer that a text has gaps.
	excerptsFormat = "apf-excerpts"
	// maxExcerptOffset keeps one wild offset from taking gigabytes.
	maxExcerptOffset = 1_000_000
)

// excerptedItem reads a document without its source, as systems hand in their
// output. The text is what the file quotes, with spaces between.
func (f files) excerptedItem(name string, root *xmltree.Element) (format.Item, error) {
	var text annotation.Text
	for e := range root.Child("document").Walk() {
		if e.Name != "charseq" && e.Name != "charspan" {
			continue
		}
		r, err := offsetsOf(e)
		if err != nil {
			return format.Item{}, f.in.Problem(f.apfPath, e.Line, "%v", err)
		}
		if r.Start < 0 || r.End > maxExcerptOffset {
			return format.Item{}, f.in.Problem(f.apfPath, e.Line, "offsets %s to %s lie outside 0 to %d, the limit for APF without its .sgm",
				e.Attr("START"), e.Attr("END"), maxExcerptOffset)
		}
		for len(text) < r.End {
			text = append(text, ' ')
		}
		quote(text[r.Start:r.End], []rune(e.Text()))
	}
	r, err := readRecord(f, root, &source{text: text})
	if err != nil {
		return format.Item{}, err
	}
	doc := &annotation.Document{Name: name, Language: r.language, Text: text, Source: annotation.Source{Format: excerptsFormat}}
	return format.Item{Document: doc, Layer: r.layer, Scheme: r.year.schemeFor(r.contents.Entities)}, nil
}

// quote fills place. A quotation of another length, as when a tool has left it
// out or tidied its spaces or "&amp;", shows only where the words start and end.
func quote(place annotation.Text, quoted []rune) {
	if len(quoted) == len(place) {
		copy(place, quoted)
		return
	}
	for _, edge := range []int{0, len(place) - 1} {
		if len(place) > 0 && place[edge] == ' ' {
			place[edge] = unicode.ReplacementChar
		}
	}
}
