package mention

import (
	"referent/internal/learn"
	"referent/internal/nlp"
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

// chooser describes the options of each choice. What a method returns holds
// until the next call.
type chooser struct {
	*nlp.Tree
	options learn.Options
	// places are the words that the options of starts and ends stand for.
	places []int
}

func (c *chooser) slots(anchor int) []slot {
	switch {
	case c.At(anchor).UPOS.Name == "PUNCT":
		return nil
	case c.Last[anchor] > anchor && c.At(anchor).UPOS.Name != "VERB" || isNominal(c.At(anchor)):
		return []slot{{anchor, false}, {anchor, true}}
	}
	return []slot{{anchor, false}}
}

func (c *chooser) existence(s slot) learn.Options {
	i := s.anchor
	w, parent, previous, next := c.At(i), c.At(c.At(i).Parent), c.At(i-1), c.At(i+1)
	word, tag, class, role := w.Lower.Value, w.XPOS.Value, w.UPOS.Value, w.Dependency.Value

	c.options.Reset()
	c.options.Next()
	f := c.options.Next()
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
	return c.options
}

// nearest keeps the cost of a word with very many dependents in bounds.
func nearest(children []int) []int { return children[:min(len(children), 12)] }
