package project

import (
	"cmp"
	"maps"
	"slices"

	"referent/annotation"
	"referent/internal/store"
)

const (
	mostOrphans    = 100
	orphanExamples = 3
)

// Orphans are the stored values that a change of scheme would leave undeclared.
type Orphans struct {
	Values    []Orphan `json:"values" doc:"The 100 that are used most."`
	More      int      `json:"more" doc:"How many values are left out of the list."`
	Documents int      `json:"documents"`
}

// Orphan is one such value.
type Orphan struct {
	Term
	Count     int             `json:"count" doc:"Entities for a type, subtype or class; relations for theirs; else mentions."`
	Documents int             `json:"documents"`
	Examples  []OrphanExample `json:"examples"`
}

// OrphanExample is a mention that has an orphaned value, or whose entity has.
type OrphanExample struct {
	Document     int64                `json:"document"`
	DocumentName string               `json:"documentName"`
	Layer        int64                `json:"layer"`
	Mention      annotation.MentionID `json:"mention"`
	Text         string               `json:"text"`
}

// holder is a record with an orphaned term.
type holder struct {
	layer store.Layer
	id    string
	// mention shows the record, unless it is an entity.
	mention annotation.MentionID
}

type orphanTally struct {
	Orphan
	lastDocument int64
	holders      []holder
}

func (t *orphanTally) add(h holder) {
	t.Count++
	anotherDocument := h.layer.Document != t.lastDocument
	if anotherDocument {
		t.Documents, t.lastDocument = t.Documents+1, h.layer.Document
	}
	if len(t.holders) < orphanExamples {
		t.holders = append(t.holders, h)
	} else if anotherDocument && t.Documents <= orphanExamples {
		t.holders[t.Documents-1] = h // Examples from several documents say more.
	}
}

func (s *Service) findOrphans(tx *store.Tx, project int64, before, after *annotation.Scheme) (Orphans, error) {
	layers, err := tx.LayersInUse(project)
	if err != nil {
		return Orphans{}, err
	}
	type use struct {
		term Term
		id   string
	}
	change := narrowing{vocabularyOf(before), vocabularyOf(after)}
	nouns := change.nouns()
	tallies, documents := map[Term]*orphanTally{}, map[int64]bool{}
	// The layers of a document share their ids, and a record counts once.
	counted := map[use]bool{}
	for i, layer := range layers {
		if i > 0 && layers[i-1].Document != layer.Document {
			clear(counted)
		}
		err := searchLayer(tx, layer, change, nouns, func(h holder, terms []Term) {
			for _, term := range terms {
				if counted[use{term, h.id}] {
					continue
				}
				counted[use{term, h.id}], documents[layer.Document] = true, true
				if tallies[term] == nil {
					tallies[term] = &orphanTally{Orphan: Orphan{Term: term}}
				}
				tallies[term].add(h)
			}
		})
		if err != nil {
			return Orphans{}, err
		}
	}
	ranked := slices.SortedFunc(maps.Values(tallies), func(a, b *orphanTally) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Of, b.Of), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Value, b.Value))
	})
	values, err := mapAll(ranked[:min(len(ranked), mostOrphans)], func(t *orphanTally) (_ Orphan, err error) {
		t.Examples, err = mapAll(t.holders, func(h holder) (OrphanExample, error) { return s.orphanExample(tx, h) })
		return t.Orphan, err
	})
	return Orphans{values, len(ranked) - len(values), len(documents)}, err
}

// searchLayer reads only the sorts of record that are in nouns.
func searchLayer(tx *store.Tx, layer store.Layer, change narrowing, nouns map[string]bool, found func(holder, []Term)) error {
	var contents annotation.Contents
	var mentionsErr, entitiesErr, relationsErr error
	if nouns[ValueTerm.Noun()] {
		contents.Mentions, mentionsErr = tx.MentionsOf(layer.ID)
	}
	if nouns[TypeTerm.Noun()] {
		contents.Entities, entitiesErr = tx.EntitiesOf(layer.ID)
	}
	if nouns[RelationTypeTerm.Noun()] {
		contents.Relations, relationsErr = tx.RelationsOf(layer.ID)
	}
	for _, m := range contents.Mentions {
		found(holder{layer, string(m.ID), m.ID}, change.ofMention(&m))
	}
	for _, e := range contents.Entities {
		found(holder{layer, string(e.ID), ""}, change.ofEntity(&e))
	}
	for _, r := range contents.Relations {
		found(holder{layer, string(r.ID), r.From}, change.ofRelation(&r))
	}
	return cmp.Or(mentionsErr, entitiesErr, relationsErr)
}

func (s *Service) orphanExample(tx *store.Tx, h holder) (_ OrphanExample, err error) {
	const longest = 80
	var m annotation.Mention
	if h.mention != "" {
		m, err = tx.MentionIn(h.layer.ID, h.mention)
	} else {
		m, err = tx.FirstMentionOf(h.layer.ID, annotation.EntityID(h.id))
	}
	d, documentErr := tx.Document(h.layer.Document)
	doc, textErr := s.text(tx, h.layer.Document)
	if err := cmp.Or(err, documentErr, textErr); err != nil {
		return OrphanExample{}, err
	}
	extent := m.Span.Extent()
	text := tidy(string(doc.Text[extent.Start:min(extent.End, extent.Start+longest)]))
	if extent.End > extent.Start+longest {
		text += "…"
	}
	return OrphanExample{d.ID, d.Name, h.layer.ID, m.ID, text}, nil
}
