package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"referent/internal/format/catalog"
	"referent/internal/nlp/gender"
	"referent/internal/resolver"
)

// nonCommercial matches the GUM documents that a shipped model may not learn from.
var nonCommercial = regexp.MustCompile(`^GUM_(essay|fiction|letter|podcast|whow)_`)

func trainingExamples(data string) ([]resolver.Example, error) {
	var examples []resolver.Example
	for _, corpus := range []string{"gum/train/dep", "ud-english-ewt/train"} {
		items, err := catalog.ReadAll(filepath.Join(data, corpus))
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if !nonCommercial.MatchString(item.Document.Name) {
				item.Document.Language = "en"
				examples = append(examples, resolver.Example{Document: item.Document, Layer: item.Layer})
			}
		}
	}
	return examples, nil
}

// genderExamples are the census's given names, WordNet's nouns for people, and
// the corpus's other proper nouns as names that suggest nothing.
func genderExamples(data string, corpus []resolver.Example) ([]gender.Example, error) {
	evidence := map[gender.Word]map[gender.Gender]float64{}
	weigh := func(text string, isName bool, g gender.Gender, weight float64) {
		word := gender.Word{Text: strings.ToLower(text), IsName: isName}
		if evidence[word] == nil {
			evidence[word] = map[gender.Gender]float64{}
		}
		evidence[word][g] += weight
	}
	for file, g := range map[string]gender.Gender{"dist.male.first": gender.Masculine, "dist.female.first": gender.Feminine} {
		text, err := os.ReadFile(filepath.Join(data, "lexical", "first-names", file))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			var name string
			var percent float64
			if _, err := fmt.Sscan(line, &name, &percent); err != nil {
				return nil, fmt.Errorf("%s: %q: %w", file, line, err)
			}
			weigh(name, true, g, percent)
		}
	}
	for _, example := range corpus {
		for i, token := range example.Document.Tokens {
			if token.UPOS == "PROPN" {
				weigh(example.Document.Word(i), true, gender.Unknown, 0)
			}
		}
	}
	var senses []struct{ Word, Gender string }
	text, err := os.ReadFile(filepath.Join(data, "lexical", "gendered_words.json"))
	if err == nil {
		err = json.Unmarshal(text, &senses)
	}
	if err != nil {
		return nil, err
	}
	for _, sense := range senses {
		if !strings.Contains(sense.Word, "_") {
			weigh(sense.Word, false, map[string]gender.Gender{"m": gender.Masculine, "f": gender.Feminine}[sense.Gender], 1)
		}
	}

	var examples []gender.Example
	for _, word := range slices.SortedFunc(maps.Keys(evidence), func(a, b gender.Word) int {
		return strings.Compare(fmt.Sprint(a), fmt.Sprint(b))
	}) {
		examples = append(examples, gender.Example{Word: word, Gender: prevailing(evidence[word])})
	}
	return examples, nil
}

// prevailing returns the gender that clearly outweighs the rest, if one does.
func prevailing(weights map[gender.Gender]float64) gender.Gender {
	const lead = 4
	masculine, feminine, neither := weights[gender.Masculine], weights[gender.Feminine], weights[gender.Unknown]
	switch {
	case masculine > lead*feminine && masculine >= neither:
		return gender.Masculine
	case feminine > lead*masculine && feminine >= neither:
		return gender.Feminine
	}
	return gender.Unknown
}
