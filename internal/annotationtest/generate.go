// Package annotationtest draws random valid documents and layers for property
// tests, with the texts and spans that break annotation tools.
package annotationtest

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"referent/annotation"
)

var words = []string{
	"Ada", "Lovelace", "she", "the", "engine", "and", "it", "they", ",", ".", "R&D", "<b>", `"x"`, "a|b=c", "(", ")",
	"café", "cafe\u0301", "😀", "👩\u200d👩\u200d👧", "שלום", "مرحبا", "北京", "50%", "well-known", "_",
}

// Document draws a short tokenised document.
func Document(t *rapid.T) *annotation.Document {
	doc := &annotation.Document{Name: "drawn"}
	write := func(s string) annotation.Range {
		start := len(doc.Text)
		doc.Text = append(doc.Text, []rune(s)...)
		return annotation.Range{Start: start, End: len(doc.Text)}
	}
	for p := range rapid.IntRange(1, 3).Draw(t, "paragraphs") {
		if p > 0 {
			write("\n\n")
		}
		start := len(doc.Text)
		speaker := rapid.SampledFrom([]string{"", "", "A", "Dr B"}).Draw(t, "speaker")
		for range rapid.IntRange(1, 2).Draw(t, "sentences") {
			from := len(doc.Tokens)
			for range rapid.IntRange(1, 6).Draw(t, "words") {
				if len(doc.Text) > start {
					write(rapid.SampledFrom([]string{" ", " ", " ", "", "  ", "\n"}).Draw(t, "space"))
				}
				doc.Tokens = append(doc.Tokens, annotation.Token{Range: write(rapid.SampledFrom(words).Draw(t, "word"))})
			}
			doc.Sentences = append(doc.Sentences, annotation.Sentence{From: from, To: len(doc.Tokens), Speaker: speaker})
		}
		doc.Paragraphs = append(doc.Paragraphs, annotation.Range{Start: start, End: len(doc.Text)})
	}
	return doc
}

// Span draws mostly whole tokens, and sometimes a discontinuous span or one
// between any two code points, which may be empty.
func Span(t *rapid.T, doc *annotation.Document) annotation.Span {
	shape := rapid.IntRange(0, 9).Draw(t, "shape")
	if shape == 9 {
		start := rapid.IntRange(0, len(doc.Text)).Draw(t, "start")
		return annotation.Span{{Start: start, End: rapid.IntRange(start, min(start+8, len(doc.Text))).Draw(t, "end")}}
	}
	last := len(doc.Tokens) - 1
	from := rapid.IntRange(0, last).Draw(t, "from")
	to := rapid.IntRange(from, min(from+3, last)).Draw(t, "to")
	span := annotation.Span{{Start: doc.Tokens[from].Start, End: doc.Tokens[to].End}}
	if shape == 8 && to+2 <= last {
		span = append(span, doc.Tokens[rapid.IntRange(to+2, last).Draw(t, "part")].Range)
	}
	return span
}

// Layer draws a layer over doc that can hold anything the model can.
func Layer(t *rapid.T, doc *annotation.Document) *annotation.Layer {
	var contents annotation.Contents
	var ids []annotation.MentionID
	members := map[annotation.EntityID][]annotation.MentionID{}
	for i := range rapid.IntRange(0, 10).Draw(t, "mentions") {
		m := mention(t, doc, annotation.MentionID(fmt.Sprint("m", i+1)))
		if m.Entity != "" && members[m.Entity] == nil {
			contents.Entities = append(contents.Entities, entity(t, m.Entity))
		}
		members[m.Entity] = append(members[m.Entity], m.ID)
		contents.Mentions, ids = append(contents.Mentions, m), append(ids, m.ID)
	}
	for i := range contents.Mentions {
		m := &contents.Mentions[i]
		m.Readings = readings(t, doc, m.Entity != "", without(members[m.Entity], m.ID), without(ids, m.ID))
	}
	if referring := slices.DeleteFunc(ids, func(id annotation.MentionID) bool {
		return slices.Contains(members[""], id)
	}); len(referring) > 1 && sometimes(t, "relation") {
		from, to := referring[0], referring[1]
		contents.Relations = []annotation.Relation{{
			ID: "r1", Type: "PHYS", Subtype: "Near", From: from, To: to,
			Statements: []annotation.Statement{{ID: "r1-1", From: from, To: to, Extent: Span(t, doc)}},
		}}
	}
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		t.Fatalf("drew an invalid layer: %v", err)
	}
	return layer
}

