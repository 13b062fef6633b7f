package annotation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
)

// draft changes a layer in place, remembers what was there, and repairs what
// the changes leave dangling.
type draft struct {
	*Layer
	mentionsBefore  map[MentionID]*Mention
	entitiesBefore  map[EntityID]*Entity
	relationsBefore map[RelationID]*Relation
	rulingsBefore   map[string]*Ruling
	// unsettled holds the mentions changed since the last settle, as they were.
	unsettled map[MentionID]*Mention
}

// transact makes work one change: on any error the layer is as it was.
func (l *Layer) transact(work func(*draft) error) (Change, error) {
	d := &draft{l, map[MentionID]*Mention{}, map[EntityID]*Entity{}, map[RelationID]*Relation{}, map[string]*Ruling{}, map[MentionID]*Mention{}}
	err := work(d)
	if err == nil {
		err = d.check()
	}
	change := Change{
		Mentions:  deltas(d.mentionsBefore, l.mentions),
		Entities:  deltas(d.entitiesBefore, l.entities),
		Relations: deltas(d.relationsBefore, l.relations),
		Rulings:   deltas(d.rulingsBefore, l.rulings),
	}
	if err != nil {
		l.Replay(change.Inverse())
		return Change{}, err
	}
	return change, nil
}

func deltas[ID cmp.Ordered, T any](before, after map[ID]*T) (changed []Delta[T]) {
	for _, id := range slices.Sorted(maps.Keys(before)) {
		if !sameRecord(before[id], after[id]) {
			changed = append(changed, Delta[T]{Before: before[id], After: after[id]})
		}
	}
	return changed
}

func sameRecord[T any](a, b *T) bool {
	if a == nil || b == nil {
		return a == b
	}
	first, _ := json.Marshal(a) // Records hold only plain values.
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

func (d *draft) check() error {
	for _, id := range slices.Sorted(maps.Keys(d.mentionsBefore)) {
		if m := d.mentions[id]; m != nil {
			if err := d.checkMention(m); err != nil {
				return err
			}
		}
	}
	for id := range d.relationsBefore {
		if r := d.relations[id]; r != nil {
			if err := d.checkRelation(r); err != nil {
				return err
			}
		}
	}
	return nil
}

func remember[ID comparable, T any](before map[ID]*T, id ID, record *T) {
	if _, seen := before[id]; !seen {
		before[id] = record
	}
}

func (d *draft) putMention(id MentionID, m *Mention) {
	if m != nil && len(m.Readings) == 1 {
		if r := m.Readings[0]; r.Kind == Implied && len(r.Antecedents)+len(r.Segments)+len(r.Bridges)+len(r.Attributes) == 0 {
			bare := *m
			bare.Readings, m = nil, &bare
		}
	}
	remember(d.mentionsBefore, id, d.mentions[id])
	remember(d.unsettled, id, d.mentions[id])
	d.setMention(id, m)
}

func (d *draft) putEntity(id EntityID, e *Entity) {
	remember(d.entitiesBefore, id, d.entities[id])
	d.setEntity(id, e)
}

func (d *draft) putRelation(id RelationID, r *Relation) {
	remember(d.relationsBefore, id, d.relations[id])
	d.setRelation(id, r)
}

// update replaces a mention by a changed copy, whose Readings has at least one
// element and may be written to.
func (d *draft) update(id MentionID, change func(*Mention)) {
	m := *d.mentions[id]
	m.Readings = slices.Clone(m.Readings)
	if len(m.Readings) == 0 {
		m.Readings = []Reading{{}}
	}
	change(&m)
	d.putMention(id, &m)
}

// settle repairs what pointed to the mentions that have moved or gone, and
// removes the entities that they left empty.
func (d *draft) settle() {
	changed := d.unsettled
	d.unsettled = map[MentionID]*Mention{}
	survivors := map[EntityID][]*Mention{}
	heir := func(gone MentionID) MentionID {
		was := changed[gone]
		if was == nil {
			return ""
		}
		if _, listed := survivors[was.Entity]; !listed {
			survivors[was.Entity] = d.Members(was.Entity)
		}
		return nearest(survivors[was.Entity], was)
	}
	for _, id := range slices.Sorted(maps.Keys(changed)) {
		was, now := changed[id], d.mentions[id]
		if was == nil || now != nil && now.Entity == was.Entity {
			continue
		}
		for _, pointer := range append(d.pointers.sorted(id), id) {
			d.repairMention(pointer, heir)
		}
		for _, relation := range d.relatedBy.sorted(id) {
			d.repairRelation(relation, heir)
		}
		if len(d.members[was.Entity]) == 0 && was.Entity != "" {
			d.putEntity(was.Entity, nil)
		}
	}
	clear(d.unsettled) // Repairs move no mention.
}

// nearest returns the last of members before m, else the first after it.
func nearest(members []*Mention, m *Mention) MentionID {
	if len(members) == 0 {
		return ""
	}
	after, _ := slices.BinarySearchFunc(members, m, inTextOrder)
	return members[max(after-1, 0)].ID
}

// repairMention aims pointers to missing mentions at their heirs, and drops a
// reading that is left with nothing to point to. A first reading whose
// antecedent is gone or in another entity stays in its entity, as Implied.
func (d *draft) repairMention(id MentionID, heir func(MentionID) MentionID) {
	m := d.mentions[id]
	if m == nil {
		return
	}
	aim := func(target MentionID) MentionID {
		if d.mentions[target] == nil {
			target = heir(target)
		}
		if target == id {
			return ""
		}
		return target
	}
	var readings []Reading
	for i, r := range m.Readings {
		pointed := len(r.Antecedents) > 0
		if i == 0 && r.Kind == Same && pointed {
			if antecedent := d.antecedent(m); antecedent == nil || antecedent.Entity != m.Entity {
				r.Antecedents = nil
			}
		}
		r.Antecedents, r.Bridges = aimed(r, aim)
		if pointed && len(r.Antecedents) == 0 {
			if i > 0 {
				continue
			}
			r.Kind = Implied
		}
		readings = append(readings, r)
	}
	repaired := *m
	repaired.Readings = readings
	d.putMention(id, &repaired)
}

func aimed(r Reading, aim func(MentionID) MentionID) (antecedents []MentionID, bridges []Bridge) {
	for _, antecedent := range r.Antecedents {
		if antecedent = aim(antecedent); antecedent != "" && !slices.Contains(antecedents, antecedent) {
			antecedents = append(antecedents, antecedent)
		}
	}
	for _, bridge := range r.Bridges {
		if bridge.Anchor = aim(bridge.Anchor); bridge.Anchor != "" && !slices.Contains(bridges, bridge) {
			bridges = append(bridges, bridge)
		}
	}
	return antecedents, bridges
}

// repairRelation keeps a relation for as long as both its entities exist, and
// each statement of it for as long as both its mentions do.
func (d *draft) repairRelation(id RelationID, heir func(MentionID) MentionID) {
	r := *d.relations[id]
	r.Statements = slices.DeleteFunc(slices.Clone(r.Statements), func(s Statement) bool {
		return d.mentions[s.From] == nil || d.mentions[s.To] == nil
	})
	for _, end := range []*MentionID{&r.From, &r.To} {
		if d.mentions[*end] == nil {
			*end = heir(*end)
		}
	}
	if r.From == "" || r.To == "" {
		d.putRelation(id, nil)
	} else {
		d.putRelation(id, &r)
	}
}
