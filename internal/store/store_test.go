package store

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"referent/annotation"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path, "")
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestOpenTakesAnyFileName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "50% é #1.db")
	s := open(t, path)
	check(t, errorOf(os.Stat(path)))
	check(t, s.Write(t.Context(), func(tx *Tx) error {
		settings, err := one(tx, value[string], `SELECT journal_mode || synchronous || foreign_keys
			FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`)
		if settings != "wal21" {
			t.Errorf("the settings are %q", settings)
		}
		return err
	}))
}

func TestOpenRefusesWhatItCannotRead(t *testing.T) {
	newer, other := filepath.Join(t.TempDir(), "newer.db"), filepath.Join(t.TempDir(), "other.db")
	check(t, os.WriteFile(other, []byte(strings.Repeat("text ", 100)), 0o600), open(t, newer).Write(t.Context(), func(tx *Tx) error {
		return tx.exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	}))
	for path, want := range map[string]string{newer: "a newer Referent", other: "not a database"} {
		if _, err := Open(t.Context(), path, ""); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want the path and %q", err, want)
		}
	}
}

func TestProcessesCanMakeOneDatabaseAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new.db")
	var opening sync.WaitGroup
	for range 6 {
		opening.Go(func() {
			s, err := Open(t.Context(), path, "")
			if err == nil {
				err = s.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	opening.Wait()
}

func TestWriteIsAllOrNothingAndReadChangesNothing(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "a.db"))
	add := func(tx *Tx) error { return errorOf(tx.AddUser(User{Name: "ada"})) }
	if s.Write(t.Context(), func(tx *Tx) error { return errors.Join(add(tx), add(tx)) }) == nil || s.Read(t.Context(), add) == nil {
		t.Error("a second name or a write in a read was allowed")
	}
	if users, err := Get(t.Context(), s, (*Tx).Users); err != nil || len(users) > 0 {
		t.Errorf("got %v, %v", users, err)
	}
}

func TestWriteWaitsForAnotherProcessUntilCancelled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	first, second := open(t, path), open(t, path)
	add := func(name string) func(*Tx) error {
		return func(tx *Tx) error { return errorOf(tx.AddUser(User{Name: name})) }
	}
	waited := make(chan error)
	check(t, first.Write(t.Context(), func(tx *Tx) error {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if err := second.Write(ctx, add("never")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a write beside another gave %v", err)
		}
		go func() { waited <- second.Write(t.Context(), add("second")) }()
		return add("first")(tx)
	}), <-waited)
	if users, err := Get(t.Context(), first, (*Tx).Users); err != nil || len(users) != 2 || users[1].Name != "second" {
		t.Errorf("got %v, %v", users, err)
	}
}

func TestDocumentComesBackWhole(t *testing.T) {
	doc := &annotation.Document{
		Name: "du", Language: "fr", Text: annotation.Text("😀 <du>\r\n\x00."),
		Tokens: []annotation.Token{
			{Range: annotation.Range{End: 1}, UPOS: "SYM", Parent: 1},
			{Range: annotation.Range{Start: 1, End: 1}, Elided: true, Form: "il"},
		},
		Sentences: []annotation.Sentence{{To: 2, Speaker: "A"}}, Paragraphs: []annotation.Range{{End: 6}},
		Markup: &annotation.Markup{Title: annotation.Range{End: 1}, Bold: []annotation.Range{{End: 2}}, Links: []annotation.Hyperlink{{Address: "a.html"}}},
		Source: annotation.Source{Format: "text", Files: []annotation.File{{Name: "b", Data: []byte{0xff, 0}}, {Name: "empty", Data: []byte{}}, {Name: "a", Data: []byte{0xff, 0}}}},
	}
	check(t, open(t, filepath.Join(t.TempDir(), "a.db")).Write(t.Context(), func(tx *Tx) error {
		project, projectErr := tx.AddProject(Project{Name: "p"})
		id, addErr := tx.AddDocument(project, doc.Name, doc, annotation.Contents{})
		got, err := tx.WholeDocument(id)
		if !reflect.DeepEqual(got, doc) {
			t.Errorf("got %+v, want %+v", got, doc)
		}
		return errors.Join(projectErr, addErr, err)
	}))
}

