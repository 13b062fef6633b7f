package main

import (
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/relation"
	"referent/internal/resolver"
)

type docRED struct {
	Title     string
	Sents     [][]string
	VertexSet [][]struct {
		Type     string
		Sentence int    `json:"sent_id"`
		Pos      [2]int `json:"pos"`
	}
	Labels []struct {
		H, T     int
		R        string
		Evidence []int
	}
}

// docREDTypes leaves out times and numbers. MISC is mostly works, products and events.
var docREDTypes = map[string][]string{"PER": {"PER"}, "ORG": {"ORG"}, "LOC": {"GPE", "LOC", "FAC"}, "MISC": {"object", "VEH", "WEA"}}

func (b *builder) readDocRED() (examples []relation.Example, err error) {
	files, err := readJSON[[]docRED](b.data, "re-docred/dev_revised.json")
	if err != nil {
		return nil, err
	}
	for _, d := range slices.Concat(files...) {
		e, err := b.fromDocRED(d)
		if err != nil {
			return nil, err
		}
		examples = append(examples, e)
	}
	return examples, nil
}

func (d docRED) document() *annotation.Document {
	doc := &annotation.Document{Name: "Re-DocRED " + d.Title, Language: "en"}
	for _, words := range d.Sents {
		doc.Sentences = append(doc.Sentences, annotation.Sentence{From: len(doc.Tokens), To: len(doc.Tokens) + len(words)})
		for _, word := range words {
			start := len(doc.Text)
			doc.Text = append(doc.Text, annotation.Text(word+" ")...)
			doc.Tokens = append(doc.Tokens, annotation.Token{Range: annotation.Range{Start: start, End: len(doc.Text) - 1}})
		}
	}
	return doc
}

// marked returns the set's names and chains.
func (d docRED) marked(doc *annotation.Document) (marked annotation.Contents) {
	taken := map[annotation.Range]bool{}
	for i, names := range d.VertexSet {
		types, before := docREDTypes[names[0].Type], len(marked.Mentions)
		for _, name := range names {
			tokens := doc.Tokens[doc.Sentences[name.Sentence].From:]
			if r := (annotation.Range{Start: tokens[name.Pos[0]].Start, End: tokens[name.Pos[1]-1].End}); types != nil && !taken[r] {
				taken[r] = true
				marked.Mentions = append(marked.Mentions, annotation.Mention{
					ID: annotation.MentionID(id("marked", len(marked.Mentions))), Span: annotation.Span{r}, Level: annotation.Name, Entity: markedEntity(i),
				})
			}
		}
		if len(marked.Mentions) > before {
			marked.Entities = append(marked.Entities, annotation.Entity{ID: markedEntity(i), Type: types[0]})
		}
	}
	return marked
}

func markedEntity(i int) annotation.EntityID { return annotation.EntityID(id("marked", i)) }

func isMarked[ID ~string](id ID) bool { return strings.HasPrefix(string(id), "marked") }

// fromDocRED has the resolver add pronouns and nominals to the set's chains. A
// relation is stated in those sentences of its evidence where its entities meet.
func (b *builder) fromDocRED(d docRED) (relation.Example, error) {
	doc := d.document()
	t, err := b.resolve(doc, d.marked(doc), resolver.Stages{})
	for i, names := range d.VertexSet {
		if err == nil && t.layer.Entity(markedEntity(i)) != nil {
			err = t.narrowType(b.resolver.Detector, markedEntity(i), docREDTypes[names[0].Type])
		}
	}
	if err == nil {
		err = t.linkDescriptions()
	}
	if err != nil {
		return relation.Example{}, err
	}
	for _, triple := range d.Labels {
		for sentence := range t.trees {
			subject, object := t.closest(sentence, markedEntity(triple.H), markedEntity(triple.T), func(m *annotation.Mention) bool { return isMarked(m.ID) })
			if subject == nil {
				subject, object = t.closest(sentence, markedEntity(triple.H), markedEntity(triple.T), anyMention)
			}
			if subject == nil || !isMapped(triple.R) {
				continue
			}
			if !slices.Contains(triple.Evidence, sentence) || !t.state(triple.R, subject, object) {
				t.unclear[t.meeting(subject, object)] = true
			}
		}
	}
	return t.example(func(a, b *annotation.Mention, _ relation.Label) bool { return isMarked(a.Entity) && isMarked(b.Entity) })
}
