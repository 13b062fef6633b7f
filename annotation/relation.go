package annotation

import (
	"errors"
	"fmt"
	"slices"
)

// RelationID is unique among the relations of a layer.
type RelationID string

// Relation joins two entities. It names each by one of its mentions, so that
// it follows merges and splits.
type Relation struct {
	ID      RelationID `json:"id"`
	Type    string     `json:"type"`
	Subtype string     `json:"subtype,omitempty"`
	From    MentionID  `json:"from"`
	To      MentionID  `json:"to"`
	// Statements are the places where the text says so.
	Statements []Statement `json:"statements,omitempty"`
	Attributes Attributes  `json:"attributes,omitempty"`
	// Status is Confirmed or Suggested.
	Status Status `json:"status,omitempty"`
	// Confidence is the extractor's probability for a suggestion.
	Confidence float64 `json:"confidence,omitempty"`
}

// Statement is a relation as stated between two mentions.
type Statement struct {
	ID         string     `json:"id"`
	From       MentionID  `json:"from"`
	To         MentionID  `json:"to"`
	Extent     Span       `json:"extent,omitempty"`
	Attributes Attributes `json:"attributes,omitempty"`
}

func (r *Relation) targets() []MentionID {
	ids := []MentionID{r.From, r.To}
	for _, statement := range r.Statements {
		ids = append(ids, statement.From, statement.To)
	}
	return ids
}

// ConfirmedRelations returns copies of the relations that a person stands behind.
func (l *Layer) ConfirmedRelations() []Relation {
	return slices.DeleteFunc(copies(l.Relations()), func(r Relation) bool { return r.Status != Confirmed })
}

func (d *draft) relate(e Edit) error {
	switch {
	case e.Relation == nil:
		return errors.New("the edit names no relation")
	case e.Op == OpRelate:
		d.putRelation(e.Relation.ID, e.Relation)
	case d.relations[e.Relation.ID] == nil:
		return fmt.Errorf("the relation %q does not exist", e.Relation.ID)
	default:
		d.putRelation(e.Relation.ID, nil)
	}
	return nil
}

// entityPair is two entities in either order.
type entityPair [2]EntityID

// pairOf fails unless both mentions exist, and are in two entities.
func (l *Layer) pairOf(from, to MentionID) (pair entityPair, ok bool) {
	a, b := l.mentions[from], l.mentions[to]
	if a == nil || b == nil || a.Entity == "" || b.Entity == "" {
		return pair, false
	}
	return entityPair{min(a.Entity, b.Entity), max(a.Entity, b.Entity)}, a.Entity != b.Entity
}

// SuggestRelations puts an extractor's findings in the place of the suggested
// relations. It suggests nothing between two entities on which a person has
// decided, by confirming a relation or by rejecting one: deleting it, or turning it to other entities.
func (l *Layer) SuggestRelations(found, rejected []Relation) (Change, error) {
	decided := map[entityPair]bool{}
	decide := func(r *Relation) {
		for ends := range slices.Chunk(r.targets(), 2) {
			if pair, ok := l.pairOf(ends[0], ends[1]); ok {
				decided[pair] = true
			}
		}
	}
	for _, r := range rejected {
		if present := l.relations[r.ID]; present == nil || present.Status == Confirmed { // Otherwise undo brought it back.
			decide(&r)
		}
	}
	return l.transact(func(d *draft) error {
		for _, r := range l.Relations() {
			if r.Status == Suggested {
				d.putRelation(r.ID, nil)
			} else {
				decide(r)
			}
		}
		for _, r := range found {
			// The layer may have changed while the extractor was at work.
			r.Statements = slices.DeleteFunc(slices.Clone(r.Statements), func(s Statement) bool {
				return l.mentions[s.From] == nil || l.mentions[s.To] == nil
			})
			if pair, ok := l.pairOf(r.From, r.To); ok && !decided[pair] && l.relations[r.ID] == nil {
				r.Status, decided[pair] = Suggested, true
				d.putRelation(r.ID, &r)
			}
		}
		return nil
	})
}
