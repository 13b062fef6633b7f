package autolink

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/knowledge"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wikipedia/wikipediatest"
)

// evidenceFor returns that of the missed link between the bearers of two names.
func evidenceFor(t *testing.T, c *Corpus, a, b string) []string {
	t.Helper()
	for _, link := range must(must(Builtin()).Appraise(t.Context(), c, nil)).Missed {
		if slices.Contains(c.Entities[link.A].Names, a) && slices.Contains(c.Entities[link.B].Names, b) {
			return link.Evidence
		}
	}
	t.Errorf("%s and %s are not offered", a, b)
	return nil
}

func TestMissedLinksComeWithEvidence(t *testing.T) {
	c := corpusOf(t, append(slices.Clone(washington),
		"[PER1 Rodham] wrote a memoir", "[PER1 Hillary Rodham] sold books", "[GPE1 Persia] wove carpets", "[GPE1 Iran] sold oil",
		"[ORG1 北大] 招收 学生", "[ORG1 北京大学] 招收 学生", "[ORG1 Kickstarter] grew", "Give on [abstract1 Kickstarter]")...)
	for _, want := range [][3]string{
		{"Federal Communications Commission", "FCC", "FCC abbreviates Federal Communications Commission"},
		{"Bill Clinton", "President Bill Clinton", "Both occur with Little Rock"},
		{"Rodham", "Hillary Rodham", "Same surname"},
		{"Persia", "Iran", "is another name for"},
		{"北大", "北京大学", "北大 abbreviates 北京大学"},
		{"Kickstarter", "Kickstarter", "Their types differ: ORG and abstract"},
	} {
		if got := strings.Join(evidenceFor(t, c, want[0], want[1]), ". "); !strings.Contains(got, want[2]) {
			t.Errorf("%s and %s: %q lacks %q", want[0], want[1], got, want[2])
		}
	}
}

func TestOptionalSourcesFindAndExplainLinks(t *testing.T) {
	c := corpusOf(t, "[GPE1 Gotham] raised fares", "[GPE1 Big Onion] raised rents", "[ORG1 Halden] hired", "[ORG1 Halden Works] grew , as [ORG1 a foundry] may")
	offered := func() map[int]MissedLink {
		links := map[int]MissedLink{}
		for _, link := range must(must(Builtin()).Appraise(t.Context(), c, nil)).Missed {
			links[link.A] = link
		}
		return links
	}
	without, counts := offered(), patterns.Memory{}
	for range 5 {
		counts.Add(patterns.Pair{Member: "halden", Group: "foundry"}, 1)
	}
	dump := wikipediatest.Dump("@ Gotham\nA city.\n@ Big Onion\n#REDIRECT [[Gotham]]\n")
	c.Knowledge = knowledge.Sources{Wikipedia: wikipediatest.Build(t, wikipediatest.File(t, "dump.xml", dump)), Patterns: patterns.Counts{counts}}
	with := offered()
	for first, want := range map[int]string{0: "Big Onion redirects to Gotham (Wikipedia)", 2: "Halden is named as a foundry 5 times (pattern counts)"} {
		if with[first].Probability <= without[first].Probability || !slices.Contains(with[first].Evidence, want) {
			t.Errorf("%+v with the sources, and %+v without", with[first], without[first])
		}
	}
}

func TestARelationInCommonIsEvidence(t *testing.T) {
	probability := func(employer string) (float64, []string) {
		c := new(Corpus)
		works := annotation.Relation{ID: "r", Type: "ORG-AFF", From: "m1", To: "m2"}
		c.Add(document(t, "[PER1 Ann Moss] of [ORG1 Halden] met [ORG2 Brack]", works))
		works.To = annotation.MentionID(employer)
		c.Add(document(t, "[PER1 Moss] left [ORG1 Halden] or [ORG2 Brack]", works))
		missed := must(must(Builtin()).Appraise(t.Context(), c, nil)).Missed
		link := missed[slices.IndexFunc(missed, func(l MissedLink) bool { return l.A == 0 })]
		return link.Probability, link.Evidence
	}
	with, evidence := probability("m2")
	if without, _ := probability("m3"); with <= without || !slices.Contains(evidence, "Both have the relation ORG-AFF with Halden") {
		t.Errorf("%v with it and %v without: %q", with, without, evidence)
	}
}

func TestTheOddMemberIsTheMostDoubted(t *testing.T) {
	c := corpusOf(t,
		"[PER1 Bill Clinton] won the election campaign", "[PER1 Bill Clinton] lost an election debate",
		"[PER1 Bill Clinton] opened his campaign beside [PER2 Roger Clinton]", "[PER1 George Clinton] "+strings.Repeat("recorded funk songs with loud horns , deep bass and wild costumes ", 5), "[PER1 Nobody] came")
	doubts := must(must(Builtin()).Appraise(t.Context(), c, []Group{{Members: []int{0, 1, 2, 3, 4}}})).Doubts
	usual, odd := max(doubts[0].Probability, doubts[1].Probability, doubts[2].Probability), min(doubts[3].Probability, doubts[4].Probability)
	if odd < 0.5 || odd-usual < 0.2 || doubts[5].Probability != 0 {
		t.Errorf("doubts %+v", doubts)
	}
	if !slices.Contains(doubts[3].Reasons, "Another member is in this document") ||
		!slices.Contains(doubts[4].Reasons, "Its context shares few words with the others") {
		t.Errorf("reasons %q and %q", doubts[3].Reasons, doubts[4].Reasons)
	}
}

func TestAppraiseRefusesAnImpossibleGrouping(t *testing.T) {
	c := corpusOf(t, washington...)
	for _, groups := range [][]Group{{{Members: []int{0, 99}}}, {{Members: []int{0, 1}}, {Members: []int{1, 2}}}} {
		if _, err := must(Builtin()).Appraise(t.Context(), c, groups); err == nil {
			t.Errorf("%v was accepted", groups)
		}
	}
}
