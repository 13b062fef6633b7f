// Package formattest holds every format to the same checks: round trips that
// match the loss report, files as people save them, fuzzing and speed. It
// imports catalog, so tests that use it are in a package NAME_test.
package formattest

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing/fstest"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
)

// T is what testing.TB and rapid.T have in common.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Files are contents by slash-separated path.
type Files map[string]string

// WriteFile implements format.Output.
func (f Files) WriteFile(path string, data []byte) error {
	f[path] = string(data)
	return nil
}

// FS returns the files as a tree to read from.
func (f Files) FS() fs.FS {
	tree := fstest.MapFS{}
	for path, data := range f {
		tree[path] = &fstest.MapFile{Data: []byte(data)}
	}
	return tree
}

// Paths are sorted.
func (f Files) Paths() []string { return slices.Sorted(maps.Keys(f)) }

// String shows the start of each file, for a failing test.
func (f Files) String() string {
	var shown strings.Builder
	for _, path := range f.Paths() {
		shown.WriteString("== " + path + "\n" + f[path][:min(len(f[path]), 3000)] + "\n")
	}
	return shown.String()
}

// Load returns the files in folder that match one of the patterns.
func Load(t T, folder string, patterns ...string) Files {
	t.Helper()
	files, tree := Files{}, os.DirFS(folder)
	for _, pattern := range patterns {
		paths, err := fs.Glob(tree, pattern)
		if len(paths) == 0 {
			t.Fatalf("%s has no file like %s (%v)", folder, pattern, err)
		}
		for _, path := range paths {
			data, err := fs.ReadFile(tree, path)
			if err != nil {
				t.Fatalf("%v", err)
			}
			files[path] = string(data)
		}
	}
	return files
}

// Outcome is all that an import gave.
type Outcome struct {
	Items            []format.Item
	Faults, Warnings []string
	Choices          []format.Choice
}

// Import reads files as an upload does, so their format has to be recognised.
func Import(t T, files Files, options catalog.Options) Outcome {
	t.Helper()
	batch, err := catalog.OpenFS(files.FS(), options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	defer func() { _ = batch.Close() }()
	var outcome Outcome
	for result := range batch.Read() {
		switch {
		case result.Fault != nil:
			outcome.Faults = append(outcome.Faults, result.Fault.Error())
		case result.Warning != nil:
			outcome.Warnings = append(outcome.Warnings, result.Warning.Error())
		default:
			outcome.Items = append(outcome.Items, result.Item)
		}
	}
	outcome.Choices = batch.Choices()
	return outcome
}

// Read imports files that must give documents, and no fault or warning.
func Read(t T, files Files) []format.Item {
	t.Helper()
	return readDespite(t, files, "")
}

func readDespite(t T, files Files, warning string) []format.Item {
	t.Helper()
	outcome := Import(t, files, catalog.Options{})
	outcome.Warnings = slices.DeleteFunc(outcome.Warnings, func(w string) bool { return warning != "" && strings.Contains(w, warning) })
	if len(outcome.Items) == 0 || len(outcome.Faults)+len(outcome.Warnings) > 0 {
		t.Fatalf("%d documents, faults %q and warnings %q from\n%s", len(outcome.Items), outcome.Faults, outcome.Warnings, files)
	}
	return outcome.Items
}

// Write exports items, which must not fail.
func Write(t T, f format.Format, items ...format.Item) (Files, []format.Loss) {
	t.Helper()
	files := Files{}
	losses, err := catalog.Write(f, files, func(yield func(format.Item, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	})
	if err != nil {
		t.Fatalf("writing %s: %v", f.Name, err)
	}
	return files, losses
}

// Edited returns item with its layer's records changed by edit.
func Edited(t T, item format.Item, edit func(*annotation.Contents)) format.Item {
	t.Helper()
	contents := item.Layer.Contents()
	edit(&contents)
	var err error
	if item.Layer, err = annotation.NewLayer(len(item.Document.Text), contents); err != nil {
		t.Fatalf("%v", err)
	}
	return item
}

// readBare runs the reader of f alone, so that a panic shows and no time goes
// into segmenting.
func readBare(f format.Format, tree fs.FS, paths []string) (items []format.Item, faults []error) {
	options := format.ReadOptions{Warn: func(*format.Problem) {}}
	for _, unit := range f.Find(&format.Input{FS: tree}, paths, true) {
		for item, err := range unit.Read(options) {
			if err != nil {
				faults = append(faults, err)
			} else {
				items = append(items, item)
			}
		}
	}
	return items, faults
}
