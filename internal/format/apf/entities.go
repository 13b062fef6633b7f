package apf

import (
	"maps"
	"net/url"
	"slices"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

func (w *writer) writeEntities() {
	resources := map[string]string{}
	for e := range w.old.root.Elements("external_resource") {
		resources[w.old.resourceOf[e.Attr("NAME")]] = e.Attr("NAME")
	}
	var elements []*xmltree.Element
	var tags []*tag
	for _, entity := range w.entities {
		members := w.layer.Members(entity.ID)
		t := w.open(w.entityElements[entity.ID], "entity", string(entity.ID), members[0].ID)
		t.setEntityType(entity)
		t.setAttributes(entity.Attributes, nil, entityFields)
		if t.note.Name = entity.Name; entity.Name != "" {
			t.report("label" + onlyInNote)
		}
		mentions := make([]*xmltree.Element, len(members))
		for i, m := range members {
			mentions[i] = w.writeMention(m)
		}
		w.replace(t.element, "entity_mention", mentions)
		elements, tags = append(elements, t.element), append(tags, t)
	}
	// Resources get their ids last, so that they never displace an entity's.
	for i, t := range tags {
		t.setLinks(w.entities[i].Identifiers, resources)
		t.close()
	}
	w.replace(w.old.document, "entity", elements)
	w.reportMergedContent()
}

func (w *writer) writeMention(m *annotation.Mention) *xmltree.Element {
	year := w.old.year
	t := w.open(w.mentionElements[m.ID], "mention", string(m.ID), m.ID)
	defer t.close()

	mentionType, attributes := m.Attributes["TYPE"], m.Attributes
	if m.Level == "" || mentionType == premodifier {
		attributes = maps.Clone(attributes)
		delete(attributes, "TYPE")
	}
	for name, level := range levels {
		if level == m.Level {
			mentionType = name
		}
	}
	likelyHead, likelyType := m.Span, "NOM"
	if len(m.Head) == 0 || m.Level == "" {
		likelyHead, likelyType = w.guess(m)
	}
	t.choose("TYPE", mentionType, year.mentionTypes, likelyType)
	t.setAttributes(attributes, year.scheme.Attributes, mentionFields)
	t.setSpan(child(t.element, "extent"), m.Span, nil)
	if len(m.Head) > 0 || year.strict {
		t.setSpan(child(t.element, "head", "extent"), m.Head, likelyHead)
	} else {
		t.element.Children = slices.DeleteFunc(t.element.Children, named("head"))
	}
	return t.element
}

// guess gives the head and the mention type that APF requires.
func (w *writer) guess(m *annotation.Mention) (head annotation.Span, mentionType string) {
	head, mentionType = m.Span, "NOM"
	// An earlier export may have guessed already, with tokens and tags that are gone.
	if old, e := w.old.layer.Mention(m.ID), w.mentionElements[m.ID]; old != nil && len(old.Head) == 0 && slices.Equal(old.Span, m.Span) {
		if earlier, err := w.old.source.rangeOf(charseqOf(e.Child("head"))); err == nil && levels[e.Attr("TYPE")] != "" {
			return annotation.Span{earlier}, e.Attr("TYPE")
		}
	}
	i := w.doc.HeadToken(m)
	if i < 0 {
		return head, mentionType
	}
	token := w.doc.Tokens[i]
	// The head of a name is the whole name.
	if word := (annotation.Span{token.Range}); m.Level != annotation.Name && m.Span.Contains(word) {
		head = word
	}
	switch token.UPOS {
	case "PROPN":
		mentionType = "NAM"
	case "PRON":
		mentionType = "PRO"
	}
	return head, mentionType
}

// setLinks takes the ids of the declared resources by name, and adds to them.
func (t *tag) setLinks(identifiers []annotation.Identifier, resources map[string]string) {
	imported := map[annotation.Identifier]*xmltree.Element{}
	for link := range t.element.Elements("external_link") {
		imported[t.old.identifier(link)], t.modelled[link] = link, true
	}
	var links []*xmltree.Element
	for _, identifier := range identifiers {
		link := imported[identifier]
		delete(imported, identifier)
		switch id := t.element.Attr("ID"); {
		case link == nil && identifier == corpusIdentifier(id) && t.old.corpusIDs[id]:
			continue // The ID says it, as it did in the imported file.
		case link == nil && !t.old.year.strict:
			t.report("link" + onlyInNote + ", as ACE 2004 has no external_link")
		case identifier.ID == "" || xmltree.Clean(identifier.ID) != identifier.ID:
			t.report("link" + onlyInNote + ", as XML cannot hold its id")
		default:
			link = reuse(link, "external_link")
			link.Set("RESOURCE", t.declare(identifier.Resource, resources))
			link.Set("EID", identifier.ID)
			links = append(links, link)
			continue
		}
		t.note.Links = append(t.note.Links, identifier)
	}
	t.replace(t.element, "external_link", links, "entity_mention", "entity_attributes")
}

func (w *writer) declare(resource string, resources map[string]string) (id string) {
	if id, declared := resources[resource]; declared {
		return id
	}
	resources[resource] = w.ids.take(resource)
	e := xmltree.New("external_resource", "URN", "urn:referent:"+url.PathEscape(resource))
	var n note
	n.set(e, "NAME", resources[resource], resource)
	n.attach(e)
	insert(w.old.root, []string{"external_resource"}, e)
	return resources[resource]
}
