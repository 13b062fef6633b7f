package main

import (
	"os"
	"strings"
	"testing"

	"referent/internal/knowledge/wikipedia/wikipediatest"
)

func TestKnowledgeIsBuiltShownAskedAndRemoved(t *testing.T) {
	dump := wikipediatest.Dump(wikipediatest.Examples)
	workIn(t, map[string]string{
		"dump.xml": dump, "cut.xml": strings.Split(dump, "an earl")[0], "counts.tsv": "nba\tleague\t7\n",
		"texts/a.txt": "It has leagues such as the NBA.", "texts/b.pdf": "%PDF", "dull.txt": "Nothing here.",
	})
	referent(t, exitDone, "knowledge").prints("WordNet: present", "Wikipedia: absent", "Pattern counts: absent")
	referent(t, exitDone, "knowledge compare NBA league").prints("Wikipedia: absent")
	if _, err := os.Stat("referent-data"); err == nil {
		t.Error("asking made a data folder")
	}

	referent(t, exitDone, "knowledge build dump.xml").prints("4 redirects", "7 lists")
	referent(t, exitFailed, "knowledge build cut.xml").says("cut.xml:", "cut short", `"William J. Clinton"`, "nothing was changed")
	referent(t, exitDone, "knowledge count texts").prints("Stored 1 pair from 1 match.").says("passed over 1 file")
	referent(t, exitFailed, "knowledge count dull.txt").says("the patterns are English")
	referent(t, exitDone, "knowledge compare league", "the NBA").prints("NBA is a league", "NBA is named as a league once")
	referent(t, exitDone, "knowledge load counts.tsv")
	referent(t, exitDone, "knowledge compare NBA league --json").prints(`"feature": "instance"`, "NBA is named as a league 7 times")
	referent(t, exitDone, "knowledge show").prints("Wikipedia: present (en)", "from dump.xml.", "from counts.tsv.")

	referent(t, exitDone, "knowledge remove wikipedia")
	referent(t, exitDone, "knowledge show").prints("Wikipedia: absent", "Pattern counts: present")
	if err := os.Truncate("referent-data/knowledge/patterns.db", 5000); err != nil {
		t.Fatal(err)
	}
	referent(t, exitFailed, "knowledge show").says("patterns.db is damaged")

	for _, line := range []string{"count", "count texts --project P", "build dump.xml --lang English!", "remove wordnet", "remove wikipedia --project P", "compare FCC"} {
		referent(t, exitWrongUse, "knowledge "+line)
	}
}

func TestAProjectsCountsAreItsOwn(t *testing.T) {
	workIn(t, map[string]string{"a.txt": "We use drugs such as Zorbex.", "b.txt": "We use nothing."})
	referent(t, exitDone, "import --project Secret a.txt")
	referent(t, exitDone, "import --project Other b.txt")
	referent(t, exitDone, "knowledge count --project Secret").prints("1 pair")
	referent(t, exitDone, "knowledge compare Zorbex drug --project Secret").prints("Zorbex is named as a drug once")
	referent(t, exitDone, "knowledge compare Zorbex drug --project Other").prints("Pattern counts: absent")
	referent(t, exitDone, "knowledge compare Zorbex drug").prints("Pattern counts: absent")
	referent(t, exitDone, "knowledge remove patterns --project Secret")
	referent(t, exitDone, "knowledge --project Secret").prints("This project's pattern counts: absent")
}
