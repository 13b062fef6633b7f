package main

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

// sales is a corpus in which a pronoun always means the seller.
func sales() map[string]string {
	files := map[string]string{}
	for i, name := range []string{"Maria", "Anna", "Susan", "Laura", "Helen", "Karen"} {
		folder := [...]string{"a", "b,c", "dev"}[i/2]
		files[fmt.Sprintf("%s/%s.conllu", folder, name)] = conllu(name,
			name+"/Entity=(e1-person-1) sold boats/Entity=(e2-object-1) .",
			"She/Entity=(e1-person-1) bought houses/Entity=(e3-object-1) .",
			"She/Entity=(e1-person-1) smiled .")
	}
	return files
}

const trainOnSales = "train --train a --train b,c --dev dev "

func TestTrainThenResolveThenScore(t *testing.T) {
	workIn(t, sales())
	trained := referent(t, exitDone, trainOnSales+"--recipe ranker --seed 7 --out models/one.model").says("on 4 documents with 20 mentions")
	referent(t, exitDone, "resolve dev --model models/one.model --out out")
	equal(t, "dev scores", trained.stdout, referent(t, exitDone, "score dev out").stdout)
	referent(t, exitDone, "score dev out --json").counts(map[string]float64{"conll": 1})

	referent(t, exitDone, trainOnSales+"--recipe ranker --seed 7 --out models/two.model")
	models := contentsOf(t, "models")
	equal(t, "files", slices.Sorted(maps.Keys(models)), []string{"one.model", "two.model"})
	if models["one.model"] != models["two.model"] {
		t.Error("the same seed gave two models")
	}
}

func TestFailedTrainingKeepsTheEarlierModel(t *testing.T) {
	files := sales()
	files["my.model"], files["story.txt"], files["recipe.json"] = "earlier", story, "{\n\"version\": 1,\n}"
	workIn(t, files)
	before := contentsOf(t, ".")
	for line, message := range map[string]string{
		trainOnSales + "--recipe absent --out my.model":                          "soon, split",
		trainOnSales + "--recipe recipe.json --out my.model":                     "recipe.json:3",
		trainOnSales + "--recipe soon --out dev":                                 "dev: it is a folder",
		"train --recipe soon --train story.txt --dev dev --out my.model":         "no chain",
		"train --recipe soon --train a --dev absent --out my.model":              "absent",
		"train --recipe soon --train story.txt --dev story.txt --out new/.model": "--train also holds 1 document of --dev",
	} {
		referent(t, exitFailed, line).says(message)
		equal(t, "the folder after "+line, contentsOf(t, "."), before)
	}
}

func TestTrainingWithoutABadFileWritesTheModelAndFails(t *testing.T) {
	files := sales()
	files["a/bad.conllu"], files["soon/my.model"] = damaged["corpus/bad.conllu"], "earlier"
	workIn(t, files)
	referent(t, exitFailed, trainOnSales+"--recipe soon --out soon/my.model").says("a/bad.conllu:5").prints("CoNLL")
	referent(t, exitDone, "resolve dev --model soon/my.model --out out")
}
