package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/resolver"
	"referent/internal/score"
)

// measure prints a model's figures on a corpus with tags, trees and chains.
func measure(corpus, modelName string) error {
	model, err := resolver.Open(modelName)
	if err != nil {
		return err
	}
	items, err := catalog.ReadAll(corpus)
	if err != nil {
		return err
	}
	key := make([]score.Document, len(items))
	for i, item := range items {
		key[i] = score.Document{Document: item.Document, Layer: item.Layer}
	}
	for _, from := range []string{"raw text", "gold words", "gold mentions"} {
		response := make([]score.Document, len(key))
		started, tokens := time.Now(), 0
		for i, gold := range key {
			doc, given := gold.Document, (*annotation.Layer)(nil)
			switch from {
			case "raw text":
				doc = &annotation.Document{Name: doc.Name, Text: doc.Text}
			case "gold mentions":
				given = gold.Layer
			}
			if response[i].Document, response[i].Layer, err = model.Resolve(context.Background(), doc, given); err != nil {
				return err
			}
			tokens += len(response[i].Document.Tokens)
		}
		fmt.Printf("From %s, at %.0f tokens a second\n", from, float64(tokens)/time.Since(started).Seconds())
		printStages(key, response)
		if err := printChains(key, response); err != nil {
			return err
		}
	}
	return nil
}

func printChains(key, response []score.Document) error {
	for _, options := range []score.Options{
		{Match: score.Exact}, {Match: score.Exact, DropSingletons: true}, {Match: score.Head, DropSingletons: true},
	} {
		r, err := score.Compare(key, response, options)
		if err != nil {
			return err
		}
		fmt.Printf("  %-5s match, singletons %-5t  mentions %.1f  MUC %.1f  B-cubed %.1f  CEAF-e %.1f  CoNLL %.1f\n",
			options.Match, !options.DropSingletons, 100*r.Mentions.F1, 100*r.MUC.F1, 100*r.BCubed.F1, 100*r.CEAFe.F1, 100*r.CoNLL)
	}
	return nil
}

// printStages gives the F1 of each stage as the CoNLL 2018 shared task does: an
// answer counts only if the words that it concerns are cut right.
func printStages(key, response []score.Document) {
	var right, total [len(stages)]int
	for i := range key {
		expected := factsOf(key[i])
		for f := range expected {
			total[f.stage]++
		}
		for f := range factsOf(response[i]) {
			total[f.stage]++
			if expected[f] {
				right[f.stage]++
			}
		}
	}
	for stage, name := range stages {
		fmt.Printf("  %s %.1f", name, 200*float64(right[stage])/float64(total[stage]))
	}
	fmt.Println()
}

const (
	words = iota
	sentences
	upos
	xpos
	uas
	las
	typedMentions
	names
)

var stages = [...]string{"words", "sentences", "UPOS", "XPOS", "UAS", "LAS", "typed mentions", "names"}

// fact is one thing that a stage says.
type fact struct {
	stage      int
	of, parent annotation.Range
	label      string
}

func factsOf(d score.Document) map[fact]bool {
	facts, doc := map[fact]bool{}, d.Document
	for i := range doc.Sentences {
		facts[fact{stage: sentences, of: doc.SentenceRange(i)}] = true
	}
	for i, token := range doc.Tokens {
		if token.Elided {
			continue
		}
		parent := doc.Tokens[i+token.Parent].Range
		relation, _, _ := strings.Cut(token.Dependency, ":")
		facts[fact{stage: words, of: token.Range}] = true
		facts[fact{stage: upos, of: token.Range, label: token.UPOS}] = true
		facts[fact{stage: xpos, of: token.Range, label: token.XPOS}] = true
		facts[fact{stage: uas, of: token.Range, parent: parent}] = true
		facts[fact{stage: las, of: token.Range, parent: parent, label: relation}] = true
	}
	for _, m := range d.Layer.Mentions() {
		if m.Entity != "" {
			facts[fact{stage: typedMentions, of: m.Span.Extent(), label: d.Layer.Entity(m.Entity).Type}] = true
		}
		if m.Level == annotation.Name {
			facts[fact{stage: names, of: m.HeadOrSpan().Extent()}] = true
		}
	}
	return facts
}
