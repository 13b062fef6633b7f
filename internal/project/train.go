package project

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"referent/annotation"
	"referent/internal/language"
	"referent/internal/resolver"
	"referent/internal/store"
	"referent/internal/words"
)

// FewestLessons is how many documents training needs: one is held out.
const FewestLessons = 3

// Training asks for a new model.
type Training struct {
	Recipe string `json:"recipe,omitempty" doc:"A built-in recipe, or with recipeFile that file's name. When absent, the default recipe."`
	// RecipeFile is JSON, or a system description in BART's XML.
	RecipeFile []byte `json:"recipeFile,omitempty" doc:"The bytes of a recipe in JSON or in BART's XML."`
	// FinishedOnly leaves out the documents whose annotation was imported and left as it was.
	FinishedOnly bool   `json:"finishedOnly,omitempty" doc:"Leave out imported annotation that nobody has finished."`
	Language     string `json:"language,omitempty" doc:"The language to learn. When absent, that of the most documents to learn from."`
}

// recipe never takes a name for a path on the server.
func (t Training) recipe() (recipe *resolver.Recipe, err error) {
	name := cmp.Or(t.Recipe, resolver.DefaultRecipe)
	switch {
	case len(t.RecipeFile) > 0:
		recipe, err = resolver.ParseRecipe(name, t.RecipeFile)
	case slices.ContainsFunc(resolver.Recipes(), func(r resolver.Builtin) bool { return r.Name == name }):
		recipe, err = resolver.LoadRecipe(name)
	default:
		err = fmt.Errorf("there is no built-in recipe %q", name)
	}
	if err != nil {
		return nil, refuse("%v", err)
	}
	return recipe, nil
}

// lesson is a layer that a model can learn from.
type lesson struct {
	document Document
	layer    store.Layer
}

// Material counts the documents that a model could learn from.
type Material struct {
	Finished  int      `json:"finished" doc:"Adjudicated, or finished by all who have them."`
	Imported  int      `json:"imported" doc:"Others that came with annotation."`
	Languages []string `json:"languages" doc:"Their languages, the commonest first. A model learns one."`
}

// Material counts what a project has to train on.
func (s *Service) Material(ctx context.Context, project int64) (Material, error) {
	found, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]lesson, error) { return lessons(tx, project, false) })
	finished := slices.DeleteFunc(slices.Clone(found), func(l lesson) bool { return l.layer.Kind == store.Imported })
	return Material{len(finished), len(found) - len(finished), languagesIn(found)}, err
}

func languagesIn(lessons []lesson) []string {
	counts := map[string]int{}
	for _, l := range lessons {
		counts[language.Primary(l.document.Language)]++
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// lessons takes of each document the adjudicated layer, else that of the first
// annotator once all have finished, else the imported one.
func lessons(tx *store.Tx, project int64, finishedOnly bool) (found []lesson, err error) {
	documents, documentsErr := tx.Documents(project, "", Page{})
	layers, err := tx.ProjectLayers(project)
	for _, d := range documents {
		own := layers[d.ID]
		var layer store.Layer
		switch first := slices.IndexFunc(own, func(l store.Layer) bool { return l.Kind == store.Annotator }); {
		case d.State == store.StateAdjudicated:
			layer = own.Find(store.Adjudicated, 0)
		case d.State == store.StateFinished && first >= 0:
			layer = own[first]
		case !finishedOnly:
			layer = own.Find(store.Imported, 0)
		}
		// Unreviewed suggestions would teach a model its own errors, and without
		// them it would learn to miss mentions.
		if layer.Mentions > 0 && layer.Open*10 <= layer.Mentions {
			found = append(found, lesson{d, layer})
		}
	}
	return found, cmp.Or(documentsErr, err)
}

// QueueTraining checks a request at once, and trains as a job. The new model is
// not used until UseModel says so.
func (s *Service) QueueTraining(ctx context.Context, project int64, training Training) (Job, error) {
	recipe, recipeErr := training.recipe()
	stock, stockErr := s.Stock(ctx, project)
	_, err := s.enoughLessons(ctx, project, training)
	if err := cmp.Or(recipeErr, stockErr, err); err != nil {
		return Job{}, err
	}
	if err := recipe.CheckSources(stock.Sources()); err != nil {
		return Job{}, refuse("%v", err)
	}
	return s.queue(ctx, project, TrainJob, store.JobArguments{
		Recipe: training.Recipe, RecipeFile: training.RecipeFile, FinishedOnly: training.FinishedOnly, Language: training.Language,
	})
}

// enoughLessons returns those in the language to learn.
func (s *Service) enoughLessons(ctx context.Context, project int64, training Training) ([]lesson, error) {
	found, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]lesson, error) { return lessons(tx, project, training.FinishedOnly) })
	tag, tagErr := parseLanguage(training.Language)
	if err := cmp.Or(err, tagErr); err != nil {
		return nil, err
	}
	tag = language.Primary(cmp.Or(append([]string{tag}, languagesIn(found)...)...))
	found = slices.DeleteFunc(found, func(l lesson) bool { return language.Primary(l.document.Language) != tag })
	if len(found) < FewestLessons {
		return nil, refuse("training needs at least %d documents to learn from, and this project has %d in %s", FewestLessons, len(found), language.Name(tag))
	}
	return found, nil
}

