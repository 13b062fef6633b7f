package autolink

import (
	"slices"

	"referent/annotation"
	"referent/internal/evidence"
	"referent/internal/knowledge"
)

// Entity is what linking knows of an entity of one document.
type Entity struct {
	// ID is its id in its layer, and Document the position of its Reading in a
	// Corpus. Exact needs neither.
	ID       annotation.EntityID
	Document int
	// Type and Subtype are those of any scheme.
	Type, Subtype string
	// Names are the heads of its name mentions, as Layer.Names gives them.
	Names []string
	// Fixed is the corpus entity that it must stay in, if any.
	Fixed annotation.CorpusEntityID
	// Confirmed says that a person put it in Fixed, so that Train may learn from it.
	Confirmed bool
	// Rejected are the corpus entities that a person said it is not.
	Rejected []annotation.CorpusEntityID
}

// Group is entities that are one thing.
type Group struct {
	// Members are positions in the input, in rising order.
	Members []int
	// Fixed is the corpus entity that some members were fixed in, if any.
	Fixed annotation.CorpusEntityID
}

// Corpus is the documents to link. The zero value is empty and ready.
type Corpus struct {
	// Entities has every entity of each Reading, named or not, in the order of
	// Layer.Entities. The caller may set their decisions, but not add or remove any.
	Entities []Entity

	// Knowledge is the sources that a user has built. Without any, WordNet is used alone.
	Knowledge knowledge.Sources

	languages []string
	traits    []*traits
	documents []evidence.Document
	// lowerCase counts the documents that write a word without a capital.
	lowerCase map[evidence.Term]int
}

// Add appends a document. One Reading may be added to several corpora.
func (c *Corpus) Add(r *Reading) {
	for i, e := range r.entities {
		e.Document, e.Names = len(c.documents), slices.Clip(e.Names)
		c.Entities, c.traits = append(c.Entities, e), append(c.traits, &r.traits[i])
	}
	c.documents, c.languages = append(c.documents, r.document), append(c.languages, r.language)
	if c.lowerCase == nil {
		c.lowerCase = map[evidence.Term]int{}
	}
	for _, w := range r.lowerCase {
		c.lowerCase[w.Term]++
	}
}
