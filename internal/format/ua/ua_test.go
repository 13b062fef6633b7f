package ua_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
	"referent/internal/format/ua"
)

// parsed has trees whose heads count through the document, and a multiword token.
const parsed = header + `1  Go  go  VERB  _  _  0  root  _  SpaceAfter=No  _
2  !   !   PUNCT _  _  1  punct _  _  _

3-4  Bo's  _  _  _  _  _  _  _  _  _
3  Bo  Bo  PROPN  _  _  5  nmod  _  _  (EntityID=1|MarkableID=a)
4  's  's  PART   _  _  3  case  _  _  _
5  hat hat NOUN   _  _  0  root  _  _  _
`

// proposal has the spellings that only the proposal shows.
var proposal = file(
	"1 a (EntityId=1|MarkableId=x|Min=1-2@(EntityID=2|MentionID=y _ _ _ MarkableID=x|Entity_Type=place",
	"2 b x) MarkableID=y|EntityAnchor=1",
	"3 c (EntityID=3_Pseudo|MarkableID=z))",
)

type id = annotation.MentionID

func read(t *testing.T, text string) format.Item {
	t.Helper()
	return kit.Read(t, kit.Files{"d.conllua": text})[0]
}

func TestAllColumnsAreRead(t *testing.T) {
	item := read(t, story)
	doc, layer := item.Document, item.Layer
	kit.Equal(t, "text", string(doc.Text), "Zoé met Bo That pleased them\n\nIt seems the hat fits there")
	kit.Equal(t, "sentences", doc.Sentences, []annotation.Sentence{{To: 3, Speaker: "A"}, {From: 3, To: 6, Speaker: "A"}, {From: 6, To: 13, Speaker: "B"}})
	kit.Equal(t, "chains", kit.Chains(item), []string{"person: Zoé|", "Bo", "That", "them", "the hat there"})
	for mention, want := range map[id]annotation.Reading{
		"them": {Kind: annotation.Sum, Antecedents: []id{"zoe", "bo"}},
		"that": {Kind: annotation.Deixis, Segments: []annotation.Span{{{Start: 0, End: 10}}}},
		"it":   {Kind: annotation.NonReferring, Detail: "expletive"},
		"hat":  {Bridges: []annotation.Bridge{{Anchor: "zoe", Relation: "poss"}}},
		"zero": {},
	} {
		kit.Equal(t, string(mention), layer.Mention(mention).First(), want)
	}
	kit.Equal(t, "head", doc.Text.Phrase(layer.Mention("hat").Head), "hat")
	kit.Equal(t, "attributes", layer.Mention("zoe").Attributes, annotation.Attributes{"Genericity": "generic-no"})
	kit.Equal(t, "identifiers", layer.Entity("e1").Identifiers, []annotation.Identifier{{Resource: annotation.Wikipedia, ID: "Zoé_Roy"}})
}

func TestTheProposalsSpellingsAreRead(t *testing.T) {
	item := read(t, proposal)
	kit.Equal(t, "chains", kit.Chains(item), []string{"a b c", "place: a b"})
	kit.Equal(t, "head", item.Document.Text.Phrase(item.Layer.Mention("x").Head), "a b")
	kit.Equal(t, "bridges", item.Layer.Mention("y").First().Bridges, []annotation.Bridge{{Anchor: "x"}})
	kit.Equal(t, "kind", item.Layer.Mention("z").First().Kind, annotation.NonReferring)
}

func TestHeadsCountThroughTheDocumentOrTheSentence(t *testing.T) {
	inSentence := strings.NewReplacer("5  nmod", "3  nmod", "3  case", "1  case").Replace(parsed)
	item := read(t, parsed)
	item.Document.Source = annotation.Source{}
	written, _ := kit.Write(t, ua.Format, item)
	for _, text := range []string{parsed, inSentence, written["d.conllua"]} {
		doc := read(t, text).Document
		kit.Equal(t, text, []any{string(doc.Text), doc.Tokens[2].Parent, doc.Tokens[3].Parent}, []any{"Go! Bo's hat", 2, -1})
	}
}

func TestDocumentsOfOneFileAreApart(t *testing.T) {
	one := "# newdoc id = a\n1 x _ _ _ _ _ _ _ _ (EntityID=1|MarkableID=m)\n"
	items := kit.Read(t, kit.Files{"system.out": one + "\n" + strings.Replace(one, "= a", "= b", 1)})
	files, _ := kit.Write(t, ua.Format, items...)
	kit.Equal(t, "the second", files["b.conllua"], header+strings.Replace(one, "= a", "= b", 1)+"\n")
}

