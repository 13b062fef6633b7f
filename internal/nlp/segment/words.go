package segment

import (
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/learn"
)

// tokenizer cuts blocks into tokens. It keeps its memory between them.
type tokenizer struct {
	text  annotation.Text
	fused map[string]int
	ends  decision
	// known has a test for each list of words.
	known []func(learn.Value) bool
	// byCluster cuts the letters of all scripts but Latin apart.
	byCluster bool

	edges    []bool
	atoms    []piece
	features learn.Features
}

func (t *tokenizer) tokens(block annotation.Range) []piece {
	var tokens []piece
	for start := block.Start; start < block.End; {
		end := start
		for end < block.End && !unicode.IsSpace(t.text[end]) {
			end++
		}
		next := end
		for next < block.End && unicode.IsSpace(t.text[next]) {
			next++
		}
		following := learn.Value(0)
		if next < block.End {
			following = newPiece(t.text, annotation.Range{Start: next, End: next + 1}, mark).shape
		}
		tokens = t.appendChunk(tokens, annotation.Range{Start: start, End: end}, following)
		start = next
	}
	return tokens
}

// appendChunk appends the tokens of a stretch without white space. The shape
// of the character that follows the space tells "etc. and" from "etc. The".
func (t *tokenizer) appendChunk(tokens []piece, chunk annotation.Range, following learn.Value) []piece {
	t.findAtoms(chunk)
	first, inAddress := 0, false
	for i, atom := range t.atoms {
		inAddress = atom.kind != alone && (inAddress || t.opensAddress(i))
		if i+1 < len(t.atoms) && !t.cutsAfter(i, first, inAddress, following) {
			continue
		}
		if first < i {
			atom = newPiece(t.text, annotation.Range{Start: t.atoms[first].Start, End: atom.End}, t.atoms[first].kind)
		}
		tokens, first = append(tokens, atom), i+1
	}
	return tokens
}

func (t *tokenizer) findAtoms(chunk annotation.Range) {
	t.atoms = t.atoms[:0]
	t.edges = clusterEdges(t.text[chunk.Start:chunk.End], t.edges)
	for start := chunk.Start; start < chunk.End; {
		k, script := kindOf(t.text[start]), unspacedScript(t.text[start])
		end := start + max(referenceLength(t.text[start:chunk.End]), 1)
		for end < chunk.End {
			runs := k <= digit && kindOf(t.text[end]) == k && unspacedScript(t.text[end]) == script
			runs = runs && (!t.byCluster || k == digit || unicode.Is(unicode.Latin, t.text[end]) && unicode.Is(unicode.Latin, t.text[start]))
			if !runs && t.edges[end-chunk.Start] {
				break
			}
			end++
		}
		if k == letter {
			if cut := t.cutInWord(start, end, chunk.End); cut > start && cut < end && t.edges[cut-chunk.Start] {
				t.atoms = append(t.atoms, newPiece(t.text, annotation.Range{Start: start, End: cut}, k))
				start = cut
			}
		}
		t.atoms = append(t.atoms, newPiece(t.text, annotation.Range{Start: start, End: end}, k))
		start = end
	}
}

// cutInWord returns where a run of letters holds two words, as in do|n't and
// can|not, and otherwise its start.
func (t *tokenizer) cutInWord(start, end, chunkEnd int) int {
	text := t.text
	if end+1 < chunkEnd && unicode.ToLower(text[end-1]) == 'n' && plain(text[end]) == '\'' && unicode.ToLower(text[end+1]) == 't' &&
		(end+2 == chunkEnd || !unicode.IsLetter(text[end+2])) {
		return end - 1
	}
	if end-start < shortestFused || end-start > longestFused {
		return start
	}
	return start + t.fused[strings.ToLower(string(text[start:end]))]
}

// Shorter fused words, such as "im" and "dont", are words of other languages.
const shortestFused, longestFused = 5, 8

// opensAddress reports whether atom i shows a web or mail address to begin.
func (t *tokenizer) opensAddress(i int) bool {
	rest := t.text[t.atoms[i].Start:t.atoms[len(t.atoms)-1].End]
	return hasPrefix(rest, "://") || hasPrefix(rest, "www.") || rest[0] == '@' && i > 0
}

func hasPrefix(text []rune, ascii string) bool {
	for i, r := range ascii {
		if i >= len(text) || text[i] != r {
			return false
		}
	}
	return true
}

func (t *tokenizer) at(i int) piece {
	if i < 0 || i >= len(t.atoms) {
		return piece{}
	}
	return t.atoms[i]
}

// cutsAfter decides whether the token that began with atom first ends with atom i.
func (t *tokenizer) cutsAfter(i, first int, inAddress bool, following learn.Value) bool {
	left, right := t.atoms[i], t.atoms[i+1]
	if t.known != nil && t.mayJoin(left, right) {
		t.describeHan(i, first)
		return t.ends(left.End, t.features)
	}
	if left.kind == alone || right.kind == alone || left.kind == letter && right.kind == letter {
		return true
	}
	before, after := t.at(i-1), t.at(i+2)
	leftLength, rightLength := learn.Bucket(left.Len()), learn.Bucket(right.Len())
	toEnd, joined := learn.Value(min(len(t.atoms)-i, 5)), learn.Value(min(i-first, 3))
	if i+3 < len(t.atoms) {
		following = 1
	}

	f := &t.features
	f.Reset()
	f.Add("kinds", learn.Value(left.kind), learn.Value(right.kind))
	f.Add("left", left.word)
	f.Add("right", right.word)
	f.Add("pair", left.word, right.word)
	f.Add("shapes", left.shape, right.shape)
	f.Add("left, shape", left.word, right.shape)
	f.Add("shape, right", left.shape, right.word)
	f.Add("cased pair", left.word, left.shape, right.word, toEnd)
	f.Add("three before", before.word, left.word, right.word)
	f.Add("three after", left.word, right.word, after.word)
	f.Add("two before", before.word, left.word)
	f.Add("two after", right.word, after.word)
	f.Add("shapes before", before.shape, left.shape, right.shape, joined)
	f.Add("shapes after", left.shape, right.shape, after.shape)
	f.Add("four shapes", before.shape, left.shape, right.shape, after.shape)
	f.Add("six shapes", t.at(i-2).shape, before.shape, left.shape, right.shape, after.shape, t.at(i+3).shape)
	f.Add("left length", left.shape, leftLength, right.shape, joined)
	f.Add("lengths", learn.Bucket(before.Len()), left.shape, right.shape, rightLength, after.shape)
	f.Add("following", left.shape, right.shape, after.shape, following)
	f.Add("length, following", left.shape, leftLength, right.shape, following)
	f.Add("address", learn.Flag(inAddress), toEnd)
	f.Add("address, right", learn.Flag(inAddress), right.shape, learn.Flag(i+2 == len(t.atoms)))
	return t.ends(left.End, *f)
}
