// Package relation finds typed relations between the entities of a layer, and
// trains and measures the models that do so. docs/relations.md describes the method.
package relation

import (
	"strings"

	"referent/annotation"
	"referent/internal/nlp"
)

// Recipe is the name by which users ask to train an extractor.
const Recipe = "relations"

// Example is a document with mentions and chains. To learn from it or to score
// on it, its layer needs confirmed relations too.
type Example struct {
	Document *annotation.Document
	Layer    *annotation.Layer
	Trees    nlp.Trees
	// Judged reports whether annotators looked for a label between two mentions.
	// When it is nil, they looked for all labels everywhere.
	Judged func(a, b *annotation.Mention, label Label) bool
}

func (e *Example) judged(a, b *annotation.Mention, label Label) bool {
	return e.Judged == nil || e.Judged(a, b, label)
}

// GivenTrees returns the trees that a document's tokens hold, as after resolving.
func GivenTrees(doc *annotation.Document) nlp.Trees {
	return func(sentence int) *nlp.Tree {
		s := nlp.Bare(doc, sentence)
		s.TakeTags(doc)
		s.TakeLemmas(doc)
		s.TakeTree(doc)
		return nlp.NewTree(s)
	}
}

// Label is the type and the subtype of a relation.
type Label struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype,omitempty"`
}

func labelOf(r annotation.Relation) Label { return Label{r.Type, r.Subtype} }

// Symmetric reports whether ACE lets the two arguments change places.
func (l Label) Symmetric() bool {
	return l.Type == "PER-SOC" || l.Type == "METONYMY" || l == Label{"PHYS", "Near"}
}

// Kind is an entity type, wide enough to mean the same in every scheme. It is
// empty when the type is unknown.
type Kind string

// The kinds that ACE's types fall into. Any other type is a kind of its own.
const (
	Person       Kind = "person"
	Organisation Kind = "organisation"
	Place        Kind = "place"
	Thing        Kind = "object"
)

// KindOf returns the kind of an entity type of any scheme.
func KindOf(entityType string) Kind {
	switch annotation.ACEType(entityType) {
	case "PER":
		return Person
	case "ORG":
		return Organisation
	case "GPE", "LOC", "FAC":
		return Place
	case "VEH", "WEA":
		return Thing
	}
	if strings.EqualFold(entityType, "concrete") {
		return Thing
	}
	return Kind(strings.ToLower(entityType))
}

func (k Kind) fits(other Kind) bool { return k == "" || other == "" || k == other }
