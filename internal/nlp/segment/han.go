package segment

import (
	"strings"
	"unicode"

	"referent/internal/learn"
)

// This file has the decision between two Han characters, where no space helps.

// longestKnown is the most atoms of a word that is looked up.
const longestKnown = 6

func (t *tokenizer) isHan(p piece) bool { return unicode.Is(unicode.Han, t.text[p.Start]) }

// mayJoin reports whether a Han character stands beside something that can be in one word with it.
func (t *tokenizer) mayJoin(left, right piece) bool {
	a, b := t.isHan(left), t.isHan(right)
	return (a || b) && (a || left.kind != alone) && (b || right.kind != alone)
}

// class tells numerals from other Han characters, and those from other atoms.
func (t *tokenizer) class(p piece) learn.Value {
	switch {
	case p.Len() == 0:
		return 0
	case !t.isHan(p):
		return p.shape.With(learn.Value(p.kind))
	case strings.ContainsRune("〇零一二两三四五六七八九十百千万亿", t.text[p.Start]):
		return 1
	}
	return 2
}

// describeHan describes the gap after atom i, in a word that began with atom first.
func (t *tokenizer) describeHan(i, first int) {
	var chars, classes [6]learn.Value
	for k := range chars {
		atom := t.at(i - 2 + k)
		if chars[k], classes[k] = atom.word, t.class(atom); atom.kind == digit {
			chars[k] = atom.shape
		}
	}
	f := &t.features
	f.Reset()
	for k := range chars {
		place := learn.Value(k)
		f.Add("character", place, chars[k])
		if k < 5 {
			f.Add("two characters", place, chars[k], chars[k+1])
		}
		if k < 4 {
			f.Add("three classes", place, classes[k], classes[k+1], classes[k+2])
		}
	}
	f.Add("three before", chars[1], chars[2], chars[3])
	f.Add("three after", chars[2], chars[3], chars[4])
	f.Add("class, right", classes[2], chars[3])
	f.Add("left, class", chars[2], classes[3])
	f.Add("repeats", learn.Flag(chars[2] == chars[3]), learn.Flag(chars[1] == chars[3]), learn.Flag(chars[2] == chars[4]))

	length := learn.Value(min(i+1-first, 5))
	f.Add("length", length, classes[2], classes[3])
	f.Add("length, left", length, chars[2])
	f.Add("length, right", length, chars[3])
	f.Add("first, right", t.at(first).word, chars[3])
	for list, known := range t.known {
		t.describeKnown(learn.Value(list), known, i, first, chars)
	}
}

// describeKnown says which known words end at the gap, start at it and cross it.
func (t *tokenizer) describeKnown(list learn.Value, known func(learn.Value) bool, i, first int, chars [6]learn.Value) {
	f := &t.features
	var ending, starting, crossing, soFar, goesOn learn.Value
	for from := max(i+2-longestKnown, 0); from <= i+1; from++ {
		word := learn.Value(0)
		for to := from; to < min(from+longestKnown, len(t.atoms)); to++ {
			if word = t.extend(word, t.atoms[to]); to < i || to == from || !known(word) {
				continue
			}
			length := learn.Value(min(to+1-from, 4))
			switch {
			case from > i:
				starting = length
			case to == i:
				ending, soFar = max(ending, length), max(soFar, learn.Flag(from == first))
			default:
				crossing, goesOn = max(crossing, length), max(goesOn, learn.Flag(from == first)*learn.Value(to-i))
				f.Add("known across", list, learn.Value(i-from), learn.Value(to-i))
			}
		}
	}
	length := learn.Value(min(i+1-first, 4))
	f.Add("known ending", list, ending)
	f.Add("known starting", list, starting)
	f.Add("known around", list, ending, starting, crossing)
	f.Add("known so far", list, length, soFar, goesOn)
	f.Add("known so far, starting", list, length, soFar, goesOn, starting)
	f.Add("known so far, right", list, soFar, learn.Flag(goesOn > 0), learn.Flag(starting > 0), chars[3])
	f.Add("known left, starting", list, chars[2], learn.Flag(length > 1), learn.Flag(crossing > 0), learn.Flag(starting > 0))
}

func (t *tokenizer) extend(word learn.Value, atom piece) learn.Value {
	for _, r := range t.text[atom.Start:atom.End] {
		word = word.With(learn.Value(r))
	}
	return word
}
