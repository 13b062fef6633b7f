package corefud

import (
	"strings"
	"testing"
)

func TestPhraseTreesAreReadAndBadOnesReported(t *testing.T) {
	const good = "(ROOT (S (VB Go) (RB home)))"
	for tree, cause := range map[string]string{good: "", "(S (VB Go))": "the sentence has 2 words, and the tree has 1", "(S (VB Go)": "never closed"} {
		items, _, warnings := readAll(conllu("# constituency = "+tree, "1 Go _", "1.1 you _", "2 home _"))
		got, said := items[0].Document.Sentences[0].Phrases, strings.Join(warnings, "")
		if cause == "" && (got != good || said != "") || cause != "" && (got != "" || !strings.Contains(said, cause)) {
			t.Errorf("%s gave %q and %q", tree, got, warnings)
		}
	}
}
