package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type outcome struct {
	t              *testing.T
	stdout, stderr string
}

// referent runs a command line, split at spaces, and checks its exit code.
func referent(t *testing.T, wantCode int, line string, more ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := run(t.Context(), append(strings.Fields(line), more...), &stdout, &stderr); code != wantCode {
		t.Fatalf("referent %s: exit %d, want %d\nstdout: %s\nstderr: %s", line, code, wantCode, &stdout, &stderr)
	}
	return outcome{t, stdout.String(), stderr.String()}
}

func (o outcome) prints(parts ...string) outcome {
	o.t.Helper()
	contains(o.t, o.stdout, parts...)
	return o
}

func (o outcome) says(parts ...string) outcome {
	o.t.Helper()
	contains(o.t, o.stderr, parts...)
	return o
}

func (o outcome) json() map[string]any {
	o.t.Helper()
	var object map[string]any
	if err := json.Unmarshal([]byte(o.stdout), &object); err != nil {
		o.t.Fatalf("standard output is not JSON: %v\n%s", err, o.stdout)
	}
	return object
}

// counts checks some of the numbers in the JSON.
func (o outcome) counts(want map[string]float64) {
	o.t.Helper()
	got := o.json()
	for key, n := range want {
		equal[any](o.t, key, got[key], n)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// workIn moves the test to a new folder that holds files.
func workIn(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("REFERENT_DATA", "")
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// contentsOf returns everything under folder. A folder's content is "/".
func contentsOf(t *testing.T, folder string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	files := os.DirFS(folder)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		data := []byte("/")
		if !entry.IsDir() {
			data, err = fs.ReadFile(files, name)
		}
		contents[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

// conllu spells a document. A word is "form", or "form/MISC".
func conllu(name string, sentences ...string) string {
	var file strings.Builder
	fmt.Fprintf(&file, "# newdoc id = %s\n# global.Entity = eid-etype-head-other\n", name)
	for i, sentence := range sentences {
		fmt.Fprintf(&file, "# sent_id = %s-%d\n", name, i+1)
		for j, word := range strings.Fields(sentence) {
			form, misc, _ := strings.Cut(word+"/_", "/")
			misc = strings.TrimSuffix(misc, "/_")
			upos := "X"
			if strings.Contains(misc, "Name") {
				upos = "PROPN"
			}
			fmt.Fprintf(&file, "%d\t%s\t_\t%s\t_\t_\t_\t_\t_\t%s\n", j+1, form, upos, misc)
		}
		file.WriteString("\n")
	}
	return file.String()
}

var (
	// harbour has 14 tokens, 6 mentions and 5 entities.
	harbour = conllu("harbour",
		"Ingrid/Entity=(e1-person-1)|Name=Yes met Tomas/Entity=(e2-person-1)|Name=Yes .",
		"They/Entity=(e3-person-1)|SplitAnte=e1<e3,e2<e3 bought boats/Entity=(e4-object-1) .",
		"She/Entity=(e1-person-1) mended the/Bridge=e4<e5|Entity=(e5-object-2 sails/Entity=e5) today .")
	// market has 6 tokens, 3 mentions and 2 entities.
	market = conllu("market",
		"Ingrid/Entity=(e1-person-1)|Name=Yes sold fish/Entity=(e2-animal-1) .",
		"She/Entity=(e1-person-1) left")

	corpus = map[string]string{"corpus/harbour.conllu": harbour, "corpus/market.conllu": market}
	// damaged has a line with too few columns.
	damaged = map[string]string{
		"corpus/harbour.conllu": harbour,
		"corpus/bad.conllu":     strings.Replace(market, "sold\t_\t", "sold\t", 1),
	}
)

const story = "Maria Lopez joined the Bank of Norway in March. She had worked in Lisbon before.\n"
