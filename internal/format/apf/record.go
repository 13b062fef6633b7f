package apf

import (
	"cmp"
	"slices"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// record is one APF document read into the model. It remembers the element
// behind each part, since an export changes those elements and leaves the rest.
type record struct {
	files
	root, document *xmltree.Element
	source         *source
	year           *year
	language       string
	contents       annotation.Contents
	layer          *annotation.Layer

	entityElements    map[annotation.EntityID]*xmltree.Element
	mentionElements   map[annotation.MentionID]*xmltree.Element
	relationElements  map[annotation.RelationID]*xmltree.Element
	statementElements map[statementKey]*xmltree.Element
	// These go from an ID in the file, which a note may have replaced.
	entityByRef  map[string]annotation.EntityID
	mentionByRef map[string]annotation.MentionID
	resourceOf   map[string]string

	entityOf     map[annotation.MentionID]annotation.EntityID
	firstMention map[annotation.EntityID]annotation.MentionID
	// fault is the first one met. Reading goes on, and its result is dropped.
	fault error
}

type statementKey struct {
	relation  annotation.RelationID
	statement string
}

func readRecord(f files, root *xmltree.Element, source *source) (*record, error) {
	r := &record{
		files: f, root: root, document: root.Child("document"), source: source, year: yearOf(root),
		entityElements:    map[annotation.EntityID]*xmltree.Element{},
		mentionElements:   map[annotation.MentionID]*xmltree.Element{},
		relationElements:  map[annotation.RelationID]*xmltree.Element{},
		statementElements: map[statementKey]*xmltree.Element{},
		entityByRef:       map[string]annotation.EntityID{},
		mentionByRef:      map[string]annotation.MentionID{},
		resourceOf:        map[string]string{},
		entityOf:          map[annotation.MentionID]annotation.EntityID{},
		firstMention:      map[annotation.EntityID]annotation.MentionID{},
	}
	r.language = r.note(r.document).Language
	for e := range root.Elements("external_resource") {
		r.resourceOf[e.Attr("NAME")] = r.note(e).value(e, "NAME")
	}
	for e := range r.document.Elements("entity") {
		r.readEntity(e)
	}
	for e := range r.document.Elements("relation") {
		r.readRelation(e)
	}
	if r.fault != nil {
		return nil, r.fault
	}
	var err error
	if r.layer, err = annotation.NewLayer(len(source.text), r.contents); err != nil {
		return nil, f.in.Problem(f.apfPath, 0, "%v", err)
	}
	return r, nil
}

func (r *record) fail(e *xmltree.Element, cause string, args ...any) {
	if r.fault == nil {
		r.fault = r.in.Problem(r.apfPath, e.Line, cause, args...)
	}
}

func (r *record) note(e *xmltree.Element) *note {
	n, err := readNote(e)
	if err != nil {
		r.fail(e, "the <?%s?> note in <%s> is damaged; mend or delete it: %v", noteTarget, e.Name, err)
	}
	return &n
}

// identify returns the id of e, and lists e under it.
func identify[ID ~string](r *record, elements map[ID]*xmltree.Element, e *xmltree.Element, n *note) ID {
	id := ID(n.value(e, "ID"))
	if id == "" {
		r.fail(e, "<%s> has no ID", e.Name)
	} else if other := elements[id]; other != nil {
		r.fail(e, "the ID %q is also that of the <%s> of line %d", id, other.Name, other.Line)
	}
	elements[id] = e
	return id
}

func (r *record) readEntity(e *xmltree.Element) {
	if e.Child("entity_mention") == nil {
		r.warn(e.Line, "entity %q has no mention; it is only kept for export as APF", e.Attr("ID"))
		return
	}
	n := r.note(e)
	entity := annotation.Entity{
		ID: identify(r, r.entityElements, e, n), Name: n.Name,
		Type: n.value(e, "TYPE"), Subtype: n.value(e, "SUBTYPE"), Class: n.value(e, "CLASS"),
		Attributes: n.attributes(e, entityFields...),
	}
	for link := range e.Elements("external_link") {
		if identifier := r.identifier(link); identifier.ID != "" {
			entity.Identifiers = append(entity.Identifiers, identifier)
		} else {
			r.fail(link, "<external_link> has no EID")
		}
	}
	entity.Identifiers = append(entity.Identifiers, n.Links...)
	if own := corpusIdentifier(e.Attr("ID")); r.corpusIDs[own.ID] && !slices.Contains(entity.Identifiers, own) {
		entity.Identifiers = append(entity.Identifiers, own)
	}
	if r.sharesIDs {
		entity.Identifiers = append(entity.Identifiers, annotation.Identifier{Resource: r.apfPath, ID: e.Attr("ID")})
	}
	r.entityByRef[e.Attr("ID")] = entity.ID
	r.contents.Entities = append(r.contents.Entities, entity)

	first := len(r.contents.Mentions)
	for mention := range e.Elements("entity_mention") {
		r.readMention(mention, entity.ID)
	}
	r.firstMention[entity.ID] = slices.MinFunc(r.contents.Mentions[first:], func(a, b annotation.Mention) int {
		return a.Span.Compare(b.Span)
	}).ID
}

// The attributes that have a field of their own in the model.
var (
	entityFields    = []string{"ID", "TYPE", "SUBTYPE", "CLASS"}
	mentionFields   = []string{"ID", "TYPE"}
	relationFields  = []string{"ID", "TYPE", "SUBTYPE"}
	statementFields = []string{"ID"}
)

func (r *record) identifier(link *xmltree.Element) annotation.Identifier {
	resource, declared := r.resourceOf[link.Attr("RESOURCE")]
	if !declared {
		resource = link.Attr("RESOURCE")
	}
	return annotation.Identifier{Resource: resource, ID: link.Attr("EID")}
}

func (r *record) readMention(e *xmltree.Element, entity annotation.EntityID) {
	n := r.note(e)
	mentionType := n.value(e, "TYPE")
	m := annotation.Mention{
		ID: identify(r, r.mentionElements, e, n), Entity: entity, Level: levels[mentionType],
		Span: r.span(e.Child("extent")), Head: r.span(e.Child("head")), Attributes: n.attributes(e, mentionFields...),
	}
	if m.Level == "" && mentionType != "" {
		m.Attributes = with(m.Attributes, "TYPE", mentionType)
	}
	if m.Span == nil {
		r.fail(e, "mention %q has no <extent> with a <charseq>; only text can be read, not audio or images", m.ID)
	}
	r.mentionByRef[e.Attr("ID")], r.entityOf[m.ID] = m.ID, entity
	r.contents.Mentions = append(r.contents.Mentions, m)
}

// span returns nil when holder is nil or has no offsets.
func (r *record) span(holder *xmltree.Element) annotation.Span {
	charseq := charseqOf(holder)
	if charseq == nil {
		return nil
	}
	covered, err := r.source.rangeOf(charseq)
	if err != nil {
		r.fail(charseq, "%v", err)
	}
	span := annotation.Span{covered}
	if replaced := r.note(holder).Span; replaced != nil && slices.Equal(replaced.Wrote, span) {
		return replaced.For
	}
	return span
}

// sides returns what the two arguments of parent refer to.
func sides[ID ~string](parent *xmltree.Element, a argument, byRef map[string]ID) (from, to ID, ok bool) {
	from, to = byRef[a.side(parent, 0).Attr(a.reference)], byRef[a.side(parent, 1).Attr(a.reference)]
	return from, to, from != "" && to != ""
}

func (r *record) readRelation(e *xmltree.Element) {
	from, to, ok := sides(e, r.year.entityArgument, r.entityByRef)
	if !ok {
		r.warn(e.Line, "relation %q does not join two entities of this document; it is only kept for export as APF", e.Attr("ID"))
		return
	}
	n := r.note(e)
	relation := annotation.Relation{
		ID: identify(r, r.relationElements, e, n), Type: n.value(e, "TYPE"), Subtype: n.value(e, "SUBTYPE"),
		From: r.firstMention[from], To: r.firstMention[to], Attributes: n.attributes(e, relationFields...),
	}
	for mention := range e.Elements("relation_mention") {
		if statement, ok := r.readStatement(mention, relation.ID); ok {
			relation.Statements = append(relation.Statements, statement)
		}
	}
	// After a split, the relation should stay with the mentions that state it.
	for _, statement := range relation.Statements {
		if r.entityOf[statement.From] == from && r.entityOf[statement.To] == to {
			relation.From, relation.To = statement.From, statement.To
			break
		}
	}
	r.contents.Relations = append(r.contents.Relations, relation)
}

func (r *record) readStatement(e *xmltree.Element, relation annotation.RelationID) (annotation.Statement, bool) {
	from, to, ok := sides(e, r.year.mentionArgument, r.mentionByRef)
	if !ok {
		r.warn(e.Line, "relation mention %q does not join two entity mentions; it is only kept for export as APF", e.Attr("ID"))
		return annotation.Statement{}, false
	}
	n := r.note(e)
	key := statementKey{relation, cmp.Or(n.value(e, "ID"), e.Attr("ID"))}
	if key.statement == "" {
		r.fail(e, "<%s> has no ID", e.Name)
	} else if other := r.statementElements[key]; other != nil {
		r.fail(e, "the ID %q is also that of the <%s> of line %d", key.statement, other.Name, other.Line)
	}
	r.statementElements[key] = e
	return annotation.Statement{
		ID: key.statement, From: from, To: to,
		Extent: r.span(e.Child(r.year.statementExtent)), Attributes: n.attributes(e, statementFields...),
	}, true
}
