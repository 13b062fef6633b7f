// Package mention finds the nested mentions of a parsed sentence, and gives
// each its head, level and type.
//
// Every word may anchor two mentions: an inner one, and an outer one such as
// the coordination "Ann and Bob" around "Ann". Three choices settle each:
// whether it exists, where it starts and where it ends. The edges are chosen
// among nearby words and not read off the tree, so a wrong parse can be outvoted.
package mention

import (
	"cmp"
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
)

// Model is a trained detector.
type Model struct {
	Lexicon *lexicon.Model  `json:"lexicon"`
	Spans   *learn.Hybrid   `json:"spans"`
	Levels  *learn.Labeller `json:"levels"`
	Types   *learn.Labeller `json:"types"`
	// Subtypes and Classes are missing unless the corpus had some.
	Subtypes *learn.Labeller `json:"subtypes,omitempty"`
	Classes  *learn.Labeller `json:"classes,omitempty"`
}

// Check reports whether a model that was read from a file can be used.
func (m *Model) Check() error {
	if m == nil {
		return errors.New("its mention detector is missing")
	}
	err := cmp.Or(m.Lexicon.Check(), m.Spans.Check(), m.Levels.Check(), m.Types.Check(),
		cmp.Or(m.Subtypes, m.Types).Check(), cmp.Or(m.Classes, m.Types).Check())
	if err != nil {
		return err
	}
	for _, name := range m.Levels.Names {
		if !slices.Contains([]annotation.Level{annotation.Name, annotation.Nominal, annotation.Pronoun}, annotation.Level(name)) {
			return errors.New("its mention detector has an unknown level")
		}
	}
	return nil
}

// Words are the words of a sentence from First to Last, both included.
type Words struct{ First, Last int }

// Has reports whether word i is one of w.
func (w Words) Has(i int) bool { return w.First <= i && i <= w.Last }

// Range returns the text that w covers in s.
func (w Words) Range(s nlp.Sentence) annotation.Range {
	return annotation.Range{Start: s[w.First].Start, End: s[w.Last].End}
}

// Crosses reports whether the two overlap and neither holds the other.
func (w Words) Crosses(other Words) bool {
	return w.First < other.First && other.First <= w.Last && w.Last < other.Last ||
		other.First < w.First && w.First <= other.Last && other.Last < w.Last
}

// Phrase is the words of a mention, with the one that governs the others.
type Phrase struct {
	Words
	Anchor int
}

// Found is a phrase with the probability that just these words are a mention.
type Found struct {
	Phrase
	Probability float64
}

// Detect returns the mentions whose probability is at least threshold, in text
// order. They nest, and never cross or coincide.
func (m *Model) Detect(tree *nlp.Tree, threshold float64) []Found {
	var proposed []Found
	c := chooser{Tree: tree, Chooser: m.Spans.Chooser(), words: m.Lexicon}
	for anchor := range tree.Sentence {
		if m.Lexicon.IsChinese() && isMarks(tree.At(anchor)) {
			continue
		}
		for _, s := range c.slots(anchor) {
			c.existence(s)
			exists := learn.Softmax(c.Scores())[yes]
			if exists < threshold {
				continue
			}
			c.starts(s)
			first, firstChance := c.likeliest()
			c.ends(s)
			last, lastChance := c.likeliest()
			if p := exists * firstChance * lastChance; p >= threshold {
				proposed = append(proposed, Found{Phrase{Words{first, last}, anchor}, p})
			}
		}
	}
	slices.SortStableFunc(proposed, func(a, b Found) int { return cmp.Compare(b.Probability, a.Probability) })
	var kept []Found
	over := make([][]Words, len(tree.Sentence))
	for _, found := range proposed {
		clashes := func(other Words) bool { return other == found.Words || other.Crosses(found.Words) }
		if slices.ContainsFunc(over[found.First], clashes) || slices.ContainsFunc(over[found.Last], clashes) {
			continue
		}
		kept = append(kept, found)
		for i := found.First; i <= found.Last; i++ {
			over[i] = append(over[i], found.Words)
		}
	}
	slices.SortFunc(kept, func(a, b Found) int { return cmp.Or(a.First-b.First, b.Last-a.Last) })
	return kept
}

func (c *chooser) likeliest() (place int, probability float64) {
	scores := c.Scores()
	best := learn.Best(scores)
	return c.places[best], learn.Softmax(scores)[best]
}

// PhraseOf finds the anchor of any words: the highest in the tree, and a noun
// or pronoun rather than another word whose parent also lies outside.
func PhraseOf(tree *nlp.Tree, words Words) Phrase {
	anchor, best := words.Last, -1<<30
	for i := words.First; i <= words.Last; i++ {
		w := tree.At(i)
		if words.Has(w.Parent) {
			continue
		}
		merit := -tree.Depth[i]
		switch {
		case w.Dependency.Name == "compound" || w.Dependency.Name == "nmod:poss":
			merit += 1 << 20
		case IsNominal(w):
			merit += 2 << 20
		case w.UPOS.Name == "PUNCT":
			merit -= 1 << 20
		}
		if merit > best || merit == best && w.Parent > words.Last && tree.At(anchor).Dependency.Name == "compound" {
			anchor, best = i, merit
		}
	}
	return Phrase{words, anchor}
}

// IsNominal reports whether a word is a noun or a pronoun.
func IsNominal(w *nlp.Word) bool {
	return w.UPOS.Name == "NOUN" || w.UPOS.Name == "PROPN" || w.UPOS.Name == "PRON" || isSuffixNoun(w)
}

// Coordinated reports whether p joins its anchor with something else.
func (p Phrase) Coordinated(tree *nlp.Tree) bool {
	return p.Has(tree.Child(p.Anchor, "conj"))
}
