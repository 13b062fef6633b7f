package format

import (
	"unicode"

	"referent/annotation"
)

// Refit moves item's layer onto a text that differs from its own only in white
// space, as two formats' texts of one document do. Each mention gets the id that
// rename gives it, which sees it in its new place.
func Refit(item Item, onto annotation.Text, rename func(*annotation.Mention) annotation.MentionID) (*annotation.Layer, error) {
	move := mover(item.Document.Text, onto)
	moved := func(span annotation.Span) annotation.Span { return mapped(span, move) }
	contents := item.Layer.Contents()
	ids := map[annotation.MentionID]annotation.MentionID{}
	renamed := func(id annotation.MentionID) annotation.MentionID { return ids[id] }
	for i := range contents.Mentions {
		m := &contents.Mentions[i]
		m.Span, m.Head = moved(m.Span), moved(m.Head)
		ids[m.ID] = rename(m)
	}
	contents.Mentions = mapped(contents.Mentions, func(m annotation.Mention) annotation.Mention {
		m.ID, m.Readings = ids[m.ID], mapped(m.Readings, func(r annotation.Reading) annotation.Reading {
			r.Antecedents, r.Segments = mapped(r.Antecedents, renamed), mapped(r.Segments, moved)
			r.Bridges = mapped(r.Bridges, func(b annotation.Bridge) annotation.Bridge {
				b.Anchor = ids[b.Anchor]
				return b
			})
			return r
		})
		return m
	})
	contents.Relations = mapped(contents.Relations, func(r annotation.Relation) annotation.Relation {
		r.From, r.To, r.Statements = ids[r.From], ids[r.To], mapped(r.Statements, func(s annotation.Statement) annotation.Statement {
			s.From, s.To, s.Extent = ids[s.From], ids[s.To], moved(s.Extent)
			return s
		})
		return r
	})
	return annotation.NewLayer(len(onto), contents)
}

// mover keeps a range on the same characters, not counting white space.
func mover(from, onto annotation.Text) func(annotation.Range) annotation.Range {
	if string(from) == string(onto) {
		return func(r annotation.Range) annotation.Range { return r }
	}
	// before counts the characters up to each offset, and ends has where so many end.
	before, ends := make([]int, len(from)+1), []int{0}
	for i, r := range from {
		if before[i+1] = before[i]; !unicode.IsSpace(r) {
			before[i+1]++
		}
	}
	for i, r := range onto {
		if !unicode.IsSpace(r) {
			ends = append(ends, i+1)
		}
	}
	return func(r annotation.Range) annotation.Range {
		first, last := before[r.Start], before[r.End]
		if first == last {
			return annotation.Range{Start: ends[last], End: ends[last]}
		}
		return annotation.Range{Start: ends[first+1] - 1, End: ends[last]}
	}
}

// mapped keeps nil as it is, and never changes values.
func mapped[S ~[]T, T any](values S, change func(T) T) (changed S) {
	for _, value := range values {
		changed = append(changed, change(value))
	}
	return changed
}
