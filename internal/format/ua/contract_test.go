package ua_test

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	kit "referent/internal/format/formattest"
	"referent/internal/format/ua"
)

var contract = kit.WordwiseContract(ua.Format, map[string][]kit.Aspect{
	"row added for an empty mention": {kit.Tokens, kit.Tags},
	"head changed":                   {kit.Head},
	// Split antecedents belong to an entity, and come back on its first mention.
	"split antecedents added":   {kit.Sum},
	"split antecedents changed": {kit.Sum},
	// A stretch is fitted to whole words, and an anchor may have been left out.
	"discourse deixis changed": {kit.Deixis},
	"bridging changed":         {kit.Bridges},
})

const header = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY BRIDGING DISCOURSE_DEIXIS REFERENCE NOM_SEM\n"

// file expands rows of ID, FORM and the columns from IDENTITY on.
func file(lines ...string) string {
	for i, line := range lines {
		if cells := strings.Fields(line); len(cells) > 0 && line[0] != '#' {
			lines[i] = strings.Join(slices.Concat(cells[:2], slices.Repeat([]string{"_"}, 8), cells[2:], slices.Repeat([]string{"_"}, max(7-len(cells), 0))), "\t")
		}
	}
	return header + strings.Join(lines, "\n") + "\n\n"
}

var story = file(
	"# newdoc id = story",
	"# turn_id = 1",
	"# speaker = A",
	"1 Zoé (EntityID=1|MarkableID=zoe|Min=1|SemType=dn|ElementOf=4) _ (EntityID=1-DD|MarkableID=dd_markable_1 Zoé_Roy (MarkableID=zoe|Entity_Type=person|Genericity=generic-no)",
	"2 met",
	"3 Bo (EntityID=2|MarkableID=bo|SemType=dn|ElementOf=4) _ )",
	"",
	"4 That (EntityID=3|MarkableID=that|SemType=do) _ (EntityID=1-DD|MarkableID=that)",
	"5 pleased",
	"6 them (EntityID=4|MarkableID=them|SemType=do)",
	"",
	"# turn_id = 2",
	"# speaker = B",
	"7 It (EntityID=5-Pseudo|MarkableID=it|SemType=expletive)",
	"8 seems",
	"8.1 she (EntityID=1|MarkableID=zero|SemType=do) _ _ Zoé_Roy (MarkableID=zero|Entity_Type=person)",
	"9 the (EntityID=6|MarkableID=hat|Min=10|SemType=dn (MarkableID=hat|Rel=poss|MentionAnchor=zoe|EntityAnchor=1",
	"10 hat ) )",
	"11 fits",
	"12 there (EntityID=6|MarkableID=hat|Min=10)",
)

func TestRoundTrips(t *testing.T) { contract.RoundTrips(t, kit.Files{"story.conllua": story}) }

func TestRealDocumentsOfOtherFormatsSurvive(t *testing.T) { contract.Converts(t) }

func TestVariations(t *testing.T) {
	kit.Variations(t, kit.Sample{Files: kit.Files{"story.conll": story}})
}

func FuzzFiles(f *testing.F) {
	kit.Fuzz(f, ua.Format, kit.Files{"story.conllua": story}, kit.Files{"parsed.conllua": parsed}, kit.Files{"proposal.conllua": proposal})
}

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, ua.Format) }

func BenchmarkEdited(b *testing.B) { kit.BenchmarkEdited(b, ua.Format) }

func TestSamplesHaveTheirCounts(t *testing.T) {
	for _, c := range []struct {
		patterns []string
		want     kit.Counts
		// more are zero rows, discontinuous mentions and values of ElementOf.
		more [3]int
	}{
		{[]string{"corefud-scorer/*/*.key", "corefud-scorer/*/*/*.key"}, kit.Counts{32, 1305, 188, 72}, [3]int{5, 8, 6}},
		{[]string{"ua-scorer/*"}, kit.Counts{17, 224, 123, 73}, [3]int{0, 0, 47}},
	} {
		outcome := contract.Samples(t, "formats/universal-anaphora/samples", c.want, c.patterns...)
		var more [3]int
		for _, item := range outcome.Items {
			more[0] += len(slices.DeleteFunc(slices.Clone(item.Document.Tokens), func(t annotation.Token) bool { return !t.Elided }))
			for _, m := range item.Layer.Mentions() {
				more[1] += min(len(m.Span)-1, 1)
				more[2] += len(m.First().Antecedents)
			}
		}
		kit.Equal(t, "zeros, discontinuous mentions and elements", more, c.more)
		kit.Equal(t, "warnings", outcome.Warnings, nil)
		contract.Reprints(t, outcome.Items...)
	}
}
