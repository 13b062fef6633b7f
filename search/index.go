// Package search finds entities by their words, type and subtype in a Bleve
// index. The index is derived from the database, and records how far it has
// followed it.
package search

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/char/asciifolding"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/token/lowercase"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/unicode"
	"github.com/blevesearch/bleve/v2/mapping"
	"golang.org/x/text/unicode/norm"

	"referent/annotation"
)

// layout changes whenever the fields or their analysis do, which rebuilds
// every existing index.
const layout = 2

const analyzerName = "words"

var positionKey = []byte("position")

// Index is an open index. One goroutine at a time may update it, while any
// number search.
type Index struct {
	index    bleve.Index
	position position
}

type position struct {
	Layout   int    `json:"layout"`
	Database string `json:"database"`
	Change   int64  `json:"change"`
}

func newMapping() (mapping.IndexMapping, error) {
	fields := bleve.NewIndexMapping()
	// Bleve's standard analyser drops "he" and "who".
	if err := fields.AddCustomAnalyzer(analyzerName, map[string]any{
		"type":          custom.Name,
		"char_filters":  []string{asciifolding.Name},
		"tokenizer":     unicode.Name,
		"token_filters": []string{en.PossessiveName, lowercase.Name},
	}); err != nil {
		return nil, err
	}
	fields.DefaultAnalyzer = analyzerName
	fields.DefaultMapping = bleve.NewDocumentStaticMapping()
	add := func(name string, field *mapping.FieldMapping) {
		field.Store, field.IncludeInAll, field.IncludeTermVectors, field.DocValues = false, false, false, name == "weight"
		fields.DefaultMapping.AddFieldMappingsAt(name, field)
	}
	for _, name := range []string{"project", "document", "shownTo", "notTo", "type", "subtype", "weight"} {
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

// Source is a layer, and who finds its entities. Each searcher finds one layer
// of a document.
type Source struct {
	Project, Document, Layer int64
	// Current is found by a query that names no annotator.
	Current bool
	// Starting is found by every annotator but those in Except.
	Starting bool
	Except   []int64
	// Annotators find it in any case.
	Annotators []int64
}

// The values of the field shownTo, besides the ids of annotators.
const (
	current  = "current"
	starting = "starting"
)

func (s Source) shownTo() []string {
	audience := decimals(s.Annotators)
	if s.Current {
		audience = append(audience, current)
	}
	if s.Starting {
		audience = append(audience, starting)
	}
	return audience
}

func decimals(ids []int64) []string {
	written := make([]string, len(ids))
	for i, id := range ids {
		written[i] = decimal(id)
	}
	return written
}

// Batch gathers updates that become visible together.
type Batch struct {
	x     *Index
	batch *bleve.Batch
}

// NewBatch starts a batch.
func (x *Index) NewBatch() *Batch { return &Batch{x, x.index.NewBatch()} }

// Remove takes one entity out.
func (b *Batch) Remove(key Key) { b.batch.Delete(key.id()) }

// RemoveDocument takes out all that the index holds of a document.
func (b *Batch) RemoveDocument(document int64) error {
	count, err := b.x.index.DocCount()
	if err != nil {
		return err
	}
	found, err := b.x.index.Search(bleve.NewSearchRequestOptions(keyword("document", decimal(document)), int(count), 0, false))
	if err != nil {
		return err
	}
	for _, hit := range found.Hits {
		b.batch.Delete(hit.ID)
	}
	return nil
}

// Put adds or replaces every entity of layer.
func (b *Batch) Put(source Source, text annotation.Text, layer *annotation.Layer) error {
	shownTo, notTo := source.shownTo(), decimals(source.Except)
	for _, entity := range layer.Entities() {
		members := layer.Members(entity.ID)
		var heads, words []string
		for _, m := range members {
			heads, words = append(heads, text.Phrase(m.HeadOrSpan())), append(words, text.Phrase(m.Span))
		}
		if err := b.batch.Index(Key{source.Document, source.Layer, entity.ID}.id(), map[string]any{
			"project": decimal(source.Project), "document": decimal(source.Document), "shownTo": shownTo, "notTo": notTo,
			"type": entity.Type, "subtype": entity.Subtype,
			"names": distinct(append(layer.Names(text, entity.ID), entity.Name)),
			"heads": distinct(heads), "words": distinct(words),
			"weight": fmt.Sprintf("%06d", len(members)),
		}); err != nil {
			return err
		}
	}
	return nil
}

// distinct joins phrases without repeats, so that a long chain does not count
// as a weak match.
func distinct(phrases []string) string {
	slices.Sort(phrases)
	return withoutAccents(strings.Join(slices.Compact(phrases), "\n"))
}

// withoutAccents covers Greek and Cyrillic, which Bleve's folding does not. The
// marks of other scripts tell words apart, and stay.
func withoutAccents(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(text)))
}

// Commit applies the batch, and records that the index now holds change.
func (b *Batch) Commit(change int64) error {
	at := b.x.position
	at.Change = change
	stored, err := json.Marshal(at)
	if err != nil {
		return err
	}
	b.batch.SetInternal(positionKey, stored)
	if err := b.x.index.Batch(b.batch); err != nil {
		return err
	}
	b.x.position = at
	return nil
}

func decimal(id int64) string { return strconv.FormatInt(id, 10) }
