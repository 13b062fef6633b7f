package main

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"referent/internal/format/catalog"
)

// chainsIn spells each entity under path as "mention | mention".
func chainsIn(t *testing.T, path string) (chains []string) {
	t.Helper()
	items, err := catalog.ReadAll(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		for _, entity := range item.Layer.Entities() {
			var members []string
			for _, m := range item.Layer.Members(entity.ID) {
				members = append(members, item.Document.Text.Phrase(m.Span))
			}
			chains = append(chains, strings.Join(members, " | "))
		}
	}
	return chains
}

func TestResolveFindsChainsInRawText(t *testing.T) {
	workIn(t, map[string]string{"story.txt": story})
	referent(t, exitDone, "resolve story.txt --out out").prints("Wrote 1 document ")
	referent(t, exitDone, "resolve story.txt --out out --to mmax2 --lang en-GB")
	for _, file := range []string{"out/story.conllu", "out/story.mmax"} {
		if chains := chainsIn(t, file); !slices.Contains(chains, "Maria Lopez | She") {
			t.Errorf("%s has the chains %q", file, chains)
		}
	}
}

func TestGoldMentionsAreKeptAndOnlyLinked(t *testing.T) {
	workIn(t, map[string]string{
		"in/a.conllu":  conllu("a", "Maria/Entity=(e1-person-1) sold fish .", "She/Entity=(e2-person-1) left the market ."),
		"in/story.txt": story,
	})
	referent(t, exitDone, "resolve in --gold-mentions --out out").says("story: it has no mentions")
	equal(t, "chains", chainsIn(t, "out"), []string{"Maria | She"})
}

func TestResolveDoesNotGuessAtOtherLanguages(t *testing.T) {
	german := strings.Replace(market, "# sent_id", "# meta::language = de\n# sent_id", 1)
	workIn(t, map[string]string{"in/story.txt": story, "in/market.conllu": german})
	before := contentsOf(t, ".")
	referent(t, exitFailed, "resolve in --lang ar --out out").says(`no model for the language "ar"`)
	referent(t, exitFailed, "resolve in/market.conllu --out out").says(`market: there is no model for the language "de"`)
	equal(t, "the folder", contentsOf(t, "."), before)

	referent(t, exitFailed, "resolve in --out out").prints("Wrote 1 document ")
	equal(t, "files", slices.Collect(maps.Keys(contentsOf(t, "out"))), []string{"story.conllu"})
	referent(t, exitDone, "resolve in --lang en --out out").prints("Wrote 2 documents")
}

func TestResolveNamesABadModel(t *testing.T) {
	workIn(t, map[string]string{"story.txt": story})
	referent(t, exitFailed, "resolve story.txt --out out --model absent").says(`"absent"`, "general")
	referent(t, exitFailed, "resolve story.txt --out out --model story.txt").says("model story.txt: ")
}
