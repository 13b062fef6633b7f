package mention

import (
	"referent/internal/learn"
	"referent/internal/nlp"
)

// How many words a mention may reach before and after its anchor.
const reachBefore, reachAfter = 20, 60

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

func (c *chooser) starts(s slot) learn.Options { return c.edges(s, -1, reachBefore) }
func (c *chooser) ends(s slot) learn.Options   { return c.edges(s, +1, reachAfter) }

// edges describes each word on one side of the anchor as the mention's
// outermost, by what the mention would take in and leave out.
func (c *chooser) edges(s slot, way, reach int) learn.Options {
	c.options.Reset()
	c.places = c.places[:0]
	anchor := c.At(s.anchor)
	kind := learn.Value(way).With(learn.Flag(s.outer))
	far := c.Last
	if way < 0 {
		far = c.First
	}
	// branch is the dependent of the anchor that word i lies under, or else the
	// first word outside the anchor's phrase that it lies under.
	branch := func(i int) (top int, below bool) {
		for range 12 {
			parent := c.At(i).Parent
			if parent == s.anchor || parent == nlp.NoParent || c.First[parent] <= s.anchor && s.anchor <= c.Last[parent] {
				return i, parent == s.anchor
			}
			i = parent
		}
		return i, false
	}
	var passed struct{ verbs, commas, brackets, quotes, conjuncts, foreign int }
	for i := s.anchor; i >= 0 && i < len(c.Sentence) && (i-s.anchor)*way <= reach; i += way {
		in, out := c.At(i), c.At(i+way)
		inTop, inBelow := branch(i)
		outTop, outBelow := branch(i + way)
		inRole, outRole := c.At(inTop).Dependency.With(learn.Flag(inBelow)), c.At(outTop).Dependency.With(learn.Flag(outBelow))
		if i == s.anchor {
			inRole = 0
		} else {
			passed.foreign += int(learn.Flag(!inBelow))
			passed.verbs += int(learn.Flag(in.UPOS.Name == "VERB" || in.UPOS.Name == "AUX"))
			passed.conjuncts += int(learn.Flag(inBelow && (c.At(inTop).Dependency.Name == "conj" || c.At(inTop).Dependency.Name == "appos")))
			switch in.Text {
			case ",", ":", ";":
				passed.commas++
			case "(", "[":
				passed.brackets++
			case ")", "]":
				passed.brackets--
			case `"`:
				passed.quotes++
			}
		}
		// Far from the anchor, only the end of a phrase is worth weighing.
		midPhrase := (out.Parent-i)*way <= 0 && out.Parent == i || (in.Parent-i)*way > 0 && in.UPOS.Name != "PUNCT" && !isNominal(in)
		if distance := (i - s.anchor) * way; distance > 3 && (midPhrase && out.UPOS.Name != "PUNCT" && way > 0 && far[s.anchor] != i && !isNominal(in) || way < 0 && passed.foreign > 6) {
			continue
		}

		whole := learn.Flag(i == s.anchor || far[inTop] == i)
		beyond := learn.Bucket(min(max((i-far[s.anchor])*way, -3), 6))
		distance := learn.Bucket((i - s.anchor) * way)
		c.places = append(c.places, i)
		f := c.options.Next()
		add := func(name string, a, b, c learn.Value) { f.Add(name, kind, a, b, c) }
		add("edge distance", distance, anchor.UPOS.Value, 0)
		add("edge beyond", beyond, anchor.UPOS.Value, 0)
		add("edge beyond, role", beyond, anchor.Dependency.Value, learn.Flag(i == s.anchor))
		add("edge roles", inRole, outRole, whole)
		add("edge inner role", inRole, whole, anchor.UPOS.Value)
		add("edge outer role", outRole, whole, anchor.UPOS.Value)
		add("edge outer role, word", outRole, out.Lower.Value, whole)
		add("edge outer role, anchor", outRole, anchor.Lower.Value, 0)
		add("edge inner role, word", inRole, in.Lower.Value, 0)
		add("edge inner", in.Lower.Value, learn.Flag(i == s.anchor), 0)
		add("edge outer", out.Lower.Value, learn.Flag(i == s.anchor), 0)
		add("edge words", in.Lower.Value, out.Lower.Value, 0)
		add("edge tags", in.XPOS.Value, out.XPOS.Value, 0)
		add("edge tag, outer", in.XPOS.Value, out.Lower.Value, 0)
		add("edge outer tags", in.UPOS.Value, out.XPOS.Value, c.At(i+2*way).XPOS.Value)
		add("edge inner tags", c.At(i-way).XPOS.Value, in.XPOS.Value, out.UPOS.Value)
		add("edge outer two", out.Lower.Value, c.At(i+2*way).Lower.Value, 0)
		add("edge own roles", in.Dependency.Value, out.Dependency.Value, whole)
		add("edge shapes", in.Shape, out.Shape, anchor.Shape)
		add("edge anchor, outer", anchor.Lower.Value, out.Lower.Value, 0)
		add("edge anchor tag, outer", anchor.XPOS.Value, out.Lower.Value, learn.Flag(outBelow))
		add("edge after punctuation", out.Lower.Value, c.At(c.topOf(i+2*way, branch)).Dependency.Value, learn.Flag(outBelow))
		add("edge passed", learn.Bucket(min(passed.verbs, 2)), learn.Bucket(min(passed.commas, 2)), learn.Flag(passed.foreign > 0))
		add("edge balance", learn.Flag(passed.brackets == 0), learn.Value(passed.quotes%2), 0)
		add("edge conjuncts", learn.Flag(passed.conjuncts > 0), learn.Flag(passed.foreign > 0), outRole)
	}
	return c.options
}

func (c *chooser) topOf(i int, branch func(int) (int, bool)) int {
	top, _ := branch(i)
	return top
}
