package annotation

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

func (d *draft) add(m *Mention, values Values) error {
	if m == nil {
		return errors.New("add takes a mention")
	}
	if d.mentions[m.ID] != nil {
		return fmt.Errorf("the mention %q exists already", m.ID)
	}
	if m.Entity != "" && d.entities[m.Entity] == nil {
		d.putEntity(m.Entity, values.setOnEntity(Entity{ID: m.Entity}))
	}
	twin := d.suggestionOn(m.Span)
	d.putMention(m.ID, m)
	if twin != nil && m.Status == Confirmed && m.Entity != "" {
		d.supersede(twin, m)
	}
	return nil
}

func (d *draft) suggestionOn(span Span) *Mention {
	at, _ := slices.BinarySearchFunc(d.ordered, span, func(m *Mention, span Span) int { return m.Span.Compare(span) })
	if at < len(d.ordered) && d.ordered[at].Status == Suggested && slices.Equal(d.ordered[at].Span, span) {
		return d.ordered[at]
	}
	return nil
}

// supersede puts a person's mention in the place of a suggestion on the same
// words, which arrived before they could see it.
func (d *draft) supersede(suggestion, m *Mention) {
	for _, pointer := range d.pointers.sorted(suggestion.ID) {
		if follower := d.mentions[pointer]; isOpen(follower) && d.antecedent(follower) == suggestion {
			d.update(pointer, func(f *Mention) { f.Readings[0].become(Same, m.ID) })
		}
	}
	d.bringFollowers(m.ID, isOpen)
	d.putMention(suggestion.ID, nil)
}

func (d *draft) resize(id MentionID, span Span) {
	d.update(id, func(m *Mention) {
		m.Span = span
		if !span.Contains(m.Head) {
			m.Head = nil
		}
		m.amend()
	})
}

func (m *Mention) confirm() { m.Status, m.Confidence = Confirmed, 0 }

func (m *Mention) amend() {
	if m.Status == Suggested {
		m.Status = Amended
	}
}

func (v Values) setOnMention(m *Mention) {
	assign(&m.Head, v.Head)
	assign(&m.Level, v.Level)
	assign(&m.Doubtful, v.Doubtful)
	m.Attributes = m.Attributes.with(v.Attributes)
	m.amend()
}

func (v Values) setOnEntity(e Entity) *Entity {
	if v.Type != nil && *v.Type != e.Type {
		e.Subtype = "" // It belonged to the old type.
	}
	assign(&e.Name, v.Name)
	assign(&e.Type, v.Type)
	assign(&e.Subtype, v.Subtype)
	assign(&e.Class, v.Class)
	e.Attributes = e.Attributes.with(v.Attributes)
	return &e
}

func assign[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func (a Attributes) with(values Attributes) Attributes {
	result := Attributes{}
	maps.Copy(result, a)
	for name, value := range values {
		if value == "" {
			delete(result, name)
		} else {
			result[name] = value
		}
	}
	if len(result) == 0 {
		return nil
	}
	return result
}
