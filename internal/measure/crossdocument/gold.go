package main

import (
	"referent/annotation"
	"referent/autolink"
	"referent/internal/score"
)

// goldDocument is a document and its layer, with the answers beside them.
type goldDocument struct {
	Document *annotation.Document
	Layer    *annotation.Layer
	// Identity has the corpus entity of each entity for which the corpus gives one.
	Identity map[annotation.EntityID]string
	reading  *autolink.Reading
}

func newGoldDocument(doc *annotation.Document, layer *annotation.Layer, identity map[annotation.EntityID]string) goldDocument {
	return goldDocument{doc, layer, identity, autolink.Read(doc, layer)}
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

// countNamed scores groups on the entities that have a name and a known identity, and pass a test.
func countNamed(documents []goldDocument, corpus *autolink.Corpus, groups []autolink.Group, scored func(autolink.Entity) bool) score.Counts {
	var key, response []int
	identities := numbering{}
	for i, cluster := range clustersOf(len(corpus.Entities), groups) {
		e := corpus.Entities[i]
		if identity := documents[e.Document].Identity[e.ID]; identity != "" && len(e.Names) > 0 && scored(e) {
			key, response = append(key, identities.of(identity)), append(response, cluster)
		}
	}
	return score.CountPartitions(key, response)
}
