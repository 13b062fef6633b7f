package mention

import (
	"slices"

	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
)

// The options of whether a mention exists.
const (
	no = iota
	yes
)

// slot is one of the two mentions that a word may anchor.
type slot struct {
	anchor int
	outer  bool
}

// chooser sets up one choice after another.
type chooser struct {
	*nlp.Tree
	*learn.Chooser
	words *lexicon.Model
	// anchor is what all choices about the word of the last call to slots share.
	anchor   learn.Part
	features learn.Features
	dense    []float32
	// places are the words that the options of starts and ends stand for.
	places []int
}

// How many numbers of their vectors the anchor and its parent give to the choice of a span.
const anchorNumbers, parentNumbers = 128, 32

func (c *chooser) slots(anchor int) []slot {
	w := c.At(anchor)
	if w.UPOS.Name == "PUNCT" {
		return nil
	}
	c.features.Reset()
	c.features.Add("anchor", w.UPOS.Value)
	c.features.Add("anchor role", w.Dependency.Value)
	c.dense = c.dense[:0]
	if !slices.Contains(functionWords, w.UPOS.Name) || isSuffixNoun(w) {
		c.dense = AppendVector(c.dense, c.words.Vectors.Of(w.Lower.Name)[:anchorNumbers], 1)
		c.dense = AppendVector(c.dense, c.words.Vectors.Of(c.At(w.Parent).Lower.Name)[:parentNumbers], 1)
	}
	c.Encode(&c.anchor, learn.Input{Features: c.features, Dense: c.dense})
	if c.Last[anchor] > anchor && w.UPOS.Name != "VERB" || IsNominal(w) {
		return []slot{{anchor, false}, {anchor, true}}
	}
	return []slot{{anchor, false}}
}

// functionWords are frequent enough to do without vectors.
var functionWords = []string{"ADP", "AUX", "CCONJ", "DET", "PART", "SCONJ"}

func (c *chooser) existence(s slot) {
	i := s.anchor
	w, parent, previous, next := c.At(i), c.At(c.At(i).Parent), c.At(i-1), c.At(i+1)
	word, tag, class, role := w.Lower.Value, w.XPOS.Value, w.UPOS.Value, w.Dependency.Value

	f := &c.features
	f.Reset()
	add := func(name string, a, b, c learn.Value) { f.Add(name, learn.Flag(s.outer), a, b, c) }
	add("class", class, 0, 0)
	add("word", word, 0, 0)
	add("word, tag", word, tag, 0)
	add("word, role", word, role, 0)
	add("role", role, 0, 0)
	add("tag, role", tag, role, 0)
	add("shape, role", w.Shape, role, parent.Shape)
	add("suffix, role", w.Suffix(3), role, 0)
	add("parent tag", tag, role, parent.XPOS.Value)
	add("parent role", class, role, parent.Dependency.Value)
	add("parent word", class, role, parent.Lower.Value)
	add("word, parent word", word, parent.Lower.Value, 0)
	add("parent distance", class, role, learn.Bucket(w.Parent-i))
	add("previous", previous.Lower.Value, class, 0)
	add("next", next.Lower.Value, class, 0)
	add("previous, word", previous.Lower.Value, word, 0)
	add("word, next", word, next.Lower.Value, 0)
	add("tags around", previous.XPOS.Value, tag, next.XPOS.Value)
	add("tags after", tag, next.XPOS.Value, c.At(i+2).XPOS.Value)
	add("shapes around", previous.Shape, w.Shape, next.Shape)
	add("size", class, role, learn.Bucket(c.Last[i]-c.First[i]))
	add("parent's marker", class, role, c.At(c.Child(w.Parent, "case")).Lower.Value)
	add("grandparent", role, parent.Dependency.Value, c.At(parent.Parent).Lower.Value)
	add("sentence", class, learn.Flag(w.Parent == nlp.NoParent), learn.Bucket(len(c.Sentence)))
	for _, child := range nearest(c.Children[i]) {
		d := c.At(child)
		add("child", class, d.Dependency.Value, d.UPOS.Value)
		add("child word", class, d.Dependency.Value, d.Lower.Value)
		add("child, role", class, d.Dependency.Value, role)
		add("child, word", word, d.Dependency.Value, 0)
		if d.Dependency.Name == "conj" {
			add("conjunction", c.At(c.Child(child, "cc")).Lower.Value, learn.Flag(d.UPOS == w.UPOS), learn.Flag(c.Child(child, "case") == nlp.NoParent))
		}
	}
	if w.UPOS.Name == "PRON" && w.Parent != nlp.NoParent {
		// The rest of the clause shows "it" to be empty, as in "it is hard to say".
		for _, sibling := range nearest(c.Children[w.Parent]) {
			add("sibling", word, c.At(sibling).Dependency.Value, parent.UPOS.Value)
		}
	}
	if c.words.IsChinese() {
		addChineseFeatures(f, learn.Flag(s.outer), c.Tree, i)
	}
	c.Begin()
	c.Add(nil, nil)
	c.Add(*f, *f, &c.anchor)
}

// nearest keeps the cost of a word with very many dependents in bounds.
func nearest(children []int) []int { return children[:min(len(children), 12)] }
