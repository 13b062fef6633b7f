package search

import (
	"slices"

	"referent/annotation"
)

// corpus is a project's records as tables. Nothing in it changes once a search
// can see it, so searches take no lock.
type corpus struct {
	lexicon
	// documents are in the order of their names.
	documents []*document
	// frequencies count the documents that have each word, up to the last that any has.
	frequencies []int32
}

type document struct {
	id             int64
	name, caseless string
	// vocabulary has each of its words once.
	words, vocabulary []id
	sheets            []*sheet
}

// sheet is a layer.
type sheet struct {
	Source
	// entities are in the order of their most telling mentions.
	entities []entity
	// nonReferring is the place of the entity without an id, or -1.
	nonReferring int32
	// mentions are by entity, the most telling of each first.
	mentions []mention
	// columns repeat for each mention what conditions look at, since a pass over
	// one is several times quicker than a pass over the mentions.
	columns [columnCount][]id
}

type column int

const (
	entityColumn column = iota
	phraseColumn
	headColumn
	// tagsColumn has those of the entity and its links too.
	tagsColumn
	corpusEntityColumn
	// These two are 0 but for an entity's most telling mention.
	givenColumn
	corpusLabelColumn
	columnCount
)

type entity struct {
	// id is empty on the one that holds the non-referring mentions.
	id    annotation.EntityID
	label string
	// given is the phrase that a person named it, and tags a set of tags.
	given, tags id
	// Its mentions are those from first up to end.
	first, end int32
	standing
}

// standing is what an entity's links say.
type standing struct {
	// link is the place in Links of the one that counts, if corpusEntity is not 0.
	link                                int32
	corpusEntity, corpusLabel, linkTags id
}

type mention struct {
	id                 annotation.MentionID
	phrase, head, tags id
	// start and end count code points, and from and to the document's words.
	start, end, from, to int32
}

func (c *corpus) document(id int64) *document {
	if i := slices.IndexFunc(c.documents, func(d *document) bool { return d.id == id }); i >= 0 {
		return c.documents[i]
	}
	return nil
}

func (s *sheet) members(e *entity) []mention { return s.mentions[e.first:e.end] }

func (s *sheet) find(id annotation.EntityID) int {
	return slices.IndexFunc(s.entities, func(e entity) bool { return e.id == id })
}
