package people

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// word is a run of letters and digits, or one Chinese character.
type word struct {
	// text is as written, and key is in lower case without accents.
	text, key string
	// before is what stands between it and the word before.
	before string
	// start counts code points.
	start int
}

func (w word) end() int { return w.start + utf8.RuneCountInString(w.text) }

func (w word) first() rune {
	first, _ := utf8.DecodeRuneInString(w.text)
	return first
}

func (w word) isCapitalised() bool { return unicode.IsUpper(w.first()) }

func (w word) isHan() bool { return isHan(w.first()) }

func (w word) isInitial() bool { return w.isCapitalised() && utf8.RuneCountInString(w.key) == 1 }

func isHan(r rune) bool { return r >= 0x2e80 && unicode.Is(unicode.Han, r) }

func split(text string) []word {
	var words []word
	from, done, start, count, alone := -1, 0, 0, 0, false
	finish := func(to int) {
		if from >= 0 {
			words = append(words, word{text: text[from:to], key: fold(text[from:to]), before: text[done:from], start: start})
			from, done = -1, to
		}
	}
	for at, r := range text {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r) || from >= 0 && unicode.IsMark(r)
		if !inWord || alone || isHan(r) {
			finish(at)
		}
		if inWord && from < 0 {
			from, start = at, count
		}
		count, alone = count+1, isHan(r)
	}
	finish(len(text))
	return words
}

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // The accents of Latin, Greek and Cyrillic letters.
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}
