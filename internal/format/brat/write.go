package brat

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/marks"
	"referent/internal/format/text"
)

// The types of the relations that stand for pointers.
const (
	identityType = "Coreference"
	sumType      = "SplitAntecedent"
	bridgeType   = "Bridging"
)

func write(out format.Output, items iter.Seq2[format.Item, error], losses *format.Losses) error {
	declared := newConfig()
	for item, err := range items {
		if err != nil {
			return err
		}
		name := item.Document.Name
		w := &writer{config: declared, layer: item.Layer, lose: marks.LossesOf(losses, name), serials: map[byte]int{}}
		w.setText(item.Document)
		w.writeLayer()
		if err := cmp.Or(out.WriteFile(name+".txt", []byte(string(w.text))), out.WriteFile(name+".ann", w.ann)); err != nil {
			return err
		}
	}
	return out.WriteFile(configName, declared.bytes())
}

type writer struct {
	*config
	text    annotation.Text
	layer   *annotation.Layer
	lose    marks.Lose
	ann     []byte
	serials map[byte]int
}

// setText changes the characters that a reader would not count as one, or would refuse.
func (w *writer) setText(doc *annotation.Document) {
	w.text = slices.Clone(doc.Text)
	for i, r := range w.text {
		switch {
		case r == '\r':
			w.text[i] = ' '
			w.lose("carriage return written as a space", "")
		case r == 0 || r == '\ufeff' && i == 0:
			w.text[i] = unicode.ReplacementChar
			w.lose("control character written as U+FFFD", "")
		}
	}
	marks.ReportText(doc, text.Paragraphs(w.text), w.lose)
}

func (w *writer) writeLayer() {
	g := marks.Of(w.layer, "T", func(m *annotation.Mention) annotation.Span {
		span := joined(fragments(m.Span, w.text), w.text)
		if !slices.Equal(span, m.Span) {
			w.lose("span changed at a line break", m.ID)
		}
		return span
	})
	for i := range g.Marks {
		w.writeMark(&g.Marks[i])
	}
	read := marks.Usual.Reader()
	for i := range g.Links {
		l := &g.Links[i]
		kind := typeOf(l)
		if l.Meaning == marks.Relation && read(kind, 0, 0).Meaning != marks.Relation {
			kind = "Other-" + strings.Join(strings.Split(kind, ""), "_") // Its own name would join the two entities.
		}
		l.Label, w.relations[kind] = read(kind, 0, 0).Label, true
		id := w.line('R', kind, " Arg1:T", strconv.Itoa(g.Marks[l.From].Number), " Arg2:T", strconv.Itoa(g.Marks[l.To].Number), "\t")
		l.Values = w.writeValues(id, "<RELATION>", l.Values)
	}
	g.Report(w.layer, w.lose)
}

func typeOf(l *marks.Link) string {
	switch {
	case l.Meaning == marks.Identity:
		return identityType
	case l.Meaning == marks.SumPart:
		return sumType
	case l.Meaning == marks.Relation:
		return cmp.Or(typeName(l.Label), "Relation")
	case l.Label == "":
		return bridgeType
	}
	return bridgeType + "-" + typeName(l.Label)
}

// typeName returns name in the characters that brat's configuration takes.
func typeName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, name)
}

// line writes the next line of a kind, and returns its id.
func (w *writer) line(kind byte, parts ...string) (id string) {
	w.serials[kind]++
	id = string(kind) + strconv.Itoa(w.serials[kind])
	w.ann = append(append(w.ann, id...), '\t')
	for _, part := range parts {
		w.ann = append(w.ann, part...)
	}
	w.ann = append(w.ann, '\n')
	return id
}

// writeMark leaves m as a reader would find it.
func (w *writer) writeMark(m *marks.Mark) {
	if m.Type = typeName(m.Type); m.Type == untyped || isChainLink(m.Type) {
		m.Type += "_"
	}
	id, kind := "T"+strconv.Itoa(m.Number), cmp.Or(m.Type, untyped)
	w.types[kind] = true
	var offsets, covered []string
	for _, r := range fragments(m.Span, w.text) {
		offsets, covered = append(offsets, strconv.Itoa(r.Start)+" "+strconv.Itoa(r.End)), append(covered, w.text.Slice(r))
	}
	w.ann = fmt.Appendf(w.ann, "%s\t%s %s\t%s\n", id, kind, strings.Join(offsets, ";"), strings.Join(covered, " "))
	m.Values = w.writeValues(id, "<ENTITY>", m.Values)
	m.Identifiers = slices.DeleteFunc(m.Identifiers, func(i annotation.Identifier) bool { return i.Resource == "" || i.ID == "" })
	for _, identifier := range m.Identifiers {
		w.line('N', "Reference ", id, " ", referenceTo(identifier), "\t", oneLine(identifier.ID))
	}
}

// writeValues writes a value as an attribute if brat's menus can offer it, and
// else as a note. It returns the values as a reader would find them.
func (w *writer) writeValues(target, holder string, values annotation.Attributes) annotation.Attributes {
	if len(values) == 0 {
		return nil
	}
	written := make(annotation.Attributes, len(values))
	for _, original := range slices.Sorted(maps.Keys(values)) {
		name, value := typeName(original), oneLine(values[original])
		if name == notesType {
			name = commentName
		}
		if name == "" || written[name] != "" {
			continue
		}
		switch written[name] = value; {
		case name == commentName:
			w.line('#', notesType, " ", target, "\t", value)
		case name == marks.EntityName || strings.ContainsFunc(value, isUnlistable):
			w.line('#', name, " ", target, "\t", value)
		case value == marks.Flag:
			w.line('A', name, " ", target)
			w.addValue(name, holder, value)
		default:
			w.line('A', name, " ", target, " ", value)
			w.addValue(name, holder, value)
		}
	}
	return written
}

// isUnlistable holds for the characters that annotation.conf reads as syntax.
func isUnlistable(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("|,:<>", r) }

func oneLine(value string) string {
	return strings.Map(func(r rune) rune {
		if isLineBreak(r) || r == 0 {
			return ' '
		}
		return r
	}, value)
}
