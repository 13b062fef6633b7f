package store

import (
	"path/filepath"
	"slices"
	"testing"
)

// A new table must either go into archives, where adopt.go renumbers the ids in
// its records, or be listed here.
func TestAnArchiveLeavesOutOnlyTheServersOwnTables(t *testing.T) {
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "referent.db"), "")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	left, err := Get(t.Context(), s, func(tx *Tx) ([]string, error) {
		archived, err := tx.projectTables()
		if err != nil {
			return nil, err
		}
		names, err := all(tx, value[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name`)
		return slices.DeleteFunc(names, func(name string) bool {
			return slices.ContainsFunc(archived, func(t table) bool { return t.name == name })
		}), err
	})
	if want := []string{"entity_changes", "goose_db_version", "instance", "invitations", "jobs", "secrets", "tokens"}; err != nil || !slices.Equal(left, want) {
		t.Errorf("an archive leaves out %v, with the error %v", left, err)
	}
}
