package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"referent/annotation"
	"referent/internal/language"
	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/segment"
	"referent/internal/resolver"
)

const chineseRecipe = `{
	"version": 1, "name": "rules", "learner": "rules", "decoder": "best-entity",
	"mentions": {"threshold": 0.28, "alone": 0.4}, "candidates": {"recent": 100, "sameWord": 10}
}`

var hanPiece = regexp.MustCompile(`^\p{Han}+$`)

// readHanPieces returns the pieces of Han characters in a SentencePiece vocabulary, by their numbers.
func readHanPieces(folder string) (map[int]string, error) {
	path := filepath.Join(folder, "tokenizer.json")
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var tokenizer struct{ Model struct{ Vocab [][2]any } }
	if err := json.Unmarshal(file, &tokenizer); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	pieces := map[int]string{}
	for i, entry := range tokenizer.Model.Vocab {
		if piece, _ := entry[0].(string); hanPiece.MatchString(piece) {
			pieces[i] = piece
		}
	}
	return pieces, nil
}

func (b builder) chineseSegmenter() error {
	examples, err := readGSD(filepath.Join(b.data, gsdTrain))
	if err != nil {
		return err
	}
	m, err := b.trainChineseSegmenter(examples)
	if err != nil {
		return err
	}
	return save("internal/nlp/segment/chinese.model", m.Save)
}

func (b builder) trainChineseSegmenter(examples []resolver.Example) (*segment.Model, error) {
	pieces, piecesErr := readHanPieces(b.multilingual)
	english, err := segment.Builtin(language.English)
	if err := errors.Join(piecesErr, err); err != nil {
		return nil, err
	}
	var words []string
	for _, piece := range pieces {
		if len([]rune(piece)) > 1 {
			words = append(words, piece)
		}
	}
	m := segment.Train(documentsOf(examples), segment.NewVocabulary(words), seed)
	// A rule ends sentences at 。, and the treebank has too few other stops to learn from.
	m.Sentences = english.Sentences
	return m, nil
}

func (b builder) chinese() error {
	examples, err := readGSD(filepath.Join(b.data, gsdTrain))
	if err != nil {
		return err
	}
	model, err := b.trainChinese(examples)
	if err != nil {
		return err
	}
	return save(filepath.Join(b.models, "chinese.model"), model.SaveWithoutSegmenter)
}

func (b builder) trainChinese(examples []resolver.Example) (*resolver.Model, error) {
	ctx, options := context.Background(), resolver.TrainOptions{Seed: seed, Name: "chinese", Progress: showProgress, Narrower: chineseNarrower}
	words, wordsErr := b.chineseLexicon(examples)
	recipe, err := resolver.ParseRecipe("rules", []byte(chineseRecipe))
	if err := errors.Join(wordsErr, err); err != nil {
		return nil, err
	}
	syntax, err := resolver.TrainSyntax(ctx, examples, options)
	if err != nil {
		return nil, err
	}
	for _, e := range examples {
		e.Document.Tokens = syntax.Tokens[e.Document.Name]
	}
	options.Foundation = &resolver.Foundation{Tagger: syntax.Tagger, Parser: syntax.Parser, Lexicon: words}
	return resolver.Train(ctx, recipe, examples, options)
}

func (b builder) chineseLexicon(examples []resolver.Example) (*lexicon.Model, error) {
	var names []lexicon.Name
	for _, e := range examples {
		for _, m := range e.Layer.Mentions() {
			if m.Level == annotation.Name {
				names = append(names, lexicon.Name{Text: e.Document.Text.Phrase(m.Span), Kind: e.Layer.Entity(m.Entity).Type})
			}
		}
	}
	words, wordsErr := lexicon.TrainChinese(learn.Session{Seed: seed}, names)
	pieces, err := readHanPieces(b.multilingual)
	if err := errors.Join(wordsErr, err); err != nil {
		return nil, err
	}
	// The commonest come first, and no more fit in the model's 6 MB.
	const mostVectors = 12_500
	for _, rare := range slices.Sorted(maps.Keys(pieces))[min(len(pieces), mostVectors):] {
		delete(pieces, rare)
	}
	words.Vectors, err = reduceEmbeddings(b.multilingual, pieces, func(string) bool { return true })
	return words, err
}