func mention(t *rapid.T, doc *annotation.Document, id annotation.MentionID) annotation.Mention {
	m := annotation.Mention{
		ID:     id,
		Span:   Span(t, doc),
		Level:  rapid.SampledFrom([]annotation.Level{annotation.Name, annotation.Nominal, annotation.Pronoun, ""}).Draw(t, "level"),
		Entity: rapid.SampledFrom([]annotation.EntityID{"e1", "e1", "e2", "e2", "e3", "e4", ""}).Draw(t, "entity"),
	}
	if from, to := doc.TokensIn(m.Span[0]); from < to && rapid.Bool().Draw(t, "headed") {
		if head := (annotation.Span{doc.Tokens[rapid.IntRange(from, to-1).Draw(t, "head")].Range}); m.Span.Contains(head) {
			m.Head = head
		}
	}
	if sometimes(t, "attributes") {
		m.Attributes = annotation.Attributes{"comment": rapid.SampledFrom(words).Draw(t, "comment")}
	}
	if sometimes(t, "suggested") {
		m.Status = annotation.Suggested
	}
	m.Doubtful = sometimes(t, "doubtful")
	return m
}

func entity(t *rapid.T, id annotation.EntityID) annotation.Entity {
	e := annotation.Entity{ID: id, Type: rapid.SampledFrom([]string{"person", "PER", "place", "abstract", ""}).Draw(t, "type")}
	if e.Type == "PER" {
		e.Subtype, e.Class = "Individual", "SPC"
	}
	if sometimes(t, "named") {
		e.Name = rapid.SampledFrom(words).Draw(t, "name")
	}
	if sometimes(t, "identified") {
		e.Identifiers = []annotation.Identifier{rapid.SampledFrom([]annotation.Identifier{
			{Resource: annotation.Wikipedia, ID: "Jean-Luc_(film,_1962)"},
			{Resource: annotation.OwnResource, ID: "k3f9a2xq"},
			{Resource: "XDOC", ID: "G 17;é"},
		}).Draw(t, "identifier")}
	}
	return e
}

func readings(t *rapid.T, doc *annotation.Document, referring bool, peers, others []annotation.MentionID) []annotation.Reading {
	all := []annotation.Reading{{}}
	switch {
	case !referring:
		all[0] = annotation.Reading{Kind: annotation.NonReferring, Detail: "expletive"}
	case rapid.Bool().Draw(t, "explicit"):
		all[0] = Reading(t, doc, peers, others)
	}
	for len(all) < 3 && sometimes(t, "ambiguous") {
		all = append(all, Reading(t, doc, others, others))
	}
	if len(all) == 1 && all[0].Kind == annotation.Implied {
		return nil
	}
	return all
}

// Reading draws a referring reading that is the same as one of same, or that
// points to some of others.
func Reading(t *rapid.T, doc *annotation.Document, same, others []annotation.MentionID) annotation.Reading {
	reading := annotation.Reading{Kind: annotation.New}
	switch kind := rapid.IntRange(0, 5).Draw(t, "kind"); {
	case kind <= 2 && len(same) > 0:
		reading.Kind = annotation.Same
		reading.Antecedents = []annotation.MentionID{rapid.SampledFrom(same).Draw(t, "antecedent")}
	case kind == 3 && len(others) > 1:
		reading.Kind = annotation.Sum
		reading.Antecedents = rapid.Permutation(others).Draw(t, "antecedents")[:2]
	case kind == 4:
		reading.Kind, reading.Segments = annotation.Deixis, []annotation.Span{Span(t, doc)}
	}
	for len(others) > 0 && len(reading.Bridges) < 2 && sometimes(t, "bridging") {
		bridge := annotation.Bridge{
			Anchor:   rapid.SampledFrom(others).Draw(t, "anchor"),
			Relation: rapid.SampledFrom([]string{"", "subset", "poss-inv"}).Draw(t, "relation"),
		}
		if len(reading.Bridges) > 0 && reading.Bridges[0].Anchor == bridge.Anchor {
			break
		}
		reading.Bridges = append(reading.Bridges, bridge)
	}
	return reading
}

func sometimes(t *rapid.T, label string) bool { return rapid.IntRange(0, 4).Draw(t, label) == 4 }

func without(ids []annotation.MentionID, id annotation.MentionID) []annotation.MentionID {
	return slices.DeleteFunc(slices.Clone(ids), func(other annotation.MentionID) bool { return other == id })
}
