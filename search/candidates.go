package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2"
)

// candidate is an entity that may be the one that is asked about.
type candidate struct {
	layer, entity int
	score         float64
}

// candidates ranks the entities whose words fit best, together with all those of
// the closest documents. A word such as "minister" is in too many to find the
// right one by itself.
func (x *Index) candidates(ctx context.Context, q Query) ([]Key, error) {
	const (
		closeDocuments = 20
		most           = 200
		// byContextAlone is the likeness of an entity that shares no word with Like.
		byContextAlone = 0.05
	)
	c := x.corpus(q.Project)
	reader := c.clueReader()
	layers, _ := c.layersFor(q.Annotator, q.Hidden, nil)
	home, clues, members := &document{}, []clue{nameClue(firstWords(q.Words))}, []mention(nil)
	if at := slices.IndexFunc(layers, func(l searched) bool { return l.document.id == q.NotIn }); at >= 0 {
		l := layers[at]
		if i := l.find(q.Like); i >= 0 && q.Like != "" {
			clues, members = reader.clues(l.sheet, &l.entities[i]), l.members(&l.entities[i])
		}
		home, layers = l.document, slices.Delete(layers, at, at+1)
	}
	pool, err := x.fitting(ctx, q, clues, layers, most)
	if err != nil {
		return nil, err
	}
	alike := c.resemble(home, members, layers)
	for _, at := range least(len(layers), closeDocuments, func(a, b int32) int {
		return cmp.Or(cmp.Compare(alike.scores[b], alike.scores[a]), cmp.Compare(a, b))
	}) {
		for i, e := range layers[at].entities {
			if e.id != "" && alike.scores[at] > 0 && c.has(e.tags, "type", q.Type) && c.has(e.tags, "subtype", q.Subtype) {
				pool = append(pool, candidate{layer: int(at), entity: i})
			}
		}
	}
	for i, p := range pool {
		l := layers[p.layer]
		e := &l.entities[p.entity]
		like := likeness(clues, reader.clues(l.sheet, e), alike.rarity)
		if members != nil && !slices.ContainsFunc(clues, clue.named) {
			// An entity that a text keeps returning to is likelier to be in another.
			like += byContextAlone * (1 - 1/float64(e.end-e.first+1))
		}
		pool[i].score = like * (1 + alike.scores[p.layer])
	}
	slices.SortFunc(pool, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.layer, b.layer), cmp.Compare(a.entity, b.entity))
	})
	var keys []Key
	for _, p := range slices.Compact(pool) {
		if l := layers[p.layer]; p.score > 0 && len(keys) < most {
			keys = append(keys, Key{l.document.id, l.Layer, l.entities[p.entity].id})
		}
	}
	return keys, nil
}

// has is true of any set of tags for the value "".
func (l *lexicon) has(tagSet id, field, value string) bool {
	return value == "" || l.valueOf(tagSet, field) == value
}

// fitting asks Bleve for the entities that fit some clues best.
func (x *Index) fitting(ctx context.Context, q Query, clues []clue, layers []searched, limit int) (pool []candidate, err error) {
	terms := bleve.NewDisjunctionQuery()
	var asked []string
	for _, c := range clues {
		if c.named() {
			whole := strings.Join(c.words, " ")
			terms.AddQuery(boosted("whole", whole, 4), boosted("initials", whole, 2))
			for _, initials := range c.initials {
				terms.AddQuery(boosted("whole", initials, 2))
			}
		}
		for _, word := range c.words {
			if len(asked) < maxTerms && !slices.Contains(asked, word) && !slices.Contains(minorWords, word) {
				asked = append(asked, word)
				terms.AddQuery(boosted("names", word, c.weight), boosted("heads", word, c.weight))
			}
		}
	}
	if len(terms.Disjuncts) == 0 {
		return nil, nil
	}
	keys, _, err := x.keys(ctx, bleve.NewSearchRequestOptions(q.restrict(terms), limit, 0, false))
	places := make(map[int64]int, len(layers))
	for at, l := range layers {
		places[l.document.id] = at
	}
	for _, key := range keys {
		// Bleve may be an update ahead of the tables.
		if at, known := places[key.Document]; known && layers[at].Layer == key.Layer {
			if i := layers[at].find(key.Entity); i >= 0 {
				pool = append(pool, candidate{layer: at, entity: i})
			}
		}
	}
	return pool, err
}
