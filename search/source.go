package search

import (
	"slices"

	"referent/annotation"
)

// Document is what the index knows of a document, apart from its entities.
type Document struct {
	Project, ID int64
	Name        string
	Sources     []Source
}

// Source is a layer, and who finds its entities. Each searcher finds one layer
// of a document, unless they ask for an annotator's.
type Source struct {
	Layer int64
	// Owner is set on an annotator's own layer.
	Owner int64
	// Current is found by those who see every layer.
	Current bool
	// Starting is found by every annotator but those in Except.
	Starting bool
	Except   []int64
	// Annotators find it in any case.
	Annotators []int64
	// Links has an entity's confirmed links before its others.
	Links []Link
}

// Link is where an entity stands with a corpus entity.
type Link struct {
	Entity       annotation.EntityID
	State        annotation.LinkState
	CorpusEntity annotation.CorpusEntityID
	Label        string
}

// foundBy takes the annotator 0 for those who see every layer.
func (s *Source) foundBy(annotator int64) bool {
	if annotator == 0 {
		return s.Current
	}
	return slices.Contains(s.Annotators, annotator) || s.Starting && !slices.Contains(s.Except, annotator)
}

// These stand in Bleve's field shownTo, besides the ids of annotators.
const (
	current  = "current"
	starting = "starting"
)

// audience joins the project to who finds a layer, which saves each search a
// pass over all the project's entities.
func audience(project int64, who string) string { return decimal(project) + "/" + who }

func (s *Source) shownTo(project int64) []string {
	shown := audiences(project, s.Annotators)
	if s.Current {
		shown = append(shown, audience(project, current))
	}
	if s.Starting {
		shown = append(shown, audience(project, starting))
	}
	return shown
}

func audiences(project int64, annotators []int64) []string {
	written := make([]string, len(annotators))
	for i, id := range annotators {
		written[i] = audience(project, decimal(id))
	}
	return written
}
