package annotation

import "strings"

var idSafe = strings.NewReplacer("-", "_", ",", "_")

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
		suffix := idSafe.Replace(span)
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
			m.Entity, edit.Values = EntityID("e"+suffix), Values{Type: &entity.Type, Subtype: &entity.Subtype}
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