// holdOut sets a fifth of the lessons aside, by a hash of their names so that
// they change little as the project grows. It avoids those that the rival has
// learned from, on which that would look better than it is.
func holdOut(all []lesson, rival Model) (learned, heldOut []lesson, rivalSaw int) {
	seen := map[int64]int{}
	for _, id := range cmp.Or(rival.Trial, &Trial{}).Learned {
		seen[id] = 1
	}
	all = slices.SortedFunc(slices.Values(all), func(a, b lesson) int {
		first, second := sha256.Sum256([]byte(a.document.Name)), sha256.Sum256([]byte(b.document.Name))
		return cmp.Or(seen[a.document.ID]-seen[b.document.ID], bytes.Compare(first[:], second[:]))
	})
	count := (len(all) + 4) / 5
	for _, l := range all[:count] {
		rivalSaw += seen[l.document.ID]
	}
	return all[count:], all[:count], rivalSaw
}

// examples reads each document in a transaction of its own, to hold up nothing.
func (s *Service) examples(ctx context.Context, lessons []lesson) (examples []resolver.Example, ids []int64, err error) {
	examples, err = mapAll(lessons, func(l lesson) (resolver.Example, error) {
		ids = append(ids, l.document.ID)
		return store.Get(ctx, s.store, func(tx *store.Tx) (resolver.Example, error) {
			doc, textErr := tx.WholeDocument(l.document.ID)
			layer, err := tx.LoadLayer(l.document, l.layer.ID)
			if err := cmp.Or(textErr, err); err != nil {
				return resolver.Example{}, err
			}
			doc.Source = annotation.Source{}
			return resolver.Example{Document: doc, Layer: layer}, nil
		})
	})
	return examples, ids, err
}

// trainingCores leaves the other cores to the annotators.
const trainingCores = 1

// train returns a sentence on how the new model did.
func (s *Service) train(ctx context.Context, project int64, training Training, progress Progress) (string, error) {
	recipe, recipeErr := training.recipe()
	all, err := s.enoughLessons(ctx, project, training)
	if err := cmp.Or(recipeErr, err); err != nil {
		return "", err
	}
	tag := language.Primary(all[0].document.Language)
	rival, err := s.resolverIn(ctx, project, tag)
	if err != nil {
		return "", err
	}
	learned, heldOut, rivalSaw := holdOut(all, rival.model)
	trial := &Trial{Rival: rival.model.Name, RivalSaw: rivalSaw}
	var examples, tests []resolver.Example
	var examplesErr, testsErr error
	examples, trial.Learned, examplesErr = s.examples(ctx, learned)
	tests, trial.HeldOut, testsErr = s.examples(ctx, heldOut)
	// The model in use may have seen the held-out documents, and the built-in one has not.
	base, err := resolver.Open(builtinFor(rival.scheme, tag))
	if err := cmp.Or(examplesErr, testsErr, err); err != nil {
		return "", err
	}

	report := stageProgress(progress)
	name := fmt.Sprintf("%s on %s", recipe.Name, words.Count(len(examples), "document"))
	model, err := resolver.Train(ctx, recipe, examples, resolver.TrainOptions{Name: name, Seed: 1, Base: base, Cores: trainingCores, Progress: report, Knowledge: rival.stock.Sources()})
	if err != nil {
		return "", err
	}
	if trial.Scores, err = mark(ctx, fitted{Resolver: model, scheme: rival.scheme}, tests, "scoring", report); err != nil {
		return "", err
	}
	summary := fmt.Sprintf("On %s the new model scores %.1f", words.Count(len(tests), "held-out document"), 100*trial.Scores.Chains)
	if rival.Resolver != nil {
		if trial.RivalScores, err = mark(ctx, rival, tests, "scoring the rival", report); err != nil {
			return "", err
		}
		summary += fmt.Sprintf(", and %s %.1f", trial.Rival, 100*trial.RivalScores.Chains)
	}
	var file bytes.Buffer
	if err := model.Save(&file); err != nil {
		return "", err
	}
	if _, err := s.storeModel(ctx, project, store.ModelRecord{Name: name, Recipe: recipe.Name, Languages: []string{tag}, Trial: trial}, file.Bytes()); err != nil {
		return "", err
	}
	return summary + ".", nil
}

// stageProgress turns the progress of stages into that of all training, in
// thousandths, by the share of the time that each usually takes.
func stageProgress(progress Progress) func(stage string, done, total int) {
	bounds := map[string][2]int{
		"tags": {0, 50}, "trees": {50, 150}, "mentions": {150, 500}, "links": {500, 880}, "scoring": {880, 930}, "scoring the rival": {930, 980},
	}
	reached := 0
	return func(stage string, done, total int) {
		from, to := bounds[stage][0], bounds[stage][1]
		reached = max(reached, from+(to-from)*done/max(total, 1))
		progress(reached, 1000)
	}
}

func mark(ctx context.Context, r resolver.Resolver, tests []resolver.Example, stage string, report func(string, int, int)) (Marks, error) {
	scores, err := resolver.Evaluate(ctx, r, tests, resolver.EvaluateOptions{Cores: trainingCores, Progress: func(done, total int) { report(stage, done, total) }})
	if err != nil {
		return Marks{}, err
	}
	optional := func(stage string) *float64 {
		if f1, measured := scores.Stages[stage]; measured {
			return &f1
		}
		return nil
	}
	return Marks{Chains: scores.Chains.CoNLL, Linked: scores.Linked.CoNLL, Mentions: scores.Chains.Mentions.F1, Types: optional("types"), Subtypes: optional("subtypes")}, nil
}
