package apf

import (
	"slices"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

func (w *writer) writeRelations() {
	irregular := map[statementKey]bool{}
	for _, relation := range w.old.layer.Relations() {
		for _, statement := range relation.Statements {
			irregular[statementKey{relation.ID, statement.ID}] = !states(w.old.layer, statement, relation)
		}
	}
	var elements []*xmltree.Element
	for _, relation := range w.layer.Relations() {
		imported := w.old.relationElements[relation.ID]
		_, known := subtypes(w.old.year.scheme.RelationTypes, relation.Type)
		switch {
		case !w.refer(relation.From, relation.To):
			w.lose("relation with a non-referring argument left out", relation.From)
		case !known && (imported == nil || imported.Attr("TYPE") != relation.Type):
			w.lose("relation of type "+relation.Type+" left out", relation.From)
		default:
			elements = append(elements, w.writeRelation(reuse(imported, "relation"), relation, irregular))
		}
	}
	w.replace(w.old.document, "relation", elements, "entity")
}

func (w *writer) refer(from, to annotation.MentionID) bool {
	return w.layer.Mention(from).Entity != "" && w.layer.Mention(to).Entity != ""
}

// states reports whether a statement is between the entities of its relation.
func states(layer *annotation.Layer, statement annotation.Statement, relation *annotation.Relation) bool {
	return layer.Mention(statement.From).Entity == layer.Mention(relation.From).Entity &&
		layer.Mention(statement.To).Entity == layer.Mention(relation.To).Entity
}

// writeRelation spares the irregular statements, which were between other
// entities than their relation's in the imported file already.
func (w *writer) writeRelation(e *xmltree.Element, relation *annotation.Relation, irregular map[statementKey]bool) *xmltree.Element {
	year := w.old.year
	t := w.open(e, "relation", string(relation.ID), relation.From)
	defer t.close()
	allowed, _ := subtypes(year.scheme.RelationTypes, relation.Type)
	t.note.set(e, "TYPE", relation.Type, relation.Type)
	t.choose("SUBTYPE", relation.Subtype, allowed, "")
	t.setAttributes(relation.Attributes, year.relationAttributes, relationFields)
	if relation.Status != annotation.Confirmed {
		t.report("that is only suggested written like a confirmed one")
	}
	for side, id := range []annotation.MentionID{relation.From, relation.To} {
		argument := w.argument(e, year.entityArgument, side)
		argument.Set(year.entityArgument.reference, w.entityElements[w.layer.Mention(id).Entity].Attr("ID"))
	}

	var statements []*xmltree.Element
	for _, statement := range relation.Statements {
		key := statementKey{relation.ID, statement.ID}
		if !w.refer(statement.From, statement.To) || !states(w.layer, statement, relation) && !irregular[key] {
			w.lose("relation mention left out, as its arguments are not in the relation's entities", statement.From)
			continue
		}
		statements = append(statements, w.writeStatement(reuse(w.old.statementElements[key], "relation_mention"), statement))
		delete(w.old.statementElements, key) // A second one with this id needs an element of its own.
	}
	w.replace(e, "relation_mention", statements, year.entityArgument.element)
	return e
}

func (w *writer) writeStatement(e *xmltree.Element, statement annotation.Statement) *xmltree.Element {
	year := w.old.year
	t := w.open(e, "relation mention", statement.ID, statement.From)
	defer t.close()
	t.setAttributes(statement.Attributes, year.statementAttributes, statementFields)
	from, to := w.layer.Mention(statement.From), w.layer.Mention(statement.To)
	if len(statement.Extent) > 0 || year.strict {
		a, b := from.Span.Extent(), to.Span.Extent()
		both := annotation.Span{{Start: min(a.Start, b.Start), End: max(a.End, b.End)}}
		t.setSpan(child(e, year.statementExtent), statement.Extent, both)
	} else {
		e.Children = slices.DeleteFunc(e.Children, named(year.statementExtent))
	}
	for side, m := range []*annotation.Mention{from, to} {
		argument, reference := w.argument(e, year.mentionArgument, side), year.mentionArgument.reference
		old := w.old.layer.Mention(w.old.mentionByRef[argument.Attr(reference)])
		if old == nil || w.mentionHeirs[old.ID] != m {
			w.old.source.setRange(child(argument, "extent"), w.cover(m.Span))
		} else {
			w.followSpan(argument.Child("extent"), old, m)
		}
		argument.Set(reference, w.mentionElements[m.ID].Attr("ID"))
	}
	return e
}

// argument finds or makes one side of a relation or of its mention.
func (w *writer) argument(parent *xmltree.Element, a argument, side int) *xmltree.Element {
	e := a.side(parent, side)
	if e == nil {
		e = xmltree.New(a.element, a.reference, "", a.role, a.sides[side])
		insert(parent, []string{w.old.year.statementExtent, a.element}, e)
	}
	w.modelled[e] = true
	return e
}
