package agreement

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"referent/annotation"
)

// 0   1   2   3    4  5    6   7  8
var story = textOf("story", "Ada met Bob when he said she was late")

func listed(disagreements []Disagreement) []string {
	lines := []string{}
	for _, d := range disagreements {
		parts := []string{fmt.Sprintf("%s+%d", d.Text, d.Alike)}
		for _, answer := range d.Answers {
			parts = append(parts, answer.Annotator+": "+answer.Text)
		}
		lines = append(lines, strings.Join(parts, " | "))
	}
	return lines
}

func TestFusedChainsAreListedOnceEach(t *testing.T) {
	a := aligned(t, Options{}, versionsOf(t, chained(story, []int{0, 6}, []int{2, 4}), chained(story, []int{0, 2, 4, 6})))
	same(t, "disagreements", listed(a.Disagreements(MASI, Selection{})), []string{
		"Ada+1 | A: With “she” | B: With “Bob” and 2 other mentions, among them “he”",
		"Bob+1 | A: With “he” | B: With “Ada” and 2 other mentions, among them “she”",
	})
}

func TestAMisplacedMentionComesFirstAndIsTheCrux(t *testing.T) {
	a := aligned(t, Options{}, versionsOf(t, chained(story, []int{0, 6, 8}, []int{2, 3, 4}), chained(story, []int{0, 4, 6, 8}, []int{2, 3})))
	var seen []string
	for _, d := range a.Disagreements(MASI, Selection{}) {
		seen = append(seen, fmt.Sprint(d.Text, " ", d.Crux))
	}
	same(t, "mentions and cruxes", seen, []string{"he 17", "Bob 17", "Ada 17"})
}

func TestRivalsAreThoseWhoAnswered(t *testing.T) {
	a := aligned(t, Options{}, versionsOf(t,
		chained(story, []int{0}, []int{2}), chained(story, []int{0, 4}, []int{2}), chained(story, []int{0}, []int{2, 4})))
	for key, want := range map[string][]int{MASI: {1, 2}, Spans: {1, 0}} {
		own, rival := a.Disagreements(key, Selection{})[0].Rivals()
		same(t, key, []int{own, rival}, want)
	}
}

func TestReadings(t *testing.T) {
	plain := func() *sketch { return chained(story, []int{0}, []int{2}, []int{4}) }
	sum := annotation.Reading{Kind: annotation.Sum, Antecedents: []annotation.MentionID{idOf(0), idOf(2)}}
	deixis := annotation.Reading{Kind: annotation.Deixis, Segments: []annotation.Span{{{Start: 0, End: 11}}}}
	for name, c := range map[string]struct {
		other        *sketch
		chain, kinds string
	}{
		"a sum joins no chain":     {plain().reads(4, sum), "", "sum"},
		"deixis joins no chain":    {plain().reads(4, deixis), "", "deixis"},
		"non-referring is a label": {chained(story, []int{0}, []int{2}).nonReferring(4), "Refers to nothing", "non-referring"},
		"a later reading can refer": {
			chained(story, []int{0}, []int{2}).nonReferring(4).reads(4, annotation.Reading{Kind: annotation.NonReferring}, sameAs(2)),
			"With “Bob”", "non-referring or same",
		},
		"an ambiguity has both chains": {
			chained(story, []int{0}, []int{2, 4}).reads(4, sameAs(2), sameAs(0)),
			"With “Ada” and 1 other mention", "same or same",
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := aligned(t, Options{}, versionsOf(t, plain(), c.other))
			answer := func(key string) string {
				for _, d := range a.Disagreements(key, Selection{}) {
					if d.Text == "he" {
						return d.Answers[1].Text
					}
				}
				return ""
			}
			same(t, "chain", answer(MASI), c.chain)
			same(t, "kind of reading", answer("reading"), c.kinds)
		})
	}
}

func TestOnlyFollowedPointersPassAmbiguityOn(t *testing.T) {
	clicking := func(antecedent int) *sketch {
		return chained(story, []int{0}, []int{2, 4, 6}).reads(4, sameAs(2), sameAs(0)).reads(6, sameAs(antecedent))
	}
	for follow, want := range map[bool]int{false: 0, true: 2} {
		f := Sum(tallied(t, Options{FollowPointers: follow}, clicking(2), clicking(4)), Selection{})[MASI]
		same(t, fmt.Sprint("disputed when following is ", follow), f.Disputed, want)
	}
}

