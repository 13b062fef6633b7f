package project

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/language"
	"referent/internal/resolver"
	"referent/internal/store"
)

// This file picks the model for each language.

// languagesOf lists the languages by which a project's models are chosen.
func languagesOf(tx *store.Tx, p Project) ([]string, error) {
	used, err := tx.LanguageTags(p.ID)
	tags := []string{language.Primary(p.Language)}
	for _, tag := range used {
		tags = append(tags, language.Primary(tag))
	}
	return tags, err
}

// builtinFor names the built-in model that suits a scheme and, if any does, a language.
func builtinFor(scheme *annotation.Scheme, tag string) string {
	if onlyACE(scheme) {
		return resolver.BuiltinFor(resolver.ACE, tag)
	}
	return resolver.BuiltinFor(resolver.General, tag)
}

// serving returns the model in use for a language, which has no ID if there is none.
func serving(list []Model, tag string) Model {
	for _, m := range list {
		if slices.Contains(m.serves, language.Primary(tag)) {
			return m
		}
	}
	return Model{}
}

// resolverIn returns a project's model in use for a language, whose proposals
// fit its scheme. Its Resolver is nil if there is none.
func (s *Service) resolverIn(ctx context.Context, project int64, tag string) (f fitted, err error) {
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		p, projectErr := tx.Project(project)
		list, err := models(tx, project)
		f = fitted{model: serving(list, tag), scheme: p.Scheme}
		return cmp.Or(projectErr, err)
	})
	if err == nil {
		f.stock, err = s.Stock(ctx, project)
	}
	if err != nil || f.model.ID == "" {
		return f, err
	}
	opened, err := s.openModel(ctx, project, f.model)
	if err == nil {
		f.Resolver = opened.With(f.stock.Sources())
	}
	return f, err
}

// errUnserved is wrapped, with a Refusal, by the error for a document that no model can read.
var errUnserved = errors.New("no model serves the document")

type unserved struct{ error }

func (u unserved) Unwrap() []error { return []error{u.error, errUnserved} }

// resolverFor returns the model for a document, and never one that would only guess.
func (s *Service) resolverFor(ctx context.Context, project int64, doc *annotation.Document) (fitted, error) {
	model, err := s.resolverIn(ctx, project, doc.Language)
	if err != nil {
		return model, err
	} else if model.Resolver == nil {
		return model, unserved{refuse("there is no model for %s; annotate a few documents, then train one and put it in use", language.Name(doc.Language))}
	} else if err := resolver.CheckScript(model, doc); err != nil {
		return model, unserved{refuse("%v; correct the document's language", err)}
	}
	return model, nil
}

// UseModel makes a model the one that pre-annotates and ranks candidates in its
// languages. It changes no annotation.
func (s *Service) UseModel(ctx context.Context, project int64, id string) error {
	return s.store.Write(ctx, func(tx *store.Tx) error {
		m, err := findModel(tx, project, id)
		for _, tag := range m.Languages {
			err = cmp.Or(err, tx.ChooseModel(project, tag, m.ID))
		}
		return err
	})
}
