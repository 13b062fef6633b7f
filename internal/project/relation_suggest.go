package project

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/language"
	"referent/internal/relation"
	"referent/internal/store"
	"referent/internal/words"
)

// RelationsJob suggests relations or, with a recipe, trains an extractor.
const RelationsJob = "relations"

// extractor is a project's relation model in use.
type extractor struct {
	*relation.Model
	name    string
	project Project
}

// extractorOf refuses a model that could suggest nothing in the project's scheme.
func extractorOf(tx *store.Tx, project int64) (x extractor, err error) {
	m, modelErr := findRelationModel(tx, project, func(m RelationModel) bool { return m.InUse })
	x.project, err = tx.Project(project)
	if err := cmp.Or(err, modelErr); err != nil {
		return x, err
	}
	if x.name = m.Name; !slices.ContainsFunc(x.project.Scheme.RelationTypes, func(t annotation.Type) bool { return slices.Contains(m.Types, t.Name) }) {
		return x, refuse("the model %s finds %s, and the scheme has none of these relation types", m.Name, strings.Join(m.Types, ", "))
	}
	if m.ID == 0 {
		x.Model, err = relation.Builtin()
		return x, err
	}
	file, err := tx.RelationModelFile(project, m.ID)
	if err == nil {
		x.Model, err = relation.Read(m.Name, bytes.NewReader(file))
	}
	return x, err
}

// parsed gives an example the trees of the project's resolver for its language.
func (s *Service) parsed(ctx context.Context, project int64, e relation.Example) (relation.Example, error) {
	model, err := s.resolverFor(ctx, project, e.Document)
	if err == nil {
		e.Trees, err = model.Trees(ctx, e.Document)
	}
	return e, err
}

// extract returns what the scheme allows of the relations in each of a
// document's layers. It is slow, so no lock may be held for it.
func (s *Service) extract(ctx context.Context, x extractor, doc *annotation.Document, layers ...*annotation.Layer) ([][]annotation.Relation, error) {
	if !x.Supports(doc.Language) {
		return nil, refuse("the relation model %s was not trained on %s", x.name, language.Name(language.Primary(doc.Language)))
	}
	e, err := s.parsed(ctx, x.project.ID, relation.Example{Document: doc})
	if err != nil {
		return nil, err
	}
	return mapAll(layers, func(layer *annotation.Layer) (allowed []annotation.Relation, _ error) {
		e.Layer = layer
		found, err := x.Extract(ctx, e)
		types := x.project.Scheme.RelationTypes
		for _, r := range found {
			if i := slices.IndexFunc(types, func(t annotation.Type) bool { return t.Name == r.Type }); i >= 0 {
				if !slices.Contains(types[i].Subtypes, r.Subtype) {
					r.Subtype = ""
				}
				allowed = append(allowed, r)
			}
		}
		return allowed, err
	})
}

// suggestRelations keeps out what people have deleted, or turned to other entities.
func suggestRelations(tx *store.Tx, stored store.Layer, layer *annotation.Layer, found []annotation.Relation) (annotation.Change, error) {
	entries, err := tx.EntriesByOthers(stored.ID, 0, "")
	if err != nil {
		return annotation.Change{}, err
	}
	var rejected []annotation.Relation
	for _, entry := range entries {
		for _, d := range entry.Change.Relations {
			if d.Before != nil && judges(entry) && (d.After == nil || d.After.Status == annotation.Confirmed && (d.After.From != d.Before.From || d.After.To != d.Before.To)) {
				rejected = append(rejected, *d.Before)
			}
		}
	}
	return layer.SuggestRelations(found, rejected)
}

// SuggestRelationsAt replaces the suggested relations in a user's layer by ones
// that follow from its chains as they stand. It is one step of their undo.
func (s *Service) SuggestRelationsAt(ctx context.Context, user User, at At) (Entry, error) {
	var x extractor
	var doc *annotation.Document
	var layer *annotation.Layer
	before, err := store.Get(ctx, s.store, func(tx *store.Tx) (d *desk, err error) {
		if d, doc, layer, err = s.openForSuggestions(tx, user, at); err == nil {
			x, err = extractorOf(tx, d.document.Project)
		}
		return d, err
	})
	if err != nil {
		return Entry{}, err
	}
	found, err := s.extract(ctx, x, doc, layer)
	if err != nil {
		return Entry{}, err
	}
	return s.adopt(ctx, before, at, func(tx *store.Tx, layer *annotation.Layer) (annotation.Change, error) {
		return suggestRelations(tx, before.layer, layer, found[0])
	})
}

