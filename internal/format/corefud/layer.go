package corefud

import (
	"slices"
	"strconv"

	"referent/annotation"
)

// layerReader turns a document's brackets and links into records.
type layerReader struct {
	doc *annotation.Document
	chains
	warn     func(*fault)
	contents annotation.Contents
	entities map[annotation.EntityID]int
}

// readContents returns records whose mention i is mentions[i].
func readContents(doc *annotation.Document, nodes []*row, mentions []*bracketed, warn func(*fault)) (annotation.Contents, *fault) {
	r := layerReader{doc: doc, chains: newChains(mentions), warn: warn, entities: map[annotation.EntityID]int{}}
	linked := map[int]annotation.Reading{}
	for node, row := range nodes {
		links, bad := row.links()
		if bad != nil {
			return r.contents, bad
		}
		for _, l := range links {
			if !r.follow(l, node, linked, mentionID) {
				warn(faultAt(row.line, "the link %s<%s is left out, because it does not join two entities of this document", l.antecedent, l.anaphor))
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
		r.readFields(b, m)
	}
	return r.contents, nil
}

func mentionID(position int) annotation.MentionID {
	return annotation.MentionID("m" + strconv.Itoa(position+1))
}

func (r *layerReader) readFields(b *bracketed, m *annotation.Mention) {
	m.Entity = annotation.EntityID(unescape(b.entity))
	entity := r.entity(m.Entity)
	for _, f := range b.fields {
		switch value := unescape(f.value); f.key {
		case fieldHead, fieldMinspan:
		case fieldType:
			if entity.Type == "" {
				entity.Type = value
			}
		case fieldIdentity:
			if page := (annotation.Identifier{Resource: annotation.Wikipedia, ID: value}); !slices.Contains(entity.Identifiers, page) {
				entity.Identifiers = append(entity.Identifiers, page)
			}
		default:
			if m.Attributes == nil {
				m.Attributes = annotation.Attributes{}
			}
			m.Attributes[unescape(f.key)] = value
		}
	}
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