func TestAnImpliedAntecedentIsTheNearest(t *testing.T) {
	for clicked, want := range map[int]int{4: 0, 2: 1} {
		tallies := tallied(t, Options{Chains: NoChain}, chained(story, []int{2, 4, 6}), chained(story, []int{2, 4, 6}).reads(6, sameAs(clicked)))
		same(t, "disputed", Sum(tallies, Selection{})[MASI].Disputed, want)
	}
}

func TestSuggestionsAreNobodysAnswer(t *testing.T) {
	for status, spans := range map[annotation.Status]float64{annotation.Suggested: 0.8, annotation.Amended: 1} {
		open := chained(story, []int{0}, []int{2, 4}).with(4, func(m *annotation.Mention) { m.Status = status })
		a := aligned(t, Options{}, versionsOf(t, open, chained(story, []int{0}, []int{2, 4})))
		report := NewReport([]*Tally{a.Tally()}, MASI)
		is(t, "spans", report.Figures[Spans].Value, spans)
		same(t, "undecided", report.Undecided, 1)
		same(t, "items", report.Figures[MASI].Items, 2)
		taken := tallied(t, Options{TakeSuggestions: true}, open, chained(story, []int{0}, []int{2, 4}))
		same(t, "with suggestions taken", Sum(taken, Selection{})[MASI], Figure{new(1.0), 3, 0})
		same(t, "disagreements", listed(a.Disagreements(CoNLL, Selection{})), []string{
			"he+0 | A: Has not decided on the suggestion | B: With “Bob”", "Bob+0 | A: Alone in its chain | B: With “he”",
		})
	}
}

func TestSpansMatchExactlyOrByHead(t *testing.T) {
	doc := textOf("boats", "the old boat sank near the pier")
	wide := chained(doc, []int{2}, []int{6}, []int{3}).with(2, func(m *annotation.Mention) { m.Span = annotation.Span{{Start: 0, End: 12}} })
	a := aligned(t, Options{}, versionsOf(t, wide, chained(doc, []int{2}, []int{6})))
	figures := Sum([]*Tally{a.Tally()}, Selection{})
	is(t, "exact", figures[Spans].Value, 2.0/5)
	is(t, "by head", figures[Heads].Value, 4.0/5)
	same(t, "exact", listed(a.Disagreements(Spans, Selection{})), []string{
		"the old boat+0 | A: Marked | B: Marked “boat” instead",
		"boat+0 | A: Marked “the old boat” instead | B: Marked",
		"sank+0 | A: Marked | B: Not marked",
	})
	same(t, "by head", listed(a.Disagreements(Heads, Selection{})), []string{"sank+0 | A: Marked | B: Not marked"})
}

func TestSpacingAndTokensMayDiffer(t *testing.T) {
	spans := func(doc *annotation.Document, whole, gapped annotation.Span, zero int) *sketch {
		return chained(doc, []int{0, 1}, []int{2}).
			with(0, func(m *annotation.Mention) { m.Span = whole }).
			with(1, func(m *annotation.Mention) { m.Span = annotation.Span{{Start: zero, End: zero}} }).
			with(2, func(m *annotation.Mention) { m.Span = gapped })
	}
	tight := spans(textOf("t", "Ada's boat, and oar"), annotation.Span{{Start: 0, End: 10}}, annotation.Span{{Start: 0, End: 5}, {Start: 16, End: 19}}, 11)
	loose := spans(textOf("t", "Ada 's  boat , and oar"),
		annotation.Span{{Start: 0, End: 3}, {Start: 4, End: 12}}, annotation.Span{{Start: 0, End: 6}, {Start: 19, End: 22}}, 15)
	report := NewReport(tallied(t, Options{}, tight, loose), MASI)
	same(t, "spans", report.Figures[Spans], Figure{new(1.0), 3, 0})
	same(t, "chains", report.Figures[MASI], Figure{new(1.0), 3, 0})
	same(t, "kinds", []Kind{report.Kinds[0].Kind, report.Kinds[1].Kind}, []Kind{levelUnknown, zeros})
}

func TestOtherTextsAreRefused(t *testing.T) {
	_, err := Align(versionsOf(t, chained(story), chained(story), chained(textOf("story", "Ada met Rob when he said she was late"))), Options{})
	if err == nil || !strings.Contains(err.Error(), "A as the key and C as the response") || !strings.Contains(err.Error(), "▶Rob") {
		t.Errorf("got %v", err)
	}
}

