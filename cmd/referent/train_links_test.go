package main

import (
	"fmt"
	"strings"
	"testing"
)

// ranges is a corpus in which a name ending in "ia" is a new place in each
// document, and any other name is the same place everywhere.
func ranges() map[string]string {
	files := map[string]string{}
	for folder, stems := range map[string]string{"train": "Brev Cald Dorm Elst Farn Gorl Hask Jund Kelm Lorv", "dev": "Mard Norv Polk"} {
		for stem := range strings.FieldsSeq(stems) {
			for i := range 4 {
				name := fmt.Sprint(stem, i)
				text := conllu(name, fmt.Sprintf("%[1]sia/Entity=(e1-time-1-%[1]s%[2]d)|Name=Yes faces Q%[1]sburg/Entity=(e2-place-1-%[1]sburg)|Name=Yes .", stem, i))
				files[folder+"/"+name+".conllu"] = strings.Replace(text, "head-other", "head-identity", 1)
			}
		}
	}
	files["plain/harbour.conllu"] = harbour
	return files
}

func TestTrainLinksLearnsFromIdentifiers(t *testing.T) {
	workIn(t, ranges())
	const train = "train --recipe links --train train --dev dev "
	first := referent(t, exitDone, train+"--out models/one.model").says("on 40 documents with 80 identified entities").
		prints("Trained       100.00  100.00  100.00")
	if strings.Contains(first.stdout, "Base          100.00") {
		t.Errorf("there was nothing to learn:\n%s", first.stdout)
	}
	referent(t, exitDone, train+"--out models/two.model")
	if models := contentsOf(t, "models"); models["one.model"] != models["two.model"] {
		t.Error("the same seed gave two models")
	}
	referent(t, exitDone, train+"--base models/one.model --out three.model").prints("Base          100.00  100.00  100.00")
}

func TestTrainLinksSaysWhatIsMissing(t *testing.T) {
	workIn(t, ranges())
	const train = "train --recipe links --out links.model "
	referent(t, exitFailed, train+"--train plain --dev dev").says("--train have no cross-document identifiers")
	referent(t, exitFailed, train+"--train train --dev plain").says("--dev have no cross-document identifiers")
	referent(t, exitFailed, train+"--train dev/Mard0.conllu --dev dev").says("too little to learn from")
	referent(t, exitFailed, train+"--train train --dev dev --base plain/harbour.conllu").says("plain/harbour.conllu", "not a model file")
	if _, written := contentsOf(t, ".")["links.model"]; written {
		t.Error("a failed run left a model")
	}
}
