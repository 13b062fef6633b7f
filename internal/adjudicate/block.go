package adjudicate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
)

// block is markables that every source keeps in one entity, and that one answer
// decides.
type block struct {
	// members are in text order.
	members []*markable
	// entities holds its entity in each source, or "".
	entities []annotation.EntityID
	// rank is its position in Comparison.blocks.
	rank int
	// anchors holds, for each source, a block of a lower rank in the same entity.
	// It is nil where there is none.
	anchors []*block
	// dependents are the blocks that have it among their anchors.
	dependents []*block
	// run is set for a part of what the sources keep together, which must not
	// depend on the other parts.
	run      bool
	question *Question
	// telling is the mention that says best what the block refers to.
	telling *annotation.Mention
}

// farApart is how many sentences make two disputed pronouns two questions.
const farApart = 3

func (c *Comparison) formBlocks() {
	for _, b := range c.keptTogether() {
		c.blocks = append(c.blocks, c.split(b)...)
	}
	c.anchor()
	// Pronouns that the sources give to different entities may each have another answer.
	var blocks []*block
	for _, b := range c.blocks {
		if tellingness(b.telling) == 0 && !slices.Contains(b.anchors, nil) && slices.ContainsFunc(b.anchors, func(a *block) bool { return a != b.anchors[0] }) {
			blocks = append(blocks, c.runs(b)...)
		} else {
			blocks = append(blocks, b)
		}
	}
	c.blocks = blocks
	c.anchor()
	for _, b := range c.blocks {
		for s, anchor := range b.anchors {
			if anchor != nil && slices.Index(b.anchors, anchor) == s {
				anchor.dependents = append(anchor.dependents, b)
			}
		}
	}
}

func newBlock(members []*markable) *block {
	b := &block{members: members}
	for _, mention := range members[0].mentions {
		b.entities = append(b.entities, cmp.Or(mention, &annotation.Mention{}).Entity)
	}
	for _, m := range members {
		if m.block = b; b.telling == nil || tellingness(m.shown) > tellingness(b.telling) {
			b.telling = m.shown
		}
	}
	return b
}

func tellingness(m *annotation.Mention) int {
	switch m.Level {
	case annotation.Name:
		return 2
	case annotation.Pronoun:
		return 0
	default:
		return 1
	}
}

// keptTogether groups the markables by their entities. One that any source
// reads as more than a member of its entity stands alone.
func (c *Comparison) keptTogether() (groups [][]*markable) {
	position := map[string]int{}
	for _, m := range c.markables {
		entities := make([]annotation.EntityID, len(m.mentions))
		plain := true
		for s, mention := range m.mentions {
			if mention != nil {
				entities[s], plain = mention.Entity, plain && mention.Entity != "" && len(furtherReadings(mention)) == 0
			}
		}
		signature := fmt.Sprintf("%q", entities)
		if i, seen := position[signature]; seen && plain {
			groups[i] = append(groups[i], m)
			continue
		}
		if plain {
			position[signature] = len(groups)
		}
		groups = append(groups, []*markable{m})
	}
	return groups
}

// split asks about each mention that a source lacks on its own, unless that
// source lacks the whole entity.
func (c *Comparison) split(group []*markable) []*block {
	whole := true
	for s, mention := range group[0].mentions {
		whole = whole && (mention == nil || len(group) == 1 || c.sources[s].Layer.Size(mention.Entity) == len(group))
	}
	if whole || group[0].complete() {
		return []*block{newBlock(group)}
	}
	blocks := make([]*block, len(group))
	for i := range group {
		blocks[i] = newBlock(group[i : i+1])
	}
	return blocks
}

func (c *Comparison) runs(b *block) (runs []*block) {
	sentence := func(i int) int { return c.doc.SentenceAt(b.members[i].shown.Span[0].Start) }
	start := 0
	for i := 1; i <= len(b.members); i++ {
		if i == len(b.members) || sentence(i)-sentence(i-1) >= farApart {
			run := newBlock(b.members[start:i])
			run.run, runs, start = true, append(runs, run), i
		}
	}
	return runs
}

// anchor ranks the blocks, and ties each to the better ones that the sources put
// it with. The worse of two blocks is the one that is asked about.
func (c *Comparison) anchor() {
	slices.SortStableFunc(c.blocks, func(a, b *block) int {
		return cmp.Or(
			cmp.Compare(b.referring(), a.referring()),
			cmp.Compare(tellingness(b.telling), tellingness(a.telling)),
			cmp.Compare(len(b.members), len(a.members)),
			a.members[0].shown.Span.Compare(b.members[0].shown.Span))
	})
	// Of the blocks that have the same entities, only the first can be the best anchor.
	rivals := make([]map[annotation.EntityID][]*block, len(c.sources))
	c.roots = make([]map[annotation.EntityID]*block, len(c.sources))
	for s := range c.sources {
		rivals[s], c.roots[s] = map[annotation.EntityID][]*block{}, map[annotation.EntityID]*block{}
	}
	for rank, b := range c.blocks {
		b.rank, b.anchors = rank, make([]*block, len(c.sources))
		for s, entity := range b.entities {
			if entity == "" {
				continue
			}
			for _, rival := range rivals[s][entity] {
				if b.anchors[s] == nil || b.shares(rival) > b.shares(b.anchors[s]) {
					b.anchors[s] = rival
				}
			}
			if b.anchors[s] == nil {
				c.roots[s][entity] = b
			}
			if b.anchors[s] == nil || !b.run && b.shares(b.anchors[s]) < b.referring() {
				rivals[s][entity] = append(rivals[s][entity], b)
			}
		}
	}
}

// referring counts the sources in which b is in an entity.
func (b *block) referring() int { return b.shares(b) }

// shares counts the sources in which b and other are in one entity.
func (b *block) shares(other *block) (count int) {
	for s, entity := range b.entities {
		if entity != "" && entity == other.entities[s] {
			count++
		}
	}
	return count
}

// spans lists where b's members are.
func (b *block) spans() []annotation.Span {
	spans := make([]annotation.Span, len(b.members))
	for i, m := range b.members {
		spans[i] = m.shown.Span
	}
	return spans
}

// before lists b's members, the nearest before a span first and then those after it.
func (b *block) before(span annotation.Span) []*markable {
	at, _ := slices.BinarySearchFunc(b.members, span, func(m *markable, span annotation.Span) int { return m.shown.Span.Compare(span) })
	members := slices.Clone(b.members)
	slices.Reverse(members[:at])
	return members
}

// label is what b is called in a question.
func (c *Comparison) label(b *block) string {
	if b.telling.Level == annotation.Name {
		return c.words(b.telling.HeadOrSpan())
	}
	// The capital of a sentence's first word looks wrong inside a question.
	label := c.words(b.telling.Span)
	if first, rest, _ := strings.Cut(label, " "); slices.Contains([]string{"The", "A", "An", "This", "That"}, first) && rest != "" {
		return strings.ToLower(first) + " " + rest
	}
	return label
}

// referent returns the block that stands for what a source's mention refers to,
// whichever mention of that entity someone pointed to.
func (c *Comparison) referent(source int, id annotation.MentionID) *block {
	m := c.markableOf[source][id]
	return cmp.Or(c.roots[source][m.mentions[source].Entity], m.block)
}

// key stands for b in the meaning of an option.
func (b *block) key() string { return b.members[0].shown.Span.String() }
