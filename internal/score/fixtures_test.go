package score_test

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"referent/annotation"
	"referent/internal/score"
)

type failer interface {
	Helper()
	Fatal(...any)
}

// text makes a document whose tokens are its runs of non-space characters.
func text(name, content string) *annotation.Document {
	doc := &annotation.Document{Name: name, Text: annotation.Text(content)}
	for i, c := range doc.Text {
		switch last := len(doc.Tokens) - 1; {
		case unicode.IsSpace(c):
		case last >= 0 && doc.Tokens[last].End == i:
			doc.Tokens[last].End++
		default:
			doc.Tokens = append(doc.Tokens, annotation.Token{Range: annotation.Range{Start: i, End: i + 1}})
		}
	}
	return doc
}

func span(edges ...int) annotation.Span {
	var s annotation.Span
	for i := 0; i < len(edges); i += 2 {
		s = append(s, annotation.Range{Start: edges[i], End: edges[i+1]})
	}
	return s
}

type chain = []annotation.Span

func contentsOf(chains ...chain) annotation.Contents {
	var contents annotation.Contents
	for i, spans := range chains {
		entity := annotation.EntityID(fmt.Sprint("e", i))
		contents.Entities = append(contents.Entities, annotation.Entity{ID: entity})
		for _, s := range spans {
			id := annotation.MentionID(fmt.Sprint("m", len(contents.Mentions)))
			contents.Mentions = append(contents.Mentions, annotation.Mention{ID: id, Span: s, Entity: entity})
		}
	}
	return contents
}

func withContents(t failer, doc *annotation.Document, contents annotation.Contents) []score.Document {
	t.Helper()
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		t.Fatal(err)
	}
	return []score.Document{{Document: doc, Layer: layer}}
}

func withChains(t failer, doc *annotation.Document, chains ...chain) []score.Document {
	t.Helper()
	return withContents(t, doc, contentsOf(chains...))
}

// letters reads "ab c" as two entities over an alphabet. "ab=X" gives the first
// the identifier X.
func letters(t failer, name, entities string) []score.Document {
	t.Helper()
	var chains []chain
	var identifiers [][]annotation.Identifier
	for entity := range strings.FieldsSeq(entities) {
		parts := strings.Split(entity, "=")
		var spans chain
		for _, letter := range parts[0] {
			at := 2 * int(letter-'a')
			spans = append(spans, span(at, at+1))
		}
		var own []annotation.Identifier
		for _, id := range parts[1:] {
			own = append(own, annotation.Identifier{Resource: annotation.OwnResource, ID: id})
		}
		chains, identifiers = append(chains, spans), append(identifiers, own)
	}
	contents := contentsOf(chains...)
	for i := range contents.Entities {
		contents.Entities[i].Identifiers = identifiers[i]
	}
	return withContents(t, text(name, "a b c d e f g h i j"), contents)
}

func compare(t failer, key, response []score.Document, options score.Options) *score.Result {
	t.Helper()
	result, err := score.Compare(key, response, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func metric(precision, recall float64) score.Metric {
	m := score.Metric{Precision: precision, Recall: recall}
	if precision+recall > 0 {
		m.F1 = 2 * precision * recall / (precision + recall)
	}
	return m
}

func assertFigures[T any](t failer, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9), cmpopts.IgnoreFields(score.Result{}, "Warnings")); diff != "" {
		t.Fatal("(-want +got)\n", diff)
	}
}
