package resolver

import (
	"context"
	"slices"
	"strconv"

	"referent/annotation"
	"referent/internal/resolver/feature"
)

// Resolve returns a tagged and parsed copy of doc, and a layer of suggestions
// over it. A document without tokens is segmented first. The input's own tags
// and trees count only when the model's recipe asks for them.
//
// With given, the mentions are its mentions, of which only the ids, the spans
// and whether they refer at all are used.
func (m *Model) Resolve(ctx context.Context, doc *annotation.Document, given *annotation.Layer) (*annotation.Document, *annotation.Layer, error) {
	tagged := *doc
	tagged.Tokens = slices.Clone(doc.Tokens)
	m.Segmenter.Segment(&tagged)
	p, err := m.Prepare(ctx, &tagged)
	if err != nil {
		return nil, nil, err
	}
	for i := range tagged.Sentences {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		p.tree(i).Annotate(tagged.Tokens)
	}

	var mentions []*annotation.Mention
	var weak map[*annotation.Mention]bool
	if given != nil {
		mentions = withoutChains(given)
	} else if mentions, weak, err = p.detect(ctx); err != nil {
		return nil, nil, err
	}
	d := p.discourse(mentions)
	if err := d.link(ctx); err != nil {
		return nil, nil, err
	}
	layer, err := annotation.NewLayer(len(doc.Text), d.contents(weak))
	if err != nil {
		return nil, nil, err
	}
	return &tagged, layer, nil
}

func withoutChains(given *annotation.Layer) []*annotation.Mention {
	mentions := given.Mentions()
	for i, m := range mentions {
		mentions[i] = &annotation.Mention{ID: m.ID, Span: m.Span}
		if first := m.First(); first.Kind == annotation.NonReferring {
			mentions[i].Readings = []annotation.Reading{{Kind: first.Kind, Detail: first.Detail}}
		}
	}
	return mentions
}

// detect also says which mentions are too weak to keep unless a link supports them.
func (p *Prepared) detect(ctx context.Context) (mentions []*annotation.Mention, weak map[*annotation.Mention]bool, err error) {
	limits := p.model.Recipe.Mentions
	weak = map[*annotation.Mention]bool{}
	for i := range p.sentences {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		tree := p.tree(i)
		for _, found := range p.model.Detector.Detect(tree, limits.Threshold) {
			m := &annotation.Mention{ID: mentionID(len(mentions)), Span: annotation.Span{found.Range(tree.Sentence)}}
			mentions, weak[m] = append(mentions, m), found.Probability < limits.Alone
		}
	}
	return mentions, weak, nil
}

func mentionID(place int) annotation.MentionID {
	return annotation.MentionID("m" + strconv.Itoa(place+1))
}

// link decides each mention in turn. An entity has the id of its first mention.
func (d *discourse) link(ctx context.Context) error {
	decode := decoders[d.model.Recipe.Decoder]
	for anaphor, m := range d.mentions {
		if err := ctx.Err(); err != nil {
			return err
		}
		if m.First().Kind == annotation.NonReferring {
			continue
		}
		c := d.choiceFor(anaphor)
		v := d.model.Linker.judge(d, c)
		chosen := decode(d, c, v)
		if chosen < 0 {
			m.Entity, m.Confidence = annotation.EntityID(m.ID), v.fresh
			continue
		}
		antecedent := d.mentions[c.places[chosen]]
		m.Entity = antecedent.Entity
		m.Readings = []annotation.Reading{{Kind: annotation.Same, Antecedents: []annotation.MentionID{antecedent.ID}}}
		for i, place := range c.places {
			if d.mentions[place].Entity == m.Entity {
				m.Confidence = min(m.Confidence+v.shares[i], 1)
			}
		}
	}
	return nil
}

// contents completes the linked mentions, and numbers and types their entities.
func (d *discourse) contents(weak map[*annotation.Mention]bool) annotation.Contents {
	members := map[annotation.EntityID][]*feature.Profile{}
	for i, m := range d.mentions {
		members[m.Entity] = append(members[m.Entity], d.profileAt(i))
	}
	var contents annotation.Contents
	numbered := map[annotation.EntityID]annotation.EntityID{"": ""}
	for i, m := range d.mentions {
		if weak[m] && len(members[m.Entity]) == 1 {
			continue
		}
		if _, seen := numbered[m.Entity]; !seen {
			id := annotation.EntityID("e" + strconv.Itoa(len(contents.Entities)+1))
			numbered[m.Entity] = id
			contents.Entities = append(contents.Entities, annotation.Entity{ID: id, Type: d.typeOf(members[m.Entity])})
		}
		suggestion := *m
		suggestion.Entity, suggestion.Status = numbered[m.Entity], annotation.Suggested
		if p := d.profileAt(i); p != nil {
			suggestion.Level, suggestion.Head = p.Level, headWithin(m.Span, p)
		}
		contents.Mentions = append(contents.Mentions, suggestion)
	}
	return contents
}

// headWithin trims the head, since a given span may cover only part of a word.
func headWithin(span annotation.Span, p *feature.Profile) annotation.Span {
	head, bounds := p.Head.Range(p.Tree.Sentence), longestRange(span)
	if !head.Overlaps(bounds) {
		return nil
	}
	return annotation.Span{{Start: max(head.Start, bounds.Start), End: min(head.End, bounds.End)}}
}

// typeOf takes a vote among an entity's mentions. Pronouns know least.
func (d *discourse) typeOf(members []*feature.Profile) string {
	weights := map[annotation.Level]float64{annotation.Name: 1, annotation.Nominal: 1, annotation.Pronoun: 0.3}
	names := d.model.Detector.Types.Names
	votes := make([]float64, len(names))
	for _, p := range members {
		if p != nil {
			for i, probability := range p.Types {
				votes[i] += weights[p.Level] * probability
			}
		}
	}
	if most := slices.Max(votes); most > 0 {
		return names[slices.Index(votes, most)]
	}
	return ""
}
