package docx

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// omission is a kind of thing with words in it that is not read.
type omission string

const (
	deletion  omission = "tracked deletion"
	hiddenRun omission = "hidden passage"
	comment   omission = "comment"
	header    omission = "header"
	footer    omission = "footer"
	formula   omission = "formula"
	embedded  omission = "embedded document"
	symbol    omission = "symbol character"
)

var (
	leftOut = []omission{deletion, hiddenRun, comment, header, footer, formula, embedded, symbol}
	// skipped are the elements whose content is not read. Some repeat what stands elsewhere.
	skipped = map[string]omission{
		"commentReference": comment, "oMath": formula, "altChunk": embedded, "sym": symbol,
		"moveFrom": "", "Fallback": "", "rt": "", "rPrChange": "", "pPrChange": "", "tabs": "",
	}
	characters = map[string]string{"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
)

// maxDepth leaves room for tables in text boxes in tables.
const maxDepth = 200

// renderer lays the parts of a document out as text. It goes by local names,
// which both of Word's namespaces share.
type renderer struct {
	doc     *annotation.Document
	omitted map[omission]int
	// open has the names of the elements around the present place.
	open []string
	// paragraphs has the one being read last, after those whose text boxes it is in.
	paragraphs []*paragraph
	hidden     bool
}

type paragraph struct {
	text annotation.Text
	// boxed are the paragraphs of its text boxes, which follow it.
	boxed []annotation.Text
	// goesOn says that a tracked change has deleted its end.
	goesOn bool
}

func newRenderer() *renderer {
	return &renderer{doc: &annotation.Document{}, omitted: map[omission]int{}}
}

func (r *renderer) render(decoder *xml.Decoder) error {
	// skipping is the depth of the element whose content is being passed over.
	skipping := 0
	r.paragraphs = []*paragraph{{}}
	for {
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && len(r.open) == 0:
			r.flush(r.paragraphs[0])
			return nil
		case errors.Is(err, io.EOF):
			return io.ErrUnexpectedEOF
		case err != nil:
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(r.open) == maxDepth {
				return fmt.Errorf("elements nest deeper than the limit of %d", maxDepth)
			}
			if skipping == 0 && !r.start(token) {
				skipping = len(r.open) + 1
			}
			r.open = append(r.open, token.Name.Local)
		case xml.EndElement:
			if !r.isIn(token.Name.Local) {
				return fmt.Errorf("</%s> does not close the element before it", token.Name.Local)
			}
			if skipping == 0 {
				r.end(token.Name.Local)
			} else if skipping == len(r.open) {
				skipping = 0
			}
			r.open = r.open[:len(r.open)-1]
		case xml.CharData:
			if skipping == 0 && r.isIn("r", "t") {
				r.write(string(token))
			}
		}
	}
}

// isIn reports whether names are the innermost open elements.
func (r *renderer) isIn(names ...string) bool {
	return slices.Equal(r.open[max(len(r.open)-len(names), 0):], names)
}

func (r *renderer) current() *paragraph { return r.paragraphs[len(r.paragraphs)-1] }

// start reports whether the element's content is to be read.
func (r *renderer) start(e xml.StartElement) bool {
	name := e.Name.Local
	if kind, skip := skipped[name]; skip {
		r.omitted[kind]++
		return false
	}
	switch {
	case name == "del" && r.isIn("pPr", "rPr"):
		r.current().goesOn = true
	case name == "del" && !r.isIn("trPr"):
		r.omitted[deletion]++
		return false
	case name == "txbxContent":
		r.paragraphs = append(r.paragraphs, &paragraph{})
	case name == "vanish" && r.isIn("r", "rPr"):
		isOff := func(a xml.Attr) bool { return slices.Contains([]string{"0", "false", "off"}, a.Value) }
		if r.hidden = !slices.ContainsFunc(e.Attr, isOff); r.hidden {
			r.omitted[hiddenRun]++
		}
	case r.isIn("r"):
		r.write(characters[name])
	}
	return true
}

func (r *renderer) end(name string) {
	switch p := r.current(); name {
	case "r":
		r.hidden = false
	case "p":
		if !p.goesOn {
			r.flush(p)
		}
		p.goesOn = false
	case "txbxContent":
		r.flush(p)
		r.paragraphs = r.paragraphs[:len(r.paragraphs)-1]
	}
}

func (r *renderer) write(text string) {
	if p := r.current(); !r.hidden {
		p.text = append(p.text, []rune(strings.ReplaceAll(strings.ReplaceAll(text, "\u00ad", ""), "\r", "\n"))...)
	}
}

// flush ends p, and hands it to the paragraph that it is boxed in or else to the document.
func (r *renderer) flush(p *paragraph) {
	texts := append([]annotation.Text{p.text}, p.boxed...)
	p.text, p.boxed = nil, nil
	if n := len(r.paragraphs); n > 1 {
		r.paragraphs[n-2].boxed = append(r.paragraphs[n-2].boxed, texts...)
		return
	}
	for _, text := range texts {
		words := format.TrimRange(text, annotation.Range{End: len(text)})
		if words.Len() == 0 {
			continue
		}
		if len(r.doc.Text) > 0 {
			r.doc.Text = append(r.doc.Text, '\n', '\n')
		}
		start := len(r.doc.Text)
		r.doc.Text = append(r.doc.Text, text[words.Start:words.End]...)
		r.doc.Paragraphs = append(r.doc.Paragraphs, annotation.Range{Start: start, End: len(r.doc.Text)})
	}
}
