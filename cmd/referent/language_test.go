package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const chineseStory = "北京大学校长王明访问了上海。他说，学校要在上海建立研究所。\n"

func TestResolvePicksTheModelByLanguage(t *testing.T) {
	workIn(t, map[string]string{"zh.txt": chineseStory})
	for _, flags := range []string{"--lang zh-Hans", "--lang Chinese --model ace", "--model chinese"} {
		referent(t, exitDone, "resolve zh.txt --out out "+flags)
		contains(t, contentsOf(t, "out")["zh.conllu"], "# meta::language = zh", "\t访问\t_\tVERB", "_type:PER")
	}
	referent(t, exitFailed, "resolve zh.txt --out none").says("in the Chinese script", "--lang")
	referent(t, exitWrongUse, "resolve zh.txt --out none --lang Klingonese").says(`there is no language "Klingonese"`)
}

func TestImportGivesANewProjectItsLanguage(t *testing.T) {
	workIn(t, map[string]string{"a.txt": chineseStory, "b.txt": "另外，" + chineseStory})
	referent(t, exitDone, "import --data data --project p a.txt --lang zh")
	referent(t, exitDone, "import --data data --project p b.txt")
	referent(t, exitDone, "export --data data --project p --to corefud --out out")
	contains(t, contentsOf(t, "out")["b.conllu"], "# meta::language = zh", "\t访问\t")
	referent(t, exitDone, "import --data data --project q a.txt").says("a.txt", "in the Chinese script")
}

func TestTrainingOnChineseAPF(t *testing.T) {
	fixture, err := filepath.Abs("../../internal/resolver/testdata/chinese")
	workIn(t, nil)
	if err != nil || os.CopyFS("zh", os.DirFS(fixture)) != nil {
		t.Fatal("the corpus could not be copied", err)
	}
	conll := func(model string) float64 {
		referent(t, exitDone, "resolve zh/dev --lang zh --to apf --out out --model "+model)
		return referent(t, exitDone, "score zh/dev out --json").json()["conll"].(float64)
	}
	builtin := conll("general")
	referent(t, exitDone, "train --recipe default --lang zh --train zh/train --dev zh/dev --out own.model")
	if own := conll("own.model"); own < builtin+0.1 {
		t.Errorf("the trained model scores %.2f, and the built-in one %.2f", own, builtin)
	}
	contains(t, contentsOf(t, "out")["tugboat.apf.xml"], `TYPE="VEH"`, `SUBTYPE="Individual"`)

	referent(t, exitDone, "convert zh/train --lang zh --to apf --out again")
	for name, want := range map[string]string{
		"hospital": `<charseq START="35" END="37">𠮷田明</charseq>`, "bridge": ">远洋集\n团</charseq>",
	} {
		contains(t, contentsOf(t, "zh/train")[name+".apf.xml"], want)
		contains(t, contentsOf(t, "again")[name+".apf.xml"], want)
		equal(t, "the source", contentsOf(t, "again")[name+".sgm"], contentsOf(t, "zh/train")[name+".sgm"])
	}
	referent(t, exitDone, "convert zh/train/hospital.apf.xml zh/train/hospital.sgm --lang zh --to mmax2 --out mmax")
	referent(t, exitDone, "convert mmax --to apf --out fresh")
	if score := referent(t, exitDone, "score again/hospital.apf.xml fresh --json").json()["conll"]; score != 1.0 || !strings.Contains(contentsOf(t, "fresh")["hospital.apf.xml"], ">𠮷田明<") {
		t.Errorf("by way of MMAX2 it scores %v", score)
	}
}
