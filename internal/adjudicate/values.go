package adjudicate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"referent/annotation"
)

// facet is one value of a mention or an entity.
type facet[T any] struct {
	name string
	of   func(*T) string
	set  func(*T) annotation.Values
}

// ask gathers what the sources say of a facet. Records has nil where a source has no say.
func ask[T any](c *Comparison, f facet[T], records []*T, about annotation.Span, describe func(*result, annotation.Values)) *Question {
	q := &Question{Topic: OnAttribute, Spans: []annotation.Span{about}, comparison: c}
	for s, record := range records {
		if record == nil || f.of(record) == "" && !c.strict {
			continue
		}
		if o := q.vote(s, f.name+"="+f.of(record)); o != nil {
			o.Text, o.apply = cmp.Or(f.of(record), "none"), func(r *result) { describe(r, f.set(record)) }
		}
	}
	if len(q.Options) > 1 {
		q.Text = fmt.Sprintf("What is the %s of %s?", strings.ReplaceAll(f.name, "_", " "), c.quoted(about))
	}
	return q.tally(nil)
}

func attributeFacets[T any](records []*T, attributes func(*T) annotation.Attributes) (facets []facet[T]) {
	names := annotation.Attributes{}
	for _, record := range records {
		if record != nil {
			maps.Copy(names, attributes(record))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		facets = append(facets, facet[T]{name,
			func(record *T) string { return attributes(record)[name] },
			func(record *T) annotation.Values {
				return annotation.Values{Attributes: annotation.Attributes{name: attributes(record)[name]}}
			},
		})
	}
	return facets
}

// mentionQuestions asks about all of a markable but its referent. A question
// that has one option is settled.
func (c *Comparison) mentionQuestions(m *markable) []*Question {
	type mention = annotation.Mention
	span := c.spanQuestion(m)
	facets := append(attributeFacets(m.mentions, func(m *mention) annotation.Attributes { return m.Attributes }), facet[mention]{"level",
		func(m *mention) string { return string(m.Level) },
		func(m *mention) annotation.Values { return annotation.Values{Level: &m.Level} },
	})
	if len(span.Options) == 1 {
		facets = append(facets, facet[mention]{"head",
			func(m *mention) string { return c.doc.Text.Phrase(m.Head) },
			func(m *mention) annotation.Values { return annotation.Values{Head: &m.Head} },
		})
	}
	questions := []*Question{span, c.bridgingQuestion(m), c.detailQuestion(m)}
	for _, f := range facets {
		questions = append(questions, ask(c, f, m.mentions, m.shown.Span, func(r *result, v annotation.Values) { r.describeMention(m, v) }))
	}
	return questions
}

func (c *Comparison) spanQuestion(m *markable) *Question {
	q := &Question{Topic: OnSpan, Spans: []annotation.Span{m.shown.Span}, comparison: c}
	for s, mention := range m.mentions {
		if mention == nil {
			continue
		}
		if o := q.vote(s, "span="+mention.Span.String()); o != nil {
			o.Text, o.Spans, o.apply = c.words(mention.Span), []annotation.Span{mention.Span}, func(r *result) { r.resize(m, mention) }
		}
	}
	if len(q.Options) > 1 {
		q.Text = fmt.Sprintf("Where does %s begin and end?", c.quoted(m.shown.Span))
	}
	return q.tally(nil)
}

func (c *Comparison) detailQuestion(m *markable) *Question {
	q := &Question{Topic: OnAttribute, Spans: []annotation.Span{m.shown.Span}, comparison: c}
	for s, mention := range m.mentions {
		if mention == nil || mention.First().Detail == "" {
			continue
		}
		if o := q.vote(s, "detail="+mention.First().Detail); o != nil {
			q.Text = fmt.Sprintf("In what way is %s non-referring?", c.quoted(m.shown.Span))
			o.Text = mention.First().Detail
			o.apply = func(r *result) {
				r.changeFirstReading(m, func(first *annotation.Reading) {
					if first.Kind == annotation.NonReferring {
						first.Detail = o.Text
					}
				})
			}
		}
	}
	return q.tally(nil)
}

func (c *Comparison) bridgingQuestion(m *markable) *Question {
	q := &Question{Topic: OnBridging, Spans: []annotation.Span{m.shown.Span}, comparison: c}
	for s, mention := range m.mentions {
		if mention == nil {
			continue
		}
		var bridges []statement
		for _, bridge := range mention.First().Bridges {
			to := c.pointingTo(c.referent(s, bridge.Anchor), mention.Span)
			if bridge.Relation != "" {
				to.meaning, to.text = to.meaning+bridge.Relation, fmt.Sprintf("%s (%s)", to.text, bridge.Relation)
			}
			bridges = append(bridges, to)
		}
		answer := joined(inAnyOrder(bridges), " and ")
		if o := q.vote(s, "bridges="+answer.meaning); o != nil {
			o.Text, o.Spans = cmp.Or(answer.text, "nothing"), answer.spans
			o.apply = func(r *result) {
				r.changeFirstReading(m, func(first *annotation.Reading) { first.Bridges = r.translate(s, m, mention.First()).Bridges })
			}
		}
	}
	if len(q.Options) > 1 {
		q.Text = fmt.Sprintf("What is %s related to?", c.quoted(m.shown.Span))
	}
	return q.tally(func(o *Option) int { return len(o.Spans) })
}

// entityQuestions asks about the entity that a block stands for. Only the
// sources in which it does stand for one have a say.
func (c *Comparison) entityQuestions(b *block) []*Question {
	type entity = annotation.Entity
	entities := make([]*entity, len(c.sources))
	for s, id := range b.entities {
		if b.anchors[s] == nil {
			entities[s] = c.sources[s].Layer.Entity(id)
		}
	}
	about := func(f facet[entity]) *Question {
		return ask(c, f, entities, b.telling.Span, func(r *result, v annotation.Values) { r.describeEntity(b, v) })
	}
	questions := []*Question{about(facet[entity]{"type",
		func(e *entity) string { return e.Type },
		func(e *entity) annotation.Values { return annotation.Values{Type: &e.Type, Subtype: &e.Subtype} },
	})}
	facets := append(attributeFacets(entities, func(e *entity) annotation.Attributes { return e.Attributes }), facet[entity]{"class",
		func(e *entity) string { return e.Class },
		func(e *entity) annotation.Values { return annotation.Values{Class: &e.Class} },
	})
	if len(questions[0].Options) == 1 {
		facets = append(facets, facet[entity]{"subtype",
			func(e *entity) string { return e.Subtype },
			func(e *entity) annotation.Values { return annotation.Values{Subtype: &e.Subtype} },
		})
	}
	for _, f := range facets {
		questions = append(questions, about(f))
	}
	return questions
}
