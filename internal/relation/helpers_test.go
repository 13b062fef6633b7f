package relation_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/nlp/segment"
	"referent/internal/relation"
	"referent/internal/resolver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var marks = regexp.MustCompile(`([^\[]*)(?:\[([^|]*)\|(\w+) ?(\w*)\])?`)

// example reads text in which "[Ann Lee|a PER]" is a mention of the entity a, with
// the id a1, and relations such as "a1 ORG-AFF/Employment b2".
func example(tb testing.TB, marked string, relations ...string) relation.Example {
	doc := &annotation.Document{Name: "story", Language: "en"}
	var contents annotation.Contents
	counts := map[string]int{}
	for _, part := range marks.FindAllStringSubmatch(marked, -1) {
		before, words, entity, entityType := part[1], part[2], part[3], part[4]
		doc.Text = append(doc.Text, []rune(before+words)...)
		if words == "" {
			continue
		}
		counts[entity]++
		m := annotation.Mention{
			ID: annotation.MentionID(fmt.Sprint(entity, counts[entity])), Entity: annotation.EntityID(entity), Level: annotation.Nominal,
			Span: annotation.Span{{Start: len(doc.Text) - len([]rune(words)), End: len(doc.Text)}},
		}
		if slices.Contains(strings.Fields("he she her it they them"), strings.ToLower(words)) {
			m.Level = annotation.Pronoun
		} else if words != strings.ToLower(words) {
			m.Level = annotation.Name
		}
		if contents.Mentions = append(contents.Mentions, m); counts[entity] == 1 {
			contents.Entities = append(contents.Entities, annotation.Entity{ID: m.Entity, Type: entityType})
		}
	}
	for i, written := range relations {
		fields := strings.Fields(written)
		r := annotation.Relation{ID: annotation.RelationID(fmt.Sprint("r", i)), From: annotation.MentionID(fields[0]), To: annotation.MentionID(fields[2])}
		r.Type, r.Subtype, _ = strings.Cut(fields[1], "/")
		r.Statements = []annotation.Statement{{From: r.From, To: r.To}}
		contents.Relations = append(contents.Relations, r)
	}
	if err := segment.Document(doc); err != nil {
		tb.Fatal(err)
	}
	trees := must(must(resolver.Open("ace")).Trees(tb.Context(), doc))
	return relation.Example{Document: doc, Layer: must(annotation.NewLayer(len(doc.Text), contents)), Trees: trees}
}

// extracted gives each relation as its entities, its label and how often it is stated.
func extracted(tb testing.TB, m *relation.Model, e relation.Example) (written []string) {
	for _, r := range must(m.Extract(tb.Context(), e)) {
		written = append(written, fmt.Sprintf("%s %s/%s %s ×%d", e.Layer.Mention(r.From).Entity, r.Type, r.Subtype, e.Layer.Mention(r.To).Entity, len(r.Statements)))
	}
	slices.Sort(written)
	return written
}

func same(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

var people, firms = strings.Fields("Ann Bob Carl Dora Emma Fred Gina Hugo"), strings.Fields("Acme Borel Corvex Dyna Elgar Fabrix Gantt Helix")
