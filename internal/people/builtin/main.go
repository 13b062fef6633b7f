// Command builtin counts the English words by which package people tells rare
// ones from common ones. Run it from the root of the repository:
//
//	go run ./internal/people/builtin ../shared/data
package main

import (
	"bytes"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"referent/internal/format/catalog"
	"referent/internal/people"
)

// nonCommercial matches the GUM documents that a shipped model may not learn from.
var nonCommercial = regexp.MustCompile(`^GUM_(essay|fiction|letter|podcast|whow)_`)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./internal/people/builtin DATA")
	}
	if err := build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func build(data string) error {
	items, err := catalog.ReadAll(filepath.Join(data, "gum/train/dep"), filepath.Join(data, "ud-english-ewt/train"))
	if err != nil {
		return err
	}
	var texts []string
	for _, item := range items {
		if !nonCommercial.MatchString(item.Document.Name) {
			texts = append(texts, string(item.Document.Text))
		}
	}
	var file bytes.Buffer
	if err := people.WriteWordCounts(&file, texts); err != nil {
		return err
	}
	return os.WriteFile("internal/people/english.model", file.Bytes(), 0o666)
}
