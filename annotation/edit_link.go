package annotation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

func (d *draft) link(ids []MentionID, target EntityID, antecedent MentionID, only bool) error {
	if antecedent != "" {
		var err error
		if target, err = d.referent(antecedent); err != nil {
			return err
		}
		if slices.Contains(ids, antecedent) {
			return errors.New("a mention cannot be its own antecedent")
		}
	}
	if target == "" {
		return errors.New("link takes an entity or an antecedent")
	}
	joining := d.entities[target] != nil
	if !joining {
		d.branch(target, d.mentions[ids[0]].Entity)
	}
	for _, id := range ids {
		d.update(id, func(m *Mention) {
			first := &m.Readings[0]
			switch moving := m.Entity != target; {
			case antecedent != "":
				first.become(Same, antecedent)
			case first.Kind == NonReferring,
				moving && first.Kind == New && joining,
				moving && first.Kind == Same && len(first.Antecedents) == 0:
				first.become(Implied)
			}
			m.Entity = target
			m.confirm()
		})
	}
	if only {
		return nil
	}
	for _, id := range ids {
		d.bringFollowers(id, isOpen)
	}
	return nil
}

func isOpen(m *Mention) bool { return m.Status != Confirmed }

// bringFollowers moves the mentions that name id as their antecedent, and that
// pass a test, to its entity, and then theirs.
func (d *draft) bringFollowers(id MentionID, comes func(*Mention) bool) {
	leader := d.mentions[id]
	if leader == nil || leader.Entity == "" {
		return
	}
	for _, pointer := range d.pointers.sorted(id) {
		if m := d.mentions[pointer]; comes(m) && d.antecedent(m) == leader && m.Entity != leader.Entity {
			d.update(pointer, func(m *Mention) { m.Entity = leader.Entity })
			d.bringFollowers(pointer, comes)
		}
	}
}

// become changes what r refers to, and keeps its bridges and attributes.
func (r *Reading) become(kind ReadingKind, antecedents ...MentionID) {
	*r = Reading{Kind: kind, Antecedents: antecedents, Bridges: r.Bridges, Attributes: r.Attributes}
}

func (d *draft) referent(id MentionID) (EntityID, error) {
	m := d.mentions[id]
	if m == nil {
		return "", missingMention(id)
	}
	if m.Entity == "" {
		return "", errors.New("a non-referring mention cannot be an antecedent")
	}
	return m.Entity, nil
}

// branch makes an entity of the same type as the one that its mentions leave,
// since most wrong links join things of one type.
func (d *draft) branch(id, from EntityID) {
	entity := Entity{ID: id}
	if old := d.entities[from]; old != nil {
		entity.Type, entity.Subtype, entity.Class = old.Type, old.Subtype, old.Class
	}
	d.putEntity(id, &entity)
}

func (d *draft) merge(from, into EntityID) error {
	for _, id := range []EntityID{from, into} {
		if d.entities[id] == nil {
			return missingEntity(id)
		}
	}
	if from == into {
		return nil
	}
	moved := d.Members(from)
	// The chain that starts later no longer introduces the referent.
	d.update(slices.MaxFunc([]*Mention{moved[0], d.Members(into)[0]}, inTextOrder).ID, func(m *Mention) {
		if m.Readings[0].Kind == New {
			m.Readings[0].become(Implied)
		}
		m.confirm()
	})
	for _, m := range moved {
		d.update(m.ID, func(m *Mention) { m.Entity = into })
	}
	kept, gone := *d.entities[into], d.entities[from]
	if kept.Type == "" || kept.Type == gone.Type {
		kept.Type, kept.Subtype = gone.Type, cmp.Or(kept.Subtype, gone.Subtype)
	}
	kept.Name, kept.Class = cmp.Or(kept.Name, gone.Name), cmp.Or(kept.Class, gone.Class)
	kept.Attributes = gone.Attributes.with(kept.Attributes)
	d.putEntity(into, &kept)
	return nil
}

func (d *draft) read(id MentionID, readings []Reading, unused EntityID) error {
	m := *d.mentions[id]
	was := m.First()
	m.Readings = readings
	m.confirm()

	switch first := m.First(); {
	case first.Kind == NonReferring:
		m.Entity = ""
	case first.Kind == Same && len(first.Antecedents) > 0:
		var err error
		if m.Entity, err = d.referent(first.Antecedents[0]); err != nil {
			return err
		}
	case m.Entity == "" || d.leavesChain(&m, was):
		if unused == "" || d.entities[unused] != nil {
			return fmt.Errorf("this reading starts an entity, and %q is not an unused id for it", unused)
		}
		d.branch(unused, m.Entity)
		m.Entity = unused
	}
	d.putMention(id, &m)
	d.bringFollowers(id, isOpen)
	return nil
}

// leavesChain reports whether m has come to introduce a referent although
// earlier mentions share its entity.
func (d *draft) leavesChain(m *Mention, was Reading) bool {
	kind := m.First().Kind
	return kind != Implied && kind != Same && kind != was.Kind && d.Members(m.Entity)[0].ID != m.ID
}
