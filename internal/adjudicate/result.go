package adjudicate

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"referent/annotation"
)

// result is a layer being brought in line with answers. People edit it too, so
// any markable may be missing from it, or anywhere.
type result struct {
	*Comparison
	layer *annotation.Layer
	apply func(annotation.Edit)
	ids   map[*markable]annotation.MentionID
	// at is the inverse of ids.
	at map[annotation.MentionID]*markable
}

func (c *Comparison) resultIn(layer *annotation.Layer, apply func(annotation.Edit)) *result {
	r := &result{c, layer, apply, c.locate(layer), make(map[annotation.MentionID]*markable, len(c.markables))}
	for m, id := range r.ids {
		r.at[id] = m
	}
	return r
}

// Proposal returns a layer with all that the sources agree on, and for each
// question the majority's answer, or else the most cautious one. It starts from
// the first source, whose ids it keeps.
func (c *Comparison) Proposal() (*annotation.Layer, error) {
	contents := c.sources[0].Layer.Contents()
	contents.Rulings = nil
	layer, err := annotation.NewLayer(len(c.doc.Text), contents)
	if err != nil {
		return nil, err
	}
	var r *result
	_, err = layer.Transact(func(apply func(annotation.Edit)) {
		r = c.resultIn(layer, apply)
		for _, b := range c.blocks {
			if o := b.question.provisional; b.members[0].mentions[o.source] != nil {
				r.mark(b, o.source)
			}
		}
		for _, b := range c.blocks {
			if len(b.question.Options) > 1 {
				r.settle(b.question)
			}
		}
		for _, b := range c.blocks {
			r.settleValues(b)
			if b.anchors[b.question.provisional.source] == nil {
				r.settle(c.entityQuestions(b)...)
			}
		}
		r.settle(c.relations...)
	})
	if err != nil {
		return nil, err
	}
	contents = layer.Contents()
	for i := range contents.Mentions {
		r.at[contents.Mentions[i].ID].vouch(&contents.Mentions[i])
	}
	return annotation.NewLayer(len(c.doc.Text), contents)
}

// vouch gives a proposed mention the sources' flags, and leaves it a suggestion
// unless someone has confirmed it.
func (m *markable) vouch(proposed *annotation.Mention) {
	proposed.Status, proposed.Confidence = m.shown.Status, m.shown.Confidence
	for _, mention := range m.mentions {
		if mention == nil {
			continue
		}
		if proposed.Doubtful = proposed.Doubtful || mention.Doubtful; mention.Status == annotation.Confirmed {
			proposed.Status, proposed.Confidence = annotation.Confirmed, 0
		}
	}
}

// mention returns a markable as the result has it, or nil.
func (r *result) mention(m *markable) *annotation.Mention { return r.layer.Mention(r.ids[m]) }

// entity returns the entity that holds a block, or "".
func (r *result) entity(b *block) annotation.EntityID {
	for _, m := range b.members {
		if mention := r.mention(m); mention != nil && mention.Entity != "" {
			return mention.Entity
		}
	}
	return ""
}

// chosen returns the option that stands for a question.
func (r *result) chosen(q *Question) *Option {
	if len(q.Options) > 1 {
		if ruling := r.layer.Ruling(cmp.Or(q.ID, q.identity())); ruling != nil {
			return cmp.Or(q.option(ruling.Option), q.provisional)
		}
	}
	return q.provisional
}

func (r *result) settle(questions ...*Question) {
	for _, q := range questions {
		if o := r.chosen(q); o != nil {
			o.apply(r)
		}
	}
}

func (r *result) settleValues(b *block) {
	for _, m := range b.members {
		r.settle(r.mentionQuestions(m)...)
	}
}

// mark adds those of a block's mentions that the result lacks, as a source has
// them, and reports whether there were any.
func (r *result) mark(b *block, source int) (added bool) {
	for _, m := range b.members {
		if r.mention(m) != nil {
			continue
		}
		mention := *m.mentions[source]
		mention.ID = unused(mention.ID, func(id annotation.MentionID) bool {
			return r.layer.Mention(id) != nil || r.at[id] != nil && r.at[id] != m
		})
		mention.Entity, mention.Readings = cmp.Or(r.entity(b), r.unusedEntity(b.entities[source])), nil
		r.apply(annotation.Edit{Op: annotation.OpAdd, Mention: &mention})
		r.ids[m], r.at[mention.ID], added = mention.ID, m, true
	}
	return added
}

