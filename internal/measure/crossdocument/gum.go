package main

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/format/catalog"
)

// nonCommercial matches the GUM documents that a shipped model may not learn from.
var nonCommercial = regexp.MustCompile(`^GUM_(essay|fiction|letter|podcast|whow)_`)

// readGUM takes Wikipedia titles for identities.
func readGUM(ctx context.Context, data string, splits ...string) ([]goldDocument, error) {
	var documents []goldDocument
	for _, split := range splits {
		items, err := catalog.ReadAll(filepath.Join(data, "gum", split, "dep"))
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			identity := map[annotation.EntityID]string{}
			for _, e := range item.Layer.Entities() {
				if len(e.Identifiers) > 0 {
					identity[e.ID] = e.Identifiers[0].ID
				}
			}
			d, err := newGoldDocument(ctx, item.Document, item.Document, item.Layer, identity)
			if err != nil {
				return nil, err
			}
			documents = append(documents, d)
		}
	}
	return documents, nil
}

// gumLesson also takes each person without a Wikipedia page for nobody else,
// or the model would never meet two people called Dan.
func gumLesson(documents []goldDocument) *autolink.Corpus {
	documents = slices.Clone(documents)
	for i := range documents {
		d := &documents[i]
		d.Identity = maps.Clone(d.Identity)
		for _, e := range d.Layer.Entities() {
			people := slices.ContainsFunc(d.Layer.Names(d.Document.Text, e.ID), func(name string) bool { return strings.HasSuffix(name, "s") })
			if e.Type == "person" && !people && d.Identity[e.ID] == "" {
				d.Identity[e.ID] = fmt.Sprint(i, " ", e.ID)
			}
		}
	}
	return lessonOf(documents)
}

// gumFold is some of GUM's documents, and a model that has seen none of them.
type gumFold struct {
	Documents []goldDocument
	Model     *autolink.Model
}

// trainedFolds are kept for the next table that needs them.
var trainedFolds []gumFold

// gumFolds deals GUM train and dev into two halves. More and smaller folds would
// make the task easier, since fewer entities would have a namesake. Each model
// learns as the built-in one does, but with the other half for its part of GUM.
func gumFolds(ctx context.Context, data string) ([]gumFold, error) {
	if trainedFolds != nil {
		return trainedFolds, nil
	}
	documents, err := readGUM(ctx, data, "train", "dev")
	if err != nil {
		return nil, err
	}
	folds := make([]gumFold, 2)
	for i, d := range documents {
		folds[i%2].Documents = append(folds[i%2].Documents, d)
	}
	for i := range folds {
		if folds[i].Model, err = trainNamed(ctx, data, gumLesson(folds[1-i].Documents)); err != nil {
			return nil, err
		}
	}
	trainedFolds = folds
	return folds, nil
}
