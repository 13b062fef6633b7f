package search

import (
	"maps"
	"slices"
	"sort"

	"referent/annotation"
)

// recordField is Bleve's one stored field, which holds the JSON of a record.
const recordField = "record"

// A document's own records have keys with the layer 0, and these as entities.
const (
	descriptionRecord = "description"
	textRecord        = "text"
)

// entityRecord is an entity with its mentions, the most telling first. The
// non-referring mentions of a layer are in one whose key has no entity.
type entityRecord struct {
	Label string `json:"l,omitempty"`
	// Given has the words of the name that a person gave it.
	Given    string          `json:"g,omitempty"`
	Tags     []string        `json:"t,omitempty"`
	Mentions []mentionRecord `json:"m"`
}

type mentionRecord struct {
	ID    annotation.MentionID `json:"i"`
	Words string               `json:"w"`
	Head  string               `json:"h"`
	// Place is its start and end in code points, and then in words of the text.
	Place [4]int32 `json:"p"`
	Tags  []string `json:"t,omitempty"`
}

// appendTag adds a field's name and its value, unless that is empty.
func appendTag(tags []string, field, value string) []string {
	if value == "" {
		return tags
	}
	return append(tags, field, value)
}

func appendAttributes(tags []string, attributes annotation.Attributes) []string {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		tags = appendTag(tags, attributeField(name), attributes[name])
	}
	return tags
}

func entityTags(e *annotation.Entity, size int) []string {
	tags := appendTag(appendTag(appendTag(nil, "type", e.Type), "subtype", e.Subtype), "class", e.Class)
	if size == 1 {
		tags = appendTag(tags, "is", "singleton")
	}
	return appendAttributes(tags, e.Attributes)
}

var readingNames = map[annotation.ReadingKind]string{
	annotation.Sum: "split", annotation.Deixis: "deixis", annotation.NonReferring: "non-referring",
}

func mentionTags(m *annotation.Mention) []string {
	tags := appendAttributes(appendTag(nil, "level", string(m.Level)), m.Attributes)
	is := func(trait string, holds bool) {
		if holds {
			tags = appendTag(tags, "is", trait)
		}
	}
	is("ambiguous", m.Ambiguous())
	is("flagged", m.Doubtful)
	is("suggested", m.Status != annotation.Confirmed)
	for _, reading := range m.Readings {
		tags = appendAttributes(appendTag(tags, "is", readingNames[reading.Kind]), reading.Attributes)
		is("bridging", len(reading.Bridges) > 0)
	}
	return tags
}

// recordMention takes where the words of the text are.
func recordMention(text annotation.Text, words []annotation.Range, m *annotation.Mention) mentionRecord {
	extent := m.Span.Extent()
	from := sort.Search(len(words), func(i int) bool { return words[i].End > extent.Start })
	to := sort.Search(len(words), func(i int) bool { return words[i].Start >= extent.End })
	return mentionRecord{
		ID: m.ID, Words: spaced(text.Phrase(m.Span)), Head: spaced(text.Phrase(m.HeadOrSpan())), Tags: mentionTags(m),
		Place: [4]int32{int32(extent.Start), int32(extent.End), int32(from), int32(max(from, to))},
	}
}

// withoutReadings makes a layer of some entities, whose readings may point to others.
func withoutReadings(textLength int, contents annotation.Contents) (*annotation.Layer, error) {
	var referring []annotation.Mention
	for _, m := range contents.Mentions {
		if m.Readings = nil; m.Entity != "" {
			referring = append(referring, m)
		}
	}
	return annotation.NewLayer(textLength, annotation.Contents{Mentions: referring, Entities: contents.Entities})
}
