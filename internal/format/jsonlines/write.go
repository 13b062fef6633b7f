package jsonlines

import (
	"cmp"
	"slices"
	"strconv"

	"referent/annotation"
	"referent/internal/format/wordwise"
)

// line is a document in e2e-coref's variant.
type line struct {
	Key        string     `json:"doc_key"`
	Sentences  [][]string `json:"sentences"`
	Speakers   [][]string `json:"speakers"`
	Chains     chains     `json:"clusters"`
	Names      [][3]any   `json:"ner,omitempty"`
	Tags       [][]string `json:"pos,omitempty"`
	Paragraphs [][2]int   `json:"paragraphs,omitempty"`
}

func printDocument(l *wordwise.Layout) string {
	doc := l.Doc
	out := line{Key: doc.Name + "_0", Chains: chainsOf(l, func(r wordwise.Run) []int { return []int{r.First, r.Last} })}
	l.Lose("missing part number written as 0", "")
	eachWord := func(value func(*annotation.Sentence, *annotation.Token) string) [][]string {
		all, values := make([][]string, len(doc.Sentences)), make([]string, len(doc.Tokens))
		for n := range doc.Sentences {
			s := &doc.Sentences[n]
			for i := s.From; i < s.To; i++ {
				values[i] = cmp.Or(value(s, &doc.Tokens[i]), "-")
			}
			all[n] = values[s.From:s.To]
		}
		return all
	}
	out.Sentences = eachWord(func(_ *annotation.Sentence, t *annotation.Token) string { return doc.Text.Slice(t.Range) })
	out.Speakers = eachWord(func(s *annotation.Sentence, _ *annotation.Token) string { return s.Speaker })
	if slices.ContainsFunc(doc.Tokens, func(t annotation.Token) bool { return t.XPOS != "" }) {
		out.Tags = eachWord(func(_ *annotation.Sentence, t *annotation.Token) string { return t.XPOS })
	} else if slices.ContainsFunc(doc.Tokens, func(t annotation.Token) bool { return t.UPOS != "" }) {
		out.Tags = eachWord(func(_ *annotation.Sentence, t *annotation.Token) string { return t.UPOS })
	}
	for _, name := range l.Names() {
		out.Names = append(out.Names, [3]any{name.First, name.Last, name.Label})
	}
	for _, paragraph := range doc.Paragraphs {
		if from, to := doc.TokensIn(paragraph); from < to {
			out.Paragraphs = append(out.Paragraphs, [2]int{from, to - 1})
		}
	}
	return encode(out) + "\n"
}

// reprint replaces the chains that were read, and counts as they did.
func (d *document) reprint(l *wordwise.Layout) string {
	return d.with(d.key, chainsOf(l, func(r wordwise.Run) []int {
		return []int{d.words[r.First].units.First, d.words[r.Last].units.Last + d.past}
	}))
}

// chainsOf lists the entities in the order of their first mentions.
func chainsOf(l *wordwise.Layout, span func(wordwise.Run) []int) chains {
	all, positions := chains{}, map[annotation.EntityID]int{}
	for _, p := range l.Mentions {
		at, seen := positions[p.Entity]
		if !seen {
			at, positions[p.Entity], all = len(all), len(all), append(all, nil)
		}
		all[at], p.Key.Label = append(all[at], span(p.Runs[0])), strconv.Itoa(at)
	}
	return all
}
