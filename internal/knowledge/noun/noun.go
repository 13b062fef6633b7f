// Package noun finds and compares the nouns of English titles and phrases by
// their spelling alone. A tagger would take days over an encyclopedia, and
// titles are no sentences.
package noun

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var irregular = map[string]string{
	"people": "person", "children": "child", "alumni": "alumnus", "media": "medium", "fungi": "fungus",
	"bacteria": "bacterium", "genera": "genus", "taxa": "taxon", "phenomena": "phenomenon", "criteria": "criterion",
	"mice": "mouse", "geese": "goose", "teeth": "tooth", "feet": "foot", "wives": "wife", "knives": "knife",
	"wolves": "wolf", "thieves": "thief", "crises": "crisis", "indices": "index", "matrices": "matrix",
	"aircraft": "aircraft", "spacecraft": "spacecraft", "personnel": "personnel", "clergy": "clergy", "fish": "fish",
}

var notPlural = set("news physics mathematics economics politics ethics linguistics statistics athletics genetics " +
	"electronics mechanics gas lens bias atlas chaos always perhaps sometimes does has was its yemen specimen omen abdomen regimen")

// linking words start what follows a head.
var linking = set("of in from by for with on at to about under during after before between against without within into as " +
	"through near that which who whose where when")

// function words are in no name or noun.
var function = set("a an the this these those his her its their our my your some any many most several all both each other " +
	"such no not and or but nor so if than then also is are was were be been being has have had do does did can could may " +
	"might must shall should will would it he she they we i you them him us there however although though while because " +
	"since like including etc often usually now still only even well one")

// participles are those that do not end in -ed.
var participles = set("born made built set held known written won lost found sold shot taught spoken run led")

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

// IsFunctionWord reports whether a word in lower case is an article, a preposition or the like.
func IsFunctionWord(word string) bool { return function[word] || linking[word] }

// IsCapitalised reports whether a word starts with a capital.
func IsCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// IsParticiple reports whether a word in lower case looks like "founded" or "playing".
func IsParticiple(word string) bool {
	return participles[word] || len(word) > 4 && strings.HasSuffix(word, "ed") || len(word) > 5 && strings.HasSuffix(word, "ing")
}

// IsPlural reports whether a word looks like a plural noun.
func IsPlural(word string) bool {
	word = strings.ToLower(word)
	if notPlural[word] {
		return false
	}
	if irregular[word] != "" || strings.HasSuffix(word, "men") {
		return true
	}
	// "1990s" and "Clinton's" are no plurals.
	return len(word) > 3 && word[len(word)-1] == 's' && !strings.ContainsRune("siu'0", rune(word[len(word)-2])) && !strings.HasSuffix(word, "’s")
}

// Key is the same for a phrase in any case, and with its last word in either
// number. It is not always a word. Unlike nlp.Stem it keeps "plan" from
// "plane", since a match here is shown to people as a fact.
func Key(phrase string) string {
	phrase = strings.ToLower(phrase)
	last := strings.LastIndexByte(phrase, ' ') + 1
	word := phrase[last:]
	switch {
	case !IsPlural(word):
	case irregular[word] != "":
		word = irregular[word]
	case strings.HasSuffix(word, "men"):
		word = word[:len(word)-2] + "an"
	default:
		word = word[:len(word)-1]
	}
	// What is left of "cities" and "churches" ends as "movie" and "niche" do.
	if stem, found := strings.CutSuffix(word, "ie"); found {
		word = stem + "y"
	} else if stem, found := strings.CutSuffix(word, "e"); found && len(stem) > 2 &&
		(strings.ContainsRune("sxzo", rune(stem[len(stem)-1])) || strings.HasSuffix(stem, "ch") || strings.HasSuffix(stem, "sh")) {
		word = stem
	}
	return phrase[:last] + word
}

// Head returns the head of a title: "agencies" for "Independent agencies of the United States".
func Head(title string) string {
	title, _, _ = strings.Cut(title, " (")
	head := ""
	for word := range strings.FieldsSeq(title) {
		if head != "" && (linking[word] || IsParticiple(word) && IsPlural(head)) {
			break
		}
		head = strings.TrimRight(word, ",:")
	}
	return head
}
