package resolver

import (
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/nlp"
	"referent/internal/nlp/mention"
)

// task is one document on its way to a proposal. While it is linked, an entity
// goes by the id of one of its mentions.
type task struct {
	*Prepared
	// layer has the decisions, and is empty without any.
	layer    *annotation.Layer
	mentions []*annotation.Mention
	// settled gives the layer's entity for each mention that must stay in it.
	settled map[*annotation.Mention]annotation.EntityID
	// opened has the layer's other entities, by their first mentions.
	opened map[annotation.MentionID]*annotation.Entity
	// weak mentions are dropped unless a link supports them.
	weak    map[*annotation.Mention]bool
	seconds map[annotation.MentionID]Candidate
}

func newTask(p *Prepared, given Given) *task {
	t := &task{
		Prepared: p, layer: &annotation.Layer{}, settled: map[*annotation.Mention]annotation.EntityID{},
		opened: map[annotation.MentionID]*annotation.Entity{}, weak: map[*annotation.Mention]bool{}, seconds: map[annotation.MentionID]Candidate{},
	}
	switch {
	case given.Layer == nil:
	case given.Mentions || given.Types:
		t.takeSpans(given.Layer)
	default:
		t.takeDecisions(given.Layer)
	}
	return t
}

func (t *task) takeSpans(layer *annotation.Layer) {
	for _, given := range layer.Mentions() {
		m := &annotation.Mention{ID: given.ID, Span: given.Span, Status: annotation.Suggested}
		if first := given.First(); first.Kind == annotation.NonReferring {
			m.Readings = []annotation.Reading{{Kind: first.Kind, Detail: first.Detail}}
		} else if t.given.Types {
			t.label(given, layer.Entity(given.Entity))
		}
		t.mentions = append(t.mentions, m)
	}
}

func (t *task) takeDecisions(layer *annotation.Layer) {
	t.layer = layer
	pointedTo, antecedents := pointersOf(layer)
	handles := map[annotation.EntityID]annotation.EntityID{}
	for _, given := range layer.Mentions() {
		m := *given
		switch {
		case m.Entity == "" && (m.Status != annotation.Suggested || pointedTo[m.ID]):
		case m.Status == annotation.Confirmed || antecedents[m.ID]:
			if handles[m.Entity] == "" {
				handles[m.Entity] = annotation.EntityID(m.ID)
			}
			if m.Status != annotation.Confirmed {
				m.Readings = nil
			}
			t.settled[&m], m.Entity = m.Entity, handles[m.Entity]
			t.label(given, layer.Entity(given.Entity))
		case m.Status == annotation.Amended || pointedTo[m.ID]:
			m.Entity, m.Readings, m.Confidence = "", nil, 0
		default:
			continue
		}
		t.mentions = append(t.mentions, &m)
	}
	for _, entity := range layer.Entities() {
		if handles[entity.ID] == "" {
			t.opened[layer.Members(entity.ID)[0].ID] = entity
		}
	}
}

// pointersOf lists the mentions that decisions and confirmed relations point to, and
// among them those that a Confirmed mention is the same as.
func pointersOf(layer *annotation.Layer) (pointedTo, antecedents map[annotation.MentionID]bool) {
	pointedTo, antecedents = map[annotation.MentionID]bool{}, map[annotation.MentionID]bool{}
	for _, m := range layer.Mentions() {
		if m.Status != annotation.Confirmed && m.Entity != "" {
			continue
		}
		for i, reading := range m.Readings {
			for _, id := range reading.Antecedents {
				pointedTo[id], antecedents[id] = true, antecedents[id] || i == 0 && reading.Kind == annotation.Same
			}
			for _, bridge := range reading.Bridges {
				pointedTo[bridge.Anchor] = true
			}
		}
	}
	for _, relation := range layer.ConfirmedRelations() {
		pointedTo[relation.From], pointedTo[relation.To] = true, true
		for _, statement := range relation.Statements {
			pointedTo[statement.From], pointedTo[statement.To] = true, true
		}
	}
	return pointedTo, antecedents
}

// phrases are the mentions that one sentence has already.
type phrases []mention.Phrase

func (t *task) keptPhrases() map[int]phrases {
	kept := map[int]phrases{}
	for _, m := range t.mentions {
		if i, words, found := t.locate(m.Span); found {
			kept[i] = append(kept[i], mention.PhraseOf(t.tree(i), words))
		}
	}
	return kept
}

// rulesOut reports whether found crosses a kept phrase, or is one with other
// edges. A coordination is not its first conjunct.
func (kept phrases) rulesOut(tree *nlp.Tree, found mention.Phrase) bool {
	return slices.ContainsFunc(kept, func(p mention.Phrase) bool {
		return p.Words == found.Words || p.Crosses(found.Words) || p.Anchor == found.Anchor && p.Coordinated(tree) == found.Coordinated(tree)
	})
}

// linkAround gives each open mention in turn its likeliest entity. A settled
// mention keeps its own, and draws into it an open entity that it more likely
// than not belongs to.
func (t *task) linkAround(ctx context.Context, d *discourse) error {
	open := map[annotation.EntityID][]*annotation.Mention{}
	for anaphor, m := range d.mentions {
		if err := ctx.Err(); err != nil {
			return err
		}
		_, settled := t.settled[m]
		if kind := m.First().Kind; kind == annotation.NonReferring || settled && kind != annotation.Implied && kind != annotation.Same {
			continue // A person said that nothing before it is the same.
		}
		ranked := d.candidates(anaphor, 2)
		best := ranked[0]
		if settled {
			if best.Probability > 0.5 {
				for _, drawn := range open[best.Entity] {
					drawn.Entity, drawn.Confidence = m.Entity, min(drawn.Confidence, best.Probability)
				}
				delete(open, best.Entity)
			}
			continue
		}
		m.Entity, m.Confidence = best.Entity, best.Probability
		if best.Entity == "" {
			m.Entity = annotation.EntityID(m.ID)
		} else {
			m.Readings = []annotation.Reading{{Kind: annotation.Same, Antecedents: []annotation.MentionID{best.Antecedent}}}
		}
		if best.Entity == "" || open[m.Entity] != nil {
			open[m.Entity] = append(open[m.Entity], m)
		}
		if len(ranked) > 1 && ranked[1].Close {
			t.seconds[m.ID] = ranked[1]
		}
	}
	return nil
}
