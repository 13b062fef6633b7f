package resolver

import (
	"slices"
	"strconv"

	"referent/annotation"
	"referent/internal/nlp/mention"
	"referent/internal/resolver/feature"
)

// ids hands out the ids "m1", "m2" and so on, but for those that are taken.
type ids struct {
	prefix string
	taken  func(string) bool
	last   int
}

func (n *ids) next() string {
	for {
		n.last++
		if id := n.prefix + strconv.Itoa(n.last); !n.taken(id) {
			return id
		}
	}
}

// proposal completes the linked mentions, and names and types their entities.
func (t *task) proposal(d *discourse) (*Proposal, error) {
	members := map[annotation.EntityID][]int{}
	for i, m := range d.mentions {
		members[m.Entity] = append(members[m.Entity], i)
	}
	contents := annotation.Contents{Relations: t.layer.ConfirmedRelations()}
	named := map[annotation.EntityID]annotation.EntityID{"": ""}
	unused := ids{prefix: "e", taken: func(id string) bool { return t.layer.Entity(annotation.EntityID(id)) != nil }}
	for i, m := range d.mentions {
		if t.weak[m] && len(members[m.Entity]) == 1 {
			continue
		}
		if _, seen := named[m.Entity]; !seen {
			entity := t.entityOf(d, members[m.Entity])
			if entity.ID == "" {
				entity.ID = annotation.EntityID(unused.next())
			}
			named[m.Entity], contents.Entities = entity.ID, append(contents.Entities, entity)
		}
		proposed := *m
		proposed.Entity = named[m.Entity]
		if p := d.profileAt(i); p != nil && m.Status == annotation.Suggested {
			proposed.Level, proposed.Head = p.Level, headWithin(m.Span, p)
		}
		contents.Mentions = append(contents.Mentions, proposed)
	}
	layer, err := annotation.NewLayer(len(d.doc.Text), contents)
	if err != nil {
		return nil, err
	}
	proposal := &Proposal{Document: d.doc, Layer: layer, Seconds: map[annotation.MentionID]Candidate{}}
	for id, second := range t.seconds {
		if antecedent := layer.Mention(second.Antecedent); antecedent != nil {
			second.Entity = antecedent.Entity
		} else if second.Antecedent != "" {
			continue
		}
		if m := layer.Mention(id); m != nil && m.Entity != second.Entity {
			proposal.Seconds[id] = second
		}
	}
	return proposal, nil
}

// entityOf returns the record for the mentions at these places. It carries on
// the given layer's entity where there is one, and else has no id.
func (t *task) entityOf(d *discourse, places []int) annotation.Entity {
	var described []mention.Described
	for _, place := range places {
		if id, settled := t.settled[d.mentions[place]]; settled {
			return *t.layer.Entity(id)
		}
		if p := d.profileAt(place); p != nil {
			described = append(described, mention.Described{Tree: p.Tree, Phrase: p.Phrase, Description: p.Description})
		}
	}
	var entity annotation.Entity
	if was := t.opened[d.mentions[places[0]].ID]; was != nil {
		entity = *was
		touched := func(m *annotation.Mention) bool { return m.Status != annotation.Suggested }
		if slices.ContainsFunc(t.layer.Members(was.ID), touched) {
			return entity
		}
	}
	entity.Type, entity.Subtype, entity.Class = t.model.Detector.Vote(described)
	return entity
}

// headWithin trims the head, since a given span may cover only part of a word.
func headWithin(span annotation.Span, p *feature.Profile) annotation.Span {
	head, bounds := p.Head.Range(p.Tree.Sentence), longestRange(span)
	if !head.Overlaps(bounds) {
		return nil
	}
	return annotation.Span{{Start: max(head.Start, bounds.Start), End: min(head.End, bounds.End)}}
}
