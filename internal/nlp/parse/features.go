package parse

import "referent/internal/learn"

// view is what features see of one word.
type view struct {
	word, tag, class learn.Value
	*node
}

func (st *state) view(i int) view {
	w := st.At(i)
	return view{w.Lower.Value, w.XPOS.With(w.UPOS.Value), w.UPOS.Value, st.node(i)}
}

func (st *state) tag(i int) learn.Value   { return st.At(i).XPOS.With(st.At(i).UPOS.Value) }
func (st *state) label(i int) learn.Value { return st.At(i).Dependency.Value }
func (st *state) word(i int) learn.Value  { return st.At(i).Lower.Value }

// nextVerb returns the tag of the first verb among the next few words, which
// tells the start of a clause from an object.
func (st *state) nextVerb() learn.Value {
	for i := st.next + 1; i < st.next+8; i++ {
		switch w := st.At(i); w.UPOS.Name {
		case "VERB", "AUX", "PUNCT", "SCONJ", "CCONJ", "":
			return st.tag(i)
		}
	}
	return 0
}

func (st *state) describeMove(f *learn.Features) {
	i0, i1 := st.top(0), st.top(1)
	s0, s1, s2 := st.view(i0), st.view(i1), st.view(st.top(2))
	b0, b1, b2 := st.view(st.next), st.view(st.next+1), st.view(st.next+2)
	ahead, behind := learn.Bucket(st.next-i0), learn.Bucket(i0-i1)

	f.Reset()
	for place, v := range [...]view{s0, s1, b0} {
		p := learn.Value(place)
		f.Add("word", p, v.word)
		f.Add("word, tag", p, v.word, v.tag)
		f.Add("left labels", p, v.tag, v.left.labels)
		f.Add("right labels", p, v.tag, v.right.labels)
		f.Add("valency", p, v.word, v.left.count, v.right.count)
		f.Add("marker", p, v.class, v.marker)
		f.Add("left children", p, v.tag, st.tag(v.left.outermost), st.tag(v.left.second))
		f.Add("right children", p, v.tag, st.label(v.right.outermost), st.label(v.right.second))
		f.Add("first word", p, v.class, st.word(v.first))
	}
	f.Add("b1", b1.word, b1.tag)
	f.Add("b2", b2.word)
	f.Add("s2", s2.word)
	describePair(f, 0, s0, b0, ahead)
	describePair(f, 1, s1, s0, behind)
	f.Add("s1 b0", s1.tag, b0.word)
	f.Add("b0 b1 words", b0.word, b1.word)
	f.Add("s0 b0 b1", s0.tag, b0.tag, b1.tag)
	f.Add("s0 b0w b1", s0.tag, b0.word, b1.tag)
	f.Add("s0w b0 b1", s0.word, b0.tag, b1.tag)
	f.Add("s0 b0 b1w", s0.class, b0.class, b1.word)
	f.Add("s1 s0 b0", s1.tag, s0.tag, b0.tag)
	f.Add("s1 s0 b0w", s1.tag, s0.tag, b0.word)
	f.Add("s1 s0w b0", s1.tag, s0.word, b0.tag)
	f.Add("s1w s0 b0", s1.word, s0.tag, b0.tag)
	f.Add("s2 s1 s0", s2.tag, s1.tag, s0.tag)
	f.Add("s2 s1 s0 marker", s2.class, s1.class, s0.class, s0.marker)
	f.Add("s2w s0 marker", s2.word, s0.marker)
	f.Add("b0 b1 b2", b0.tag, b1.tag, b2.tag)
	f.Add("s0 to b2", s0.class, b0.class, b1.class, b2.class)
	f.Add("s0 to b3", s0.tag, b0.tag, b1.class, b2.class, st.At(st.next+3).UPOS.Value)
	f.Add("s1 to b1", s1.class, s0.class, b0.class, b1.class)
	f.Add("s2 to b0", s2.class, s1.class, s0.class, b0.class)
	f.Add("s3 to s0", st.At(st.top(3)).UPOS.Value, s2.class, s1.class, s0.tag)
	f.Add("s0 b0 b0l", s0.tag, b0.tag, st.tag(b0.left.outermost))
	f.Add("s0 s0r b0", s0.tag, st.tag(s0.right.outermost), b0.tag)
	f.Add("s0 s0l b0", s0.tag, st.tag(s0.left.outermost), b0.tag)
	f.Add("s1 s0 s0l", s1.tag, s0.tag, st.tag(s0.left.outermost))
	f.Add("s1 s0 s0r", s1.tag, s0.tag, st.tag(s0.right.outermost))
	f.Add("s1 s1r s0", s1.tag, st.tag(s1.right.outermost), s0.tag)
	f.Add("s0 marker b0w", s0.class, s0.marker, b0.word)
	f.Add("markers", s1.marker, s0.marker, b0.tag)
	f.Add("next verb", s0.tag, b0.tag, st.nextVerb())
	f.Add("next verb, word", s0.class, b0.word, st.nextVerb())
	f.Add("shapes", st.At(i1).Shape, st.At(i0).Shape, st.At(st.next).Shape)
	f.Add("before b0", s0.tag, st.word(b0.first-1), b0.tag)
	f.Add("before s0", s1.tag, st.tag(s0.first-1), st.tag(s0.first), s0.tag)
	f.Add("suffixes", st.At(i0).Suffix(3), b0.tag)
}