// QueueRelationSuggestions checks the model in use at once, and suggests
// relations in all documents as a job.
func (s *Service) QueueRelationSuggestions(ctx context.Context, project int64) (Job, error) {
	if _, err := store.Get(ctx, s.store, func(tx *store.Tx) (extractor, error) { return extractorOf(tx, project) }); err != nil {
		return Job{}, err
	}
	return s.queue(ctx, project, RelationsJob, store.JobArguments{})
}

func (s *Service) workOnRelations(ctx context.Context, job Job, progress Progress) (store.JobOutcome, error) {
	if job.Arguments.Recipe == "" {
		return s.suggestAllRelations(ctx, job.Project, progress)
	}
	summary, err := s.trainRelations(ctx, job.Project, RelationTraining{job.Arguments.Harvest}, progress)
	return store.JobOutcome{Summary: summary}, err
}

func (s *Service) suggestAllRelations(ctx context.Context, project int64, progress Progress) (outcome store.JobOutcome, err error) {
	var x extractor
	documents, err := store.Get(ctx, s.store, func(tx *store.Tx) (_ []Document, err error) {
		if x, err = extractorOf(tx, project); err != nil {
			return nil, err
		}
		return tx.Documents(project, "", Page{})
	})
	if err != nil {
		return outcome, err
	}
	relations, changed := 0, 0
	for i, d := range documents {
		progress(i, len(documents))
		added, err := s.suggestRelationsIn(ctx, x, d)
		if _, unfit := errors.AsType[*Refusal](err); unfit {
			outcome.Warnings = append(outcome.Warnings, fmt.Sprintf("%s: skipped: %v", d.Name, err))
		} else if err != nil {
			return outcome, fmt.Errorf("%s: %w", d.Name, err)
		}
		if added > 0 {
			relations, changed = relations+added, changed+1
			outcome.Summary = fmt.Sprintf("Suggested %s in %s.", words.Count(relations, "relation"), words.Count(changed, "document"))
		}
	}
	outcome.Summary = cmp.Or(outcome.Summary, "There are no new relations to suggest.")
	return outcome, nil
}

// suggestRelationsIn returns the most relations that a layer gained.
func (s *Service) suggestRelationsIn(ctx context.Context, x extractor, d Document) (added int, err error) {
	var doc *annotation.Document
	var ids []int64
	layers, err := store.Get(ctx, s.store, func(tx *store.Tx) (layers []*annotation.Layer, err error) {
		stored, storedErr := tx.Layers(d.ID)
		open, openErr := openToSuggestions(tx, d.ID)
		imported, importedErr := tx.HasRelations(stored.Find(store.Imported, 0).ID)
		doc, err = s.text(tx, d.ID)
		if err := cmp.Or(storedErr, openErr, importedErr, err); err != nil {
			return nil, err
		} else if imported {
			return nil, refuse("it was imported with relations")
		}
		open = slices.DeleteFunc(open, func(l suggestible) bool { return l.Mentions < 2 })
		return mapAll(open, func(l suggestible) (*annotation.Layer, error) {
			ids = append(ids, l.ID)
			return tx.LoadLayer(d, l.ID)
		})
	})
	if err != nil || len(layers) == 0 {
		return 0, err
	}
	found, err := s.extract(ctx, x, doc, layers...)
	if err != nil {
		return 0, err
	}
	err = s.suggestInLayers(ctx, d, func(tx *store.Tx, stored store.Layer, layer *annotation.Layer) (annotation.Change, error) {
		i := slices.Index(ids, stored.ID)
		if i < 0 {
			i = slices.Index(ids, stored.Parent) // Someone has begun on it meanwhile.
		}
		if i < 0 {
			return annotation.Change{}, nil
		}
		change, err := suggestRelations(tx, stored, layer, found[i])
		gained := slices.DeleteFunc(slices.Clone(change.Relations), func(d annotation.Delta[annotation.Relation]) bool { return d.After == nil })
		added = max(added, len(gained))
		return change, err
	})
	return added, err
}
