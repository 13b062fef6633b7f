package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"referent/internal/format/catalog"
)

func relationsIn(t *testing.T, folder string) (written []string) {
	items, err := catalog.ReadAll(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		for _, r := range item.Layer.Relations() {
			from, to := item.Layer.Mention(r.From).Entity, item.Layer.Mention(r.To).Entity
			written = append(written, fmt.Sprint(item.Layer.Label(item.Document.Text, from), " ", r.Subtype, " ", item.Layer.Label(item.Document.Text, to)))
		}
	}
	return written
}

func TestRelationsAreFoundWrittenAsAPFAndLearnedFromIt(t *testing.T) {
	const story = "%s is a doctor. She studied at %s University. The weather in Paris was fine."
	workIn(t, map[string]string{
		"raw/a.txt": fmt.Sprintf(story, "Mary Smith", "Harvard"), "raw/b.txt": fmt.Sprintf(story, "Anna Brown", "Oxford"),
		"new/c.txt": fmt.Sprintf(story, "Susan Clark", "Yale"),
	})
	referent(t, exitWrongUse, "resolve raw --relations --out corpus").says("add --to apf")
	referent(t, exitDone, "resolve raw --model ace --relations --to apf --out corpus")
	equal(t, "relations", relationsIn(t, "corpus"), []string{"Mary Smith Student-Alum Harvard University", "Anna Brown Student-Alum Oxford University"})
	referent(t, exitDone, "evaluate corpus --relations").prints("| ORG-AFF      |     2 |  100.0 |")

	// The user's own guidelines have another word for it.
	for name, contents := range contentsOf(t, "corpus") {
		if err := os.WriteFile(filepath.Join("corpus", name), []byte(strings.ReplaceAll(contents, "Student-Alum", "Membership")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	referent(t, exitDone, "train --recipe relations --base ace --train corpus/a.apf.xml --dev corpus/b.apf.xml --unlabelled raw/a.txt --out own.model").
		prints("| All          |     1 |  100.0 |").says("1 document with 1 relation")
	referent(t, exitDone, "resolve new --model ace --to apf --out chains")
	referent(t, exitDone, "resolve chains --model ace --keep-chains --relation-model own.model --to apf --out related")
	equal(t, "relations", relationsIn(t, "related"), []string{"Susan Clark Membership Yale University"})

	referent(t, exitFailed, "train --recipe relations --train chains --dev corpus --out none.model").says("--train: the documents have no confirmed relation")
	referent(t, exitFailed, "evaluate chains --relations").says("have no relations")
	referent(t, exitWrongUse, "train --recipe soon --afresh --train chains --dev corpus --out none.model").says("need --recipe relations")
}
