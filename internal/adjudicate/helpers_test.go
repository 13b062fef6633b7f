package adjudicate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/adjudicate"
	"referent/internal/nlp/segment"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// read takes text in which "[Ann|a]" is a mention of the entity a, and brackets
// nest. "[it|-]" is non-referring, "[he|a/b]" ambiguous, and "[Ann|a:PER]" typed.
// Ids start with prefix, so that no two layers share one.
func read(prefix, marked string) (*annotation.Document, *annotation.Layer) {
	doc := &annotation.Document{Name: "story"}
	var contents annotation.Contents
	var open []int
	firsts := map[string]annotation.MentionID{}
	for rest := []rune(marked); len(rest) > 0; rest = rest[1:] {
		if rest[0] == '[' {
			open = append(open, len(doc.Text))
			continue
		} else if rest[0] != '|' {
			doc.Text = append(doc.Text, rest[0])
			continue
		}
		end := slices.Index(rest, ']')
		tag, kind, _ := strings.Cut(string(rest[1:end]), ":")
		entity, other, _ := strings.Cut(tag, "/")
		words := annotation.Range{Start: open[len(open)-1], End: len(doc.Text)}
		rest, open = rest[end:], open[:len(open)-1]
		m := annotation.Mention{
			ID: annotation.MentionID(fmt.Sprint(prefix, len(contents.Mentions))), Span: annotation.Span{words},
			Entity: annotation.EntityID(prefix + entity), Level: levelOf(doc.Text.Slice(words)),
		}
		switch {
		case entity == "-":
			m.Entity, m.Readings = "", []annotation.Reading{{Kind: annotation.NonReferring}}
		case other != "":
			m.Readings = []annotation.Reading{{}, {Kind: annotation.Same, Antecedents: []annotation.MentionID{firsts[other]}}}
		}
		if firsts[entity] == "" && entity != "-" {
			firsts[entity], contents.Entities = m.ID, append(contents.Entities, annotation.Entity{ID: m.Entity, Type: kind})
		}
		contents.Mentions = append(contents.Mentions, m)
	}
	must(0, segment.Document(doc))
	return doc, must(annotation.NewLayer(len(doc.Text), contents))
}

func levelOf(words string) annotation.Level {
	switch {
	case slices.Contains([]string{"he", "him", "his", "it", "she"}, strings.ToLower(words)):
		return annotation.Pronoun
	case words != strings.ToLower(words):
		return annotation.Name
	default:
		return annotation.Nominal
	}
}

// session is an adjudication of layers named A, B and so on.
type session struct {
	*testing.T
	doc        *annotation.Document
	comparison *adjudicate.Comparison
	questions  []*adjudicate.Question
	result     *annotation.Layer
}

func sourcesOf(versions []string) (doc *annotation.Document, sources []adjudicate.Source) {
	for i, marked := range versions {
		source := adjudicate.Source{Name: string(rune('A' + i))}
		doc, source.Layer = read(source.Name, marked)
		sources = append(sources, source)
	}
	return doc, sources
}

func begin(t *testing.T, versions ...string) *session {
	doc, sources := sourcesOf(versions)
	comparison := adjudicate.Compare(doc, sources)
	return &session{t, doc, comparison, comparison.Questions, must(comparison.Proposal())}
}

func (s *session) wantQuestions(want ...string) {
	s.Helper()
	var got []string
	for _, q := range s.questions {
		got = append(got, q.Text)
	}
	if !slices.Equal(got, want) {
		s.Fatalf("the questions are\n%q, want\n%q", got, want)
	}
}

// answer takes the option of a source, or else an answer such as "both".
func (s *session) answer(question int, from string) annotation.Change {
	q, option := s.questions[question], from
	if o := optionOf(q, from); o != nil {
		option = o.ID
	}
	return must(adjudicate.Settle(s.result, s.questions, []adjudicate.Answer{{Question: q.ID, Option: option}}))
}

func optionOf(q *adjudicate.Question, source string) *adjudicate.Option {
	if i := slices.IndexFunc(q.Options, func(o *adjudicate.Option) bool { return slices.Contains(o.From, source) }); i >= 0 {
		return q.Options[i]
	}
	return nil
}

// wantChains takes the entities as "Ann she/Bob | Bob", with the labels of
// further readings after a slash.
func (s *session) wantChains(want string) {
	s.Helper()
	var chains []string
	for _, entity := range s.result.Entities() {
		var members []string
		for _, m := range s.result.Members(entity.ID) {
			words := []string{s.doc.Text.Phrase(m.Span)}
			for _, reading := range m.Readings[min(1, len(m.Readings)):] {
				if len(reading.Antecedents) == 0 {
					words = append(words, string(reading.Kind))
				} else {
					words = append(words, s.result.Label(s.doc.Text, s.result.Mention(reading.Antecedents[0]).Entity))
				}
			}
			members = append(members, strings.Join(words, "/"))
		}
		chains = append(chains, strings.Join(members, " "))
	}
	if got := strings.Join(chains, " | "); got != want {
		s.Fatalf("the chains are %q, want %q", got, want)
	}
}
