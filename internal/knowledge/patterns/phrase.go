package patterns

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/internal/knowledge/noun"
)

// reach is how many bytes of a line on each side of a cue can be part of its pattern.
const reach = 160

// around visits the words before and after each place where a cue stands.
// Splitting only those into words keeps up with a dump.
func around(text, cue string, visit func(before, after []string)) {
	cue += " "
	var before, after []string
	for from := 0; ; {
		skipped := strings.Index(text[from:], cue)
		if skipped < 0 {
			return
		}
		start := from + skipped
		if from = start + len(cue) - 1; start == 0 || text[start-1] != ' ' && text[start-1] != '(' {
			continue
		}
		left, right := text[max(0, start-reach):start], text[from:min(len(text), from+reach)]
		// A word that the edge cuts is dropped.
		if len(left) == reach {
			_, left, _ = strings.Cut(left, " ")
		}
		if len(right) == reach {
			right = right[:strings.LastIndexByte(right, ' ')]
		}
		right, _, _ = strings.Cut(right, "\n")
		before, after = appendWords(before[:0], left[strings.LastIndexByte(left, '\n')+1:]), appendWords(after[:0], right)
		visit(before, after)
	}
}

// appendWords splits punctuation off words, but for the stops of "U.S." and "W.", and drops quotes.
func appendWords(words []string, text string) []string {
	isMark := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }
	for field := range strings.FieldsSeq(text) {
		rest := strings.TrimLeftFunc(field, isMark)
		word := strings.TrimRightFunc(rest, isMark)
		if strings.HasPrefix(rest[len(word):], ".") && noun.IsCapitalised(word) && (utf8.RuneCountInString(word) == 1 || strings.Contains(word, ".")) {
			word = rest[:len(word)+1]
		}
		for _, piece := range [...]string{field[:len(field)-len(rest)], word, rest[len(word):]} {
			if piece = strings.Trim(piece, `"'“”‘’`); piece != "" {
				words = append(words, piece)
			}
		}
	}
	return words
}

const (
	longestName = 6
	longestNoun = 3
)

// nameLength counts the words of the name that words start with. They may be reversed.
func nameLength(words []string) (length int) {
	for i, word := range words[:min(len(words), longestName)] {
		if noun.IsCapitalised(word) && isContent(word) {
			length = i + 1
		} else if i == 0 || length < i || word != "of" && word != "&" && word != "de" && word != "van" && word != "von" {
			break
		}
	}
	return length
}

// firstPhrase returns the name or noun that words start with.
func firstPhrase(words []string) []string {
	if length := nameLength(words); length > 0 {
		return words[:length]
	}
	length := 0
	for length < min(len(words), longestNoun) && isContent(words[length]) && (length == 0 || !noun.IsParticiple(words[length])) {
		if length++; noun.IsPlural(words[length-1]) {
			break
		}
	}
	return words[:length]
}

// lastPhrase returns the name or noun that words end with. Of a noun it takes
// the head alone, as the word before may be a verb.
func lastPhrase(words []string) []string {
	reversed := slices.Clone(words[max(0, len(words)-longestName):])
	slices.Reverse(reversed)
	length := nameLength(reversed)
	if length == 0 && len(reversed) > 0 && isContent(reversed[0]) {
		length = 1
	}
	return words[len(words)-length:]
}