func TestChoices(t *testing.T) {
	lone := file("1 Go _ _ (EntityID=1-DD|MarkableID=a)", "2 that _ _ (EntityID=1-DD|MarkableID=b)")
	got := kit.Import(t, kit.Files{"d.conllua": lone}, catalog.Options{})
	kit.Equal(t, "warnings", got.Warnings, []string{"d.conllua:2: the discourse deixis of a is left out, since it has no anaphor in IDENTITY"})
	got = kit.Import(t, kit.Files{"d.conllua": lone}, catalog.Options{Choices: map[string]string{"ua.deixis": "add"}})
	kit.Equal(t, "segments", got.Items[0].Layer.Mention("b").First().Segments, []annotation.Span{{{Start: 0, End: 2}}})

	scene := kit.Files{"d.conllua": file("# visual_situation", "0 box", "", "1 it (EntityID=1|MarkableID=a|SemType=dn) _ _ box")}
	item := kit.Import(t, scene, catalog.Options{}).Items[0]
	kit.Equal(t, "attributes", item.Layer.Mention("a").Attributes, annotation.Attributes{"Reference": "box"})
	kit.Equal(t, "reprinted", contract.Reprints(t, item), scene)
	item = kit.Import(t, scene, catalog.Options{Choices: map[string]string{"ua.reference": "wikipedia"}}).Items[0]
	kit.Equal(t, "page", item.Layer.Entity("e1").Identifiers[0].ID, "box")
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	const open = "(EntityID=1|MarkableID=a"
	contract.Refuses(t, "d.conllua", map[string]string{
		"2: the markable a that opens here is never closed": file("1 x " + open),
		"2: the bracket ) closes no open markable":          file("1 x )"),
		"3: the bracket b) closes no open markable":         file("1 x "+open, "2 y b)"),
		"2: the markable a has no EntityID":                 file("1 x (MarkableID=a)"),
		"3: the markable a is in entity 2 here and in 1":    file("1 x "+open+")", "2 y (EntityID=2|MarkableID=a)"),
		`2: column 13 has "x"`:                              file("1 x _ _ x"),
		"2: the row has 2 columns":                          header + "1\tx\n",
		`2: the row has the ID "x"`:                         file("x x"),
		"2: the multiword token 1-2 is not followed":        file("1-2 xy", "1 x"),
		"2: more than 1000 markables are open":              file("1 x " + strings.Repeat(open, 1001)),
		"1: the columns must start as":                      "# global.columns = ID FORM IDENTITY\n1 x _\n",
		"1: the document that starts here has no words":     header,
	})
}

func TestWhatIsLeftOutIsWarnedOfAndReportedAfterAnEdit(t *testing.T) {
	const mention = "1 x (EntityID=1|MarkableID=a"
	for want, row := range map[string]string{
		"Min=9 is left out":             mention + "|Min=9)",
		"ElementOf=7 is left out":       mention + "|ElementOf=7)",
		"the bridge from a is left out": mention + ") (MarkableID=a|MentionAnchor=b)",
		"in column 15 is left out":      mention + ") _ _ _ (MarkableID=b|Entity_Type=person)",
		`REFERENCE "Oslo" is left out`:  "1 x (EntityID=1-Pseudo|MarkableID=a) _ _ Oslo",
	} {
		got := kit.Import(t, kit.Files{"d.conllua": file(row)}, catalog.Options{})
		if len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], want) {
			t.Fatalf("got the warnings %q and faults %q, want %q", got.Warnings, got.Faults, want)
		}
		_, losses := kit.Write(t, ua.Format, kit.Edited(t, got.Items[0], func(c *annotation.Contents) { *c = annotation.Contents{} }))
		kit.Equal(t, want, kit.Said(losses), []string{"1 × annotation that the import warned of left out"})
	}
}

func TestTheWriterSpellsEveryColumnAsItWasRead(t *testing.T) {
	item := read(t, story)
	kit.Equal(t, "over its source", contract.Reprints(t, item)["story.conllua"], story)
	item.Document.Source = annotation.Source{}
	files, losses := kit.Write(t, ua.Format, item)
	rows := func(text string) []string {
		return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(line, "# ") })
	}
	kit.Equal(t, "without one", rows(files["story.conllua"]), rows(story))
	kit.Equal(t, "losses", losses, nil)
}

func TestCrossingMentionsAreCutSoThatBareBracketsPair(t *testing.T) {
	item := read(t, file("1 a (EntityID=1|MarkableID=x", "2 b (EntityID=1|MarkableID=y", "3 c x)", "4 d y)"))
	kit.Equal(t, "file", contract.Reprints(t, item)["d.conllua"], file(
		"1 a (EntityID=1|MarkableID=x|SemType=dn", "2 b (EntityID=1|MarkableID=y|SemType=do", "3 c ))", "4 d (EntityID=1|MarkableID=y)"))
}

func TestDeixisToSeveralStretchesSurvives(t *testing.T) {
	item := kit.Edited(t, read(t, story), func(c *annotation.Contents) {
		at := slices.IndexFunc(c.Mentions, func(m annotation.Mention) bool { return m.ID == "that" })
		c.Mentions[at].Readings = []annotation.Reading{{Kind: annotation.Deixis, Segments: []annotation.Span{{{Start: 0, End: 3}}, {{Start: 30, End: 38}}}}}
	})
	contract.Reprints(t, item)
}

// The scorer splits a row at any white space, and reads a bracket up to the next.
func TestRowsSuitTheScorer(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		files, _ := kit.Write(t, ua.Format, format.Item{Document: doc, Layer: annotationtest.Layer(t, doc)})
		for line := range strings.Lines(files["drawn.conllua"]) {
			if cells := strings.Fields(line); len(cells) > 0 && cells[0] != "#" && (len(cells) != 15 || !identityCell.MatchString(cells[10])) {
				t.Fatalf("the row %q", line)
			}
		}
	})
}

var identityCell = regexp.MustCompile(`^(_|\)*(\(EntityID=\d+(-Pseudo)?\|MarkableID=[^()]+\)?)*)$`)
