package segment

import (
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/learn"
)

// MaxSentenceLength is the most tokens in a sentence that the segmenter makes.
const MaxSentenceLength = 200

// sentenceLengths divides the tokens of a block.
func sentenceLengths(text annotation.Text, tokens []piece, ends decision) []int {
	s := splitter{text: text, tokens: tokens, ends: ends}
	deliberate := deliberateBreaks(text, tokens)
	var lengths []int
	for start := 0; start < len(tokens); {
		last, pause := start, 0
		for ; last+1 < len(tokens) && !deliberate[last] && !s.endsAt(last, start); last++ {
			if last-start >= MaxSentenceLength/2 && pausesAfter(text, tokens[last], tokens[last+1]) {
				pause = last
			}
			if last+1-start == MaxSentenceLength {
				if pause > 0 {
					last = pause
				}
				break
			}
		}
		lengths = append(lengths, last+1-start)
		start = last + 1
	}
	return lengths
}

// pausesAfter holds at a comma, and at a space in a script that sets spaces only between clauses.
func pausesAfter(text annotation.Text, token, next piece) bool {
	r := text[token.Start]
	return strings.ContainsRune(",;，；", r) || token.End < next.Start && unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

type splitter struct {
	text     annotation.Text
	tokens   []piece
	ends     decision
	features learn.Features
}

func (s *splitter) at(i int) piece {
	if i < 0 || i >= len(s.tokens) {
		return piece{}
	}
	return s.tokens[i]
}

func closes(r rune) bool { return r == '"' || r == '\'' || unicode.In(r, unicode.Pe, unicode.Pf) }

// endsAt decides whether the sentence that began with token start ends with token i.
func (s *splitter) endsAt(i, start int) bool {
	token, next := s.tokens[i], s.tokens[i+1]
	last, upcoming := s.text[token.End-1], s.text[next.Start]
	touching := token.End == next.Start
	if token.kind <= digit && last != '.' {
		return false
	}

	stop := i
	for stop > start && closes(s.text[s.tokens[stop].Start]) {
		stop--
	}
	if r := s.text[s.tokens[stop].Start]; r > unicode.MaxASCII && unicode.Is(unicode.Sentence_Terminal, r) {
		inNumber := r == '．' && next.kind == digit
		return !touching || !inNumber && !closes(upcoming) && !unicode.Is(unicode.Sentence_Terminal, upcoming)
	}
	if touching {
		return (last == '!' || last == '?') && unicode.Is(unicode.Han, upcoming)
	}
	if last == ',' || last > unicode.MaxLatin1 && token.kind == alone && unicode.IsLetter(last) {
		return false
	}

	before, after := s.at(i-1), s.at(i+2)
	length := learn.Bucket(i - start)
	f := &s.features
	f.Reset()
	f.Add("token", token.word)
	f.Add("shape", token.shape)
	f.Add("next shape", next.shape)
	f.Add("token, next shape", token.word, next.shape)
	f.Add("shapes", token.shape, next.shape)
	f.Add("next", next.word, next.shape)
	f.Add("shape, next", token.shape, next.word, next.shape)
	f.Add("abbreviation, next", learn.Value(token.kind), next.word, next.shape)
	f.Add("before", before.word, token.word)
	f.Add("before, next shape", before.word, token.word, next.shape)
	f.Add("shapes before", before.shape, learn.Bucket(before.Len()), token.shape, next.shape)
	f.Add("shapes after", token.shape, next.shape, after.shape)
	f.Add("stop", s.tokens[stop].word, learn.Value(i-stop), next.shape)
	f.Add("two next", next.word, after.word)
	f.Add("length", length, token.shape)
	f.Add("opening", s.tokens[start].shape, token.shape, next.shape)
	f.Add("attached", learn.Flag(before.End == token.Start), token.word, next.shape)
	return s.ends(token.End, *f)
}
