package score_test

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/score"
)

// phrase finds words in doc. Nothing is found for no words.
func phrase(doc *annotation.Document, words string) annotation.Span {
	if words == "" {
		return nil
	}
	before, _, _ := strings.Cut(string(doc.Text), words)
	start := len([]rune(before))
	return span(start, start+len([]rune(words)))
}

func oneMention(t *testing.T, doc *annotation.Document, words, head string) []score.Document {
	contents := contentsOf(chain{phrase(doc, words)})
	contents.Mentions[0].Head = phrase(doc, head)
	return withContents(t, doc, contents)
}

func matchesThatAlign(t *testing.T, key, response []score.Document) (aligning []score.Match) {
	for _, match := range []score.Match{score.Exact, score.Partial, score.Head} {
		if compare(t, key, response, score.Options{Match: match}).Mentions.F1 == 1 {
			aligning = append(aligning, match)
		}
	}
	return aligning
}

func TestWaysToMatch(t *testing.T) {
	doc := text("d", "then old Zoë Lund of Oslo left")
	key := oneMention(t, doc, "old Zoë Lund of Oslo", "Zoë Lund")
	for _, c := range []struct {
		words, head string
		want        []score.Match
	}{
		{"old Zoë Lund of Oslo", "Lund", []score.Match{score.Exact, score.Partial, score.Head}},
		{" old Zoë Lund of Oslo ", "", []score.Match{score.Exact, score.Partial, score.Head}},
		{"old Zoë Lund of Oslo", "Oslo", []score.Match{score.Exact, score.Partial}},
		{"Lund", "", []score.Match{score.Partial, score.Head}},
		{"Lund of Oslo", "Oslo", []score.Match{score.Partial}},
		{"then old Zoë Lund", "Lund", []score.Match{score.Head}},
		{"old Zoë", "", nil},
	} {
		if got := matchesThatAlign(t, key, oneMention(t, doc, c.words, c.head)); !slices.Equal(got, c.want) {
			t.Errorf("%q headed by %q aligns under %v, want %v", c.words, c.head, got, c.want)
		}
	}
}

func TestMinNeedsTheWholeHeadAndCraftAnyPart(t *testing.T) {
	doc := text("d", "then old Zoë Lund of Oslo left")
	key := oneMention(t, doc, "old Zoë Lund of Oslo", "Zoë Lund")
	for words, want := range map[string][2]float64{"Zoë Lund of": {1, 1}, "Lund": {0, 1}, "then old Zoë Lund": {0, 0}} {
		found := func(match score.Match) float64 {
			return compare(t, key, oneMention(t, doc, words, ""), score.Options{Match: match}).Mentions.F1
		}
		assertFigures(t, want, [2]float64{found(score.Min), found(score.Craft)})
	}
}

func TestWhiteSpaceAndTokensMayDiffer(t *testing.T) {
	key := oneMention(t, text("d", "\r\n  See the\r\nvice-chair's\u200b  hat."), "the\r\nvice-chair", "vice-chair")
	response := oneMention(t, text("d", "See the vice - chair 's hat ."), "the vice - chair", "chair")
	if got := matchesThatAlign(t, key, response); len(got) != 3 {
		t.Errorf("aligns only under %v", got)
	}
}

func TestPiecesWithOnlySpaceBetweenThemAreOneRange(t *testing.T) {
	doc := text("d", "a b c")
	key := withChains(t, doc, chain{span(0, 3), span(0, 5)})
	response := withChains(t, doc, chain{span(0, 1, 2, 3), span(0, 1, 4, 5)})
	assertFigures(t, metric(0.5, 0.5), compare(t, key, response, score.Options{}).Mentions)
}

func TestEmptyMentionsMatchByTheirPlace(t *testing.T) {
	withElided := text("d", "vino   y habló")
	elided := func(at int) annotation.Token {
		return annotation.Token{Range: annotation.Range{Start: at, End: at}, Elided: true}
	}
	withElided.Tokens = slices.Insert(withElided.Tokens, 1, elided(5), elided(6))
	key := withChains(t, withElided, chain{span(5, 5)}, chain{span(6, 6)}, chain{span(0, 8)})
	assertFigures(t, 1, compare(t, key, key, score.Options{}).Mentions.Recall)

	response := withChains(t, text("d", "vino y habló"), chain{span(4, 4)}, chain{span(7, 7)}, chain{span(0, 6)})
	got := compare(t, key, response, score.Options{})
	assertFigures(t, metric(2.0/3, 2.0/3), got.Mentions)
}

func TestElidedWordsAtOneOffsetStayApart(t *testing.T) {
	doc := text("d", "dal ho")
	elided := annotation.Token{Range: annotation.Range{Start: 3, End: 3}, Elided: true}
	doc.Tokens = slices.Insert(doc.Tokens, 1, elided, elided)
	key := withChains(t, doc, chain{span(3, 3)}, chain{span(3, 3), span(4, 6)})
	response := withChains(t, doc, chain{span(3, 3), span(4, 6)}, chain{span(3, 3)})
	got := compare(t, key, response, score.Options{})
	assertFigures(t, []score.Metric{metric(1, 1), metric(0, 0)}, []score.Metric{got.Mentions, got.MUC})
}

func aceText(content string) *annotation.Document {
	doc := text("d", content)
	doc.Source.Format = "apf"
	return doc
}

func TestAnACETextMayHaveFieldsThatTheOtherLacks(t *testing.T) {
	ace, plain := aceText("\nNEWS-1\nSTORY\n\nAl lost his hat.\n12:05\n"), text("d", "Al lost his hat .")
	chainIn := func(doc *annotation.Document) []score.Document {
		return withChains(t, doc, chain{phrase(doc, "Al"), phrase(doc, "his")})
	}
	for _, got := range []*score.Result{
		compare(t, chainIn(ace), chainIn(plain), score.Options{Match: score.Head}),
		compare(t, chainIn(plain), chainIn(ace), score.Options{}),
	} {
		if got.CoNLL != 1 || len(got.Warnings) != 1 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestDifferentTextsAreShownWhereTheyPart(t *testing.T) {
	const opening = "Once upon a time, a long time ago, Zoë"
	for _, c := range []struct {
		key      *annotation.Document
		response string
		want     string
	}{
		{text("d", "Zoë lost a hat."), "Zoë  lost a cat.", `document "d": the texts differ: ` +
			`the key has "Zoë lost a ▶hat." at character 12, but the response has "Zoë  lost a ▶cat." at character 13`},
		{text("d", "Zoë left. So did Al."), "Zoë left.", `the response ends after "Zoë left."`},
		{aceText("NEWS-1 " + opening + " left."), opening + " sang.", `Zoë ▶left." at character 47`},
		{aceText(opening + strings.Repeat(" and on", 100)), opening, "the response ends after"},
	} {
		_, err := score.Compare(withChains(t, c.key), withChains(t, text("d", c.response)), score.Options{})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestPlacesAreTheSameInEveryVersion(t *testing.T) {
	var versions []score.Document
	for _, doc := range []*annotation.Document{text("d", "Al lost his hat ."), aceText("NEWS-1 Al  lost his hat."), text("d", " Al lost his hat.")} {
		versions = append(versions, oneMention(t, doc, "lost his", "lost")...)
	}
	places, err := score.Places(versions)
	if err != nil || len(places[0]) != 1 {
		t.Fatal(places, err)
	}
	assertFigures(t, [][]score.Place{places[0], places[0], places[0]}, places)
	if _, err := score.Places(append(versions, withChains(t, text("d", "Al won."))...)); err == nil {
		t.Error("another text was placed")
	}
}
