package tag

import (
	"maps"
	"slices"
	"strings"

	"referent/internal/learn"
	"referent/internal/nlp"
)

const (
	epochs  = 6
	dropout = 0.15
	margin  = 15
	floor   = 1.2
)

// Train learns from tagged sentences, and leaves them as they are.
func Train(session learn.Session, sentences []nlp.Sentence) (*Model, error) {
	var names []string
	for _, s := range sentences {
		for i := range s {
			names = append(names, className(&s[i]))
		}
	}
	names, err := learn.Classes(names)
	if err != nil {
		return nil, err
	}
	m := &Model{Tags: &learn.Classifier{Names: names}, Usual: usualTags(sentences)}
	learner, scores := learn.NewPerceptron(len(names), margin), make([]float32, len(names))
	var guessed nlp.Sentence
	err = learn.Schedule{Session: session, Epochs: epochs, Dropout: dropout}.Run(len(sentences), func(step learn.Step) {
		gold := sentences[step.Instance]
		guessed = append(guessed[:0], gold...)
		m.walk(guessed, func(i int, features *learn.Features) int {
			right, _ := slices.BinarySearch(names, className(&gold[i]))
			step.Drop(features)
			learner.Scores(*features, scores)
			learner.Learn(*features, scores, right)
			return learn.Best(scores)
		})
	})
	m.Tags.Weights = learner.Model(floor)
	return m, err
}

func className(w *nlp.Word) string { return w.UPOS.Name + " " + w.XPOS.Name }

// usualTags leaves out rare words, so that training meets unknown words too.
func usualTags(sentences []nlp.Sentence) map[string]string {
	const fewestSightings, rarestShare = 4, 20
	counts, totals := map[string]map[string]int{}, map[string]int{}
	for _, s := range sentences {
		for _, w := range s {
			if counts[w.Lower.Name] == nil {
				counts[w.Lower.Name] = map[string]int{}
			}
			tag := w.XPOS.Name
			if tag == "" {
				tag = w.UPOS.Name
			}
			counts[w.Lower.Name][tag]++
			totals[w.Lower.Name]++
		}
	}
	usual := map[string]string{}
	for word, tags := range counts {
		if totals[word] >= fewestSightings {
			maps.DeleteFunc(tags, func(_ string, count int) bool { return count*rarestShare < totals[word] })
			usual[word] = strings.Join(slices.Sorted(maps.Keys(tags)), " ")
		}
	}
	return usual
}
