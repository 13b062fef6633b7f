package segment

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/learn"
)

const (
	epochs = 8
	margin = 6
	floor  = 0.5
)

// Train learns from documents whose text has its original spacing. Given a list
// of further words, even an empty one, it learns to join Han characters too.
func Train(docs []*annotation.Document, further *Vocabulary, seed uint64) *Model {
	m := &Model{Fused: fusedWords(docs)}
	documentsWith := map[learn.Value]int{}
	if further != nil {
		var all []string
		for _, doc := range docs {
			for _, word := range hanWords(doc) {
				if documentsWith[hashOf(word)]++; documentsWith[hashOf(word)] == 1 {
					all = append(all, word)
				}
			}
		}
		m.Known = []Vocabulary{*NewVocabulary(all), *further}
	}
	var words, sentences []instance
	for _, doc := range docs {
		tokenEnds, sentenceEnds := map[int]bool{}, map[int]bool{}
		for _, token := range doc.Tokens {
			tokenEnds[token.End] = true
		}
		for i := range doc.Sentences {
			sentenceEnds[doc.SentenceRange(i).End] = true
		}
		// A corpus may put each sentence on a line, which would give the answer away.
		text := slices.Clone(doc.Text)
		for i, r := range text {
			if unicode.IsSpace(r) {
				text[i] = ' '
			}
		}
		cutter := m.tokenizer(text, recorder(&words, tokenEnds))
		if further != nil {
			// A document's own words do not count as known, so that training meets new words too.
			own := NewVocabulary(hanWords(doc))
			cutter.known[0] = func(word learn.Value) bool { return documentsWith[word] > int(learn.Flag(own.has(word))) }
		}
		for _, block := range blocksOf(text, doc.Paragraphs) {
			sentenceLengths(text, cutter.tokens(block), recorder(&sentences, sentenceEnds))
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	m.Words, m.Sentences = fit(words, random), fit(sentences, random)
	return m
}

type instance struct {
	features learn.Features
	class    int
}

// recorder makes the right decisions, and keeps each as an instance.
func recorder(instances *[]instance, endsAt map[int]bool) decision {
	return func(offset int, features learn.Features) bool {
		class := goesOn
		if endsAt[offset] {
			class = ends
		}
		*instances = append(*instances, instance{slices.Clone(features), class})
		return class == ends
	}
}

func fit(instances []instance, random *rand.Rand) *learn.Linear {
	learner := learn.NewPerceptron(classes, margin)
	scores := make([]float32, classes)
	for range epochs {
		for _, i := range random.Perm(len(instances)) {
			learner.Scores(instances[i].features, scores)
			learner.Learn(instances[i].features, scores, instances[i].class)
		}
	}
	return learner.Model(floor)
}

// fusedWords finds the runs of letters that are usually two tokens.
func fusedWords(docs []*annotation.Document) map[string]int {
	const fewestSightings = 3
	cuts, lead := map[string]int{}, map[string]int{}
	for _, doc := range docs {
		for i, token := range doc.Tokens {
			lead[strings.ToLower(doc.Text.Slice(token.Range))]--
			if i == 0 || doc.Tokens[i-1].End != token.Start || doc.Tokens[i-1].Len() == 0 || token.Len() == 0 {
				continue
			}
			both := annotation.Range{Start: doc.Tokens[i-1].Start, End: token.End}
			word := strings.ToLower(doc.Text.Slice(both))
			if both.Len() >= shortestFused && both.Len() <= longestFused && strings.TrimFunc(word, unicode.IsLetter) == "" {
				cuts[word] = doc.Tokens[i-1].Len()
				lead[word]++
			}
		}
	}
	for word := range cuts {
		if lead[word] < fewestSightings {
			delete(cuts, word)
		}
	}
	return cuts
}
