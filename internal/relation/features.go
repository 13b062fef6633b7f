package relation

import (
	"cmp"
	"strings"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
)

// describer lists the evidence that a relation leads from one argument to the other.
type describer struct {
	*pair
	row      *learn.Row
	from, to *argument
	// kinds are those of both arguments, and layout is how they stand in the text.
	kinds, layout learn.Value
}

func (p *pair) describe(row *learn.Row, from, to *argument, v view) {
	a, b := v.of(from), v.of(to)
	d := describer{
		pair: p, row: row, from: from, to: to,
		kinds: learn.Hash(string(a.kind)).With(learn.Hash(string(b.kind))),
		layout: learn.Flag(from.phrase.Anchor < to.phrase.Anchor) + 2*learn.Flag(from.phrase.Has(to.phrase.Anchor)) +
			4*learn.Flag(to.phrase.Has(from.phrase.Anchor)),
	}
	levels := learn.Hash(string(from.Level)).With(learn.Hash(string(to.Level)))
	row.Category("kinds", d.kinds)
	row.Category("types", learn.Hash(a.typed), learn.Hash(b.typed))
	row.Category("kinds, layout", d.kinds, d.layout)
	row.Category("levels, layout", levels, d.layout)
	row.Category("kinds, levels", d.kinds, levels)
	row.Category("heads", lemma(p.tree.At(from.phrase.Anchor)), lemma(p.tree.At(to.phrase.Anchor)))
	d.addArgument(0, from, a, b)
	d.addArgument(1, to, b, a)
	d.addWordsBetween()
	d.addPath()
}

func lemma(w *nlp.Word) learn.Value {
	if w.Lemma == "" {
		return w.Lower.Value
	}
	return learn.Hash(strings.ToLower(w.Lemma))
}

func (d *describer) addArgument(side learn.Value, a *argument, own, other *referent) {
	row, tree := d.row, d.tree
	anchor, otherKind := tree.At(a.phrase.Anchor), learn.Hash(string(other.kind))
	marker := tree.At(tree.Child(a.phrase.Anchor, "case")).Lower.Value
	row.Category("head", side, lemma(anchor))
	row.Category("head, layout", side, lemma(anchor), d.layout)
	row.Category("head, other kind", side, lemma(anchor), otherKind)
	row.Category("tag, ending", side, anchor.XPOS.Value, anchor.Suffix(2))
	row.Category("type", side, learn.Hash(own.typed), learn.Hash(own.subtyped))
	row.Category("role", side, anchor.Dependency.Value, marker, d.kinds)
	row.Category("governor", side, anchor.Dependency.Value, marker, lemma(tree.At(anchor.Parent)))
	row.Category("before", side, tree.At(a.phrase.First-1).Lower.Value, d.layout)
	row.Category("two before", side, tree.At(a.phrase.First-2).Lower.Value, tree.At(a.phrase.First-1).Lower.Value)
	row.Category("after", side, tree.At(a.phrase.Last+1).Lower.Value, d.layout)
	row.Category("named", side, learn.Flag(own.name != ""), learn.Hash(string(a.Level)), d.kinds)
	if words := strings.Fields(own.name); len(words) > 0 {
		row.Category("name's start", side, learn.Hash(words[0]))
		row.Category("name's end", side, learn.Hash(words[len(words)-1]))
	}
}

func (d *describer) addWordsBetween() {
	const mostWords = 10
	row, tree := d.row, d.tree
	left, right := d.first.phrase, d.second.phrase
	if left.Anchor > right.Anchor {
		left, right = right, left
	}
	start, end := left.Last+1, right.First
	if left.Has(right.Anchor) {
		start = left.Anchor + 1
	}
	if right.Has(left.Anchor) {
		end = right.Anchor
	}
	row.Category("distance", learn.Bucket(end-start), d.layout)
	row.Category("distance, kinds", learn.Bucket(end-start), d.kinds)
	var pattern, shape learn.Value
	mentions := 0
	for i := start; i < min(end, start+4*mostWords); i++ {
		w := tree.At(i)
		pattern, shape = pattern.With(w.Lower.Value), shape.With(w.XPOS.Value)
		if d.anchored[i] != nil {
			mentions++
		}
		if (i < start+mostWords/2 || i >= end-mostWords/2) && w.UPOS.Name != "PROPN" {
			row.Category("between", lemma(w))
		}
	}
	row.Category("mentions between", learn.Bucket(mentions), d.kinds)
	if end > start {
		row.Category("first between", tree.At(start).Lower.Value, d.layout)
		row.Category("last between", tree.At(end-1).Lower.Value, d.layout, d.kinds)
	}
	if end-start <= 4 {
		row.Category("words between", pattern, d.layout)
		row.Category("words between, kinds", pattern, d.layout, d.kinds)
		row.Category("tags between", shape, d.layout, d.kinds)
	}
}

func (d *describer) addPath() {
	row, tree := d.row, d.tree
	path, passed := pathBetween(tree, d.from.phrase.Anchor, d.to.phrase.Anchor)
	row.Category("path length", learn.Bucket(len(path)))
	row.Category("path length, kinds", learn.Bucket(len(path)), d.kinds)
	row.Category("passed", passed, learn.Bucket(len(path)))
	if len(path) == 0 {
		return
	}
	var edges, words, rivals learn.Value
	for i, s := range path {
		edges = edges.With(s.edge)
		row.Category("edge", s.edge, d.kinds)
		if i == len(path)-1 {
			break
		}
		w, next := lemma(tree.At(s.to)), path[i+1].edge
		if other := d.anchored[s.to]; other != nil && other.Level != annotation.Nominal {
			w = learn.Hash(string(cmp.Or(other.alone.kind, "pronoun")))
			rivals = rivals.With(w)
		}
		words = words.With(w)
		row.Category("on path", w)
		row.Category("on path, kinds", w, d.kinds)
		row.Category("into", s.edge, w)
		row.Category("out of", w, next)
		row.Category("turn", s.edge, next)
	}
	first, last := path[0].edge, path[len(path)-1].edge
	row.Category("path", edges)
	row.Category("path, kinds", edges, d.kinds)
	row.Category("path, words", edges, words)
	row.Category("path's words", words, d.kinds)
	row.Category("path's ends", first, last, d.kinds)
	row.Category("mentions on path", rivals, d.kinds)
	row.Category("path, first head", edges, lemma(tree.At(d.from.phrase.Anchor)))
	row.Category("path, second head", edges, lemma(tree.At(d.to.phrase.Anchor)))
}
