package resolver_test

import (
	"fmt"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/nlp/segment"
	"referent/internal/resolver"
)

const story = `Maria Lopez joined the Bank of Norway in March. She had worked in Lisbon before.

John Baker praised Lopez on Friday. He said that the bank needed her.`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func general() *resolver.Model { return must(resolver.Open("general")) }

func document(text string) *annotation.Document {
	doc := &annotation.Document{Name: "test", Text: annotation.Text(text)}
	return must(doc, segment.Document(doc))
}

func resolve(tb testing.TB, model *resolver.Model, doc *annotation.Document, given *annotation.Layer) (*annotation.Document, *annotation.Layer) {
	tb.Helper()
	tagged, layer, err := model.Resolve(tb.Context(), doc, given)
	if err != nil {
		tb.Fatal(err)
	}
	return tagged, layer
}

// example reads text with flat mentions marked as [words|entity]. An entity's
// type is its id without digits.
func example(marked string) resolver.Example {
	var text annotation.Text
	var contents annotation.Contents
	seen := map[string]bool{}
	for i, part := range strings.FieldsFunc(" "+marked, func(r rune) bool { return r == '[' || r == ']' }) {
		words, entity, isMention := strings.Cut(part, "|")
		text = append(text, annotation.Text(words)...)
		if !isMention {
			continue
		}
		contents.Mentions = append(contents.Mentions, annotation.Mention{
			ID: annotation.MentionID(fmt.Sprint("given", i)), Entity: annotation.EntityID(entity),
			Span: annotation.Span{{Start: len(text) - len(annotation.Text(words)), End: len(text)}},
		})
		if !seen[entity] {
			seen[entity] = true
			contents.Entities = append(contents.Entities, annotation.Entity{ID: annotation.EntityID(entity), Type: strings.TrimRight(entity, "0123456789")})
		}
	}
	return resolver.Example{Document: document(string(text)), Layer: must(annotation.NewLayer(len(text), contents))}
}

// chains spells each entity as "type: mention | mention".
func chains(doc *annotation.Document, layer *annotation.Layer) []string {
	var spelled []string
	for _, entity := range layer.Entities() {
		var members []string
		for _, m := range layer.Members(entity.ID) {
			members = append(members, doc.Text.Phrase(m.Span))
		}
		spelled = append(spelled, entity.Type+": "+strings.Join(members, " | "))
	}
	return spelled
}
