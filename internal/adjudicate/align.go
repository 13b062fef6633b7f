package adjudicate

import (
	"cmp"
	"slices"

	"referent/annotation"
)

// markable is one expression of the text, as each source has marked it.
type markable struct {
	// mentions has nil for each source that lacks it.
	mentions []*annotation.Mention
	// shown is the one of them that stands for all.
	shown *annotation.Mention
	block *block
}

func (m *markable) complete() bool { return !slices.Contains(m.mentions, nil) }

// place is a span as a key, which is quicker to make than its string.
type place struct {
	extent annotation.Range
	gaps   string
}

func placeOf(span annotation.Span) place {
	if len(span) > 1 {
		return place{span.Extent(), span.String()}
	}
	return place{extent: span[0]}
}

// align joins mentions that have the same span, and then those that nearly do.
func (c *Comparison) align() {
	bySpan := map[place][]*markable{}
	for s, source := range c.sources {
		for _, mention := range source.Layer.Mentions() {
			span := placeOf(mention.Span)
			i := slices.IndexFunc(bySpan[span], func(m *markable) bool { return m.mentions[s] == nil })
			if i < 0 {
				m := &markable{mentions: make([]*annotation.Mention, len(c.sources)), shown: mention}
				i, bySpan[span], c.markables = len(bySpan[span]), append(bySpan[span], m), append(c.markables, m)
			}
			bySpan[span][i].mentions[s] = mention
		}
	}
	c.joinNear()
	slices.SortStableFunc(c.markables, func(a, b *markable) int { return a.shown.Span.Compare(b.shown.Span) })

	c.markableOf = make([]map[annotation.MentionID]*markable, len(c.sources))
	for s := range c.sources {
		c.markableOf[s] = map[annotation.MentionID]*markable{}
		for _, m := range c.markables {
			if m.mentions[s] != nil {
				c.markableOf[s][m.mentions[s].ID] = m
			}
		}
	}
}

func (c *Comparison) joinNear() {
	var partial []*markable
	var shown []*annotation.Mention
	for _, m := range c.markables {
		if !m.complete() {
			partial, shown = append(partial, m), append(shown, m.shown)
		}
	}
	joined := map[*markable]*markable{}
	heir := func(m *markable) *markable {
		for joined[m] != nil {
			m = joined[m]
		}
		return m
	}
	for _, pair := range nearPairs(c.doc, shown) {
		if kept, gone := heir(partial[pair.a]), heir(partial[pair.b]); kept.absorb(gone) {
			joined[gone] = kept
		}
	}
	c.markables = slices.DeleteFunc(c.markables, func(m *markable) bool { return joined[m] != nil })
}

// absorb takes over the mentions of other, unless a source has both.
func (m *markable) absorb(other *markable) bool {
	for s := range m.mentions {
		if m.mentions[s] != nil && other.mentions[s] != nil {
			return false
		}
	}
	for s := range m.mentions {
		m.mentions[s] = cmp.Or(m.mentions[s], other.mentions[s])
	}
	return true
}

type nearPair struct {
	a, b      int
	closeness float64
}

// nearPairs lists the positions of the mentions that may be one expression, the
// closest first: they have the same head word, or share half their characters.
func nearPairs(doc *annotation.Document, mentions []*annotation.Mention) []nearPair {
	order, heads := make([]int, len(mentions)), make([]int, len(mentions))
	for i, m := range mentions {
		// The head of a name is all of it, which may end in a modifier.
		order[i], heads[i] = i, doc.HeadToken(&annotation.Mention{Span: m.HeadOrSpan()})
	}
	slices.SortStableFunc(order, func(a, b int) int { return mentions[a].Span.Compare(mentions[b].Span) })
	var pairs []nearPair
	for i, a := range order {
		first := mentions[a].Span.Extent()
		for _, b := range order[i+1:] {
			second := mentions[b].Span.Extent()
			if second.Start >= first.End {
				break
			}
			closeness := float64(min(first.End, second.End)-second.Start) / float64(max(first.End, second.End)-first.Start)
			if heads[a] == heads[b] && heads[a] >= 0 {
				closeness++
			}
			if closeness >= 0.5 {
				pairs = append(pairs, nearPair{a, b, closeness})
			}
		}
	}
	slices.SortStableFunc(pairs, func(x, y nearPair) int { return cmp.Compare(y.closeness, x.closeness) })
	return pairs
}

// locate finds the markables in a layer that is not a source, in the same two steps.
func (c *Comparison) locate(layer *annotation.Layer) map[*markable]annotation.MentionID {
	unclaimed := make(map[place][]*annotation.Mention, len(c.markables))
	for _, mention := range layer.Mentions() {
		span := placeOf(mention.Span)
		unclaimed[span] = append(unclaimed[span], mention)
	}
	found := make(map[*markable]annotation.MentionID, len(c.markables))
	claimed := make(map[annotation.MentionID]bool, len(c.markables))
	var missing []*markable
	var loose []*annotation.Mention
	for _, m := range c.markables {
		for _, mention := range m.mentions {
			if mention == nil || found[m] != "" {
				continue
			}
			if span := placeOf(mention.Span); len(unclaimed[span]) > 0 {
				found[m], unclaimed[span] = unclaimed[span][0].ID, unclaimed[span][1:]
				claimed[found[m]] = true
			}
		}
		if found[m] == "" {
			missing, loose = append(missing, m), append(loose, m.shown)
		}
	}
	loose = append(loose, slices.DeleteFunc(layer.Mentions(), func(m *annotation.Mention) bool { return claimed[m.ID] })...)
	for _, pair := range nearPairs(c.doc, loose) {
		a, b := min(pair.a, pair.b), max(pair.a, pair.b)
		if a < len(missing) && b >= len(missing) && found[missing[a]] == "" && !claimed[loose[b].ID] {
			found[missing[a]], claimed[loose[b].ID] = loose[b].ID, true
		}
	}
	return found
}
