package main

import (
	"os"
	"regexp"
	"testing"

	"referent/internal/project"
)

func TestImportPrelinkExport(t *testing.T) {
	workIn(t, corpus)
	imported := referent(t, exitDone, "import --project coast corpus --json").json()
	equal(t, "skipped", imported["skipped"], 0.0)
	delete(imported, "skipped")
	equal(t, "JSON", imported, referent(t, exitDone, "inspect corpus --json").json())

	referent(t, exitDone, "prelink --project coast").prints("Suggested 2 links")
	referent(t, exitDone, "prelink --project coast --method exact").prints("no new links")

	referent(t, exitDone, "export --project coast --to apf --out out").prints("Wrote 2 documents").says("×")
	files, link := contentsOf(t, "out"), regexp.MustCompile(`<external_link [^>]*>`)
	contains(t, files["harbour.apf.xml"], "<external_link ")
	equal(t, "Ingrid's link", link.FindAllString(files["market.apf.xml"], -1), link.FindAllString(files["harbour.apf.xml"], -1))

	// The export has one entity more in common than the input.
	referent(t, exitDone, "score corpus out --json").counts(map[string]float64{"conll": 1})
	if across := referent(t, exitDone, "score corpus out --cross-document --json").json()["conll"].(float64); across >= 1 {
		t.Errorf("the score across documents is %v, as if nothing were linked", across)
	}
}

func TestImportingAgainAddsNothing(t *testing.T) {
	workIn(t, corpus)
	referent(t, exitDone, "import --project coast corpus").prints("Imported 2 documents with 9 mentions.")
	referent(t, exitDone, "import --project coast corpus --json").says("skipped").counts(map[string]float64{"documents": 0, "skipped": 2})
}

func TestImportKeepsTheGoodFiles(t *testing.T) {
	workIn(t, damaged)
	referent(t, exitFailed, "import --project coast corpus").prints("Imported 1 document ").says("error: corpus/bad.conllu:5: ")
	referent(t, exitDone, "export --project coast --to corefud --out out")
	equal(t, "export", contentsOf(t, "out"), map[string]string{"harbour.conllu": harbour})
}

func TestTheDataFolderComesFromTheFlagThenTheEnvironment(t *testing.T) {
	workIn(t, corpus)
	referent(t, exitDone, "import --project default corpus")
	t.Setenv("REFERENT_DATA", "from-$environment")
	referent(t, exitDone, "import --project environment corpus")
	referent(t, exitDone, "import --project flag corpus --data from-flag")
	referent(t, exitDone, "import --project other corpus --data from-flag")
	for folder, projects := range map[string]string{
		"referent-data": `"default"`, "from-$environment": `"environment"`, "from-flag": `"flag", "other"`,
	} {
		referent(t, exitFailed, "prelink --project absent --data "+folder).says(`no project "absent"; ` + folder + " has " + projects + "\n")
	}
}

func TestAMistakeMakesNoDataFolder(t *testing.T) {
	workIn(t, nil)
	for _, line := range []string{"prelink --project p", "export --project p --to apf --out out", "user list", "user link lead"} {
		referent(t, exitFailed, line).says("no Referent data in referent-data")
	}
	referent(t, exitFailed, "import --project p absent --json").says("no such file").counts(map[string]float64{"documents": 0})
	equal(t, "the folder", contentsOf(t, "."), map[string]string{})
}

func TestADamagedDatabaseIsNamed(t *testing.T) {
	workIn(t, corpus)
	referent(t, exitDone, "import --project coast corpus")
	if err := os.WriteFile("referent-data/"+project.DatabaseName, []byte(harbour), 0o666); err != nil {
		t.Fatal(err)
	}
	referent(t, exitFailed, "prelink --project coast").says("cannot open the data folder referent-data")
}
