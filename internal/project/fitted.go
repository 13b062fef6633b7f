package project

import (
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/knowledge/shelf"
	"referent/internal/resolver"
)

// fitted is a resolver whose proposals use a scheme's own terms.
type fitted struct {
	resolver.Resolver
	model  Model
	scheme *annotation.Scheme
	// stock is the knowledge that it has.
	stock shelf.Stock
}

func onlyACE(scheme *annotation.Scheme) bool {
	return len(scheme.Types) > 0 && !slices.ContainsFunc(scheme.Types, func(t annotation.Type) bool { return annotation.ACEType(t.Name) != t.Name })
}

// Propose leaves alone the entities that a person has had a hand in. A scheme
// that has only ACE's types does not mark other things at all.
func (f fitted) Propose(ctx context.Context, doc *annotation.Document, given resolver.Given) (*resolver.Proposal, error) {
	proposal, err := f.Resolver.Propose(ctx, doc, given)
	if err != nil {
		return nil, err
	}
	var edits []annotation.Edit
	for _, entity := range proposal.Layer.Entities() {
		members := proposal.Layer.Members(entity.ID)
		if slices.ContainsFunc(members, func(m *annotation.Mention) bool { return m.Status != annotation.Suggested }) {
			continue
		}
		values := f.valuesFor(entity)
		edit := annotation.Edit{Op: annotation.OpDescribeEntity, Entity: entity.ID, Values: values}
		if *values.Type == "" && onlyACE(f.scheme) {
			edit = annotation.Edit{Op: annotation.OpRemove}
			for _, m := range members {
				edit.Mentions = append(edit.Mentions, m.ID)
			}
		}
		edits = append(edits, edit)
	}
	_, err = proposal.Layer.Apply(edits...)
	return proposal, err
}

// valuesFor drops a subtype or a class that the scheme lacks.
func (f fitted) valuesFor(entity *annotation.Entity) annotation.Values {
	kind, subtype, class := f.scheme.Translate(entity.Type), "", ""
	if slices.ContainsFunc(f.scheme.Types, func(t annotation.Type) bool { return t.Name == kind && slices.Contains(t.Subtypes, entity.Subtype) }) {
		subtype = entity.Subtype
	}
	if slices.Contains(f.scheme.Classes, entity.Class) {
		class = entity.Class
	}
	return annotation.Values{Type: &kind, Subtype: &subtype, Class: &class}
}
