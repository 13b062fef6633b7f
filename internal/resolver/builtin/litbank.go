package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/resolver"
)

var litBankLevels = map[string]annotation.Level{"PROP": annotation.Name, "NOM": annotation.Nominal, "PRON": annotation.Pronoun}

// readLitBank reads LitBank's own tables, which alone have types and levels. As
// in its CoNLL files, a predicate or an apposition is an entity by itself.
func readLitBank(folder string) ([]resolver.Example, error) {
	texts, err := filepath.Glob(filepath.Join(folder, "tsv", "*.txt"))
	if err != nil || len(texts) == 0 {
		return nil, fmt.Errorf("%s: there is no tsv/*.txt in it", folder)
	}
	examples := make([]resolver.Example, len(texts))
	for i, path := range texts {
		if examples[i].Document, err = readSentences(path); err != nil {
			return nil, err
		}
		path = strings.TrimSuffix(path, "txt") + "ann"
		if examples[i].Layer, err = readLitBankMentions(path, examples[i].Document); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return examples, nil
}

// readSentences reads a sentence from each line, with spaces between its words.
func readSentences(path string) (*annotation.Document, error) {
	text, err := os.ReadFile(path)
	doc := &annotation.Document{Name: strings.TrimSuffix(filepath.Base(path), ".txt"), Language: "en"}
	for line := range strings.Lines(string(text)) {
		from := len(doc.Tokens)
		for word := range strings.FieldsSeq(line) {
			start := len(doc.Text)
			doc.Text = append(doc.Text, annotation.Text(word+" ")...)
			doc.Tokens = append(doc.Tokens, annotation.Token{Range: annotation.Range{Start: start, End: len(doc.Text) - 1}})
		}
		doc.Sentences = append(doc.Sentences, annotation.Sentence{From: from, To: len(doc.Tokens)})
	}
	if err != nil {
		return nil, err
	}
	return doc, doc.Check()
}

func readLitBankMentions(path string, doc *annotation.Document) (*annotation.Layer, error) {
	table, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var rows [][]string
	entityOf := map[string]string{}
	for line := range strings.Lines(string(table)) {
		switch row := strings.Split(strings.TrimSpace(line), "\t"); {
		case row[0] == "MENTION" && len(row) == 9:
			rows = append(rows, row)
			if entityOf[row[1]] == "" {
				entityOf[row[1]] = row[1]
			}
		case row[0] == "COREF" && len(row) == 3:
			entityOf[row[1]] = row[2]
		}
	}
	var contents annotation.Contents
	seen := map[string]bool{}
	for _, row := range rows {
		var edges [2]annotation.Range
		for i := range edges {
			sentence, sentenceErr := strconv.Atoi(row[2+2*i])
			word, wordErr := strconv.Atoi(row[3+2*i])
			if sentenceErr != nil || wordErr != nil || min(sentence, word) < 0 || sentence >= len(doc.Sentences) || doc.Sentences[sentence].From+word >= len(doc.Tokens) {
				return nil, fmt.Errorf("mention %s is not within the text", row[1])
			}
			edges[i] = doc.Tokens[doc.Sentences[sentence].From+word].Range
		}
		entity := entityOf[row[1]]
		contents.Mentions = append(contents.Mentions, annotation.Mention{
			ID: annotation.MentionID(row[1]), Entity: annotation.EntityID(entity), Level: litBankLevels[row[8]],
			Span: annotation.Span{{Start: edges[0].Start, End: edges[1].End}},
		})
		if !seen[entity] {
			seen[entity] = true
			contents.Entities = append(contents.Entities, annotation.Entity{ID: annotation.EntityID(entity), Type: row[7]})
		}
	}
	return annotation.NewLayer(len(doc.Text), contents)
}
