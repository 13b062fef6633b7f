package adjudicate

import (
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
)

// relationQuestions asks of each relation that some source has whether it holds.
func (c *Comparison) relationQuestions() (questions []*Question) {
	type claim struct {
		kind     string
		from, to *block
	}
	var claims []claim
	made := map[claim][]*annotation.Relation{}
	for s, source := range c.sources {
		for _, relation := range source.Layer.Relations() {
			key := claim{strings.TrimSuffix(relation.Type+"/"+relation.Subtype, "/"), c.referent(s, relation.From), c.referent(s, relation.To)}
			if made[key] == nil {
				claims, made[key] = append(claims, key), make([]*annotation.Relation, len(c.sources))
			}
			made[key][s] = relation
		}
	}
	for _, key := range claims {
		holder := slices.IndexFunc(made[key], func(r *annotation.Relation) bool { return r != nil })
		for s, r := range made[key] {
			if r != nil && r.Status == annotation.Confirmed && made[key][holder].Status != annotation.Confirmed {
				holder = s
			}
		}
		relation := made[key][holder]
		from, to := c.markableOf[holder][relation.From], c.markableOf[holder][relation.To]
		q := &Question{
			Topic: OnRelation, Spans: []annotation.Span{from.shown.Span}, comparison: c,
			Text: fmt.Sprintf("Does the relation %s hold from “%s” to “%s”?", key.kind, c.label(key.from), c.label(key.to)),
		}
		for s := range c.sources {
			holds := made[key][s] != nil
			if o := q.vote(s, fmt.Sprint(key.kind, key.to.key(), holds)); o != nil {
				o.Text, o.apply = "No", func(r *result) { r.relate(holder, relation, holds) }
				if holds {
					o.Text, o.Spans = "Yes", []annotation.Span{to.shown.Span}
				}
			}
		}
		q.putNoLast()
		questions = append(questions, q.tally(func(o *Option) int { return len(o.Spans) }))
	}
	return questions
}

// relate makes the result have a source's relation, or lack it.
func (r *result) relate(source int, relation *annotation.Relation, holds bool) {
	counterpart := func(id annotation.MentionID) *annotation.Mention { return r.mention(r.markableOf[source][id]) }
	from, to := counterpart(relation.From), counterpart(relation.To)
	if from == nil || to == nil {
		return
	}
	taken := map[annotation.RelationID]bool{}
	for _, known := range r.layer.Relations() {
		taken[known.ID] = true
		if known.Type != relation.Type || known.Subtype != relation.Subtype ||
			r.layer.Mention(known.From).Entity != from.Entity || r.layer.Mention(known.To).Entity != to.Entity {
			continue
		}
		if holds {
			return
		}
		r.apply(annotation.Edit{Op: annotation.OpUnrelate, Relation: known})
	}
	if !holds {
		return
	}
	added := *relation
	added.ID = unused(relation.ID, func(id annotation.RelationID) bool { return taken[id] })
	added.From, added.To, added.Statements = from.ID, to.ID, nil
	for _, statement := range relation.Statements {
		if from, to := counterpart(statement.From), counterpart(statement.To); from != nil && to != nil {
			statement.From, statement.To = from.ID, to.ID
			added.Statements = append(added.Statements, statement)
		}
	}
	r.apply(annotation.Edit{Op: annotation.OpRelate, Relation: &added})
}
