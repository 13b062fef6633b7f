package main

import (
	"maps"
	"os"
	"slices"
	"testing"
)

func TestConvertKeepsTheChains(t *testing.T) {
	workIn(t, corpus)
	for to, file := range map[string]string{"apf": "harbour.apf.xml", "mmax2": "harbour.mmax", "corefud": "harbour.conllu"} {
		referent(t, exitDone, "convert corpus --to "+to+" --out "+to).prints("Wrote 2 documents")
		contains(t, contentsOf(t, to)[file], "harbour")
		referent(t, exitDone, "score corpus --json "+to).counts(map[string]float64{"conll": 1})
	}
	equal(t, "CorefUD", contentsOf(t, "corefud"), contentsOf(t, "corpus"))
}

func TestLossesAreSummedByKind(t *testing.T) {
	workIn(t, corpus)
	referent(t, exitDone, "convert corpus --to text --out out").
		says(" 9 × mention left out (in 2 documents)\n        7 × entity left out (in 2 documents)\n")
	referent(t, exitDone, "convert corpus/market.conllu --to text --out out").says("3 × mention left out (in market)")
}

func TestConvertWritesTheGoodFiles(t *testing.T) {
	workIn(t, damaged)
	referent(t, exitFailed, "convert corpus --to corefud --out out").prints("Wrote 1 document ").says("bad.conllu:5")
	equal(t, "files", slices.Collect(maps.Keys(contentsOf(t, "out"))), []string{"harbour.conllu"})
}

func TestOutputNeverReplacesInput(t *testing.T) {
	workIn(t, corpus)
	referent(t, exitDone, "convert corpus --to mmax2 --out mmax2")
	referent(t, exitDone, "convert corpus --to apf --out apf")
	// Under this name, only the source text beside it stands in the output's way.
	if err := os.Rename("apf/market.apf.xml", "apf/market.sgm.apf"); err != nil {
		t.Fatal(err)
	}
	before := contentsOf(t, ".")
	for _, line := range []string{
		"convert corpus --to corefud --out corpus",
		"convert corpus/market.conllu --to corefud --out apf/../corpus/",
		"resolve corpus --out corpus",
		"convert mmax2/market.mmax --to mmax2 --out mmax2",
		"convert apf/market.sgm.apf --to apf --out apf",
		"train --recipe soon --train corpus --dev apf --out corpus/market.conllu",
	} {
		referent(t, exitFailed, line).says("is being read")
		equal(t, "the folder after "+line, contentsOf(t, "."), before)
	}
	if err := os.Symlink("corpus", "link"); err != nil {
		t.Skipf("symbolic links cannot be made here: %v", err)
	}
	referent(t, exitFailed, "convert corpus --to corefud --out link").says("is being read")
	referent(t, exitFailed, "convert link --to corefud --out corpus").says("is being read")
}

func TestOutputMayLieBesideInputAndReplaceEarlierOutput(t *testing.T) {
	workIn(t, map[string]string{"story.txt": story, "story.conllu": "earlier"})
	referent(t, exitDone, "convert story.txt --to corefud --out .")
	contents := contentsOf(t, ".")
	equal(t, "files", slices.Sorted(maps.Keys(contents)), []string{"story.conllu", "story.txt"})
	contains(t, contents["story.conllu"], "1\tMaria\t")
}

func TestAFailedConversionMakesNoFolder(t *testing.T) {
	workIn(t, map[string]string{"story.txt": story})
	referent(t, exitFailed, "convert absent --to apf --out new/out").says("no document")
	referent(t, exitFailed, "convert story.txt --to apf --out story.txt").says("cannot write in story.txt")
	equal(t, "the folder", contentsOf(t, "."), map[string]string{"story.txt": story})
}
