package brackets_test

import (
	"strings"
	"testing"

	"referent/internal/brackets"
)

func TestWordsLeaveOutEmptyElements(t *testing.T) {
	tree, err := brackets.Parse("( (S (NP-SBJ (-NONE- *))\r\n(VP (VB\nGo)(ADVP (RB home)))))")
	if err != nil {
		t.Fatal(err)
	}
	if verb := tree.Children[0].Children[1].Children[0]; tree.Words() != 2 || verb.Label != "VB" || verb.Children[0].Label != "Go" {
		t.Errorf("got %d words and the verb %+v", tree.Words(), verb)
	}
}

func TestBadTreesAreExplained(t *testing.T) {
	for text, cause := range map[string]string{
		"":                        "0 trees",
		"(A a) (B b)":             "2 trees",
		"(A a))":                  `")" stands outside`,
		"word":                    `"word" stands outside`,
		"(A (B b)":                "never closed",
		"(A (B))":                 "(B) holds nothing",
		strings.Repeat("(", 1000): "limit of 500",
	} {
		if _, err := brackets.Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20q gave %v, want %q", text, err, cause)
		}
	}
}
