package main

import (
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/knowledge"
	"referent/internal/language"
	"referent/internal/resolver"
)

// modelChoice is what --model names: a file, or a built-in model, for which
// another stands in where only that knows a document's language.
type modelChoice struct {
	name string
	// file is nil for a built-in model, which is read only when a document needs it.
	file *resolver.Model
	// assumed is the language of documents that name none.
	assumed string
	sources knowledge.Sources
}

func chooseModel(name string) (c modelChoice, err error) {
	c.name = name
	var known []string
	if i := slices.IndexFunc(resolver.Builtins(), func(b resolver.Builtin) bool { return b.Name == name }); i >= 0 {
		known = []string{resolver.Builtins()[i].Language}
	} else if c.file, err = resolver.Open(name); err != nil {
		return c, err
	} else {
		known = c.file.Languages
	}
	if len(known) == 1 && known[0] != language.English {
		c.assumed = known[0]
	}
	return c, nil
}

func (c modelChoice) in(tag string) (model *resolver.Model, err error) {
	if model = c.file; model == nil {
		if model, err = resolver.Open(resolver.BuiltinFor(c.name, tag)); err != nil {
			return nil, err
		}
	}
	if !model.Supports(tag) {
		return nil, fmt.Errorf("there is no model for the language %q: %s was not trained on it; train one, and name it with --model", tag, c.name)
	}
	return model.With(c.sources), nil
}

// of fails for a document on which the result would mean nothing.
func (c modelChoice) of(doc *annotation.Document) (*resolver.Model, error) {
	model, err := c.in(doc.Language)
	if err != nil {
		return nil, err
	}
	if err := resolver.CheckScript(model, doc); err != nil {
		return nil, fmt.Errorf("%w; give its language with --lang", err)
	}
	return model, nil
}
