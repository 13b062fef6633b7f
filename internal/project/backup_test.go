package project

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func (f *fixture) tamper(statement string) {
	db := must(sql.Open("sqlite", filepath.Join(f.folder, DatabaseName)))
	must(db.Exec(statement))
	check(db.Close())
}

func TestCheckFindsWhatTheLogDoesNotGive(t *testing.T) {
	t.Parallel()
	const forked = `(SELECT max(id) FROM layers WHERE parent_id IS NOT NULL)`
	for fault, statement := range map[string]string{
		"the stored mention a2 is not what the log gives": `UPDATE mentions SET record = json_set(record, '$.doubtful', json('true')) WHERE id = 'a2' AND layer_id = ` + forked,
		"1 edits, and the log has 0":                      `DELETE FROM edits WHERE layer_id = ` + forked,
		"does not start from the mention b2":              `UPDATE edits SET change = json_set(change, '$.mentions[0].before.level', 'name') WHERE layer_id = ` + forked,
		"is listed with":                                  `UPDATE layers SET mention_count = 99 WHERE id = 1`,
		"rows of comments refer to rows of users":         `UPDATE comments SET author_id = 99`,
		"and by the log rejected":                         `UPDATE links SET record = json_set(record, '$.state', 'confirmed') WHERE state = 'rejected'`,
	} {
		d, _, _ := busyProject(t)
		d.wantSound()
		d.tamper(statement)
		if faults := must(d.Check(t.Context(), quietly)).Faults; !strings.Contains(strings.Join(faults, "\n"), fault) {
			t.Errorf("got %q, want %q", faults, fault)
		}
	}
}

func TestRestoreGoesBackToABackupAndKeepsWhatWasThere(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t).start(), t.Context()
	document := f.add("one", quarrel)
	backup := must(f.BackUp(ctx, ""))
	refused(t, errorOf(f.BackUp(ctx, backup)), "replaces no file")
	f.edit(document, remove("b1", "b2"))
	f.add("two", "[Cy|c PER] came.")
	same(t, "found before", len(f.search(Query{Words: "Cy"}).Cards), 1)

	restoreFails := func(file, cause string) {
		t.Helper()
		if _, err := Restore(ctx, file, f.folder, quietly); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	restoreFails(backup, "another Referent server")
	check(f.Close())
	whole, bad := must(os.ReadFile(backup)), filepath.Join(t.TempDir(), "bad.db")
	restoreFails(bad, "no such file")
	for _, content := range [][]byte{nil, []byte("Dear all"), whole[:len(whole)/2]} {
		check(os.WriteFile(bad, content, 0o600))
		restoreFails(bad, "nothing was changed")
	}

	replaced := must(Restore(ctx, backup, f.folder, quietly))
	f.restart()
	// So many changes that the old index would seem to be behind, and not ahead.
	f.addCopies(5, "[Di|d PER] left.")
	same(t, "found afterwards", []int{len(f.start().search(Query{Words: "Cy"}).Cards), len(f.search(Query{Words: "Bea"}).Cards)}, []int{0, 1})
	f.Service = openService(t, replaced)
	same(t, "what was there", f.documentNames(""), []string{"one", "two"})
}

func TestScheduledBackupsComeWhenDueAndTheOldestGo(t *testing.T) {
	t.Parallel()
	f, start := newFixture(t), time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	plan := Schedule{Every: 24 * time.Hour, Keep: 2}
	byHand := must(f.BackUp(t.Context(), ""))
	for hours := 0; hours <= 84; hours += 12 {
		check(f.backUpIfDue(t.Context(), plan, start.Add(time.Duration(hours)*time.Hour)))
	}
	_, times := f.scheduledBackups(plan)
	same(t, "backups", times, []time.Time{start.AddDate(0, 0, 2), start.AddDate(0, 0, 3)})
	must(os.Stat(byHand))
}

func TestASecondServerIsRefusedEvenWithoutAnIndex(t *testing.T) {
	t.Parallel()
	f := newFixture(t).start()
	check(os.Rename(filepath.Join(f.folder, "index"), filepath.Join(f.folder, "moved")))
	if err := openService(t, f.folder).Start(t.Context()); err == nil || !strings.Contains(err.Error(), "another Referent server") {
		t.Errorf("got %v", err)
	}
}
