package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/catalog"
	"referent/internal/language"
	"referent/internal/resolver"
)

const gcdtDev, weiboDev = "gcdt/dev", "weibo-ner/dev/weiboNER_2nd_conll.dev"

// measureChinese prints the figures of the Chinese model on the development sets.
func (b builder) measureChinese() error {
	model, modelErr := resolver.Open(resolver.Chinese)
	gsd, gsdErr := readGSD(filepath.Join(b.data, gsdDev))
	gcdt, gcdtErr := readGCDT(filepath.Join(b.data, gcdtDev))
	weibo, err := readWeibo(filepath.Join(b.data, weiboDev))
	if err := errors.Join(modelErr, gsdErr, gcdtErr, err); err != nil {
		return err
	}
	return errors.Join(
		reportChinese("GSDSimp from raw text", model, gsd, true, "words", "sentences", "upos", "xpos", "uas", "las"),
		reportChinese("GSDSimp from words", model, gsd, false, "upos", "xpos", "uas", "las"),
		reportChinese("GCDT from raw text", model, gcdt, true, "words", "sentences"),
		reportChinese("Weibo from raw text", model, weibo, true),
	)
}

// reportChinese scores some stages, then names by their span and nominals by where they end.
func reportChinese(title string, model *resolver.Model, examples []resolver.Example, raw bool, stages ...string) error {
	scores, err := resolver.Evaluate(context.Background(), model, examples, resolver.EvaluateOptions{Raw: raw})
	if err != nil {
		return err
	}
	fmt.Print(title, ":")
	for _, stage := range stages {
		fmt.Printf(" %s %.1f", stage, 100*scores.Stages[stage])
	}
	right, inKey, found := map[string]int{}, map[string]int{}, map[string]int{}
	for i, e := range examples {
		doc := *e.Document
		if raw {
			doc.Tokens, doc.Sentences = nil, nil
		}
		_, layer, err := model.Resolve(context.Background(), &doc, nil)
		if err != nil {
			return fmt.Errorf("document %d: %w", i+1, err)
		}
		key := mentionFacts(e.Layer)
		for f := range key {
			inKey[f.measure]++
		}
		for f := range mentionFacts(layer) {
			if found[f.measure]++; key[f] {
				right[f.measure]++
			}
		}
	}
	for _, measure := range []string{"names", "typed names", "nominals' ends"} {
		if n := float64(right[measure]); inKey[measure] > 0 {
			fmt.Printf("\n  %s: P %.1f R %.1f F1 %.1f", measure, 100*n/float64(found[measure]), 100*n/float64(inKey[measure]), 200*n/float64(inKey[measure]+found[measure]))
		}
	}
	fmt.Println()
	return nil
}

type mentionFact struct {
	measure, kind string
	annotation.Range
}

// mentionFacts counts all places as one type, as Universal NER does.
func mentionFacts(layer *annotation.Layer) map[mentionFact]bool {
	facts := map[mentionFact]bool{}
	for _, m := range layer.Mentions() {
		r, kind := m.Span.Extent(), layer.Entity(m.Entity).Type
		if slices.Contains(placeTypes["place"], kind) {
			kind = "place"
		}
		switch m.Level {
		case annotation.Name:
			facts[mentionFact{"names", "", r}], facts[mentionFact{"typed names", kind, r}] = true, true
		case annotation.Nominal:
			facts[mentionFact{"nominals' ends", "", annotation.Range{End: r.End}}] = true
		}
	}
	return facts
}

// readGCDT joins each document's sentences without a break, so that headings run into what follows.
func readGCDT(path string) (examples []resolver.Example, err error) {
	items, err := catalog.ReadAll(path)
	for _, item := range items {
		examples = append(examples, resolver.Example{Document: excerpt(item.Document, item.Document.Sentences), Layer: &annotation.Layer{}})
	}
	return examples, err
}

// weiboLine has a character, its place in a word, and its tag.
var weiboLine = regexp.MustCompile(`(?m)^(.).*\t(?:O|([BI])-(\w+)\.(NAM|NOM))\r?$`)

func readWeibo(path string) (examples []resolver.Example, err error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	levels := map[string]annotation.Level{"NAM": annotation.Name, "NOM": annotation.Nominal}
	for message := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(file), "\r", "")), "\n\n") {
		doc := &annotation.Document{Language: language.Chinese}
		var mentions singletons
		for i, line := range weiboLine.FindAllStringSubmatch(message, -1) {
			doc.Text = append(doc.Text, []rune(line[1])...)
			if n := len(mentions.Mentions); line[2] == "I" && n > 0 && mentions.Mentions[n-1].Span[0].End == i {
				mentions.Mentions[n-1].Span[0].End++
			} else if line[2] != "" {
				mentions.add(annotation.Range{Start: i, End: i + 1}, levels[line[4]], line[3])
			}
		}
		layer, err := annotation.NewLayer(len(doc.Text), mentions.Contents)
		if err != nil {
			return nil, err
		}
		examples = append(examples, resolver.Example{Document: doc, Layer: layer})
	}
	return examples, nil
}
