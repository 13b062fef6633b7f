package score_test

import (
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/score"
)

// withReadings gives first readings to mentions of letters, which are named m0,
// m1 and so on in the order written.
func withReadings(t *testing.T, entities string, readings map[annotation.MentionID]annotation.Reading) []score.Document {
	side := letters(t, "d", entities)[0]
	contents := side.Layer.Contents()
	for i, m := range contents.Mentions {
		if reading, found := readings[m.ID]; found {
			contents.Mentions[i].Readings = []annotation.Reading{reading}
		}
	}
	return withContents(t, side.Document, contents)
}

type readings = map[annotation.MentionID]annotation.Reading

func sumOf(ids ...annotation.MentionID) annotation.Reading {
	return annotation.Reading{Kind: annotation.Sum, Antecedents: ids}
}

func TestASplitAntecedentCanBePartlyRight(t *testing.T) {
	key := withReadings(t, "a b c d", readings{"m3": sumOf("m0", "m1")})
	response := withReadings(t, "a b c d", readings{"m3": sumOf("m0", "m2")})
	got := compare(t, key, response, score.Options{AllMeasures: true, SplitAntecedents: true})
	assertFigures(t, []score.Metric{metric(0.5, 0.5), metric(0.5, 0.5), metric(4.5/5, 4.5/5), metric(1, 1)},
		[]score.Metric{got.SplitAntecedents.BCubed, got.MUC, *got.CEAFm, got.Mentions})

	apart := compare(t, key, response, allMeasures)
	assertFigures(t, got.SplitAntecedents, apart.SplitAntecedents)
	assertFigures(t, metric(1, 1), *apart.CEAFm)
}

func TestPluralsOfPluralsAreFlattenedEvenInACircle(t *testing.T) {
	nested := withReadings(t, "a b c d e", readings{"m3": sumOf("m0", "m1", "m4"), "m4": sumOf("m3", "m2")})
	flat := withReadings(t, "a b c de", readings{"m3": sumOf("m0", "m1", "m2")})
	assertFigures(t, 1, compare(t, nested, flat, score.Options{SplitAntecedents: true}).CoNLL)
}

func TestBridgingToAnotherMentionOfTheAnchorsEntity(t *testing.T) {
	to := func(anchor annotation.MentionID) annotation.Reading {
		return annotation.Reading{Bridges: []annotation.Bridge{{Anchor: anchor}}}
	}
	key := withReadings(t, "ab c d e f", readings{"m2": to("m0"), "m3": to("m0"), "m4": to("m0"), "m5": to("m0")})
	response := withReadings(t, "a b c d e f", readings{"m2": to("m0"), "m3": to("m1"), "m4": to("m2")})
	got := compare(t, key, response, allMeasures)
	assertFigures(t, []score.Metric{metric(1, 0.75), metric(2.0/3, 0.5), metric(1.0/3, 0.25)},
		[]score.Metric{*got.BridgingRecognition, *got.BridgingEntity, *got.BridgingMention})
}

func TestDeixisIsScoredWithItsStretches(t *testing.T) {
	about := func(stretches ...annotation.Span) annotation.Reading {
		return annotation.Reading{Kind: annotation.Deixis, Segments: stretches}
	}
	first, second, third := span(0, 3), span(4, 7), span(8, 11)
	key := withReadings(t, "h i j", readings{"m0": about(first), "m1": about(first)})
	got := compare(t, key, withReadings(t, "h i j", readings{"m0": about(first), "m1": about(second)}), allMeasures)
	assertFigures(t, []score.Metric{metric(0.75, 1), metric(0.5, 0.5)}, []score.Metric{got.Deixis.Mentions, got.Deixis.MUC})

	got = compare(t, withReadings(t, "j", readings{"m0": about(first, second)}), withReadings(t, "j", readings{"m0": about(first, third)}), allMeasures)
	assertFigures(t, metric(0.5, 0.5), got.Deixis.MUC)
}

func TestMeasuresWithNothingToCountAreAbsent(t *testing.T) {
	figures := compare(t, letters(t, "d", "ab c"), letters(t, "d", "a bc"), allMeasures).Figures()
	if at := slices.IndexFunc(figures, func(f score.Figure) bool { return f.Prominence == score.Special }); at >= 0 {
		t.Errorf("got %+v", figures[at])
	}
}

func TestZerosMayMatchByTheirDependency(t *testing.T) {
	// The elided subject of "habló" stands before it in one version and after it in the other.
	version := func(position, at, parent int) []score.Document {
		doc := text("d", "Ana vino y habló")
		zero := annotation.Token{Range: annotation.Range{Start: at, End: at}, Elided: true, Parent: parent, Dependency: "nsubj"}
		doc.Tokens, doc.Sentences = slices.Insert(doc.Tokens, position, zero), []annotation.Sentence{{To: 5}}
		return withChains(t, doc, chain{span(0, 3), span(at, at)})
	}
	key, response := version(3, 10, 1), version(4, 16, -1)
	for zeros, want := range map[score.Zeros][2]float64{score.ZerosByPosition: {0.5, 0}, score.ZerosByDependency: {1, 1}} {
		got := compare(t, key, response, score.Options{Zeros: zeros, AllMeasures: true})
		assertFigures(t, want, [2]float64{got.Mentions.F1, got.Zeros.F1})
	}
	assertFigures(t, 1, compare(t, key, response, score.Options{Zeros: score.DropZeros}).Mentions.F1)
}

func TestACEValueWeighsLevelsAndCountsHeadsAcrossFormats(t *testing.T) {
	people := func(doc *annotation.Document, name, pronoun string) []score.Document {
		contents := contentsOf(chain{phrase(doc, name), phrase(doc, pronoun)})
		contents.Entities[0].Type = "PER"
		contents.Mentions[0].Level, contents.Mentions[1].Level = annotation.Name, annotation.Pronoun
		return withContents(t, doc, contents)
	}
	key := people(aceText("NEWS-1 Al Lund lost his hat to her."), "Al Lund", "his")
	got := compare(t, key, people(text("d", "Al Lund lost his hat to her ."), "Lund", "her"), allMeasures)
	// The name is found, and the wrong pronoun costs 0.75 of its 0.1.
	assertFigures(t, []float64{0.925 / 1.1, 0.925 / 1.1}, []float64{got.ACELevel.Value, got.ACEMention.Value})
	// "Al" is 2 of the 7 characters of "Al Lund", which is too few.
	got = compare(t, key, people(text("d", "Al Lund lost his hat to her ."), "Al", "his"), allMeasures)
	assertFigures(t, (0.1-0.75)/1.1, got.ACEMention.Value)
}
