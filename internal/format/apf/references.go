package apf

import (
	"cmp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// findHeirs works out what each imported mention and entity has become. A
// mention whose id is gone lives on in a new one over the same text, as happens
// when a layer was annotated afresh.
func (w *writer) findHeirs() {
	w.mentionHeirs = map[annotation.MentionID]*annotation.Mention{}
	w.entityHeirs = map[annotation.EntityID]annotation.EntityID{}
	fresh := map[annotation.Range]*annotation.Mention{}
	for _, m := range w.referring {
		if w.old.layer.Mention(m.ID) == nil {
			fresh[m.Span.Extent()] = m
		}
	}
	for _, old := range w.old.layer.Mentions() {
		m := cmp.Or(w.layer.Mention(old.ID), fresh[old.Span.Extent()])
		if m == nil || m.Entity == "" {
			continue
		}
		w.mentionHeirs[old.ID] = m
		if w.entityHeirs[old.Entity] == "" || m.Entity == old.Entity {
			w.entityHeirs[old.Entity] = m.Entity
		}
	}
}

// target returns the imported mention or entity that a carried element points
// to, and the attribute that does so.
func (w *writer) target(e *xmltree.Element) (mention *annotation.Mention, entity annotation.EntityID, attribute string) {
	if id, ok := w.old.mentionByRef[e.Attr("ENTITYMENTIONID")]; ok {
		return w.old.layer.Mention(id), "", "ENTITYMENTIONID"
	}
	if id, ok := w.old.entityByRef[e.Attr("ENTITYID")]; ok {
		return nil, id, "ENTITYID"
	}
	entity, isEntity := w.old.entityByRef[e.Attr("REFID")]
	if id, ok := w.old.mentionByRef[e.Attr("REFID")]; ok && (!isEntity || strings.Contains(e.Name, "mention")) {
		return w.old.layer.Mention(id), "", "REFID"
	}
	return nil, entity, "REFID"
}

// participant is an imported entity in one role of an event.
type participant struct {
	entity annotation.EntityID
	role   string
}

// participants says which entities now hold the mentions through which each
// imported entity took part in event. After a split they can be several.
func (w *writer) participants(event *xmltree.Element) map[participant][]annotation.EntityID {
	heirs := map[participant][]annotation.EntityID{}
	for mention := range event.Elements("event_mention") {
		for e := range mention.Elements() {
			if old, _, _ := w.target(e); old != nil && w.mentionHeirs[old.ID] != nil {
				key := participant{old.Entity, e.Attr("ROLE")}
				heirs[key] = append(heirs[key], w.mentionHeirs[old.ID].Entity)
			}
		}
	}
	return heirs
}

// mendReferences points the carried elements below parent at what their targets
// have become, and drops those whose targets are gone. It reports whether
// parent can still stand.
func (w *writer) mendReferences(parent *xmltree.Element) bool {
	if parent.Child() == nil {
		return true
	}
	participants := w.participants(parent)
	// Arguments that a merge has made equal become one. The value is the imported entity.
	written := map[participant]annotation.EntityID{}
	kept := make([]xmltree.Node, 0, len(parent.Children))
	lostArgument := false
	for _, node := range parent.Children {
		e, isElement := node.(*xmltree.Element)
		if !isElement || w.modelled[e] {
			if isElement {
				w.mendReferences(e)
			}
			kept = append(kept, node)
			continue
		}
		mention, entity, attribute := w.target(e)
		heirs := participants[participant{entity, e.Attr("ROLE")}]
		if heirs == nil && w.entityHeirs[entity] != "" {
			heirs = []annotation.EntityID{w.entityHeirs[entity]}
		}
		switch {
		case mention != nil && w.mentionHeirs[mention.ID] == nil, entity != "" && heirs == nil, !w.mendReferences(e):
			w.lose("<"+e.Name+"> left out, as what it points to is gone", "")
			lostArgument = true
		case entity != "":
			kept = append(kept, w.pointToEntities(e, attribute, entity, heirs, written)...)
		default:
			if mention != nil {
				w.pointToMention(e, attribute, mention)
			}
			kept = append(kept, e)
		}
	}
	parent.Children = kept
	isRelation := parent.Name == "relation" || parent.Name == "relation_mention"
	arguments := slices.Collect(parent.Elements(w.old.year.entityArgument.element, w.old.year.mentionArgument.element))
	return !isRelation || !lostArgument || len(arguments) >= 2
}

func (w *writer) pointToEntities(e *xmltree.Element, attribute string, old annotation.EntityID,
	heirs []annotation.EntityID, written map[participant]annotation.EntityID,
) (copies []xmltree.Node) {
	for _, heir := range slices.Compact(slices.Sorted(slices.Values(heirs))) {
		key := participant{heir, e.Attr("ROLE")}
		if from, done := written[key]; done && from != old && e.Name == "event_argument" {
			continue
		}
		written[key] = old
		pointer := *e
		pointer.Attrs = slices.Clone(e.Attrs)
		pointer.Set(attribute, w.entityElements[heir].Attr("ID"))
		copies = append(copies, &pointer)
	}
	return copies
}

func (w *writer) pointToMention(e *xmltree.Element, attribute string, old *annotation.Mention) {
	m := w.mentionHeirs[old.ID]
	e.Set(attribute, w.mentionElements[m.ID].Attr("ID"))
	if _, namesEntity := w.old.entityByRef[e.Attr("ENTITYID")]; namesEntity {
		e.Set("ENTITYID", w.entityElements[m.Entity].Attr("ID"))
	}
	w.followSpan(e.Child("extent"), old, m)
}

// followSpan updates an argument's extent if it repeats its mention's extent or head.
func (w *writer) followSpan(extent *xmltree.Element, old, m *annotation.Mention) {
	repeated := w.old.span(extent)
	switch {
	case repeated == nil:
	case repeated.Extent() == w.cover(old.Span):
		w.old.source.setRange(extent, w.cover(m.Span))
	case repeated.Extent() == w.cover(old.HeadOrSpan()):
		w.old.source.setRange(extent, w.cover(m.HeadOrSpan()))
	}
}
