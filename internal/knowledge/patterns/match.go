package patterns

import (
	"slices"
	"strings"
	"unicode"

	"referent/internal/knowledge/noun"
)

// Pair is two nouns or names that a pattern joins, each as its Key.
type Pair struct {
	// Member is an instance or a part of Group.
	Member, Group string
}

// Key is the same for the ways to write a name or noun: "the_United_States", "United States".
func Key(phrase string) string {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(phrase, "_", " ")))
	if len(words) > 1 && isArticle(words[0]) {
		words = words[1:]
	}
	return noun.Key(strings.Join(words, " "))
}

func isArticle(word string) bool { return word == "the" || word == "a" || word == "an" }

// Instances finds the two patterns of the report in English text: "Xs such as
// Y" and "Y and other Xs". Y can be a list.
func Instances(text string, found func(Pair)) {
	around(text, "such as", func(before, after []string) { examples(before, after, found) })
	around(text, "and other", func(before, after []string) { others(before, after, found) })
}

// Kinds finds what Instances does, and Hearst's further patterns, which say more and are wrong more often.
func Kinds(text string, found func(Pair)) {
	Instances(text, found)
	around(text, "or other", func(before, after []string) { others(before, after, found) })
	for _, cue := range []string{"including", "especially"} {
		around(text, cue, func(before, after []string) { examples(before, after, found) })
	}
}

// Parts finds patterns after Berland and Charniak, which say that Member is a part of Group.
func Parts(text string, found func(Pair)) {
	pair := func(member, group []string) {
		if len(member) > 0 && len(group) > 0 {
			found(Pair{keyOf(member), keyOf(group)})
		}
	}
	for _, cue := range []string{"is part of", "are part of", "is a part of", "of a", "of an", "in a", "in an"} {
		around(text, cue, func(before, after []string) { pair(lastPhrase(before), firstPhrase(withoutArticle(after))) })
	}
	for _, cue := range []string{"contains", "consists of", "has a", "has an"} {
		around(text, cue, func(before, after []string) { pair(firstPhrase(withoutArticle(after)), lastPhrase(before)) })
	}
}

func keyOf(words []string) string { return noun.Key(strings.Join(words, " ")) }

func examples(before, after []string, found func(Pair)) {
	for len(before) > 0 && (before[len(before)-1] == "," || before[len(before)-1] == "(") {
		before = before[:len(before)-1]
	}
	if len(before) == 0 || !isClass(before[len(before)-1]) {
		return
	}
	class := noun.Key(before[len(before)-1])
	for last, names := false, false; ; {
		after = withoutArticle(after)
		member := firstPhrase(after)
		// What follows names in lower case is the rest of the sentence.
		if len(member) == 0 || names && !noun.IsCapitalised(member[0]) {
			return
		}
		found(Pair{keyOf(member), class})
		rest, comma := cutFirst(after[len(member):], ",")
		rest, conjunction := cutFirst(rest, "and", "or")
		if last || !comma && !conjunction {
			return
		}
		after, last, names = rest, conjunction, noun.IsCapitalised(member[0])
	}
}

func others(before, after []string, found func(Pair)) {
	const mostModifiers = 3
	class := ""
	for _, word := range after[:min(len(after), mostModifiers+1)] {
		if !isContent(word) || class != "" && !isClass(word) {
			break
		}
		// In "other sports teams" and "other United States agencies" the last plural is the head.
		if isClass(word) {
			class = word
		}
	}
	if class == "" {
		return
	}
	if len(before) > 0 && before[len(before)-1] == "," {
		before = before[:len(before)-1]
	}
	for names := false; ; {
		member := lastPhrase(before)
		if len(member) == 0 || names && !noun.IsCapitalised(member[0]) {
			return
		}
		before = before[:len(before)-len(member)]
		if len(before) > 0 && isArticle(strings.ToLower(before[len(before)-1])) {
			before = before[:len(before)-1]
		}
		// "In 1990, India and other countries" starts no list.
		if len(before) == 1 && before[0] == "In" {
			return
		}
		found(Pair{keyOf(member), noun.Key(class)})
		if len(before) == 0 || before[len(before)-1] != "," {
			return
		}
		before, names = before[:len(before)-1], noun.IsCapitalised(member[0])
	}
}

func isClass(word string) bool { return isContent(word) && noun.IsPlural(word) }

func cutFirst(words []string, choices ...string) ([]string, bool) {
	if len(words) > 0 && slices.Contains(choices, words[0]) {
		return words[1:], true
	}
	return words, false
}

func withoutArticle(words []string) []string {
	if len(words) > 0 && isArticle(strings.ToLower(words[0])) {
		return words[1:]
	}
	return words
}

// isContent takes "US" and "IT" for names.
func isContent(word string) bool {
	return strings.ContainsFunc(word, unicode.IsLetter) &&
		(!noun.IsFunctionWord(strings.ToLower(word)) || len(word) > 1 && word == strings.ToUpper(word))
}