func TestNothingToMeasureIsUndefined(t *testing.T) {
	for key, f := range Sum(tallied(t, Options{}, chained(story), chained(story)), Selection{}) {
		is(t, key+" of empty layers", f.Value, undefined)
	}
	tallies := tallied(t, Options{}, chained(story, []int{0}), chained(story, []int{0}))
	for _, key := range []string{MASI, CoNLL, CrossDocument} {
		is(t, key+" of one mention", Sum(tallies, Selection{})[key].Value, undefined)
	}
	is(t, "kappa of one mention", attributeNamed(tallies, Selection{}, "reading").Cohen, undefined)
}

func TestOnlyCompleteAgreementShowsAsOne(t *testing.T) {
	same(t, "shown", []string{Show(nil), Show(new(0.9999)), Show(new(1.0)), Show(new(-0.001)), Show(new(-0.256))},
		[]string{"undefined", "0.99", "1.00", "0.00", "-0.26"})
}

func TestACETypesStandForTheirLikes(t *testing.T) {
	ace := *story
	ace.Source.Format = "apf"
	a, b := chained(story, []int{0}, []int{2}), chained(&ace, []int{0}, []int{2})
	a.entityAt(0).Type, a.entityAt(2).Type = "person", "organization"
	b.entityAt(0).Type, b.entityAt(2).Type = "PER", "ORG"
	is(t, "kappa", attributeNamed(tallied(t, Options{}, a, b), Selection{}, "type").Cohen, 1)
}

func TestAcrossDocuments(t *testing.T) {
	one, two, three := textOf("one", "Ada Bob Cy"), textOf("two", "Ada Bob Cy"), textOf("three", "Ada")
	people := func(doc *annotation.Document, ids ...string) *sketch {
		s := chained(doc, []int{0}, []int{1}, []int{2})
		for word, id := range ids {
			s.identifies(word, id)
		}
		return s
	}
	tallies := tallied(t, Options{}, people(one, "a", "b"), people(one, "x", "y"), people(one, "p", "q"))
	tallies = append(tallies, tallied(t, Options{}, people(two, "a", "b"), people(two, "x", "y"), people(two, "p"))...)
	// B lacks this one, which must not count against them.
	tallies = append(tallies, tallied(t, Options{}, chained(three, []int{0}).identifies(0, "a"), nil, chained(three, []int{0}).identifies(0, "p"))...)

	same(t, "other names for the same links", Sum(tallies, Selection{Pair: Pair{"A", "B"}})[CrossDocument], Figure{new(1.0), 4, 0})
	// Bob is disputed in both documents, so Do is 1/2. Of 56 ordered pairs of
	// labels, 32 are between Ada and Bob, 8 nested at 2/3, and 2 Bob's two alone.
	pair := Selection{Pair: Pair{"B", "C"}}
	same(t, "a missing link", Sum(tallies, pair)[CrossDocument], Figure{new(1 - 0.5/((32+8*2.0/3+2)/56)), 4, 2})
	same(t, "disagreements", listed(CrossDocumentDisagreements(tallies, pair)), []string{
		"Bob+0 | B: Linked to “Bob” in two | C: Not linked", "Bob+0 | B: Linked to “Bob” in one | C: Not linked",
	})
}

func TestAStrayMentionIsNoDisagreementAcrossDocuments(t *testing.T) {
	var tallies []*Tally
	for _, name := range []string{"one", "two"} {
		doc := textOf(name, "Ada she her Bob")
		tallies = append(tallies, tallied(t, Options{},
			chained(doc, []int{0, 1, 2}, []int{3}).identifies(0, "a").identifies(3, "b"),
			chained(doc, []int{0, 1}, []int{2}, []int{3}).identifies(0, "a").identifies(3, "b"))...)
	}
	same(t, "figure", Sum(tallies, Selection{})[CrossDocument], Figure{new(1.0), 4, 0})
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", " @SUM(A1)": " '@SUM(A1)", "-2": "'-2", "a;+b": "a;'+b", "a\n=b": "a\n'=b", `news, "a-b"`: `news, "a-b"`,
	} {
		doc := textOf(name, "Ada she")
		var text strings.Builder
		if err := NewReport(tallied(t, Options{}, chained(doc, []int{0}), chained(doc, []int{1})), MASI).WriteCSV(&text); err != nil {
			t.Fatal(err)
		}
		rows, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		same(t, "last row", rows[len(rows)-1], []string{"document", want, "", "", "lea", "0.000000", "2", "2"})
	}
}
