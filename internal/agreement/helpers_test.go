package agreement

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"referent/annotation"
)

type failer interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// textOf makes a document with a token for each word.
func textOf(name, text string) *annotation.Document {
	doc := &annotation.Document{Name: name, Text: annotation.Text(text)}
	start := 0
	for word := range strings.SplitSeq(text, " ") {
		end := start + len([]rune(word))
		if word != "" {
			doc.Tokens = append(doc.Tokens, annotation.Token{Range: annotation.Range{Start: start, End: end}})
		}
		start = end + 1
	}
	doc.Sentences = []annotation.Sentence{{To: len(doc.Tokens)}}
	return doc
}

func numbered(words int) *annotation.Document {
	var text []string
	for i := range words {
		text = append(text, fmt.Sprint("w", i))
	}
	return textOf("numbers", strings.Join(text, " "))
}

// sketch is a layer in the making, whose mentions are known by their first word.
type sketch struct {
	doc      *annotation.Document
	mentions map[int]*annotation.Mention
	entities map[annotation.EntityID]*annotation.Entity
}

func idOf(word int) annotation.MentionID { return annotation.MentionID(fmt.Sprint("m", word)) }

// chained marks the words of each chain as one entity.
func chained(doc *annotation.Document, chains ...[]int) *sketch {
	s := &sketch{doc, map[int]*annotation.Mention{}, map[annotation.EntityID]*annotation.Entity{}}
	for i, chain := range chains {
		id := annotation.EntityID(fmt.Sprint("e", i))
		s.entities[id] = &annotation.Entity{ID: id}
		for _, word := range chain {
			s.mentions[word] = &annotation.Mention{ID: idOf(word), Span: annotation.Span{doc.Tokens[word].Range}, Entity: id}
		}
	}
	return s
}

func (s *sketch) with(word int, change func(*annotation.Mention)) *sketch {
	change(s.mentions[word])
	return s
}

func (s *sketch) reads(word int, readings ...annotation.Reading) *sketch {
	s.mentions[word].Readings = readings
	return s
}

func (s *sketch) nonReferring(words ...int) *sketch {
	for _, word := range words {
		s.mentions[word] = &annotation.Mention{
			ID: idOf(word), Span: annotation.Span{s.doc.Tokens[word].Range}, Readings: []annotation.Reading{{Kind: annotation.NonReferring}},
		}
	}
	return s
}

func (s *sketch) entityAt(word int) *annotation.Entity { return s.entities[s.mentions[word].Entity] }

func (s *sketch) identifies(word int, id string) *sketch {
	s.entityAt(word).Identifiers = []annotation.Identifier{{Resource: annotation.OwnResource, ID: id}}
	return s
}

func sameAs(word int) annotation.Reading {
	return annotation.Reading{Kind: annotation.Same, Antecedents: []annotation.MentionID{idOf(word)}}
}

// versionsOf gives the sketches to annotators A, B and so on. One may be nil.
func versionsOf(t failer, sketches ...*sketch) []Version {
	t.Helper()
	var versions []Version
	for i, s := range sketches {
		if s == nil {
			continue
		}
		var contents annotation.Contents
		for _, m := range s.mentions {
			contents.Mentions = append(contents.Mentions, *m)
		}
		for _, e := range s.entities {
			contents.Entities = append(contents.Entities, *e)
		}
		layer, err := annotation.NewLayer(len(s.doc.Text), contents)
		if err != nil {
			t.Fatalf("%v", err)
		}
		versions = append(versions, Version{Annotator: string(rune('A' + i)), Document: s.doc, Layer: layer})
	}
	return versions
}

func aligned(t failer, options Options, versions []Version) *Alignment {
	t.Helper()
	a, err := Align(versions, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return a
}

func tallied(t failer, options Options, sketches ...*sketch) []*Tally {
	t.Helper()
	return []*Tally{aligned(t, options, versionsOf(t, sketches...)).Tally()}
}

var undefined = math.NaN()

func is(t failer, what string, got *float64, want float64) {
	t.Helper()
	switch {
	case got == nil && math.IsNaN(want):
	case got == nil:
		t.Errorf("%s is undefined, want %v", what, want)
	case !(math.Abs(*got-want) < 1e-9):
		t.Errorf("%s is %v, want %v", what, *got, want)
	}
}

func attributeNamed(tallies []*Tally, selection Selection, key string) AttributeFigures {
	all := Attributes(tallies, selection)
	if i := slices.IndexFunc(all, func(f AttributeFigures) bool { return f.Key == key }); i >= 0 {
		return all[i]
	}
	return AttributeFigures{}
}
