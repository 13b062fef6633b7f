package annotation

import "errors"

// ErrSuperseded says that later edits have replaced all that a change did.
var ErrSuperseded = errors.New("later edits have already replaced all that this one did")

// Revert takes back a change however old, and leaves later work standing. A
// mention that was since linked to a named antecedent goes where that goes, so
// two chains that were fused come apart whole. Reverting the result redoes the
// change.
func (l *Layer) Revert(c Change) (Change, error) {
	reverted, err := l.transact(func(d *draft) error {
		d.revert(c)
		return nil
	})
	if err == nil && reverted.Empty() {
		return reverted, ErrSuperseded
	}
	return reverted, err
}

func (d *draft) revert(c Change) {
	for _, delta := range c.Entities {
		// A new entity goes when its last mention does, and no sooner.
		if id := delta.Record().ID; delta.Before != nil {
			d.putEntity(id, delta.Undo(d.entities[id]))
		}
	}
	touched := make(map[MentionID]bool, len(c.Mentions))
	for _, delta := range c.Mentions {
		touched[delta.Record().ID] = true
		d.revertMention(delta)
	}
	for _, delta := range c.Mentions {
		d.bringFollowers(delta.Record().ID, func(m *Mention) bool { return !touched[m.ID] })
	}
	for _, delta := range c.Relations {
		id := delta.Record().ID
		d.putRelation(id, delta.Undo(d.relations[id]))
	}
	for _, delta := range c.Rulings {
		id := delta.Record().ID
		d.putRuling(id, delta.Undo(d.rulings[id]))
	}
	d.settle()

	// What came back may point to things that have gone in the meantime.
	noHeir := func(MentionID) MentionID { return "" }
	for _, delta := range c.Mentions {
		d.repairMention(delta.Record().ID, noHeir)
	}
	for _, delta := range c.Relations {
		if id := delta.Record().ID; d.relations[id] != nil {
			d.repairRelation(id, noHeir)
		}
	}
	for _, delta := range c.Entities {
		if id := delta.Record().ID; len(d.members[id]) == 0 {
			d.putEntity(id, nil)
		}
	}
}

func (d *draft) revertMention(delta Delta[Mention]) {
	id := delta.Record().ID
	current := d.mentions[id]
	m := delta.Undo(current)
	if m != nil && current != nil && (m.Entity == "") != (m.First().Kind == NonReferring) {
		// Half of a decision cannot be taken back.
		m.Entity, m.Readings = current.Entity, current.Readings
	}
	if m != nil && m.Entity != "" && d.entities[m.Entity] == nil {
		var like EntityID
		if current != nil {
			like = current.Entity
		}
		d.branch(m.Entity, like)
	}
	d.putMention(id, m)
}

// Rewind returns l to how it was before some changes, which must be all of its
// latest ones, the newest first. Unlike Revert, it keeps no later work.
func (l *Layer) Rewind(changes []Change) (Change, error) {
	return l.transact(func(d *draft) error {
		for _, c := range changes {
			for _, delta := range c.Mentions {
				d.putMention(delta.Record().ID, delta.Before)
			}
			for _, delta := range c.Entities {
				d.putEntity(delta.Record().ID, delta.Before)
			}
			for _, delta := range c.Relations {
				d.putRelation(delta.Record().ID, delta.Before)
			}
			for _, delta := range c.Rulings {
				d.putRuling(delta.Record().ID, delta.Before)
			}
		}
		return nil
	})
}
