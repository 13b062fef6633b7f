package adjudicate

import (
	"cmp"
	"slices"

	"referent/annotation"
)

// refer makes a block refer as it does in a source.
func (r *result) refer(b *block, source int) {
	if b.members[0].mentions[source] == nil {
		if ids := r.present(b); len(ids) > 0 {
			r.apply(annotation.Edit{Op: annotation.OpRemove, Mentions: ids})
		}
		return
	}
	referred := r.entity(b) != ""
	added := r.mark(b, source)
	for _, m := range b.members {
		if mention := r.mention(m); mention != nil {
			r.read(mention, r.readingsFrom(source, m))
		}
	}
	if r.entity(b) != "" {
		r.move(b, source)
		r.nameAntecedent(source, b.members[0])
		if !referred {
			r.gather(b)
		}
	}
	if added {
		r.settleValues(b)
	}
	r.apply(annotation.Edit{Op: annotation.OpAccept, Mentions: r.present(b)})
}

// gather brings to a block that has come to refer those that were meant to be with it.
func (r *result) gather(b *block) {
	for _, dependent := range b.dependents {
		switch source := r.chosen(dependent.question).source; {
		case dependent.anchors[source] != b:
		case r.entity(dependent) == "":
			r.gather(dependent)
		default:
			r.move(dependent, source)
		}
	}
}

func (r *result) present(b *block) (ids []annotation.MentionID) {
	for _, m := range b.members {
		if mention := r.mention(m); mention != nil {
			ids = append(ids, mention.ID)
		}
	}
	return ids
}

// readingsFrom returns a source's readings of m, but for its membership of an
// entity and its bridges, which are decided apart.
func (r *result) readingsFrom(source int, m *markable) []annotation.Reading {
	own, theirs := r.mention(m).First(), readingsOf(m.mentions[source])
	first := r.translate(source, m, theirs[0])
	if membership := []annotation.ReadingKind{annotation.Implied, annotation.New, annotation.Same}; slices.Contains(membership, first.Kind) {
		if first = own; !slices.Contains(membership, own.Kind) {
			first = annotation.Reading{}
		}
	}
	first.Bridges, first.Detail = own.Bridges, ""
	if first.Kind == annotation.NonReferring {
		first.Detail = cmp.Or(own.Detail, theirs[0].Detail)
	}
	readings := []annotation.Reading{first}
	for _, reading := range theirs[1:] {
		if translated := r.translate(source, m, reading); len(translated.Antecedents) > 0 || len(reading.Antecedents) == 0 {
			readings = append(readings, translated)
		}
	}
	return readings
}

// move puts a block, with what depends on it, where a source has it.
func (r *result) move(b *block, source int) {
	var target annotation.EntityID
	for anchor := b.anchors[source]; anchor != nil && target == ""; anchor = anchor.anchors[source] {
		target = r.entity(anchor)
	}
	home := r.entity(b)
	movers, leads := r.party(b, home), r.leads(b, home)
	switch {
	case target == "" && leads:
		target = home
	case target == "":
		target = r.unusedEntity(b.entities[source])
	case leads:
		r.apply(annotation.Edit{Op: annotation.OpMerge, Entity: home, Into: target})
	}
	r.apply(annotation.Edit{Op: annotation.OpLink, Mentions: movers, Entity: target, Only: true})
	if b.anchors[source] == nil {
		r.settle(r.entityQuestions(b)...)
	}
}

// party lists the mentions of a block, and of those that are in its entity, home,
// because of it.
func (r *result) party(b *block, home annotation.EntityID) []annotation.MentionID {
	ids := r.present(b)
	for _, dependent := range b.dependents {
		if r.entity(dependent) == home && r.holder(dependent, home) == b {
			ids = append(ids, slices.DeleteFunc(r.party(dependent, home), func(id annotation.MentionID) bool { return r.layer.Mention(id).Entity != home })...)
		}
	}
	return ids
}

// leads reports whether a block is the best one in its entity, home.
func (r *result) leads(b *block, home annotation.EntityID) bool {
	return r.holder(b, home) == nil && !slices.ContainsFunc(r.layer.Members(home), func(mention *annotation.Mention) bool {
		m := r.at[mention.ID]
		return m != nil && m.block.rank < b.rank && r.entity(m.block) == home
	})
}

// holder returns the anchor that keeps a block in its entity, or nil.
func (r *result) holder(b *block, home annotation.EntityID) *block {
	for _, anchor := range append([]*block{b.anchors[r.chosen(b.question).source]}, b.anchors...) {
		if anchor != nil && r.entity(anchor) == home {
			return anchor
		}
	}
	return nil
}

// nameAntecedent keeps the antecedent that a source named.
func (r *result) nameAntecedent(source int, m *markable) {
	named, mention := r.translate(source, m, m.mentions[source].First()), r.mention(m)
	if mention != nil && named.Kind == annotation.Same && len(named.Antecedents) > 0 && r.layer.Mention(named.Antecedents[0]).Entity == mention.Entity {
		r.apply(annotation.Edit{Op: annotation.OpLink, Mentions: []annotation.MentionID{mention.ID}, Antecedent: named.Antecedents[0]})
	}
}

// keepBoth makes the options of a question the readings of its mentions. When
// one option is an entity of their own, only the first mention is ambiguous: the
// others refer to whatever it does.
func (r *result) keepBoth(q *Question) {
	b, options := q.block, q.marking()
	first, ambiguous := options[0], b.members
	if slices.Contains(options, q.provisional) {
		first = q.provisional
	}
	if own := slices.IndexFunc(options, func(o *Option) bool { return b.anchors[o.source] == nil }); own >= 0 && len(b.members) > 1 {
		first, ambiguous = options[own], b.members[:1]
	}
	r.refer(b, first.source)
	for _, m := range ambiguous {
		if r.mention(m) == nil {
			continue
		}
		var readings []annotation.Reading
		said := map[string]bool{}
		for _, o := range append([]*Option{first}, options...) {
			for _, reading := range r.spelledOut(b, o.source, m) {
				if meaning := r.meaningOf(reading); !said[meaning] {
					said[meaning], readings = true, append(readings, reading)
				}
			}
		}
		if len(readings) > 1 {
			r.read(r.mention(m), append([]annotation.Reading{r.mention(m).First()}, readings[1:]...))
		}
	}
}

// spelledOut returns a source's readings of m, with a first one that names its referent.
func (r *result) spelledOut(b *block, source int, m *markable) []annotation.Reading {
	readings := r.readingsFrom(source, m)
	first := &readings[0]
	first.Bridges = nil
	if first.Kind == annotation.Sum || first.Kind == annotation.Deixis || first.Kind == annotation.NonReferring {
		return readings
	}
	*first = annotation.Reading{Kind: annotation.New}
	if anchor := b.anchors[source]; anchor != nil && r.nearest(anchor, m) != "" {
		*first = annotation.Reading{Kind: annotation.Same, Antecedents: []annotation.MentionID{r.nearest(anchor, m)}}
	}
	return readings
}

// meaningOf is the same for readings that point to the same blocks.
func (r *result) meaningOf(reading annotation.Reading) string {
	parts := []statement{{meaning: string(reading.Kind)}}
	for _, id := range reading.Antecedents {
		parts = append(parts, statement{meaning: r.at[id].block.key()})
	}
	for _, segment := range reading.Segments {
		parts = append(parts, statement{meaning: segment.String()})
	}
	return joined(inAnyOrder(parts), " ").meaning
}
