package main

import (
	"path/filepath"
	"regexp"

	"referent/internal/format/catalog"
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
