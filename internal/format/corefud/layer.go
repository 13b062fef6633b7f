package corefud

import (
	"strconv"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
)

// layerReader turns a document's brackets and links into records.
type layerReader struct {
	doc *annotation.Document
	chains
	warn     func(*treebank.Fault)
	contents annotation.Contents
	entities map[annotation.EntityID]int
	// labels holds each entity id as it is written.
	labels map[string]string
}

// readContents returns records whose mention i is mentions[i].
func readContents(doc *annotation.Document, nodes []*treebank.Row, mentions []*bracketed, warn func(*treebank.Fault)) (annotation.Contents, *treebank.Fault) {
	r := layerReader{doc: doc, chains: newChains(mentions), warn: warn, entities: map[annotation.EntityID]int{}, labels: map[string]string{}}
	for _, b := range mentions {
		r.labels[format.Unescape(b.entity)] = b.entity
	}
	linked := map[int]annotation.Reading{}
	for node, row := range nodes {
		links, bad := linksOf(row)
		if bad != nil {
			return r.contents, bad
		}
		for _, l := range links {
			if r.joins(l) {
				r.follow(l, node, linked, mentionID)
			} else {
				warn(treebank.FaultAt(row.Line, "the link %s is left out, because it does not join two entities of this document", l))
			}
		}
	}
	r.contents.Mentions = make([]annotation.Mention, len(mentions))
	for i, b := range mentions {
		m := &r.contents.Mentions[i]
		m.ID, m.Span = mentionID(i), spanOf(doc, b.parts)
		m.Head, m.Level = headAndLevel(doc, b)
		if reading, found := linked[i]; found {
			m.Readings = []annotation.Reading{reading}
		}
		r.readReadings(i, m)
		r.readMention(b, m)
		if m.First().Kind != annotation.NonReferring {
			m.Entity = annotation.EntityID(format.Unescape(b.entity))
			readEntity(b.fields, r.entity(m.Entity))
		}
	}
	return r.contents, nil
}

func mentionID(position int) annotation.MentionID {
	return annotation.MentionID("m" + strconv.Itoa(position+1))
}

func (r *layerReader) entity(id annotation.EntityID) *annotation.Entity {
	at, seen := r.entities[id]
	if !seen {
		at = len(r.contents.Entities)
		r.entities[id] = at
		r.contents.Entities = append(r.contents.Entities, annotation.Entity{ID: id})
	}
	return &r.contents.Entities[at]
}
