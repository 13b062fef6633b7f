package project

import (
	"context"
	"errors"
	"fmt"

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
}

// Import adds the documents of a batch, each in a transaction of its own. Bad
// files are reported in the result and stop nothing.
func (s *Service) Import(ctx context.Context, project int64, batch *catalog.Batch, progress Progress) (Imported, error) {
	imported := Imported{Tally: *catalog.NewTally()}
	p, err := store.Get(ctx, s.store, func(tx *store.Tx) (Project, error) { return tx.Project(project) })
	if err != nil {
		return imported, err
	}
	batch.AssumeLanguage(p.Language)
	for result := range batch.Read() {
		progress(result.Done, batch.Len())
		if result.Fault != nil || result.Warning != nil {
			imported.Add(result)
			continue
		}
		name, added, err := s.importItem(ctx, project, result.Item)
		if err != nil {
			return imported, err
		}
		warn := func(cause string, args ...any) {
			imported.Add(catalog.Result{Warning: &format.Problem{File: result.File, Cause: fmt.Sprintf(cause, args...)}})
		}
		if !added {
			imported.Skipped++
			warn("skipped: the project has this text already as %q, which stays as it is", name)
			continue
		}
		imported.Add(result)
		if name != result.Item.Document.Name {
			warn("imported as %q, since another text is named %q", name, result.Item.Document.Name)
		}
	}
	progress(batch.Len(), batch.Len())
	s.publishLinks(project)
	return imported, nil
}

// importItem returns the document's name in the project, and whether it is new.
func (s *Service) importItem(ctx context.Context, project int64, item format.Item) (name string, added bool, err error) {
	contents := item.Layer.Contents()
	for i := range contents.Entities {
		contents.Entities[i].Identifiers = nil // Links take their place.
	}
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
