package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
	"referent/internal/resolver"
)

func trainLexicon(data string, corpus []resolver.Example) (*lexicon.Model, error) {
	genders, names := genderEvidence{}, map[lexicon.Name]bool{}
	err := cmp.Or(
		genders.addGivenNames(filepath.Join(data, "lexical", "first-names", "dist.male.first"), lexicon.Masculine),
		genders.addGivenNames(filepath.Join(data, "lexical", "first-names", "dist.female.first"), lexicon.Feminine),
		genders.addNouns(filepath.Join(data, "lexical", "gendered_words.json")),
		addCountries(names, filepath.Join(data, "lexical", "demonyms.tsv")),
		addArguments(names, filepath.Join(data, "relations", "knowledgenet", "sentences.jsonl")),
	)
	if err != nil {
		return nil, err
	}
	genders.addOtherWords(corpus)
	return lexicon.Train(learn.Session{Seed: seed}, inOrder(genders.verdicts()), inOrder(names))
}

// inOrder keeps the order of a map from reaching the model.
func inOrder[T comparable](set map[T]bool) []T {
	return slices.SortedFunc(maps.Keys(set), func(a, b T) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
}

type genderEvidence map[lexicon.Word]map[lexicon.Gender]float64

func (e genderEvidence) add(text string, isName bool, gender lexicon.Gender, weight float64) {
	word := lexicon.Word{Text: strings.ToLower(text), IsName: isName}
	if e[word] == nil {
		e[word] = map[lexicon.Gender]float64{}
	}
	e[word][gender] += weight
}

func (e genderEvidence) addGivenNames(path string, gender lexicon.Gender) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(text)) {
		var name string
		var percent float64
		if _, err := fmt.Sscan(line, &name, &percent); err != nil {
			return fmt.Errorf("%s: %q: %w", path, line, err)
		}
		e.add(name, true, gender, percent)
	}
	return nil
}

func (e genderEvidence) addNouns(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var senses []struct{ Word, Gender string }
	if err := json.Unmarshal(text, &senses); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	genders := map[string]lexicon.Gender{"m": lexicon.Masculine, "f": lexicon.Feminine}
	for _, sense := range senses {
		if !strings.Contains(sense.Word, "_") {
			e.add(sense.Word, false, cmp.Or(genders[sense.Gender], lexicon.Either), 1)
		}
	}
	return nil
}

// addOtherWords teaches that the nouns of the corpus which no list has are not for people.
func (e genderEvidence) addOtherWords(corpus []resolver.Example) {
	for _, example := range corpus {
		for _, token := range example.Document.Tokens {
			if token.UPOS == "NOUN" || token.UPOS == "PROPN" {
				e.add(token.Lemma, token.UPOS == "PROPN", lexicon.Unknown, 0)
			}
		}
	}
}

// verdicts gives a word the gender that clearly outweighs the rest, if one does.
func (e genderEvidence) verdicts() map[lexicon.GenderedWord]bool {
	const lead = 4
	words := map[lexicon.GenderedWord]bool{}
	for word, weights := range e {
		masculine, feminine, either := weights[lexicon.Masculine], weights[lexicon.Feminine], weights[lexicon.Either]
		gender := lexicon.Unknown
		switch {
		case masculine > lead*feminine && masculine >= either:
			gender = lexicon.Masculine
		case feminine > lead*masculine && feminine >= either:
			gender = lexicon.Feminine
		case masculine+feminine+either > 0:
			gender = lexicon.Either
		}
		words[lexicon.GenderedWord{Word: word, Gender: gender}] = true
	}
	return words
}

func addCountries(names map[lexicon.Name]bool, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(text)) {
		columns := strings.Split(line, "\t")
		if len(columns) < 5 {
			return fmt.Errorf("%s: %q has too few columns", path, line)
		}
		country, officialName, capitals := columns[1], columns[2], columns[4]
		for _, name := range append(strings.Split(capitals, "|"), country, officialName) {
			names[lexicon.Name{Text: name, Kind: "place"}] = true
		}
	}
	return nil
}

// argumentKinds are what the subject and the object of each of KnowledgeNet's
// relations must be. Dates and nationalities are not names.
var argumentKinds = map[string][2]string{
	"CEO": {"organization", "person"}, "FOUNDED_BY": {"organization", "person"}, "DATE_FOUNDED": {"organization"},
	"HEADQUARTERS": {"organization", "place"}, "SUBSIDIARY_OF": {"organization", "organization"},
	"CHILD_OF": {"person", "person"}, "SPOUSE": {"person", "person"},
	"DATE_OF_BIRTH": {"person"}, "DATE_OF_DEATH": {"person"}, "NATIONALITY": {"person"},
	"PLACE_OF_BIRTH": {"person", "place"}, "PLACE_OF_RESIDENCE": {"person", "place"},
	"EDUCATED_AT": {"person", "organization"}, "EMPLOYEE_OR_MEMBER_OF": {"person", "organization"},
	"POLITICAL_AFFILIATION": {"person", "organization"},
}

func addArguments(names map[lexicon.Name]bool, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for line := range bytes.Lines(text) {
		var sentence struct {
			Facts []struct {
				Type            string
				Subject, Object struct{ Text string }
			}
		}
		if err := json.Unmarshal(line, &sentence); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		for _, fact := range sentence.Facts {
			for i, name := range []string{fact.Subject.Text, fact.Object.Text} {
				initial, _ := utf8.DecodeRuneInString(name)
				if kind := argumentKinds[fact.Type][i]; kind != "" && unicode.IsUpper(initial) {
					names[lexicon.Name{Text: name, Kind: kind}] = true
				}
			}
		}
	}
	return nil
}
