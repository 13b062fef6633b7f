package annotation

import (
	"math"
	"slices"
	"strings"
)

var idSafe = strings.NewReplacer("-", "_", ",", "_")

func idSuffix(span Span) string { return idSafe.Replace(span.String()) }

// Suggestions returns the edits that add a resolver's proposal to l. They only
// add: a proposed mention is left out when l has one with its span or its head,
// or when a person has removed one with its span, as dismissed lists by
// Span.String. A proposed chain continues the entity that it meets in l.
func (l *Layer) Suggestions(proposal *Layer, dismissed map[string]bool) []Edit {
	bySpan, byHead := map[string]*Mention{}, map[string]*Mention{}
	for _, m := range l.Mentions() {
		bySpan[m.Span.String()], byHead[m.HeadOrSpan().String()] = m, m
	}
	var edits []Edit
	placed := map[MentionID]*Mention{}
	chains := map[EntityID]EntityID{}
	for _, proposed := range proposal.Mentions() {
		span := proposed.Span.String()
		// Ids follow from spans, so every layer of a document gets the same ones.
		suffix := idSuffix(proposed.Span)
		id := MentionID("m" + suffix)

		if known := firstOf(bySpan[span], byHead[proposed.HeadOrSpan().String()], l.mentions[id]); known != nil {
			if known.Entity != "" {
				placed[proposed.ID], chains[proposed.Entity] = known, known.Entity
			}
			continue
		}
		if dismissed[span] || proposed.Entity == "" {
			continue
		}
		m := &Mention{
			ID: id, Span: proposed.Span, Head: proposed.Head, Level: proposed.Level,
			Entity: chains[proposed.Entity], Status: Suggested, Confidence: proposed.Confidence,
		}
		edit := Edit{Op: OpAdd, Mention: m}
		if antecedent := proposal.antecedent(proposed); antecedent != nil && placed[antecedent.ID] != nil {
			m.Entity = placed[antecedent.ID].Entity
			m.Readings = []Reading{{Kind: Same, Antecedents: []MentionID{placed[antecedent.ID].ID}}}
		}
		if m.Entity == "" {
			entity := proposal.entities[proposed.Entity]
			m.Entity, edit.Values = EntityID("e"+suffix), Values{Type: &entity.Type, Subtype: &entity.Subtype, Class: &entity.Class}
		}
		placed[proposed.ID], chains[proposed.Entity], bySpan[span] = m, m.Entity, m
		edits = append(edits, edit)
	}
	return edits
}

func firstOf(mentions ...*Mention) *Mention {
	for _, m := range mentions {
		if m != nil {
			return m
		}
	}
	return nil
}

// Resuggest replaces the open mentions of l by those of a resolver's proposal,
// which has the confirmed ones as they are. What people decided, named or typed
// stays as it is.
func (l *Layer) Resuggest(proposal *Layer) (Change, error) {
	mentionIDs, entityIDs := map[MentionID]MentionID{}, map[EntityID]EntityID{"": ""}
	for _, m := range proposal.ordered {
		mentionIDs[m.ID] = m.ID
		// As in Suggestions, new ids follow from spans. The proposal's own may be
		// those of things that were deleted, which undo can bring back.
		if id := MentionID("m" + idSuffix(m.Span)); l.mentions[m.ID] == nil && l.mentions[id] == nil {
			mentionIDs[m.ID] = id
		}
		if _, seen := entityIDs[m.Entity]; !seen {
			entityIDs[m.Entity] = m.Entity
			if id := EntityID("e" + idSuffix(m.Span)); l.entities[m.Entity] == nil && l.entities[id] == nil {
				entityIDs[m.Entity] = id
			}
		}
	}
	return l.transact(func(d *draft) error {
		for _, m := range l.Mentions() {
			if m.Status == Suggested && proposal.mentions[m.ID] == nil {
				d.putMention(m.ID, nil)
			}
		}
		for _, proposed := range proposal.ordered {
			old := l.mentions[proposed.ID]
			if old != nil && !isOpen(old) {
				continue
			}
			m := proposed.renamed(mentionIDs)
			if m.Entity = entityIDs[proposed.Entity]; m.Entity != "" && l.entities[m.Entity] == nil {
				entity := *proposal.entities[proposed.Entity]
				entity.ID = m.Entity
				d.putEntity(entity.ID, &entity)
			}
			// A shift in confidence that nobody would notice is not worth storing.
			if old != nil && math.Abs(old.Confidence-m.Confidence) < 0.02 {
				m.Confidence = old.Confidence
			}
			d.putMention(m.ID, m)
		}
		d.settle()
		return nil
	})
}

// renamed returns a copy of m in which every mention has its new id.
func (m *Mention) renamed(ids map[MentionID]MentionID) *Mention {
	result := *m
	result.ID, result.Readings = ids[m.ID], slices.Clone(m.Readings)
	for i, reading := range result.Readings {
		result.Readings[i].Antecedents, result.Readings[i].Bridges = aimed(reading, func(id MentionID) MentionID { return ids[id] })
	}
	return &result
}
