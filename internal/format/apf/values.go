package apf

import (
	"cmp"
	"maps"
	"slices"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// tag writes the values of one element: what the DTD allows as it is, and the
// rest as a valid stand-in, a line in the note and a loss.
type tag struct {
	*writer
	element *xmltree.Element
	note    note
	// subject is what the losses call the element, and place is where they are.
	subject string
	place   annotation.MentionID
}

func (w *writer) open(e *xmltree.Element, subject, id string, place annotation.MentionID) *tag {
	t := &tag{writer: w, element: e, subject: subject, place: place}
	written := e.Attr("ID")
	if written == "" {
		written = w.ids.take(id)
	}
	t.note.set(e, "ID", written, id)
	if written != id {
		t.report("id changed to a valid and unique XML id")
	}
	return t
}

func (t *tag) close() { t.note.attach(t.element) }

func (t *tag) report(what string) { t.lose(t.subject+" "+what, t.place) }

// choose writes value if it is allowed or the imported file had it there, and
// else standIn, which is empty for an optional attribute.
func (t *tag) choose(attribute, value string, allowed []string, standIn string) {
	if value != "" && (slices.Contains(allowed, value) || t.element.Attr(attribute) == value) {
		standIn = value
	}
	t.note.set(t.element, attribute, standIn, value)
	switch {
	case standIn == value:
	case value == "":
		t.report("without " + attribute + " given " + standIn)
	case standIn == "":
		t.report(attribute + " " + value + onlyInNote)
	default:
		t.report(attribute + " " + value + " written as " + standIn)
	}
}

const onlyInNote = " kept only in a note for Referent"

// setAttributes writes all attributes other than fields, by the rule of choose.
func (t *tag) setAttributes(values annotation.Attributes, declared []annotation.Attribute, fields []string) {
	t.element.Attrs = slices.DeleteFunc(t.element.Attrs, func(attr xmltree.Attr) bool {
		_, stays := values[attr.Name]
		return !stays && !slices.Contains(fields, attr.Name)
	})
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := values[name]
		if !slices.Contains(fields, name) {
			imported, has := t.element.Lookup(name)
			if has && imported == value || slices.ContainsFunc(declared, func(a annotation.Attribute) bool {
				return a.Name == name && slices.Contains(a.Values, value)
			}) {
				t.element.Set(name, value)
				continue
			}
			t.element.Unset(name)
		}
		t.note.Attributes = with(t.note.Attributes, name, value)
		t.report("attribute " + name + onlyInNote)
	}
}

// setSpan makes holder cover span, or standIn when there is no span.
func (t *tag) setSpan(holder *xmltree.Element, span, standIn annotation.Span) {
	switch {
	case len(span) == 0:
		t.report("without " + holder.Name + " given a likely one")
	case len(span) > 1:
		t.report(holder.Name + " that is discontinuous written with its gaps filled")
	case span[0].Len() == 0:
		t.report(holder.Name + " that is empty written as the character next to it")
	}
	if len(span) > 0 {
		standIn = span
	}
	written := annotation.Span{t.cover(standIn)}
	t.old.source.setRange(holder, written[0])
	var n note
	if !slices.Equal(written, span) {
		n.Span = &replacement[annotation.Span]{written, span}
	}
	n.attach(holder)
}

// cover returns the one range that stands for span. With an inclusive END, an
// empty one would end before it starts, which other tools refuse.
func (w *writer) cover(span annotation.Span) annotation.Range {
	r := span.Extent()
	if r.Len() == 0 && len(w.doc.Text) > 0 {
		r.Start = min(r.Start, len(w.doc.Text)-1)
		r.End = r.Start + 1
	}
	return r
}

// fillerType stands for the types that ACE lacks. It is rare in real corpora
// and outside cross-document linking, so it is easy to tell from real values.
const fillerType = "VEH"

// fillerSubtypes are the ones that claim least.
var fillerSubtypes = map[string]string{
	"PER": "Indeterminate", "ORG": "Non-Governmental", "GPE": "Special", "LOC": "Region-General",
	"FAC": "Building-Grounds", "VEH": "Underspecified", "WEA": "Underspecified",
}

func (t *tag) setEntityType(entity *annotation.Entity) {
	year := t.old.year
	aceType := annotation.ACEType(entity.Type)
	written := cmp.Or(aceType, fillerType)
	t.choose("TYPE", entity.Type, []string{written}, written)

	allowed, _ := subtypes(year.scheme.Types, written)
	subtype, class := "", "SPC"
	if year.strict {
		subtype = fillerSubtypes[written]
	}
	if aceType == "" {
		class = "USP"
	}
	t.choose("SUBTYPE", entity.Subtype, allowed, subtype)
	t.choose("CLASS", entity.Class, year.scheme.Classes, class)
}
