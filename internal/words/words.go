// Package words puts numbers and messages into English.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Number gives "57,546".
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count gives "1 entity" or "1,200 entities".
func Count(n int, noun string) string { return Number(n) + " " + english.PluralWord(n, noun, "") }

// Sentence turns an error's message into a sentence.
func Sentence(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(message[size:], ".") + "."
}

// Size gives "2 GB", as the limits are written.
func Size(bytes int64) string {
	return strings.NewReplacer(".0 ", " ", "iB", "B").Replace(humanize.IBytes(uint64(bytes)))
}

// Lines returns the lines that hold anything, trimmed, as from a list that someone typed.
func Lines(text string) (lines []string) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
