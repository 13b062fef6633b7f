package resolver

import (
	"strings"

	"referent/annotation"
	"referent/internal/score"
)

// StageNames are the keys of Scores.Stages, in the order of the pipeline.
var StageNames = []string{"words", "sentences", "upos", "xpos", "lemmas", "uas", "las", "mentions", "levels", "nameHeads", "types", "subtypes"}

// fact is one thing that a stage says.
type fact struct {
	stage      string
	of, parent annotation.Range
	label      string
}

// scoreStages gives the F1 of each stage as the CoNLL 2018 shared task does: an
// answer counts only if the words that it concerns are cut right.
func scoreStages(key, response []score.Document) map[string]float64 {
	right, total := map[string]int{}, map[string]int{}
	for i := range key {
		expected, annotated := factsOf(key[i]), map[string]bool{}
		for f := range expected {
			total[f.stage]++
			annotated[f.stage] = true
		}
		for f := range factsOf(response[i]) {
			if annotated[f.stage] {
				total[f.stage]++
			}
			if expected[f] {
				right[f.stage]++
			}
		}
	}
	scores := map[string]float64{}
	for stage, n := range total {
		scores[stage] = 2 * float64(right[stage]) / float64(n)
	}
	return scores
}

func factsOf(d score.Document) map[fact]bool {
	facts, doc := map[fact]bool{}, d.Document
	labelled := func(stage string, of annotation.Range, label string) {
		if label != "" {
			facts[fact{stage: stage, of: of, label: label}] = true
		}
	}
	for i := range doc.Sentences {
		facts[fact{stage: "sentences", of: doc.SentenceRange(i)}] = true
	}
	for i, token := range doc.Tokens {
		if token.Elided {
			continue
		}
		facts[fact{stage: "words", of: token.Range}] = true
		labelled("upos", token.Range, token.UPOS)
		labelled("xpos", token.Range, token.XPOS)
		labelled("lemmas", token.Range, token.Lemma)
		if relation, _, _ := strings.Cut(token.Dependency, ":"); relation != "" {
			parent := doc.Tokens[i+token.Parent].Range
			facts[fact{stage: "uas", of: token.Range, parent: parent}] = true
			facts[fact{stage: "las", of: token.Range, parent: parent, label: relation}] = true
		}
	}
	for _, m := range d.Layer.Mentions() {
		if m.Entity == "" {
			continue
		}
		entity, extent := d.Layer.Entity(m.Entity), m.Span.Extent()
		facts[fact{stage: "mentions", of: extent}] = true
		labelled("levels", extent, string(m.Level))
		labelled("types", extent, entity.Type)
		labelled("subtypes", extent, entity.Subtype)
		if m.Level == annotation.Name && len(m.Head) > 0 {
			facts[fact{stage: "nameHeads", of: m.Head.Extent()}] = true
		}
	}
	return facts
}
