package main

import (
	"os"
	"testing"
)

func TestAReleaseOutlivesAMoveToAnotherServer(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "Ann left.", "b.txt": "Bea came.", "test.lst": "\ufeffb\r\n\r\n"})
	referent(t, exitDone, "import a.txt b.txt --project p")
	referent(t, exitDone, "release make 1.0 --project p --to text --test-list test.lst --out first.zip").prints("Released 2 documents")
	referent(t, exitFailed, "release make 1.0 --project p --to text").says("already")
	referent(t, exitDone, "archive write --project p --out p.zip")

	referent(t, exitFailed, "archive read p.zip --data there").says("no Referent data")
	referent(t, exitDone, "user add ada --data there")
	referent(t, exitFailed, "archive read first.zip --data there").says("not a project's archive")
	referent(t, exitDone, "archive read p.zip --data there").prints("2 documents")
	referent(t, exitDone, "release list --project p --data there").prints("1.0\t")
	referent(t, exitDone, "release get 1.0 --project p --data there --out second.zip")
	first, _ := os.ReadFile("first.zip")
	second, _ := os.ReadFile("second.zip")
	equal(t, "the release", second, first)
}
