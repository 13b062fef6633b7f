package autolink

import (
	"encoding/binary"
	"slices"

	"referent/internal/cluster"
	"referent/internal/learn"
)

// candidates returns the pairs of items that are worth comparing. Each item
// starts a bounded number of them, however common its name. With nameless set,
// entities also meet by their head words, and by their place in a story.
func (t *task) candidates(nameless bool) []cluster.Pair {
	// A small corpus can afford to look further.
	const small = 20_000
	reach := 2
	if len(t.items) <= small {
		reach = 5
	}
	pairs := t.shortened(t.related(t.namesakes(nil, reach), 2*reach), 8*reach)
	pairs = t.inOneStory(pairs, reach, nameless)
	if nameless {
		pairs = t.withoutNames(pairs, reach)
	}
	return cluster.Unique(pairs)
}

func key(text string, more ...learn.Value) uint64 {
	hash := learn.Hash(text)
	for _, value := range more {
		hash = hash.With(value)
	}
	return uint64(hash)
}

// story returns terms that documents about the same matter are likely to share.
func (t *task) story(it *item) []learn.Value {
	var terms []learn.Value
	words, names := t.contexts.Keywords(it.Document)
	for _, w := range slices.Concat(words, names) {
		terms = append(terms, learn.Value(w.Term))
	}
	return terms
}

// namesakes pairs the bearers of one name: those of one kind, and those of any in the order of their documents.
func (t *task) namesakes(pairs []cluster.Pair, reach int) []cluster.Pair {
	var blocks cluster.Blocks
	for i, it := range t.items {
		for _, name := range it.names {
			blocks.Add(i, key(name.Core), 0)
			blocks.Add(i, key(name.Core, learn.Hash(it.kind)), key(it.names[0].Core)<<32|key("", learn.Value(i))>>32)
		}
	}
	return blocks.Pairs(pairs, reach)
}

// related pairs names that have a piece in common, each through its first bearer of each kind.
func (t *task) related(pairs []cluster.Pair, reach int) []cluster.Pair {
	var blocks cluster.Blocks
	type bearer struct{ name, kind string }
	seen := map[bearer]bool{}
	for i, it := range t.items {
		for _, name := range it.names {
			if seen[bearer{name.Core, it.kind}] {
				continue
			}
			seen[bearer{name.Core, it.kind}] = true
			var start [8]byte
			copy(start[:], name.Core)
			for _, piece := range name.Pieces() {
				blocks.Add(i, key(piece), binary.BigEndian.Uint64(start[:]))
			}
			for _, concept := range name.concepts {
				blocks.Add(i, key("concept", learn.Value(concept)), 0)
			}
			for _, page := range name.term.Article().Destinations() {
				blocks.Add(i, key("page "+page), 0)
			}
		}
	}
	return blocks.Pairs(pairs, reach)
}

// shortened pairs a name with the bearers of its short forms in turn, each up to most times.
func (t *task) shortened(pairs []cluster.Pair, most int) []cluster.Pair {
	bearers, turns := map[string][]int{}, map[string]int{}
	for i, it := range t.items {
		for _, name := range it.names {
			bearers[name.Core] = append(bearers[name.Core], i)
		}
	}
	const mostBearers = 4
	asked := map[string]int{}
	for i, it := range t.items {
		for _, name := range it.names {
			if asked[name.Core]++; asked[name.Core] > mostBearers {
				continue
			}
			for _, core := range name.Shortenings() {
				short := bearers[core]
				for range min(len(short), mostBearers, most*len(short)-turns[core]) {
					pairs = append(pairs, cluster.Pair{A: i, B: short[turns[core]%len(short)]})
					turns[core]++
				}
			}
		}
	}
	return pairs
}

// inOneStory pairs entities that share both a word and a story, which finds the
// right John Smith among thousands.
func (t *task) inOneStory(pairs []cluster.Pair, reach int, nameless bool) []cluster.Pair {
	var blocks cluster.Blocks
	for i := range t.items {
		it := &t.items[i]
		for _, term := range t.story(it) {
			if len(it.names) > 0 {
				words := it.names[0].Words
				blocks.Add(i, key(words[len(words)-1], term), key(it.names[0].Core))
			}
			if nameless {
				for _, head := range it.heads {
					blocks.Add(i, key("head", learn.Value(head.Term), term), 0)
				}
			}
		}
	}
	return blocks.Pairs(pairs, reach)
}

// withoutNames pairs entities with one head word, of one kind in one story, and next to each other in a document.
func (t *task) withoutNames(pairs []cluster.Pair, reach int) []cluster.Pair {
	var blocks cluster.Blocks
	for i := range t.items {
		it := &t.items[i]
		for _, head := range it.heads {
			blocks.Add(i, key("head", learn.Value(head.Term)), 0)
		}
		blocks.Add(i, key("document"+it.kind, learn.Value(it.Document)), 0)
		for _, term := range t.story(it) {
			blocks.Add(i, key("story"+it.kind, term), key("", term, learn.Value(i)))
		}
	}
	return blocks.Pairs(pairs, reach)
}
