package corefud

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
)

// The first reading's kind is carried in "_r1", its antecedents in "_r1.to",
// and so on. They name a mention by its place in its entity, as in "e3.2".
const (
	carriedReading     = "_r"
	readingAntecedents = "to"
	readingSegments    = "segments"
	readingDetail      = "detail"
	readingBridges     = "bridges"
	readingAttribute   = "@"
	kindImplied        = "implied"
)

func cutReadingKey(key string) (number int, aspect string, ok bool) {
	rest, ok := strings.CutPrefix(key, carriedReading)
	if !ok {
		return 0, "", false
	}
	digits, aspect, _ := strings.Cut(rest, ".")
	number, err := strconv.Atoi(digits)
	return number, aspect, err == nil
}

// readingFields carries readings whose segments count from origin.
func readingFields(readings []annotation.Reading, origin int, reference func(annotation.MentionID) string) fields {
	if len(readings) == 0 {
		readings = []annotation.Reading{{}}
	}
	var all fields
	for i, reading := range readings {
		key := carriedReading + strconv.Itoa(i+1)
		all.add(key, escapeValue(cmp.Or(string(reading.Kind), kindImplied)))
		key += "."
		all.add(key+readingAntecedents, joinAll(reading.Antecedents, "+", reference))
		all.add(key+readingSegments, joinAll(reading.Segments, "/", func(s annotation.Span) string { return formatSpan(s, origin) }))
		all.add(key+readingDetail, escapeValue(reading.Detail))
		all.add(key+readingBridges, joinAll(reading.Bridges, "+", func(b annotation.Bridge) string {
			return strings.TrimSuffix(reference(b.Anchor)+"/"+escapeName(b.Relation), "/")
		}))
		all.addAttributes(key+readingAttribute, reading.Attributes)
	}
	return all
}

func joinAll[T any](items []T, separator string, format func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = format(item)
	}
	return strings.Join(texts, separator)
}

// readReadings puts the carried readings of the mention at a position in place
// of what its links say. Another tool may have changed the entities since they
// were written, and then the brackets count.
func (r *layerReader) readReadings(position int, m *annotation.Mention) {
	b := r.mentions[position]
	var readings []annotation.Reading
	fits := true
	for _, f := range b.fields {
		number, aspect, ok := cutReadingKey(f.key)
		if !ok {
			continue
		}
		if number == len(readings)+1 {
			readings = append(readings, annotation.Reading{})
		}
		fits = fits && number > 0 && number <= len(readings) && r.readAspect(position, &readings[number-1], number, aspect, f.value)
	}
	switch {
	case !fits:
		r.warn(treebank.FaultAt(b.line, "the readings of this mention of %s are left out, because they do not fit the document's entities", b.entity))
	case len(readings) > 0:
		m.Readings = readings
		if slices.Equal(readingFields(readings, 0, func(annotation.MentionID) string { return none }), readingFields(nil, 0, nil)) {
			m.Readings = nil
		}
	}
}

func (r *layerReader) readAspect(position int, reading *annotation.Reading, number int, aspect, value string) (fits bool) {
	b := r.mentions[position]
	switch aspect {
	case "":
		if value != kindImplied {
			reading.Kind = annotation.ReadingKind(format.Unescape(value))
		}
		return number > 1 || reading.Kind != annotation.NonReferring || len(r.members[b.entity]) == 1
	case readingAntecedents:
		for reference := range strings.SplitSeq(value, "+") {
			target, found := r.resolve(reference, position)
			if !found || number == 1 && reading.Kind == annotation.Same && r.mentions[target].entity != b.entity {
				return false
			}
			reading.Antecedents = append(reading.Antecedents, mentionID(target))
		}
	case readingBridges:
		for item := range strings.SplitSeq(value, "+") {
			reference, relation, _ := strings.Cut(item, "/")
			target, found := r.resolve(reference, position)
			if !found {
				return false
			}
			reading.Bridges = append(reading.Bridges, annotation.Bridge{Anchor: mentionID(target), Relation: format.Unescape(relation)})
		}
	case readingSegments:
		for item := range strings.SplitSeq(value, "/") {
			segment, ok := parseSpan(item, spanOf(r.doc, b.parts)[0].Start, len(r.doc.Text))
			if !ok {
				return false
			}
			reading.Segments = append(reading.Segments, segment)
		}
	case readingDetail:
		reading.Detail = format.Unescape(value)
	default:
		setAttribute(&reading.Attributes, strings.TrimPrefix(aspect, readingAttribute), value)
	}
	return true
}

// resolve finds the mention that a reference names, unless that is from itself.
func (r *layerReader) resolve(reference string, from int) (position int, found bool) {
	dot := strings.LastIndexByte(reference, '.')
	members := r.members[r.labels[format.Unescape(reference[:max(dot, 0)])]]
	number, err := strconv.Atoi(reference[dot+1:])
	if err != nil || number < 1 || number > len(members) {
		return 0, false
	}
	return members[number-1], members[number-1] != from
}