// unused returns wanted, with a number after it if it is taken.
func unused[ID ~string](wanted ID, taken func(ID) bool) ID {
	id := wanted
	for n := 2; taken(id); n++ {
		id = ID(fmt.Sprintf("%s_%d", wanted, n))
	}
	return id
}

func (r *result) unusedEntity(wanted annotation.EntityID) annotation.EntityID {
	return unused(cmp.Or(wanted, "e"), func(id annotation.EntityID) bool { return r.layer.Entity(id) != nil })
}

func (r *result) resize(m *markable, like *annotation.Mention) {
	if mention := r.mention(m); mention != nil && !slices.Equal(mention.Span, like.Span) {
		r.apply(annotation.Edit{Op: annotation.OpResize, Mentions: []annotation.MentionID{mention.ID}, Span: like.Span})
		r.describeMention(m, annotation.Values{Head: &like.Head})
	}
}

func (r *result) describeMention(m *markable, values annotation.Values) {
	mention := r.mention(m)
	if mention == nil {
		return
	}
	// An edit that changed nothing would still turn a suggestion into an amended one.
	differs := values.Level != nil && *values.Level != mention.Level || values.Head != nil && !slices.Equal(*values.Head, mention.Head)
	for name, value := range values.Attributes {
		differs = differs || mention.Attributes[name] != value
	}
	if differs {
		r.apply(annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{mention.ID}, Values: values})
	}
}

func (r *result) describeEntity(b *block, values annotation.Values) {
	if entity := r.entity(b); entity != "" {
		r.apply(annotation.Edit{Op: annotation.OpDescribeEntity, Entity: entity, Values: values})
	}
}

// read gives a mention its readings, and leaves it in its entity unless they put it in none.
func (r *result) read(mention *annotation.Mention, readings []annotation.Reading) {
	if reflect.DeepEqual(readings, readingsOf(mention)) {
		return
	}
	ids := []annotation.MentionID{mention.ID}
	r.apply(annotation.Edit{Op: annotation.OpRead, Mentions: ids, Readings: readings, Entity: r.unusedEntity(mention.Entity)})
	if now := r.layer.Mention(mention.ID).Entity; now != mention.Entity && now != "" && mention.Entity != "" {
		r.apply(annotation.Edit{Op: annotation.OpLink, Mentions: ids, Entity: mention.Entity})
	}
}

// readingsOf returns a copy that has the first reading even when that is implied.
func readingsOf(m *annotation.Mention) []annotation.Reading {
	return append([]annotation.Reading{m.First()}, m.Readings[min(1, len(m.Readings)):]...)
}

func (r *result) changeFirstReading(m *markable, change func(*annotation.Reading)) {
	if mention := r.mention(m); mention != nil {
		readings := readingsOf(mention)
		change(&readings[0])
		r.read(mention, readings)
	}
}

// translate aims a reading that a source gives m at the result's mentions. What
// the result lacks is replaced by another mention of its entity, or dropped.
func (r *result) translate(source int, m *markable, reading annotation.Reading) annotation.Reading {
	counterpart := func(id annotation.MentionID) annotation.MentionID {
		if target := r.mention(r.markableOf[source][id]); target != nil {
			return target.ID
		}
		return r.nearest(r.referent(source, id), m)
	}
	translated := reading
	translated.Antecedents, translated.Bridges = nil, nil
	for _, antecedent := range reading.Antecedents {
		if id := counterpart(antecedent); id != "" && !slices.Contains(translated.Antecedents, id) {
			translated.Antecedents = append(translated.Antecedents, id)
		}
	}
	for _, bridge := range reading.Bridges {
		if bridge.Anchor = counterpart(bridge.Anchor); bridge.Anchor != "" {
			translated.Bridges = append(translated.Bridges, bridge)
		}
	}
	return translated
}

// nearest returns the result's mention of a block that m would point to, or "".
func (r *result) nearest(b *block, m *markable) annotation.MentionID {
	for _, member := range b.before(m.shown.Span) {
		if mention := r.mention(member); mention != nil && member != m {
			return mention.ID
		}
	}
	return ""
}
