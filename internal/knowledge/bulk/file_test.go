package bulk

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

var sample = Format{Name: "sample", ID: 7, Version: 2}

// writeSample has more entries than a batch does, each with the value that it says about itself.
func writeSample(t *testing.T, path string, format Format, value string, fault error) error {
	t.Helper()
	return Write(t.Context(), path, format, func(w *Writer) (any, error) {
		for i := range 2*batch + 1 {
			if err := errors.Join(w.Append(strconv.Itoa(i), value), w.Append(strconv.Itoa(i), "!")); err != nil {
				return nil, err
			}
		}
		return value, fault
	})
}

func TestAFileIsReplacedWholeOrNotAtAllAndItsReadersKeepTheOldOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd ?#% name", "store.db")
	open := func(want string) *File {
		t.Helper()
		var about string
		file, err := Open(path, sample, &about)
		if err != nil || about != want {
			t.Fatalf("it says %q, want %q: %v", about, want, err)
		}
		return file
	}
	if err := writeSample(t, path, sample, "first", nil); err != nil {
		t.Fatal(err)
	}
	fault := errors.New("no more")
	if err := writeSample(t, path, sample, "failed", fault); !errors.Is(err, fault) {
		t.Fatal(err)
	}
	old := open("first")
	if err := writeSample(t, path, sample, "second", nil); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[*File]string{old: "first!", open("second"): "second!"} {
		for i := range 2*batch + 1 {
			if got := file.Get(strconv.Itoa(i)); got != want {
				t.Fatalf("entry %d is %q, want %q", i, got, want)
			}
		}
		if got := file.Get("absent"); got != "" || file.Err() != nil {
			t.Errorf("an absent entry is %q: %v", got, file.Err())
		}
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}

func TestOpenRefusesWhatItCannotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.db")
	for want, prepare := range map[string]func() error{
		"a newer Referent wrote": func() error { return writeSample(t, path, Format{ID: 7, Version: 3}, "", nil) },
		"is not a sample":        func() error { return writeSample(t, path, Format{ID: 8, Version: 2}, "", nil) },
		"is damaged":             func() error { return errors.Join(writeSample(t, path, sample, "", nil), os.Truncate(path, 5000)) },
		"not a database":         func() error { return os.WriteFile(path, []byte(strings.Repeat("text ", 999)), 0o600) },
	} {
		if err := prepare(); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(path, sample, new(string)); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWritingClearsUpAfterAKilledProcessButNotALiveOne(t *testing.T) {
	folder := t.TempDir()
	killed, live, past := filepath.Join(folder, workingPrefix+"1"), filepath.Join(folder, workingPrefix+"2"), time.Now().Add(-2*time.Hour)
	if err := errors.Join(os.Mkdir(killed, 0o700), os.Mkdir(live, 0o700), os.WriteFile(filepath.Join(live, "tally"), nil, 0o600),
		os.Chtimes(killed, past, past), os.Chtimes(live, past, past), writeSample(t, filepath.Join(folder, "store.db"), sample, "", nil)); err != nil {
		t.Fatal(err)
	}
	_, killedErr := os.Stat(killed)
	if _, liveErr := os.Stat(live); killedErr == nil || liveErr != nil {
		t.Errorf("the killed one's: %v; the live one's: %v", killedErr, liveErr)
	}
}
