package annotation

import (
	"reflect"
	"slices"
)

// Overrides reports whether c replaces a value that earlier had set, removes a
// mention that earlier had changed, or marks the words that earlier had marked.
func (c Change) Overrides(earlier Change) bool {
	// An entity goes with its last mention, which is judged on its own.
	kept := slices.DeleteFunc(slices.Clone(c.Entities), func(d Delta[Entity]) bool { return d.After == nil })
	return c.repeats(earlier) ||
		overrides(c.Mentions, earlier.Mentions, func(m *Mention) MentionID { return m.ID }) ||
		overrides(kept, earlier.Entities, func(e *Entity) EntityID { return e.ID }) ||
		overrides(c.Relations, earlier.Relations, func(r *Relation) RelationID { return r.ID }) ||
		overrides(c.Rulings, earlier.Rulings, func(r *Ruling) string { return r.ID })
}

func (c Change) repeats(earlier Change) bool {
	marked := map[string]bool{}
	for _, d := range earlier.Mentions {
		if d.Before == nil {
			marked[d.After.Span.String()] = true
		}
	}
	return slices.ContainsFunc(c.Mentions, func(d Delta[Mention]) bool { return d.Before == nil && marked[d.After.Span.String()] })
}

func overrides[T any, ID comparable](later, earlier []Delta[T], id func(*T) ID) bool {
	set := make(map[ID]Delta[T], len(earlier))
	for _, d := range earlier {
		set[id(d.Record())] = d
	}
	return slices.ContainsFunc(later, func(d Delta[T]) bool {
		other, both := set[id(d.Record())]
		return both && (d.After == nil || clash(fields(d.Before), fields(d.After), fields(other.Before), fields(other.After)))
	})
}

func clash(before, after, otherBefore, otherAfter object) bool {
	others := differing(otherBefore, otherAfter)
	return slices.ContainsFunc(differing(before, after), func(key string) bool {
		if key == "attributes" && attributesOf(before) != nil {
			return clash(attributesOf(before), attributesOf(after), attributesOf(otherBefore), attributesOf(otherAfter))
		}
		return slices.Contains(others, key)
	})
}

// Alters reports whether c changed the span or the referent of a mention that
// edits accept, so that they would confirm something else than their maker saw.
func (c Change) Alters(edits []Edit) bool {
	accepted := map[MentionID]bool{}
	for _, e := range edits {
		for _, id := range e.Mentions {
			accepted[id] = accepted[id] || e.Op == OpAccept
		}
	}
	return slices.ContainsFunc(c.Mentions, func(d Delta[Mention]) bool {
		was, now := d.Before, d.After
		return was != nil && now != nil && accepted[was.ID] &&
			(was.Entity != now.Entity || !slices.Equal(was.Span, now.Span) || !reflect.DeepEqual(was.Readings, now.Readings))
	})
}

// Removes reports whether c removed a mention or an entity that edits name.
func (c Change) Removes(edits []Edit) bool {
	mentions, entities := map[MentionID]bool{}, map[EntityID]bool{}
	for _, d := range c.Mentions {
		mentions[d.Record().ID] = d.After == nil
	}
	for _, d := range c.Entities {
		entities[d.Record().ID] = d.After == nil
	}
	return slices.ContainsFunc(edits, func(e Edit) bool {
		named := slices.AppendSeq(slices.Concat(e.Mentions, []MentionID{e.Antecedent}), (&Mention{Readings: e.Readings}).targets())
		if e.Relation != nil {
			named = append(named, e.Relation.targets()...)
		}
		return entities[e.Entity] || entities[e.Into] || slices.ContainsFunc(named, func(id MentionID) bool { return mentions[id] })
	})
}
