package mention

import (
	"referent/internal/learn"
	"referent/internal/nlp"
)

// How many words a mention may reach before and after its anchor.
const reachBefore, reachAfter = 20, 60

func (c *chooser) starts(s slot) { c.edges(s, -1, reachBefore) }
func (c *chooser) ends(s slot)   { c.edges(s, +1, reachAfter) }

// edges offers the words on one side of the anchor as the mention's outermost.
func (c *chooser) edges(s slot, way, reach int) {
	const near = 3
	c.Begin()
	c.places = c.places[:0]
	var passed stretch
	for i, distance := s.anchor, 0; i >= 0 && i < len(c.Sentence) && distance <= reach; i, distance = i+way, distance+1 {
		w := c.At(i)
		if distance > 0 {
			top, below := c.branch(s.anchor, i)
			passed.add(w, c.At(top), below)
		}
		// No phrase ends on a word such as "the" or "of" that waits for its head.
		awaitsHead := way > 0 && w.Parent > i && w.UPOS.Name != "PUNCT" && !IsNominal(w)
		if distance <= near || !awaitsHead {
			c.places = append(c.places, i)
			c.describeEdge(s, i, way, passed)
		}
	}
}

// stretch counts what lies between an anchor and a possible edge.
type stretch struct {
	verbs, commas, openBrackets, quotes, conjuncts int
	// foreign counts the words that the tree does not put below the anchor.
	foreign int
}

func (s *stretch) add(w, top *nlp.Word, below bool) {
	if !below {
		s.foreign++
	} else if top.Dependency.Name == "conj" || top.Dependency.Name == "appos" {
		s.conjuncts++
	}
	if w.UPOS.Name == "VERB" || w.UPOS.Name == "AUX" {
		s.verbs++
	}
	switch w.Text {
	case ",", ":", ";":
		s.commas++
	case "(", "[":
		s.openBrackets++
	case ")", "]":
		s.openBrackets--
	case `"`:
		s.quotes++
	}
}

// branch climbs from word i to the head of the largest phrase around it that
// leaves out the anchor, and says whether that depends on the anchor.
func (c *chooser) branch(anchor, i int) (top int, below bool) {
	const highestClimb = 12
	for range highestClimb {
		parent := c.At(i).Parent
		if parent == nlp.NoParent || c.First[parent] <= anchor && anchor <= c.Last[parent] {
			return i, parent == anchor
		}
		i = parent
	}
	return i, false
}

// describeEdge adds the option of word i, by what the mention would take in
// and leave out.
func (c *chooser) describeEdge(s slot, i, way int, passed stretch) {
	anchor, in, out := c.At(s.anchor), c.At(i), c.At(i+way)
	far := c.Last
	if way < 0 {
		far = c.First
	}
	inTop, inBelow := c.branch(s.anchor, i)
	outTop, outBelow := c.branch(s.anchor, i+way)
	afterTop, _ := c.branch(s.anchor, i+2*way)
	inRole, outRole := c.At(inTop).Dependency.With(learn.Flag(inBelow)), c.At(outTop).Dependency.With(learn.Flag(outBelow))
	if i == s.anchor {
		inRole = 0
	}
	whole := learn.Flag(i == s.anchor || far[inTop] == i)
	beyond := learn.Bucket(min(max((i-far[s.anchor])*way, -3), 6))
	distance := learn.Bucket((i - s.anchor) * way)

	f, kind := &c.features, learn.Value(way).With(learn.Flag(s.outer))
	f.Reset()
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
	add("edge after punctuation", out.Lower.Value, c.At(afterTop).Dependency.Value, learn.Flag(outBelow))
	add("edge passed", learn.Value(min(passed.verbs, 2)), learn.Value(min(passed.commas, 2)), learn.Flag(passed.foreign > 0))
	add("edge balance", learn.Flag(passed.openBrackets == 0), learn.Value(passed.quotes%2), 0)
	add("edge conjuncts", learn.Flag(passed.conjuncts > 0), learn.Flag(passed.foreign > 0), outRole)
	add("edge outer head", out.Lower.Value, c.At(outTop).XPOS.Value, learn.Bucket(outTop-i))
	add("edge rival", out.Lower.Value, c.At(c.At(outTop).Parent).Prefix(5), learn.Flag(outBelow))
	add("edge opening", c.At(c.First[s.anchor]).Lower.Value, out.Lower.Value, learn.Flag(outBelow))
	if c.words.IsChinese() {
		add("edge anchor's ending, tags", anchor.Suffix(1), in.XPOS.Value, out.XPOS.Value)
		add("edge noun, roles", learn.Hash(ChineseNoun(c.Tree, s.anchor)), inRole, outRole)
		add("edge anchor tag, tags", anchor.XPOS.Value, in.XPOS.Value, out.XPOS.Value)
		add("edge lengths", anchor.XPOS.With(distance), learn.Bucket(in.Len()), out.XPOS.With(learn.Bucket(out.Len())))
		add("edge outer noun", anchor.XPOS.Value, learn.Hash(ChineseNoun(c.Tree, i+way)), out.Suffix(1))
	}
	c.Add(*f, nil) // A network does no better here.
}
