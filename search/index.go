// Package search finds mentions, entities, documents and corpus entities. Its
// Bleve index is derived from the database, and records how far it has followed it.
//
// Bleve ranks entities by their words. It also stores a record of each, and those
// are held in memory as tables, since a query in the language relates mentions to
// one another and counts every one that matches.
package search

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/whitespace"
	"github.com/blevesearch/bleve/v2/mapping"

	"referent/annotation"
)

// layout changes whenever the fields, the records or their analysis do, which
// rebuilds every existing index.
const layout = 3

var positionKey = []byte("position")

// Index is an open index. One goroutine at a time may update it, while any
// number search.
type Index struct {
	index    bleve.Index
	position position
	// corpora are by project. An update replaces the map.
	corpora atomic.Pointer[map[int64]*corpus]
}

type position struct {
	Layout   int    `json:"layout"`
	Database string `json:"database"`
	Change   int64  `json:"change"`
}

func newMapping() (mapping.IndexMapping, error) {
	fields := bleve.NewIndexMapping()
	// Words come analysed, so that Bleve and the tables agree on what a word is.
	fields.DefaultAnalyzer = "spaced"
	if err := fields.AddCustomAnalyzer(fields.DefaultAnalyzer, map[string]any{"type": custom.Name, "tokenizer": whitespace.Name}); err != nil {
		return nil, err
	}
	fields.DefaultMapping = bleve.NewDocumentStaticMapping()
	add := func(name string, field *mapping.FieldMapping) {
		field.Store, field.Index = name == recordField, name != recordField
		field.IncludeInAll, field.IncludeTermVectors, field.DocValues = false, false, name == "weight"
		fields.DefaultMapping.AddFieldMappingsAt(name, field)
	}
	for _, name := range []string{"document", "shownTo", "notTo", "type", "subtype", "weight", "whole", "initials", recordField} {
		add(name, bleve.NewKeywordFieldMapping())
	}
	for _, name := range []string{"names", "heads", "words"} {
		add(name, bleve.NewTextFieldMapping())
	}
	return fields, nil
}

// Close closes the index.
func (x *Index) Close() error { return x.index.Close() }

// Change is the number of the last change that the index holds.
func (x *Index) Change() int64 { return x.position.Change }

// corpus returns a project as it is now. Later updates leave it be.
func (x *Index) corpus(project int64) *corpus {
	if corpora := x.corpora.Load(); corpora != nil && (*corpora)[project] != nil {
		return (*corpora)[project]
	}
	return &corpus{lexicon: newLexicon()}
}

// Key names an entity of a layer.
type Key struct {
	Document, Layer int64
	Entity          annotation.EntityID
}

func (k Key) id() string { return fmt.Sprintf("%d/%d/%s", k.Document, k.Layer, k.Entity) }

func parseKey(id string) (Key, error) {
	document, rest, _ := strings.Cut(id, "/")
	layer, entity, _ := strings.Cut(rest, "/")
	documentID, documentErr := strconv.ParseInt(document, 10, 64)
	layerID, err := strconv.ParseInt(layer, 10, 64)
	return Key{documentID, layerID, annotation.EntityID(entity)}, cmp.Or(documentErr, err)
}

func decimal(id int64) string { return strconv.FormatInt(id, 10) }
