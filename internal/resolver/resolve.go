package resolver

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"referent/annotation"
)

// Resolve returns a tagged and parsed copy of doc, and a layer of suggestions
// over it. With given, the mentions are its mentions; see Stages.Mentions.
func (m *Model) Resolve(ctx context.Context, doc *annotation.Document, given *annotation.Layer) (*annotation.Document, *annotation.Layer, error) {
	proposal, err := m.Propose(ctx, doc, Given{Layer: given, Stages: Stages{Mentions: given != nil}})
	if err != nil {
		return nil, nil, err
	}
	return proposal.Document, proposal.Layer, nil
}

// Propose implements Resolver. A document without tokens is segmented first.
func (m *Model) Propose(ctx context.Context, doc *annotation.Document, given Given) (*Proposal, error) {
	tagged := *doc
	tagged.Tokens = slices.Clone(doc.Tokens)
	m.Segmenter.Segment(&tagged)
	p, err := m.Prepare(ctx, &tagged)
	if err != nil {
		return nil, err
	}
	p.given = given.Stages
	for i := range tagged.Sentences {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.tree(i).Annotate(tagged.Tokens)
	}

	t := newTask(p, given)
	if !given.Mentions && !given.Types {
		if err := t.detect(ctx, given.Dismissed); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(t.mentions, func(a, b *annotation.Mention) int { return a.Span.Compare(b.Span) })
	d := p.discourse(t.mentions)
	if len(t.settled) > 0 || m.Recipe.linksToBestEntity() {
		err = t.linkAround(ctx, d)
	} else {
		err = d.link(ctx)
	}
	if err := cmp.Or(err, m.readFault()); err != nil {
		return nil, err
	}
	return t.proposal(d)
}

// detect adds the mentions that the detector finds, but for those that a person
// has marked in their own way or dismissed.
func (t *task) detect(ctx context.Context, dismissed map[string]bool) error {
	limits, kept := t.model.Recipe.Mentions, t.keptPhrases()
	suggested := map[string]*annotation.Mention{}
	for _, m := range t.layer.Mentions() {
		suggested[m.Span.String()] = m
	}
	unused := ids{prefix: "m", taken: func(id string) bool { return t.layer.Mention(annotation.MentionID(id)) != nil }}
	for i := range t.sentences {
		if err := ctx.Err(); err != nil {
			return err
		}
		tree := t.tree(i)
		for _, found := range t.model.Detector.Detect(tree, limits.Threshold) {
			m := &annotation.Mention{Span: annotation.Span{found.Range(tree.Sentence)}, Status: annotation.Suggested}
			if dismissed[m.Span.String()] || kept[i].rulesOut(tree, found.Phrase) {
				continue
			}
			if was := suggested[m.Span.String()]; was != nil {
				m.ID = was.ID
			} else {
				m.ID = annotation.MentionID(unused.next())
			}
			t.mentions, t.weak[m] = append(t.mentions, m), found.Probability < limits.Alone
		}
	}
	return nil
}

func mentionID(place int) annotation.MentionID {
	return annotation.MentionID("m" + strconv.Itoa(place+1))
}
