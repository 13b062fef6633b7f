package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
)

func TestInspectCounts(t *testing.T) {
	workIn(t, corpus)
	inspected := referent(t, exitDone, "inspect corpus --json")
	equal(t, "JSON", inspected.json(), map[string]any{
		"documents": 2.0, "tokens": 20.0, "mentions": 9.0, "entities": 7.0,
		"ambiguous": 0.0, "split": 1.0, "deixis": 0.0, "bridging": 1.0,
		"warnings": []any{}, "errors": []any{},
	})
	equal(t, "standard error", inspected.stderr, "")
	equal(t, "table", strings.Join(strings.Fields(referent(t, exitDone, "inspect corpus").stdout), " "),
		"Documents 2 Tokens 20 Mentions 9 ambiguous 0 split antecedent 1 discourse deixis 0 bridging 1 Entities 7")
}

func TestInspectReadsAZip(t *testing.T) {
	workIn(t, corpus)
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	if err := errors.Join(archive.AddFS(os.DirFS(".")), archive.Close(), os.WriteFile("a, b.zip", file.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	referent(t, exitDone, "inspect --json", "a, b.zip").counts(map[string]float64{"documents": 2, "mentions": 9})
}

func TestInspectNamesABadFileAndCountsTheRest(t *testing.T) {
	workIn(t, damaged)
	inspected := referent(t, exitFailed, "inspect corpus --json").says("error: corpus/bad.conllu:5: ", "1 error")
	inspected.prints("corpus/bad.conllu:5: ").counts(map[string]float64{"documents": 1, "mentions": 6})
}

func TestFindingNoDocumentIsAFailure(t *testing.T) {
	workIn(t, map[string]string{"pictures/boat.png": "\x89PNG"})
	referent(t, exitFailed, "inspect pictures --json").
		says("warning: pictures/boat.png", "no document could be read from pictures").
		counts(map[string]float64{"documents": 0})
	referent(t, exitFailed, "inspect absent").says("absent: there is no such file")
}

func TestFormatAndEncodingOverride(t *testing.T) {
	workIn(t, map[string]string{"notes.dat": "Z\xfcrich is calm."})
	referent(t, exitFailed, "inspect notes.dat").says("name the format")
	referent(t, exitFailed, "inspect notes.dat --format text").says("notes.dat:1: ", "not UTF-8")
	referent(t, exitDone, "convert notes.dat --format TEXT --encoding latin1 --to corefud --out out")
	contains(t, contentsOf(t, "out")["notes.conllu"], "1\tZürich\t")
}

func TestNamesCannotActOnTheTerminal(t *testing.T) {
	workIn(t, nil)
	referent(t, exitFailed, "inspect", "a\x1b[2Jb").says("a\ufffd[2Jb")
}
