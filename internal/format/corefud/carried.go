package corefud

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
)

// These fields carry what the model holds and CorefUD has no notation for.
// They are written only where a reader would otherwise get something else.
// Exported files hold them, so their meaning must never change.
const (
	carriedSpan       = "_span"
	carriedHead       = "_head"
	carriedLevel      = "_level"
	carriedStatus     = "_status"
	carriedConfidence = "_confidence"
	carriedDoubtful   = "_doubtful"

	carriedType        = "_type"
	carriedSubtype     = "_subtype"
	carriedClass       = "_class"
	carriedName        = "_name"
	carriedIdentifiers = "_ids"
	carriedOfEntity    = "_entity."

	// none stands for an absent value that a reader would otherwise infer.
	none = "none"
)

// attributeKey spells an attribute's name so that it is taken for no other field.
func attributeKey(name string) string {
	key := escapeName(name)
	reserved := []string{fieldID, "grp", fieldType, "entity", fieldHead, fieldMinspan, fieldIdentity, fieldOther}
	if strings.HasPrefix(key, "_") || slices.Contains(reserved, strings.ToLower(key)) {
		return fmt.Sprintf("%%%02X%s", key[0], key[1:])
	}
	return key
}

func (f *fields) addAttributes(prefix string, attributes annotation.Attributes) {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		*f = append(*f, field{prefix + escapeName(name), escapeValue(attributes[name])})
	}
}

func setAttribute(attributes *annotation.Attributes, key, value string) {
	if *attributes == nil {
		*attributes = annotation.Attributes{}
	}
	(*attributes)[format.Unescape(key)] = format.Unescape(value)
}

// formatSpan gives a form such as "0..3+~9..~5". Offsets count from the first
// character in the brackets, so that they hold when other sentences change,
// and "~" is a minus sign.
func formatSpan(span annotation.Span, origin int) string {
	ranges := make([]string, len(span))
	for i, r := range span {
		ranges[i] = strconv.Itoa(r.Start-origin) + ".." + strconv.Itoa(r.End-origin)
	}
	return cmp.Or(strings.ReplaceAll(strings.Join(ranges, "+"), "-", "~"), none)
}

func parseSpan(text string, origin, textLength int) (span annotation.Span, ok bool) {
	previousEnd := 0
	for item := range strings.SplitSeq(strings.ReplaceAll(text, "~", "-"), "+") {
		first, second, _ := strings.Cut(item, "..")
		start, startErr := strconv.ParseInt(first, 10, 32)
		end, endErr := strconv.ParseInt(second, 10, 32)
		r := annotation.Range{Start: origin + int(start), End: origin + int(end)}
		if startErr != nil || endErr != nil || r.Start < previousEnd || r.End < r.Start || r.End > textLength {
			return nil, false
		}
		span, previousEnd = append(span, r), r.End
	}
	return span, true
}

// carryMention adds the fields in which m differs from what its brackets say.
func carryMention(doc *annotation.Document, b *bracketed, m *annotation.Mention) {
	span := spanOf(doc, b.parts)
	head, level := headAndLevel(doc, b)
	if !slices.Equal(span, m.Span) {
		b.fields.add(carriedSpan, formatSpan(m.Span, span[0].Start))
	}
	if !slices.Equal(head, m.Head) {
		b.fields.add(carriedHead, formatSpan(m.Head, span[0].Start))
	}
	if level != m.Level {
		b.fields.add(carriedLevel, cmp.Or(string(m.Level), none))
	}
	b.fields.add(carriedStatus, string(m.Status))
	if m.Confidence != 0 {
		b.fields.add(carriedConfidence, strconv.FormatFloat(m.Confidence, 'f', -1, 64))
	}
	if m.Doubtful {
		b.fields.add(carriedDoubtful, "yes")
	}
}

// readMention fills m from the fields that describe a mention.
func (r *layerReader) readMention(b *bracketed, m *annotation.Mention) {
	origin := m.Span[0].Start
	for _, f := range b.fields {
		fits := true
		switch f.key {
		case carriedSpan:
			var span annotation.Span
			if span, fits = parseSpan(f.value, origin, len(r.doc.Text)); fits {
				m.Span = span
			}
		case carriedHead:
			m.Head, fits = parseSpan(f.value, origin, len(r.doc.Text))
			fits = fits || f.value == none
		case carriedLevel:
			m.Level, fits = oneOf(f.value, annotation.Name, annotation.Nominal, annotation.Pronoun)
		case carriedStatus:
			m.Status, fits = oneOf(f.value, annotation.Suggested, annotation.Amended)
		case carriedConfidence:
			confidence, err := strconv.ParseFloat(f.value, 64)
			if fits = err == nil && confidence >= 0 && confidence <= 1; fits {
				m.Confidence = confidence
			}
		case carriedDoubtful:
			m.Doubtful = true
		case fieldHead, fieldMinspan, fieldType, fieldIdentity,
			carriedType, carriedSubtype, carriedClass, carriedName, carriedIdentifiers:
		default:
			if _, _, ofReading := cutReadingKey(f.key); !ofReading && !strings.HasPrefix(f.key, carriedOfEntity) {
				setAttribute(&m.Attributes, f.key, f.value)
			}
		}
		if !fits {
			r.warn(treebank.FaultAt(b.line, "%s:%s is left out, because it does not fit this mention", f.key, f.value))
		}
	}
}

func oneOf[T ~string](value string, known ...T) (T, bool) {
	if slices.Contains(known, T(value)) {
		return T(value), true
	}
	return "", value == none
}

// carryEntity adds what no field of CorefUD holds of an entity, apart from its
// type and identifiers.
func (f *fields) carryEntity(e *annotation.Entity) {
	f.add(carriedSubtype, escapeValue(e.Subtype))
	f.add(carriedClass, escapeValue(e.Class))
	f.add(carriedName, escapeValue(e.Name))
	f.addAttributes(carriedOfEntity, e.Attributes)
}

func formatIdentifiers(identifiers []annotation.Identifier) string {
	items := make([]string, len(identifiers))
	for i, identifier := range identifiers {
		items[i] = escapeName(identifier.Resource) + "/" + escapeName(identifier.ID)
	}
	return strings.Join(items, "+")
}

// readEntity adds to e what one of its mentions says of it.
func readEntity(all fields, e *annotation.Entity) {
	identify := func(resource, id string) {
		if identifier := (annotation.Identifier{Resource: resource, ID: id}); !slices.Contains(e.Identifiers, identifier) {
			e.Identifiers = append(e.Identifiers, identifier)
		}
	}
	if list := all.get(carriedIdentifiers); list != "" {
		for item := range strings.SplitSeq(list, "+") {
			resource, id, _ := strings.Cut(item, "/")
			identify(format.Unescape(resource), format.Unescape(id))
		}
	}
	if page := all.get(fieldIdentity); page != "" {
		identify(annotation.Wikipedia, format.Unescape(page))
	}
	e.Type = cmp.Or(format.Unescape(all.get(carriedType)), e.Type, format.Unescape(all.get(fieldType)))
	e.Subtype = cmp.Or(e.Subtype, format.Unescape(all.get(carriedSubtype)))
	e.Class = cmp.Or(e.Class, format.Unescape(all.get(carriedClass)))
	e.Name = cmp.Or(e.Name, format.Unescape(all.get(carriedName)))
	for _, f := range all {
		if name, found := strings.CutPrefix(f.key, carriedOfEntity); found {
			setAttribute(&e.Attributes, name, f.value)
		}
	}
}
