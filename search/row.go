package search

import (
	"iter"
	"slices"

	"referent/annotation"
)

// Row is a mention, entity, document or corpus entity with a matching mention.
type Row struct {
	// Documents, Entities and Mentions count what matches in it.
	Documents, Entities, Mentions int
	// Examples are the most telling matches of its first and last entity, or the
	// best two of its only one.
	Examples []Occurrence
}

// Occurrence is a mention and what it belongs to.
type Occurrence struct {
	Key
	DocumentName string
	// Owner is set in an annotator's own layer.
	Owner                int64
	Mention              annotation.MentionID
	Extent               annotation.Range
	Level                string
	Label, Type, Subtype string
	// Size counts all mentions of the entity.
	Size int
	// Link is zero for an entity in no corpus entity.
	Link Link
}

// Rows yields a page of rows, or with the limit 0 all from the offset on.
func (r *Result) Rows(order Order, offset, limit int) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		end := r.Total()
		if offset = max(offset, 0); limit > 0 {
			end = min(end, offset+limit)
		}
		if offset >= end {
			return
		}
		for _, row := range r.first(end, order)[offset:] {
			if !yield(r.row(r.hitsOf(row))) {
				return
			}
		}
	}
}

func (r *Result) row(hits []hit) Row {
	row := Row{Mentions: len(hits), Documents: r.count(Documents, hits), Entities: r.count(Entities, hits)}
	row.Examples = append(row.Examples, r.occurrence(hits[0]))
	if len(hits) > 1 {
		second := len(hits) - 1
		for second > 1 && r.together(Entities, hits[second-1], hits[second]) {
			second--
		}
		row.Examples = append(row.Examples, r.occurrence(hits[second]))
	}
	return row
}

func (r *Result) count(view View, hits []hit) (count int) {
	for i, h := range hits {
		if (view != Entities || r.value(entityColumn, h) != r.scope.layers[h.layer].nonReferring) && (i == 0 || !r.together(view, hits[i-1], h)) {
			count++
		}
	}
	return count
}

func (r *Result) key(h hit) Key {
	l := &r.scope.layers[h.layer]
	return Key{l.document.id, l.Layer, l.entities[r.value(entityColumn, h)].id}
}

func (r *Result) occurrence(h hit) Occurrence {
	l := r.scope.layers[h.layer]
	m, e := &l.mentions[h.mention], &l.entities[r.value(entityColumn, h)]
	o := Occurrence{
		Key: r.key(h), DocumentName: l.document.name, Owner: l.Owner,
		Mention: m.id, Extent: annotation.Range{Start: int(m.start), End: int(m.end)}, Level: r.scope.valueOf(m.tags, "level"),
		Label: e.label, Type: r.scope.valueOf(e.tags, "type"), Subtype: r.scope.valueOf(e.tags, "subtype"),
	}
	if e.id != "" {
		o.Size = int(e.end - e.first)
	}
	if e.corpusEntity != 0 {
		o.Link = l.Links[e.link]
	}
	return o
}

func (l *lexicon) valueOf(tagSet id, field string) string {
	set := l.tagSets.values[tagSet]
	if i := slices.IndexFunc(set, func(t id) bool { return l.tags.values[t].field == field }); i >= 0 {
		return l.tags.values[set[i]].value
	}
	return ""
}
