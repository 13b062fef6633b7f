package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/format/corefud"
	"referent/internal/testenv"
)

// size is the least that a joined document holds. Two of its entities have longChain mentions each.
type size struct{ tokens, mentions, longChain int }

var (
	largeSize = size{tokens: 100_000, mentions: 25_000, longChain: 1000}
	smallSize = size{tokens: 1000, mentions: 250, longChain: 10}
	// longChains are both the ids and the names of the two entities.
	longChains = [2]string{"Castor", "Pollux"}
)

// startJoined imports GUM's first train documents as one, whose second half is suggestions.
func startJoined(b *testing.B, least size) (document, *tab) {
	b.Helper()
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(b, "data/gum/train/dep"), "*.conllu"))
	check(b, err)
	joined := joinedDocument{Document: annotation.Document{Name: "joined", Language: "en"}}
	for i := 0; len(joined.Tokens) < least.tokens || len(joined.Mentions) < least.mentions; i++ {
		items, err := catalog.ReadAll(paths[i])
		check(b, err)
		joined.addAnnotation(items[0].Layer, fmt.Sprintf("d%d_", i))
		joined.addText(items[0].Document)
	}
	joined.gatherLongChains(least.longChain)
	for i := len(joined.Mentions) / 2; i < len(joined.Mentions); i++ {
		joined.Mentions[i].Status = annotation.Suggested
	}

	s, page := start(b)
	page.addStopwatch()
	d := s.importOne(&joined.Document, joined.Contents)
	stored := d.stored()
	check(b, differs("the number of mentions", len(stored.Mentions), len(joined.Mentions)))
	b.Logf("%d tokens, %d mentions, %d entities", len(joined.Tokens), len(stored.Mentions), len(stored.Entities))
	return d, page
}

// importOne makes a project of one document, by way of a CorefUD file.
func (s *server) importOne(doc *annotation.Document, contents annotation.Contents) document {
	s.tb.Helper()
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	check(s.tb, err)
	folder, name := s.tb.TempDir(), doc.Name+".conllu"
	_, err = catalog.Write(corefud.Format, catalog.Folder(folder), func(yield func(format.Item, error) bool) {
		yield(format.Item{Document: doc, Layer: layer}, nil)
	})
	check(s.tb, err)
	file, err := os.ReadFile(filepath.Join(folder, name))
	check(s.tb, err)
	return s.newCorpus(doc.Name, "", map[string]string{name: string(file)}).document(doc.Name)
}

type joinedDocument struct {
	annotation.Document
	annotation.Contents
}

// shifted moves ranges of the next document to where its text will be.
func (j *joinedDocument) shifted(ranges ...annotation.Range) (moved []annotation.Range) {
	for _, r := range ranges {
		moved = append(moved, annotation.Range{Start: r.Start + len(j.Text), End: r.End + len(j.Text)})
	}
	return moved
}

func (j *joinedDocument) addText(doc *annotation.Document) {
	for _, sentence := range doc.Sentences {
		sentence.From += len(j.Tokens)
		sentence.To += len(j.Tokens)
		j.Sentences = append(j.Sentences, sentence)
	}
	for _, token := range doc.Tokens {
		token.Range = j.shifted(token.Range)[0]
		j.Tokens = append(j.Tokens, token)
	}
	j.Paragraphs = append(j.Paragraphs, j.shifted(doc.Paragraphs...)...)
	j.Text = append(append(j.Text, doc.Text...), '\n', '\n')
}

// addAnnotation takes over the records of a layer, with a prefix that keeps their ids apart.
func (j *joinedDocument) addAnnotation(layer *annotation.Layer, prefix string) {
	ofMention, ofEntity := annotation.MentionID(prefix), annotation.EntityID(prefix)
	contents := layer.Contents()
	for _, entity := range contents.Entities {
		entity.ID = ofEntity + entity.ID
		j.Entities = append(j.Entities, entity)
	}
	for _, m := range contents.Mentions {
		m.ID, m.Entity, m.Span, m.Head = ofMention+m.ID, ofEntity+m.Entity, j.shifted(m.Span...), j.shifted(m.Head...)
		for _, reading := range m.Readings {
			for i := range reading.Antecedents {
				reading.Antecedents[i] = ofMention + reading.Antecedents[i]
			}
			for i := range reading.Bridges {
				reading.Bridges[i].Anchor = ofMention + reading.Bridges[i].Anchor
			}
		}
		j.Mentions = append(j.Mentions, m)
	}
}

// gatherLongChains makes two entities out of mentions that stood alone, from all over the text.
func (j *joinedDocument) gatherLongChains(length int) {
	sizes := map[annotation.EntityID]int{}
	for _, m := range j.Mentions {
		sizes[m.Entity]++
	}
	var alone []*annotation.Mention
	for i, m := range j.Mentions {
		if sizes[m.Entity] == 1 && len(m.Readings) == 0 {
			alone = append(alone, &j.Mentions[i])
		}
	}
	for i := range 2 * length {
		m := alone[i*len(alone)/(2*length)]
		delete(sizes, m.Entity)
		m.Entity = annotation.EntityID(longChains[i%2])
	}
	j.Entities = slices.DeleteFunc(j.Entities, func(e annotation.Entity) bool { return sizes[e.ID] == 0 })
	for _, name := range longChains {
		j.Entities = append(j.Entities, annotation.Entity{ID: annotation.EntityID(name), Name: name, Type: "person"})
	}
}
