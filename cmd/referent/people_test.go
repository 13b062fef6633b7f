package main

import (
	"fmt"
	"maps"
	"testing"
)

var annLees = map[string]string{
	"pages/a.html":      "<title>Bebop nights</title><p>Ann Lee plays the saxophone.",
	"pages/deep/b.TXT":  "\ufeffThe saxophone of Ann B. Lee\r\n",
	"pages/960701.288":  "Ann Lee climbed a glacier.",
	"pages/empty.html":  "<frameset></frameset>",
	"pages/picture.png": "\x89PNG",
}

func TestPeopleSortsPages(t *testing.T) {
	workIn(t, annLees)
	got := referent(t, exitDone, "people pages --json --name", "Ann Lee").says("not found whole in 1 of 4 pages", "picture.png: skipped").json()
	equal(t, "clusters", fmt.Sprint(got["clusters"]), "[[a.html deep/b.TXT] [empty.html] [960701.288]]")
	equal(t, "words", fmt.Sprint(got["words"].([]any)[1:]), "[[] [climbed glacier]]")
	referent(t, exitDone, "people pages --name Lee,Ann").prints("3 groups in 4 pages", "1. 2 pages: saxophone, ", "\n   a.html\n   deep/b.TXT")
	equal(t, "method", referent(t, exitDone, "people pages --name Lee --method Self-Stopping --json").json()["method"], "self-stopping")
}

func TestPeopleNamesTheDocumentsOfOneFile(t *testing.T) {
	workIn(t, map[string]string{"all.conllu": harbour + market})
	referent(t, exitDone, "people all.conllu --name Ingrid").prints("all.conllu#harbour", "all.conllu#market")
}

func TestPeopleSaysWhatIsWrong(t *testing.T) {
	files := maps.Clone(annLees)
	files["pages/latin.txt"] = "Ann Lee's caf\xe9"
	workIn(t, files)
	referent(t, exitFailed, "people pages --name Lee").says("latin.txt:1: the text is not UTF-8").prints("in 4 pages")
	referent(t, exitDone, "people pages --name Lee --encoding latin1").prints("in 5 pages")
	referent(t, exitFailed, "people pages --name Lee --model pages/a.html").says("a.html: it is not a model file")
	referent(t, exitWrongUse, "people pages --name ?").says("a name needs a letter")
	referent(t, exitWrongUse, "people pages --name Lee --method magic").says("the methods are context, learned")
	referent(t, exitWrongUse, "people pages --name Lee --method learned").says("needs --model")
}

func TestTrainPeople(t *testing.T) {
	files := map[string]string{}
	for set, name := range map[string]string{"train": "Ann Lee", "dev": "Bo Roe"} {
		for person, text := range []string{"plays bebop on a saxophone in Harlem", "climbed a glacier with crampons", "breeds dachshunds and spaniels"} {
			for page := range 4 {
				files[fmt.Sprintf("%s/%s/%d/%d.txt", set, name, person, page)] = fmt.Sprint(name, " ", text, " ", page)
			}
		}
	}
	workIn(t, files)
	referent(t, exitDone, "train --recipe people --train train --dev dev --out m").
		prints("\ncontext                       100.00  100.00  100.00", "\nlearned                       100.00  100.00  100.00")
	referent(t, exitDone, "people dev --method learned --model m --name", "Bo Roe").prints("3 groups in 12 pages")
	referent(t, exitDone, "train --recipe people --train train --dev train --out m").says(`--train also holds the name "Ann Lee"`)
	referent(t, exitFailed, "train --recipe people --train train --dev nowhere --out other").says("nowhere: no such file")
}
