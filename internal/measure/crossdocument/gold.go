package main

import (
	"context"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/relation"
)

// goldDocument is a document and its layer, with the answers beside them.
type goldDocument struct {
	Document *annotation.Document
	Layer    *annotation.Layer
	// Identity has the corpus entity of each entity for which the corpus gives one.
	Identity map[annotation.EntityID]string
	reading  *autolink.Reading
}

// newGoldDocument adds the relations that the built-in extractor finds in a parsed copy of doc.
func newGoldDocument(ctx context.Context, doc, parsed *annotation.Document, layer *annotation.Layer, identity map[annotation.EntityID]string) (goldDocument, error) {
	extractor, err := relation.Builtin()
	if err != nil {
		return goldDocument{}, err
	}
	contents := layer.Contents()
	if contents.Relations, err = extractor.Extract(ctx, relation.Example{Document: parsed, Layer: layer, Trees: relation.GivenTrees(parsed)}); err != nil {
		return goldDocument{}, err
	}
	related, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		return goldDocument{}, err
	}
	return goldDocument{doc, layer, identity, autolink.Read(doc, related)}, nil
}

// corpusOf returns documents to link, which hold none of the answers.
func corpusOf(documents []goldDocument) *autolink.Corpus {
	corpus := new(autolink.Corpus)
	for _, d := range documents {
		corpus.Add(d.reading)
	}
	return corpus
}

// lessonOf returns documents to learn from, with each known identity confirmed.
func lessonOf(documents []goldDocument) *autolink.Corpus {
	corpus := corpusOf(documents)
	for i := range corpus.Entities {
		e := &corpus.Entities[i]
		e.Fixed = annotation.CorpusEntityID(documents[e.Document].Identity[e.ID])
		e.Confirmed = e.Fixed != ""
	}
	return corpus
}

// clustersOf gives each entity the first member of its group.
func clustersOf(entities int, groups []autolink.Group) []int {
	clusters := make([]int, entities)
	for i := range clusters {
		clusters[i] = i
	}
	for _, group := range groups {
		for _, member := range group.Members {
			clusters[member] = group.Members[0]
		}
	}
	return clusters
}

// numbering gives equal texts equal numbers.
type numbering map[string]int

func (n numbering) of(text string) int {
	if _, seen := n[text]; !seen {
		n[text] = len(n)
	}
	return n[text]
}

// answer is where an entity belongs, and where it was put.
type answer struct {
	identity string
	cluster  int
}

// namedAnswers returns those of the entities that have a name and a known identity, and pass a test.
func namedAnswers(documents []goldDocument, corpus *autolink.Corpus, groups []autolink.Group, scored func(autolink.Entity) bool) (answers []answer) {
	for i, cluster := range clustersOf(len(corpus.Entities), groups) {
		e := corpus.Entities[i]
		if identity := documents[e.Document].Identity[e.ID]; identity != "" && len(e.Names) > 0 && scored(e) {
			answers = append(answers, answer{identity, cluster})
		}
	}
	return answers
}
