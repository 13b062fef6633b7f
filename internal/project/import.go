package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/store"
)

// Imported counts the documents that an import added.
type Imported struct {
	catalog.Tally
	// Skipped counts those that the project had already.
	Skipped int `json:"skipped"`
	// Annotators are those whose layers came in. Each layer counts as a document.
	Annotators []string `json:"annotators,omitempty"`
	suggested  bool
}

// ImportAs says what the annotation in some files is.
type ImportAs string

// What files can be imported as.
const (
	// AsDocuments is the annotation that new documents come with.
	AsDocuments ImportAs = "documents"
	// AsAnnotators is people's finished work, each in a layer of their own.
	AsAnnotators ImportAs = "annotators"
	// AsSuggestions is a program's output, for people to review.
	AsSuggestions ImportAs = "suggestions"
)

// Importing says how to store a batch. The zero value adds documents.
type Importing struct {
	As ImportAs
	// Annotator is whose work all the files are. When empty, each of the folders,
	// zips or files in which their paths differ is one annotator's.
	Annotator string
}

// Check refuses what makes no sense.
func (how Importing) Check() error {
	if !slices.Contains([]ImportAs{"", AsDocuments, AsAnnotators, AsSuggestions}, how.As) {
		return refuse("files can be imported as documents, annotators or suggestions, and not as %q", how.As)
	}
	if how.Annotator != "" && how.As != AsAnnotators {
		return refuse("an annotator's name goes only with importing as annotators")
	}
	return nil
}

var errSkipped = errors.New("skipped")

// Import adds the documents of a batch, each in a transaction of its own. Bad
// files are reported in the result and stop nothing.
func (s *Service) Import(ctx context.Context, project int64, batch *catalog.Batch, how Importing, progress Progress) (Imported, error) {
	imported := Imported{Tally: *catalog.NewTally(), suggested: how.As == AsSuggestions}
	p, err := store.Get(ctx, s.store, func(tx *store.Tx) (Project, error) { return tx.Project(project) })
	if err := cmp.Or(err, how.Check()); err != nil {
		return imported, err
	}
	if err := batch.CheckChoices(); err != nil {
		return imported, refuse("%v", err)
	}
	batch.AssumeLanguage(p.Language)
	branch := batch.Branches()
	for result := range batch.Read() {
		progress(result.Done, batch.Len())
		if result.Fault != nil || result.Warning != nil {
			imported.Add(result)
			continue
		}
		if item := &result.Item; item.Annotator == format.Curator {
			item.Annotator = "" // It is the document's own annotation, and must not count towards agreement.
		} else if how.As == AsAnnotators {
			item.Annotator = cmp.Or(how.Annotator, item.Annotator, branch(result))
		}
		warning, err := s.storeItem(ctx, p, result.Item, how.As)
		if _, refused := errors.AsType[*Refusal](err); refused {
			imported.Add(catalog.Result{Fault: &format.Problem{File: result.File, Cause: err.Error()}})
		} else if errors.Is(err, errSkipped) {
			imported.Skipped, warning = imported.Skipped+1, err.Error()
		} else if err != nil {
			return imported, err
		} else if imported.Add(result); !imported.suggested && result.Item.Annotator != "" && !slices.Contains(imported.Annotators, result.Item.Annotator) {
			imported.Annotators = append(imported.Annotators, result.Item.Annotator)
		}
		if warning != "" {
			imported.Add(catalog.Result{Warning: &format.Problem{File: result.File, Cause: warning}})
		}
	}
	progress(batch.Len(), batch.Len())
	s.publishLinks(project)
	return imported, nil
}

func (s *Service) storeItem(ctx context.Context, p Project, item format.Item, as ImportAs) (warning string, err error) {
	switch {
	case as == AsSuggestions:
		if slices.ContainsFunc(item.Layer.Mentions(), isMoreThanAChain) {
			warning = "only mentions and chains become suggestions; its other readings and bridging links were left out"
		}
		return warning, s.importSuggestions(ctx, p.ID, item)
	case item.Annotator != "":
		if slices.ContainsFunc(item.Layer.Entities(), func(e *annotation.Entity) bool { return len(e.Identifiers) > 0 }) {
			warning = "its outside identifiers were left out, since links between documents belong to the whole team"
		}
		return warning, s.importLayer(ctx, p, item)
	}
	name, added, err := s.importItem(ctx, p.ID, item)
	if err == nil && !added {
		err = fmt.Errorf("%w: the project has this text already as %q, which stays as it is", errSkipped, name)
		if len(item.Layer.Mentions()) > 0 {
			err = fmt.Errorf("%w; to add this annotation, import it as an annotator's or as suggestions", err)
		}
	} else if err == nil && name != item.Document.Name {
		warning = fmt.Sprintf("imported as %q, since another text is named %q", name, item.Document.Name)
	}
	return warning, err
}

func isMoreThanAChain(m *annotation.Mention) bool {
	first := m.First()
	return m.Ambiguous() || len(first.Bridges) > 0 || !slices.Contains([]annotation.ReadingKind{annotation.Implied, annotation.New, annotation.Same}, first.Kind)
}

// withoutIdentifiers is a layer as it is stored. Links take their place.
func withoutIdentifiers(layer *annotation.Layer) annotation.Contents {
	contents := layer.Contents()
	for i := range contents.Entities {
		contents.Entities[i].Identifiers = nil
	}
	return contents
}

// importItem returns the document's name in the project, and whether it is new.
func (s *Service) importItem(ctx context.Context, project int64, item format.Item) (name string, added bool, err error) {
	contents := withoutIdentifiers(item.Layer)
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		twin, err := tx.Twin(project, item.Document)
		if !errors.Is(err, store.ErrNotFound) {
			name = twin.Name
			return err
		}
		if err := adoptScheme(tx, project, item.Scheme); err != nil {
			return err
		}
		name = catalog.UniqueName(item.Document.Name, func(name string) bool {
			_, err := tx.DocumentNamed(project, name)
			return err == nil
		})
		id, err := tx.AddDocument(project, name, item.Document, contents)
		if err != nil {
			return err
		}
		added = true
		return importIdentifiers(tx, project, id, item)
	})
	return name, added, err
}

// adoptScheme widens the project's scheme so that it covers a file's.
func adoptScheme(tx *store.Tx, project int64, scheme *annotation.Scheme) error {
	if scheme == nil {
		return nil
	}
	p, err := tx.Project(project)
	if err != nil {
		return err
	}
	started, err := tx.HasDocuments(project)
	if err != nil {
		return err
	}
	open, err := annotation.BuiltinScheme(openScheme)
	if err != nil {
		return err
	}
	if !started && p.Scheme.Name == open.Name {
		// Every kind of pointer stays on offer, whatever the first file used.
		p.Scheme = &annotation.Scheme{
			Version: open.Version, Name: scheme.Name, Readings: open.Readings, Ambiguity: open.Ambiguity, Bridging: open.Bridging,
		}
		if len(scheme.Types) == 0 {
			p.Scheme.Types = open.Types
		}
	}
	p.Scheme.Extend(scheme)
	return tx.SetScheme(project, p.Scheme)
}
