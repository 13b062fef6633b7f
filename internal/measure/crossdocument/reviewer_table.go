package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/format/corefud"
	"referent/internal/project"
	"referent/internal/score"
)

// stages are where a review is measured, each with the keys that it may have
// spent for each named entity.
var stages = []struct {
	title  string
	queue  project.ReviewQueue
	budget float64
}{
	{"Before review", project.SuggestedLinks, 0},
	{"Suggested links reviewed", project.SuggestedLinks, math.MaxInt16},
	{"Missed links, up to 0.3 keys", project.MissedLinks, 0.3},
	{"All missed links", project.MissedLinks, math.MaxInt16},
}

// reviewed sums one stage over several projects.
type reviewed struct {
	keys, named int
	counts      score.Counts
}

func printReviewer(ctx context.Context, data string) error {
	halves, halvesErr := gumFolds(ctx, data)
	documents, documentsErr := readGUM(ctx, data, "train", "dev")
	builtin, err := autolink.Builtin()
	if err := cmp.Or(halvesErr, documentsErr, err); err != nil {
		return err
	}
	printHeader("GUM train and dev", "Halves: keys", "B-cubed F1", "Whole: keys", "B-cubed F1")
	results := [2][]reviewed{make([]reviewed, len(stages)), make([]reviewed, len(stages))}
	for column, folds := range [][]gumFold{halves, {{documents, builtin}}} {
		for _, fold := range folds {
			if err := review(ctx, fold, results[column]); err != nil {
				return err
			}
		}
	}
	for i, stage := range stages {
		cells := []string{stage.title}
		for _, column := range results {
			cells = append(cells, figure(float64(column[i].keys)/float64(column[i].named)), figure(column[i].counts.Result().BCubed.F1))
		}
		printRow(cells...)
	}
	return nil
}

// review puts a fold through a project of its own, and adds each stage to its sum.
func review(ctx context.Context, fold gumFold, sums []reviewed) (err error) {
	folder, err := os.MkdirTemp("", "review")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	service, err := project.Open(ctx, filepath.Join(folder, "data"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, service.Close()) }()
	r, gold, err := newReviewer(ctx, service, filepath.Join(folder, "corpus"), fold)
	if err != nil {
		return err
	}
	for i, stage := range stages {
		if err := r.work(ctx, stage.queue, int(stage.budget*float64(len(gold)))); err != nil {
			return err
		}
		counts, err := r.score(ctx, gold)
		if err != nil {
			return err
		}
		sums[i].keys, sums[i].named = sums[i].keys+r.keys, sums[i].named+len(gold)
		sums[i].counts.Add(counts)
	}
	return nil
}

// newReviewer imports and pre-links a fold. It also returns every named entity
// with its identity, which may be empty.
func newReviewer(ctx context.Context, service *project.Service, folder string, fold gumFold) (*reviewer, map[project.EntityRef]string, error) {
	userErr := service.AddUser(ctx, "reviewer")
	p, err := service.EnsureProject(ctx, "GUM")
	if err := cmp.Or(userErr, err); err != nil {
		return nil, nil, err
	}
	r := &reviewer{service: service, user: project.User{ID: 1, Admin: true}, project: p.ID, linker: fold.Model}
	if err := importUnidentified(ctx, service, p.ID, folder, fold.Documents); err != nil {
		return nil, nil, err
	}
	stored, err := service.Documents(ctx, r.user, p.ID, "", project.Page{})
	ids := map[string]int64{}
	for _, d := range stored {
		ids[d.Name] = d.ID
	}
	gold := map[project.EntityRef]string{}
	for _, d := range fold.Documents {
		for _, e := range d.Layer.Entities() {
			if len(d.Layer.Names(d.Document.Text, e.ID)) > 0 {
				gold[project.EntityRef{Document: ids[d.Document.Name], Entity: e.ID}] = d.Identity[e.ID]
			}
		}
	}
	r.truth = func(ref project.EntityRef) string { return cmp.Or(gold[ref], fmt.Sprint(ref)) }
	if err == nil {
		_, err = service.Prelink(ctx, p.ID, project.Prelinking{Method: project.LearnedMethod, Linker: fold.Model}, func(int, int) {})
	}
	return r, gold, err
}

// importUnidentified goes through files, as a user would, but without the answers.
func importUnidentified(ctx context.Context, service *project.Service, into int64, folder string, documents []goldDocument) error {
	if _, err := catalog.Write(corefud.Format, catalog.Folder(folder), func(yield func(format.Item, error) bool) {
		for _, d := range documents {
			contents := d.Layer.Contents()
			for i := range contents.Entities {
				contents.Entities[i].Identifiers = nil
			}
			layer, err := annotation.NewLayer(len(d.Document.Text), contents)
			if !yield(format.Item{Document: d.Document, Layer: layer}, err) {
				return
			}
		}
	}); err != nil {
		return err
	}
	batch, err := catalog.Open([]string{folder}, catalog.Options{})
	if err != nil {
		return err
	}
	_, importErr := service.Import(ctx, into, batch, project.Importing{}, func(int, int) {})
	linking, err := service.Linking(ctx, into)
	if linking.Confirmed > 0 || linking.Unlinked != len(documents) {
		err = cmp.Or(err, errors.New("the import lost documents, or kept answers"))
	}
	return cmp.Or(importErr, err, batch.Close())
}

// score counts the project's present links on the entities that have an identity.
func (r *reviewer) score(ctx context.Context, gold map[project.EntityRef]string) (score.Counts, error) {
	linked, read := map[project.EntityRef]string{}, map[int64]bool{}
	var key, response []int
	identities, clusters := numbering{}, numbering{}
	for ref, identity := range gold {
		if !read[ref.Document] {
			read[ref.Document] = true
			standings, err := r.service.Standings(ctx, r.user, project.At{Document: ref.Document})
			if err != nil {
				return score.Counts{}, err
			}
			for _, s := range standings {
				if s.State != annotation.LinkRejected {
					linked[project.EntityRef{Document: ref.Document, Entity: s.Entity}] = string(s.CorpusEntity.ID)
				}
			}
		}
		if identity != "" {
			key, response = append(key, identities.of(identity)), append(response, clusters.of(cmp.Or(linked[ref], fmt.Sprint(ref))))
		}
	}
	return score.CountPartitions(key, response), nil
}
