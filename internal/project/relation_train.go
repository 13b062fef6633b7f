package project

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"referent/internal/language"
	"referent/internal/relation"
	"referent/internal/store"
	"referent/internal/words"
)

// MostHarvested is how many documents a harvest reads, which bounds its memory.
const MostHarvested = 1000

// RelationTraining asks for a new extractor.
type RelationTraining struct {
	Harvest bool `json:"harvest,omitempty" doc:"Also learn from documents that have mentions and no relations."`
}

// RelationMaterial counts the documents that an extractor could learn from.
type RelationMaterial struct {
	// Labelled are finished or came annotated, and have confirmed relations.
	Labelled int
	// Unlabelled are the others with mentions, up to MostHarvested.
	Unlabelled int
}

// RelationMaterial counts what a project has to train an extractor on.
func (s *Service) RelationMaterial(ctx context.Context, project int64) (RelationMaterial, error) {
	labelled, unlabelled, err := s.relationLessons(ctx, project)
	return RelationMaterial{len(labelled), len(unlabelled)}, err
}

// relationLessons takes a layer without relations for one in which nobody looked for them.
func (s *Service) relationLessons(ctx context.Context, project int64) (labelled, unlabelled []lesson, err error) {
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		settled, settledErr := lessons(tx, project, false)
		related, relatedErr := tx.LayersWithRelations(project)
		documents, documentsErr := tx.Documents(project, "", Page{})
		layers, err := tx.ProjectLayers(project)
		slices.Sort(related)
		taken := map[int64]bool{}
		for _, l := range settled {
			if _, taken[l.document.ID] = slices.BinarySearch(related, l.layer.ID); taken[l.document.ID] {
				labelled = append(labelled, l)
			}
		}
		for _, d := range documents {
			if layer := layers[d.ID].WithID(d.CurrentLayer); !taken[d.ID] && layer.Mentions > 1 && len(unlabelled) < MostHarvested {
				unlabelled = append(unlabelled, lesson{d, layer})
			}
		}
		return cmp.Or(settledErr, relatedErr, documentsErr, err)
	})
	return labelled, unlabelled, err
}

func enoughRelations(labelled []lesson, err error) error {
	if err == nil && len(labelled) < FewestLessons {
		return refuse("training needs at least %d finished or imported documents with relations, and this project has %d", FewestLessons, len(labelled))
	}
	return err
}

// QueueRelationTraining checks a request at once, and trains as a job. The new
// model is not used until UseRelationModel says so.
func (s *Service) QueueRelationTraining(ctx context.Context, project int64, training RelationTraining) (Job, error) {
	labelled, _, err := s.relationLessons(ctx, project)
	if err := enoughRelations(labelled, err); err != nil {
		return Job{}, err
	}
	return s.queue(ctx, project, RelationsJob, store.JobArguments{Recipe: relation.Recipe, Harvest: training.Harvest})
}

func (s *Service) relationExamples(ctx context.Context, project int64, lessons []lesson) ([]relation.Example, error) {
	return mapAll(lessons, func(l lesson) (relation.Example, error) {
		e, err := store.Get(ctx, s.store, func(tx *store.Tx) (relation.Example, error) {
			doc, textErr := tx.Text(l.document.ID)
			layer, err := tx.LoadLayer(l.document, l.layer.ID)
			return relation.Example{Document: doc, Layer: layer}, cmp.Or(textErr, err)
		})
		if err == nil {
			e, err = s.parsed(ctx, project, e)
		}
		if err != nil {
			return e, fmt.Errorf("%s: %w", l.document.Name, err)
		}
		return e, nil
	})
}

// trainRelations returns a sentence on how the new model did.
func (s *Service) trainRelations(ctx context.Context, project int64, training RelationTraining, progress Progress) (string, error) {
	labelled, unlabelled, err := s.relationLessons(ctx, project)
	if err := enoughRelations(labelled, err); err != nil {
		return "", err
	}
	learned, heldOut, _ := holdOut(labelled, Model{})
	name := "relations on " + words.Count(len(learned), "document")
	unlabelled = slices.DeleteFunc(unlabelled, func(u lesson) bool {
		return !training.Harvest || !slices.ContainsFunc(learned, func(l lesson) bool {
			return language.Primary(l.document.Language) == language.Primary(u.document.Language)
		})
	})
	if len(unlabelled) > 0 {
		name += ", harvesting from " + words.Number(len(unlabelled))
	}
	examples, examplesErr := s.relationExamples(ctx, project, learned)
	tests, testsErr := s.relationExamples(ctx, project, heldOut)
	texts, textsErr := s.relationExamples(ctx, project, unlabelled)
	builtin, err := relation.Builtin()
	if err := cmp.Or(examplesErr, testsErr, textsErr, err); err != nil {
		return "", err
	}
	model, err := relation.Train(ctx, examples, relation.TrainOptions{Seed: 1, Base: builtin, Unlabelled: texts, Progress: func(stage string, done, total int) {
		progress(100*slices.Index(relation.Stages, stage)+100*done/max(total, 1), 100*len(relation.Stages))
	}})
	if err != nil {
		return "", err
	}
	record := recordOf(name, model)
	record.HeldOut = len(tests)
	record.Marks, err = markRelations(ctx, model, builtin, tests)
	var file bytes.Buffer
	if err := cmp.Or(err, model.Save(&file)); err != nil {
		return "", err
	}
	summary := fmt.Sprintf("On %s the new model scores %.1f.", words.Count(len(tests), "held-out document"), 100*record.Marks[len(record.Marks)-1].Chains)
	return summary, s.storeRelationModel(ctx, project, record, file.Bytes())
}

func markRelations(ctx context.Context, model, builtin *relation.Model, tests []relation.Example) (marks []store.RelationMarks, err error) {
	var rival []relation.Row
	if !slices.ContainsFunc(tests, func(e relation.Example) bool { return !builtin.Supports(e.Document.Language) }) {
		if rival, err = builtin.Evaluate(ctx, tests); err != nil {
			return nil, err
		}
	}
	rows, err := model.Evaluate(ctx, tests)
	for _, row := range rows {
		m := store.RelationMarks{Type: row.Type, Key: row.Chains.Key, Chains: row.Chains.F1(), NoChains: row.NoChains.F1(), Baseline: row.Baseline.F1()}
		if i := slices.IndexFunc(rival, func(r relation.Row) bool { return r.Type == row.Type }); i >= 0 {
			m.Builtin = new(rival[i].Chains.F1())
		}
		if m.Key > 0 || m.Type == relation.All {
			marks = append(marks, m)
		}
	}
	return marks, err
}
