package main

import (
	"os"
	"testing"
)

// workInRelease works in a copy, since opening a data folder upgrades it.
func workInRelease(t *testing.T, folder string) {
	t.Helper()
	workIn(t, nil)
	if err := os.CopyFS(".", os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
}

func TestProjectsThatReleasesStoredOpenWhole(t *testing.T) {
	for _, folder := range releases(t) {
		workInRelease(t, folder)
		referent(t, exitDone, "restore backup.db --data restored")
		referent(t, exitDone, "user add operator --data moved")
		referent(t, exitDone, "archive read archive.zip --data moved")
		want := contentsOf(t, ".")
		for _, data := range []string{"data", "restored", "moved"} {
			equal(t, "the check of "+data, referent(t, exitDone, "check --json --data "+data).stdout, want["check.json"])
			referent(t, exitDone, "export --project Demo --to corefud --out out-"+data+" --data "+data)
			equal(t, "the export of "+data, referent(t, exitDone, "inspect --json out-"+data).stdout, want["export.json"])
			scores := referent(t, exitDone, "score export out-"+data+" --cross-document --json").json()
			equal(t, "the chains of "+data, scores["conll"], any(1.0))
			referent(t, exitDone, "release get 1.0 --project Demo --out "+data+".zip --data "+data)
			equal(t, "the release of "+data, contentsOf(t, ".")[data+".zip"] == want["release.zip"], true)
		}
		referent(t, exitDone, "knowledge compare Zorbex league --data data").prints("Zorbex is a league", "is named as a league")
	}
}

func TestModelsAndRecipesOfReleasesStillWork(t *testing.T) {
	for _, folder := range releases(t) {
		workInRelease(t, folder)
		referent(t, exitDone, "resolve chinese.txt --model resolver.model --out resolved")
		contains(t, contentsOf(t, "resolved")["chinese.conllu"], "Entity=")
		referent(t, exitDone, "resolve export --model ace --relation-model relations.model --to apf --out related")
		referent(t, exitDone, "prelink --project Demo --data data --method learned --model links.model")
		referent(t, exitDone, "people pages --name Orrel --model people.model --method learned").prints("group")
		referent(t, exitDone, "train --recipe recipe.json --train export --dev export --out again.model").prints("CoNLL")
	}
}