func describePair(f *learn.Features, place learn.Value, a, b view, distance learn.Value) {
	f.Add("words", place, a.word, b.word)
	f.Add("tags", place, a.tag, b.tag)
	f.Add("word, other tag", place, a.word, b.tag)
	f.Add("tag, other word", place, a.tag, b.word)
	f.Add("tags, distance", place, a.tag, b.tag, distance)
	f.Add("word, distance", place, a.word, distance)
	f.Add("word, marker", place, a.word, b.marker, b.class)
	f.Add("tags, marker", place, a.tag, b.tag, b.marker)
	f.Add("tag, marked word", place, a.class, b.marker, b.word)
	f.Add("classes, markers", place, a.class, b.class, a.marker, b.marker)
	f.Add("tags, left labels", place, a.tag, b.tag, b.left.labels)
	f.Add("classes, both left labels", place, a.class, b.class, a.left.labels, b.left.labels)
	f.Add("classes, inner labels", place, a.class, b.class, a.right.labels, b.left.labels)
}

func (st *state) describeArc(child, parent int, f *learn.Features) {
	c, p := st.view(child), st.view(parent)
	way := learn.Flag(child < parent)
	siblings := p.right
	if child < parent {
		siblings = p.left
	}

	f.Reset()
	f.Add("child", way, c.word)
	f.Add("child tag", way, c.tag)
	f.Add("parent", way, p.word, c.class)
	f.Add("tags", way, c.tag, p.tag)
	f.Add("child, parent tag", way, c.word, p.class)
	f.Add("words", way, c.word, p.word)
	f.Add("distance", c.class, p.class, learn.Bucket(child-parent))
	f.Add("marker", way, c.marker, c.class, p.class)
	f.Add("marker, parent", way, c.marker, p.word)
	f.Add("marker, tag", way, c.marker, c.tag)
	f.Add("child's left labels", way, c.left.labels, c.class, p.class)
	f.Add("child's right labels", way, c.right.labels, c.class)
	f.Add("parent's left labels", way, p.left.labels, c.class, p.tag)
	f.Add("siblings", way, siblings.labels, c.class, p.class)
	f.Add("last sibling", way, st.word(siblings.outermost), c.class, p.tag)
	f.Add("first word", way, st.word(c.first), c.class)
	f.Add("before", way, st.word(c.first-1), c.class)
	f.Add("after", way, st.tag(child+1), c.tag)
	f.Add("next", way, st.tag(st.next), st.tag(st.next+1), c.class)
	f.Add("after parent", way, st.tag(parent+1), p.tag, c.class)
	f.Add("stack", way, st.tag(st.top(0)), st.tag(st.top(1)), c.class)
	f.Add("shapes", way, st.At(child).Shape, st.At(parent).Shape, c.class)
}
