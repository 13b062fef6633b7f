package muc

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strconv"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/marks"
)

func write(out format.Output, items iter.Seq2[format.Item, error], losses *format.Losses) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		w := &writer{layer: item.Layer, lose: marks.LossesOf(losses, item.Document.Name)}
		if err := out.WriteFile(item.Document.Name+".sgml", w.write(item.Document)); err != nil {
			return err
		}
	}
	return nil
}

type writer struct {
	*page
	layer *annotation.Layer
	lose  marks.Lose
	// imported says that the page is the one that the document came in.
	imported bool
}

func (w *writer) write(doc *annotation.Document) []byte {
	places := w.nest()
	g := marks.Of(w.layer, "", func(m *annotation.Mention) annotation.Span { return places[m.ID] })
	g.Keep(marks.Identity)
	w.takePage(doc, g)
	marks.ReportText(doc, w.paragraphs(), w.lose)
	antecedents := make(map[int]int, len(g.Links))
	for _, link := range g.Links {
		antecedents[link.From] = g.Marks[link.To].Number
	}
	corefs := make([]coref, len(g.Marks))
	for i := range g.Marks {
		m := &g.Marks[i]
		tag := `<COREF ID="` + strconv.Itoa(m.Number) + `"`
		if ref, linked := antecedents[i]; linked {
			tag += ` TYPE="IDENT" REF="` + strconv.Itoa(ref) + `"`
		}
		corefs[i] = coref{Range: m.Span[0], tag: tag + w.describe(m) + ">"}
		if w.crossesMarkup(m.Span[0]) {
			w.lose("mention across other markup, so that the tags do not nest", m.ID)
		}
	}
	g.Report(w.layer, w.lose)
	return w.bytes(corefs)
}

// nest gives each mention one range that crosses no other.
func (w *writer) nest() map[annotation.MentionID]annotation.Span {
	places := map[annotation.MentionID]annotation.Span{}
	var ends []int
	for _, m := range w.layer.Mentions() {
		r := m.Span.Extent()
		for len(ends) > 0 && ends[len(ends)-1] <= r.Start {
			ends = ends[:len(ends)-1]
		}
		switch {
		case m.Entity == "":
			w.lose("non-referring mention left out", m.ID)
			continue
		case len(ends) == maxDepth:
			w.lose("mention inside "+strconv.Itoa(maxDepth)+" others left out", m.ID)
			continue
		case len(ends) > 0 && r.End > ends[len(ends)-1]:
			r.End = ends[len(ends)-1]
			w.lose("mention that crosses another cut off where that one ends", m.ID)
		case len(m.Span) > 1:
			w.lose("discontinuous mention written with its gaps filled", m.ID)
		}
		places[m.ID], ends = annotation.Span{r}, append(ends, r.End)
	}
	return places
}

// takePage takes the markup that doc came with, or makes a frame with its paragraphs.
func (w *writer) takePage(doc *annotation.Document, g *marks.Graph) {
	if doc.Source.Format == formatName && len(doc.Source.Files) == 1 {
		if p, fault := scan(string(doc.Source.Files[0].Data), 1); fault == nil && slices.Equal(p.text, doc.Text) {
			w.page, w.imported = p, true
			for range p.entityTags {
				w.lose("named-entity tag of the imported file left out", "")
			}
			return
		}
		w.lose("imported MUC file that no longer fits the text, left out with its markup", "")
	}
	w.page = &page{text: doc.Text}
	w.markup = append(w.markup, markup{0, frameStart + escaped(doc.Name) + frameBody, true})
	rest, reach := g.Marks, 0
	// A mention cannot leave its paragraph, so those that one joins get one pair of tags.
	isInside := func(at int) bool {
		for ; len(rest) > 0 && rest[0].Span[0].Start < at; rest = rest[1:] {
			reach = max(reach, rest[0].Span[0].End)
		}
		return at < reach
	}
	isOpen := false
	for _, paragraph := range doc.Paragraphs {
		if !isOpen && !isInside(paragraph.Start) {
			w.markup, isOpen = append(w.markup, markup{paragraph.Start, "<p>", true}), true
		}
		if isOpen && !isInside(paragraph.End) {
			w.markup, isOpen = append(w.markup, markup{paragraph.End, "</p>", true}), false
		}
	}
	if isOpen {
		w.markup = append(w.markup, markup{len(doc.Text), "</p>", true})
	}
	w.markup = append(w.markup, markup{len(doc.Text), frameEnd, true})
}

func (w *writer) crossesMarkup(r annotation.Range) bool {
	for _, m := range w.markup[sort.Search(len(w.markup), func(i int) bool { return w.markup[i].at > r.Start }):] {
		if m.at >= r.End || m.raw[0] == '<' {
			return m.at < r.End
		}
	}
	return false
}

var ownAttribute = regexp.MustCompile(`\A[A-Z][A-Z0-9_.-]{0,30}\z`)

// describe returns the attributes of m besides its link, and leaves m as a reader would find it.
func (w *writer) describe(m *marks.Mark) (attributes string) {
	values := m.Values
	m.Type, m.Identifiers, m.Values = "", nil, nil
	if head := w.layer.Mention(m.ID).Head; len(head) > 0 {
		probe := marks.Mark{Span: m.Span, Values: annotation.Attributes{minName: values[minName]}}
		if findHead(&probe, w.text); !slices.Equal(probe.Head, head) && m.Span[0].Contains(head.Extent()) {
			m.Set(minName, minOf(head, w.text))
		}
	}
	for name, value := range values {
		isKnown := name == minName || name == statusName
		isOwn := w.imported && ownAttribute.MatchString(name) && !slices.Contains([]string{"ID", "REF", "TYPE", "STAT"}, name)
		if (isKnown || isOwn) && m.Values[name] == "" {
			m.Set(name, value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Values)) {
		if attribute := " " + name + `="` + escaped(m.Values[name]) + `"`; len(attributes)+len(attribute) < longestTag/2 {
			attributes += attribute
		} else {
			delete(m.Values, name)
		}
	}
	findHead(m, w.text)
	return attributes
}

// bytes puts corefs, which nest and are in text order, inside any markup at their edges.
func (p *page) bytes(corefs []coref) []byte {
	sgml, rest := make([]byte, 0, 2*len(p.text)), p.markup
	var ends []int
	closeAt := func(at int) {
		for ; len(ends) > 0 && ends[len(ends)-1] == at; ends = ends[:len(ends)-1] {
			sgml = append(sgml, "</COREF>"...)
		}
	}
	markUp := func(at, spared int) {
		for ; len(rest) > spared && rest[0].at == at; rest = rest[1:] {
			sgml = append(sgml, rest[0].raw...)
		}
	}
	for at := 0; at <= len(p.text); at++ {
		closeAt(at)
		markUp(at, 1) // The last closes the document.
		for ; len(corefs) > 0 && corefs[0].Start == at; corefs = corefs[1:] {
			sgml, ends = append(sgml, corefs[0].tag...), append(ends, corefs[0].End)
			closeAt(at)
		}
		if at == len(p.text) {
			markUp(at, 0)
		} else if spelling, spelt := p.spellings[at]; spelt {
			sgml = append(sgml, spelling...)
		} else {
			sgml = appendRune(sgml, p.text[at:])
		}
	}
	return append(sgml, '\n')
}