// What runs for each edit, page or imported entity must not read a whole
// project's links or a whole layer.
func TestFrequentQueriesUseNarrowIndexes(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "a.db"))
	for _, c := range []struct {
		want string
		run  func(*Tx) error
	}{
		{"(document_id=? AND entity_id=?)", func(tx *Tx) error { return errorOf(tx.EntityLinks(1, "a", "b")) }},
		{"(document_id=? AND entity_id=?)", func(tx *Tx) error { return errorOf(tx.EntityMemberships(1, "a")) }},
		{"(document_id=?)", func(tx *Tx) error { return errorOf(tx.DocumentMemberships(1)) }},
		{"(document_id=?)", func(tx *Tx) error { return errorOf(tx.DocumentLinks(1)) }},
		{"loose_links", func(tx *Tx) error { return errorOf(tx.LooseLinks(1)) }},
		{"(project_id=? AND corpus_entity_id=?)", func(tx *Tx) error { return errorOf(tx.LinksTo(1, "x")) }},
		{"(project_id=? AND corpus_entity_id=?)", func(tx *Tx) error { return errorOf(tx.Members(1, "x", Page{})) }},
		{"(project_id=? AND corpus_entity_id=?)", func(tx *Tx) error { return errorOf(tx.CorpusEntitySummary(1, "x")) }},
		{"(project_id=? AND resource=? AND id=?)", func(tx *Tx) error { return errorOf(tx.Identified(1, annotation.Identifier{})) }},
		{"(project_id=? AND fingerprint=?)", func(tx *Tx) error { return errorOf(tx.Twin(1, &annotation.Document{})) }},
		{"(layer_id=? AND entity_id=?)", func(tx *Tx) error { return errorOf(tx.LoadEntities(Document{}, 1, "a")) }},
		{"(layer_id=? AND revision>?)", func(tx *Tx) error { return errorOf(tx.EntriesByOthers(1, 1, "c")) }},
		{"(project_id=? AND id=?)", func(tx *Tx) error { return errorOf(tx.Entry(1, "e")) }},
		{"edits_by_document", func(tx *Tx) error { return errorOf(tx.History(Layer{ID: 1, Document: 1}, 1, 10)) }},
		{"layers_by_owner", func(tx *Tx) error { return errorOf(tx.Layers(1)) }},
	} {
		check(t, s.Read(t.Context(), func(tx *Tx) error {
			if err := c.run(tx); err != nil && !errors.Is(err, ErrNotFound) {
				return err
			}
			var plan []string
			for _, query := range slices.Sorted(maps.Keys(tx.prepared)) {
				steps, err := all(tx, func(step *string) []any { return []any{new(int), new(int), new(int), step} },
					"EXPLAIN QUERY PLAN "+query, make([]any, strings.Count(query, "?"))...)
				check(t, err)
				plan = append(plan, steps...)
			}
			if !strings.Contains(strings.Join(plan, "\n"), c.want) {
				t.Errorf("want %s in the plan %q", c.want, plan)
			}
			return nil
		}))
	}
}

func TestAnUpgradeIsPrecededByABackup(t *testing.T) {
	path, backups := filepath.Join(t.TempDir(), "old.db"), filepath.Join(t.TempDir(), "backups")
	source, err := dataSource(path)
	check(t, err, migrate(t.Context(), source, 9, ""))
	if _, err := Open(t.Context(), path, path); err == nil || !strings.Contains(err.Error(), "the backup before that failed") {
		t.Fatalf("with nowhere to back up: %v", err)
	}
	s, err := Open(t.Context(), path, backups)
	check(t, err, s.Close(), CheckIsBackup(t.Context(), filepath.Join(backups, "before-upgrade-from-9.db")))
}
