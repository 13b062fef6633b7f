package language

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"unicode"

	"golang.org/x/text/language"
)

// scripts gives Unicode's scripts for each ISO 15924 code that is checked.
var scripts = map[string][]string{
	"Latn": {"Latin"}, "Cyrl": {"Cyrillic"}, "Grek": {"Greek"}, "Arab": {"Arabic"}, "Hebr": {"Hebrew"},
	"Deva": {"Devanagari"}, "Thai": {"Thai"}, "Hans": {"Han"}, "Hant": {"Han"},
	"Jpan": {"Han", "Hiragana", "Katakana"}, "Kore": {"Hangul", "Han"},
}

// CheckScript fails when under a quarter of a text is in the script of its
// language. A short text always passes, and a long one is sampled.
func CheckScript(tag string, text []rune) error {
	const fewestLetters, sample = 20, 5000
	// A Han character says about as much as three letters do.
	const hanWeight = 3

	parsed, _ := Parse(cmp.Or(tag, English)) // A file may name a language that nobody knows.
	code, _ := language.Make(parsed).Script()
	expected := scripts[code.String()]
	if parsed == "" || expected == nil {
		return nil
	}
	letters := map[rune]int{}
	for i, step := 0, len(text)/sample+1; i < len(text); i += step {
		if unicode.IsLetter(text[i]) {
			letters[text[i]]++
		}
	}
	own, total, others := 0, 0, map[string]int{}
	for r, count := range letters {
		if unicode.Is(unicode.Han, r) {
			count *= hanWeight
		}
		if total += count; slices.ContainsFunc(expected, func(name string) bool { return unicode.Is(unicode.Scripts[name], r) }) {
			own += count
		} else {
			others[scriptOf(r)] += count
		}
	}
	if total < fewestLetters || 4*own >= total {
		return nil
	}
	found := slices.MaxFunc(slices.Sorted(maps.Keys(others)), func(a, b string) int { return others[a] - others[b] })
	if tag == "" {
		return fmt.Errorf("its text is in the %s script, but it names no language and is taken for English", found)
	}
	return fmt.Errorf("its text is in the %s script, but its language is %s", found, Name(parsed))
}

func scriptOf(r rune) string {
	if unicode.Is(unicode.Han, r) {
		return "Chinese"
	}
	for name, script := range unicode.Scripts {
		if unicode.Is(script, r) {
			return name
		}
	}
	return "unknown"
}
