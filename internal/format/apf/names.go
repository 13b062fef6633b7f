package apf

import (
	"slices"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// writeNames keeps entity_attributes in step with the name mentions: an
// imported name follows its mention, and a new name mention is listed.
func (w *writer) writeNames() {
	arrivals := map[annotation.EntityID][]*xmltree.Element{}
	listed := map[annotation.MentionID]bool{}
	for _, entity := range w.old.contents.Entities {
		owners := w.nameOwners(entity.ID)
		for list := range w.old.entityElements[entity.ID].Elements("entity_attributes") {
			remove(list, func(name *xmltree.Element) bool {
				if name.Name != "name" {
					return false
				}
				home := w.followName(name, entity.ID, owners, listed)
				if home != entity.ID && home != "" {
					arrivals[home] = append(arrivals[home], name)
				}
				return home != entity.ID
			})
		}
	}
	for _, m := range w.referring {
		old := w.old.layer.Mention(m.ID)
		if m.Level == annotation.Name && !listed[m.ID] && (old == nil || old.Level != annotation.Name) {
			arrivals[m.Entity] = append(arrivals[m.Entity], w.setName(xmltree.New("name"), m.HeadOrSpan()))
		}
	}
	for entity, names := range arrivals {
		insert(child(w.entityElements[entity], "entity_attributes", "entity_mention"), []string{"name"}, names...)
	}
}

// nameOwners lists the mentions of an imported entity by the ranges that a name
// may repeat.
func (w *writer) nameOwners(entity annotation.EntityID) map[annotation.Range]*annotation.Mention {
	owners := map[annotation.Range]*annotation.Mention{}
	members := w.old.layer.Members(entity)
	for _, m := range members {
		owners[w.cover(m.Span)] = m
	}
	for _, m := range members {
		if head := w.cover(m.HeadOrSpan()); owners[head] == nil || m.Level == annotation.Name {
			owners[head] = m
		}
	}
	return owners
}

// followName updates a name of an imported entity, and returns the entity that
// it now belongs to, if any.
func (w *writer) followName(name *xmltree.Element, entity annotation.EntityID,
	owners map[annotation.Range]*annotation.Mention, listed map[annotation.MentionID]bool,
) annotation.EntityID {
	old := owners[w.old.span(name).Extent()]
	if old == nil {
		return w.entityHeirs[entity]
	}
	m := w.mentionHeirs[old.ID]
	if m == nil || old.Level == annotation.Name && m.Level != annotation.Name {
		return ""
	}
	if !slices.Equal(old.HeadOrSpan(), m.HeadOrSpan()) {
		w.setName(name, m.HeadOrSpan())
	}
	listed[m.ID] = true
	return m.Entity
}

func (w *writer) setName(name *xmltree.Element, span annotation.Span) *xmltree.Element {
	w.old.source.setRange(name, w.cover(span))
	if w.old.year.strict {
		name.Set("NAME", w.doc.Text.Phrase(span))
	}
	return name
}
