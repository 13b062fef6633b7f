package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"referent/annotation"
	"referent/internal/resolver"
)

// article is a line of ECB+ or MEANTIME, less the fields that would give the answers away.
type article struct {
	Topic     string     `json:"topic"`
	Sentences [][]string `json:"sentences"`
	Mentions  []struct {
		Sentence int    `json:"sent"`
		Tokens   []int  `json:"tokens"`
		Type     string `json:"type"`
		Entity   string `json:"entity"`
	} `json:"mentions"`

	// parsed has only the sentences of doc that have mentions.
	doc, parsed *annotation.Document
	// resolved has the gold mentions, with the heads, levels, types and chains
	// that the built-in resolver gives them.
	resolved *annotation.Layer
}

func mentionID(i int) annotation.MentionID { return annotation.MentionID(fmt.Sprint("m", i)) }

// articlesRead are kept, since resolving them takes time.
var articlesRead = map[string][]*article{}

func readArticles(ctx context.Context, data, corpus, split string) ([]*article, error) {
	path := filepath.Join(data, corpus, split+".jsonl")
	if articles := articlesRead[path]; articles != nil {
		return articles, nil
	}
	model, err := resolver.Open("general")
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var articles []*article
	for decoder := json.NewDecoder(file); decoder.More(); {
		a := new(article)
		if err = decoder.Decode(a); err == nil {
			err = a.resolve(ctx, model)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, document %d: %w", path, len(articles)+1, err)
		}
		articles = append(articles, a)
	}
	articlesRead[path] = articles
	return articles, nil
}

// document keeps the tokens of some sentences, at the same offsets whichever they are.
func (a *article) document(keep func(sentence int) bool) (doc *annotation.Document, ranges [][]annotation.Range) {
	doc = &annotation.Document{Language: "en"}
	for i, words := range a.Sentences {
		from := len(doc.Tokens)
		ranges = append(ranges, nil)
		for _, word := range words {
			letters := []rune(word + " ")
			r := annotation.Range{Start: len(doc.Text), End: len(doc.Text) + len(letters) - 1}
			if doc.Text, ranges[i] = append(doc.Text, letters...), append(ranges[i], r); keep(i) {
				doc.Tokens = append(doc.Tokens, annotation.Token{Range: r})
			}
		}
		if from < len(doc.Tokens) {
			doc.Sentences = append(doc.Sentences, annotation.Sentence{From: from, To: len(doc.Tokens)})
		}
	}
	return doc, ranges
}

// resolve parses only the sentences that have mentions, which are a tenth of ECB+.
func (a *article) resolve(ctx context.Context, model *resolver.Model) error {
	var ranges [][]annotation.Range
	a.doc, ranges = a.document(func(int) bool { return true })
	var contents annotation.Contents
	marked := map[int]bool{}
	for i, m := range a.Mentions {
		marked[m.Sentence] = true
		span := annotation.Span{{Start: ranges[m.Sentence][slices.Min(m.Tokens)].Start, End: ranges[m.Sentence][slices.Max(m.Tokens)].End}}
		id := annotation.EntityID(mentionID(i))
		contents.Mentions = append(contents.Mentions, annotation.Mention{ID: mentionID(i), Span: span, Entity: id})
		contents.Entities = append(contents.Entities, annotation.Entity{ID: id})
	}
	given, err := annotation.NewLayer(len(a.doc.Text), contents)
	if err != nil {
		return err
	}
	short, _ := a.document(func(sentence int) bool { return marked[sentence] })
	a.parsed, a.resolved, err = model.Resolve(ctx, short, given)
	return err
}

// chained returns the article with each mention in the entity that chain gives
// it. An entity's identity is the one that most of its mentions have.
func (a *article) chained(ctx context.Context, chain func(mention int) annotation.Entity) (goldDocument, error) {
	var contents annotation.Contents
	identity, votes := map[annotation.EntityID]string{}, map[[2]string]int{}
	for i, gold := range a.Mentions {
		m, e := a.resolved.Mention(mentionID(i)), chain(i)
		contents.Mentions = append(contents.Mentions, annotation.Mention{ID: m.ID, Span: m.Span, Head: m.Head, Level: m.Level, Entity: e.ID})
		if identity[e.ID] == "" {
			contents.Entities = append(contents.Entities, e)
		}
		vote := [2]string{string(e.ID), gold.Entity}
		if votes[vote]++; votes[vote] > votes[[2]string{string(e.ID), identity[e.ID]}] {
			identity[e.ID] = gold.Entity
		}
	}
	layer, err := annotation.NewLayer(len(a.doc.Text), contents)
	if err != nil {
		return goldDocument{}, err
	}
	return newGoldDocument(ctx, a.doc, a.parsed, layer, identity)
}

// aceTypes translates the types of ECB+.
var aceTypes = map[string]string{
	"HUMAN_PART_PER": "PER", "HUMAN_PART_ORG": "ORG", "HUMAN_PART_GPE": "GPE", "HUMAN_PART_VEH": "VEH",
	"LOC_GEO": "GPE", "LOC_FAC": "FAC", "LOC_OTHER": "LOC",
}

// withGoldChains gives the entities that annotators would have made, under ids that say nothing.
func (a *article) withGoldChains(ctx context.Context) (goldDocument, error) {
	ids := numbering{}
	return a.chained(ctx, func(i int) annotation.Entity {
		m := a.Mentions[i]
		return annotation.Entity{ID: annotation.EntityID(fmt.Sprint("e", ids.of(m.Entity))), Type: cmp.Or(aceTypes[m.Type], m.Type)}
	})
}

// withResolvedChains gives the resolver's entities.
func (a *article) withResolvedChains(ctx context.Context) (goldDocument, error) {
	return a.chained(ctx, func(i int) annotation.Entity {
		if e := a.resolved.Entity(a.resolved.Mention(mentionID(i)).Entity); e != nil {
			return *e
		}
		return annotation.Entity{ID: annotation.EntityID("alone " + mentionID(i))}
	})
}

func documentsOf(ctx context.Context, articles []*article, chains func(*article, context.Context) (goldDocument, error)) (documents []goldDocument, err error) {
	documents = make([]goldDocument, len(articles))
	for i, a := range articles {
		if documents[i], err = chains(a, ctx); err != nil {
			return nil, err
		}
	}
	return documents, nil
}
