package corefud

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format"
)

func TestAnUneditedDocumentIsWrittenBackUnchanged(t *testing.T) {
	for _, file := range []string{story, gumStyle, conllu("1 plain _"), conllu(declared, "1 a Entity=(e1", "", "1 b Entity=e1)")} {
		readAndWriteBack(t, file)
	}
}

func TestAnEditChangesOnlyWhatItTouches(t *testing.T) {
	for name, c := range map[string]struct {
		edit    func(*annotation.Contents)
		changes []string
	}{
		"identifiers": {
			func(c *annotation.Contents) {
				c.Entities[0].Identifiers = nil
				c.Entities[2].Identifiers = []annotation.Identifier{{Resource: "XDOC", ID: "G-1"}, {Resource: annotation.Wikipedia, ID: "Bay"}}
			},
			[]string{"-identity", "-identity-_ids", "-Sea%2DWren", "", "(3-place-new-1)", "(3-place-new-1-Bay-XDOC/G%2D1+Wikipedia/Bay)"},
		},
		"a merge": {
			func(c *annotation.Contents) {
				c.Mentions[0].Entity, c.Mentions[2].Entity, c.Entities = "3", "3", c.Entities[1:]
			},
			[]string{"1 (3), 3 (1)", "3 (3)", "(1-object-new-2-Sea%2DWren", "(3-place-new-2", "=1)", "=3)", "1<2", "3<2", "(1-abstract", "(3-place"},
		},
		"a deletion": {
			func(c *annotation.Contents) {
				c.Mentions, c.Entities = slices.Delete(c.Mentions, 1, 2), slices.Delete(c.Entities, 1, 2)
			},
			[]string{"2 (5*), ", "", "Bridge=1<2|", "", "(2-object-acc:inf-2", "", "Entity=2)", "_"},
		},
		"an empty mention": {
			func(c *annotation.Contents) {
				c.Mentions = append(c.Mentions, annotation.Mention{ID: "zero", Entity: "3", Span: annotation.Span{at(3, 3)}, Head: annotation.Span{at(3, 3)}})
			},
			[]string{"new-2-Sea%2DWren\n", "new-3-Sea%2DWren\n1.1\t_\t_\t_\t_\t_\t_\t_\t_\tEntity=(3-place--1)\n"},
		},
	} {
		item := readClean(t, gumStyle)[0]
		contents := item.Layer.Contents()
		c.edit(&contents)
		written, losses := export(t, withContents(t, item.Document, contents))
		equal(t, name, written, strings.NewReplacer(c.changes...).Replace(gumStyle))
		equal(t, name, losses, nil)
	}
}

// twoSentences is "Anglo-Saxon kings ruled. They fell", from no file.
func twoSentences() *annotation.Document {
	doc := &annotation.Document{Name: "old kings", Text: annotation.Text("Anglo-Saxon kings ruled. They fell")}
	for _, r := range []annotation.Range{at(0, 11), at(12, 17), at(18, 23), at(23, 24), at(25, 29), at(30, 34)} {
		doc.Tokens = append(doc.Tokens, annotation.Token{Range: r})
	}
	doc.Sentences = []annotation.Sentence{{From: 0, To: 4}, {From: 4, To: 6}}
	return doc
}

func TestWritesFromTheModel(t *testing.T) {
	type span = annotation.Span
	written, losses := export(t, withContents(t, twoSentences(), annotation.Contents{
		Entities: []annotation.Entity{{ID: "D-E1", Type: "PER", Subtype: "Group"}, {ID: "e2"}},
		Mentions: []annotation.Mention{
			{ID: "a", Entity: "D-E1", Span: span{at(0, 18)}, Head: span{at(12, 17)}, Level: annotation.Nominal},
			{ID: "b", Entity: "e2", Span: span{at(6, 11)}, Head: span{at(6, 11)}},
			{ID: "c", Entity: "D-E1", Span: span{at(25, 29)}, Head: span{at(25, 29)},
				Readings: []annotation.Reading{{Bridges: []annotation.Bridge{{Anchor: "b", Relation: "poss-inv"}}}}},
		},
	}))
	equal(t, "file", written, conllu(
		"# newdoc id = old kings", declared, "# newpar", "# sent_id = old_kings-1", "# text = Anglo-Saxon kings ruled.",
		"1 Anglo- _ 0 _ Entity=(D%2DE1-person-3-_type:PER,_subtype:Group,_level:nominal|SpaceAfter=No",
		"2 Saxon _ 0 _ Entity=(e2--1)", "3 kings _ 0 _ Entity=D%2DE1)", "4 ruled _ 0 _ SpaceAfter=No", "5 . _ 0 _ _", "",
		"# sent_id = old_kings-2", "# text = They fell",
		"1 They _ 0 _ Bridge=e2<D%2DE1:possinv|Entity=(D%2DE1-person-1-_r1:implied,_r1.bridges:e2.1/poss%2Dinv)", "2 fell _ 0 _ _",
	))
	equal(t, "losses", losses, []format.Loss{
		{Document: "old kings", What: "white space trimmed from the edge of a mention", Count: 1, Mentions: []annotation.MentionID{"a"}},
		{Document: "old kings", What: "token split at the edge of a mention", Count: 1},
	})
}

func TestSpansThatBracketsCannotHoldAreReported(t *testing.T) {
	for want, c := range map[string]struct {
		doc *annotation.Document
		odd annotation.Range
	}{
		"mention across sentences":         {twoSentences(), at(23, 29)},
		"mention that crosses another":     {twoSentences(), at(12, 23)},
		"mention bracketed on whole words": {readClean(t, conllu("1 Anglo-Saxon _", "2 kings _", "3 ruled _"))[0].Document, at(18, 22)},
	} {
		item := withContents(t, c.doc, annotation.Contents{
			Entities: []annotation.Entity{{ID: "e1"}},
			Mentions: []annotation.Mention{
				{ID: "usual", Entity: "e1", Span: annotation.Span{at(0, 17)}}, {ID: "odd", Entity: "e1", Span: annotation.Span{c.odd}},
			},
		})
		if _, losses := export(t, item); len(losses) != 1 || !strings.HasPrefix(losses[0].What, want) || losses[0].Mentions[0] != "odd" {
			t.Errorf("got %v, want %q", losses, want)
		}
		survives(t, item)
	}
}

func TestAwkwardNamesAndValuesSurvive(t *testing.T) {
	awkward := annotation.Attributes{"head": "a-b", "Identity": "(x)|y=z", "_span": "1,2:3", "two words": "50%2D\n\t", "_r1": "é"}
	for _, doc := range []*annotation.Document{twoSentences(), readClean(t, gumStyle)[0].Document} {
		survives(t, withContents(t, doc, annotation.Contents{
			Entities: []annotation.Entity{{ID: "a b[1/2]<c:d,e.1+", Type: "x-y", Attributes: awkward}},
			Mentions: []annotation.Mention{
				{ID: "a", Entity: "a b[1/2]<c:d,e.1+", Span: annotation.Span{doc.Tokens[0].Range}, Attributes: awkward, Confidence: 1e-7},
				{ID: "b", Span: annotation.Span{doc.Tokens[1].Range}, Readings: []annotation.Reading{
					{Kind: annotation.NonReferring},
					{Kind: annotation.Same, Antecedents: []annotation.MentionID{"a"}, Attributes: awkward},
				}},
			},
		}))
	}
}

func TestADocumentWithoutWordsIsReported(t *testing.T) {
	written, losses := export(t, withContents(t, &annotation.Document{Name: "void", Text: annotation.Text(" ")}, annotation.Contents{}))
	equal(t, "file", written, "")
	equal(t, "losses", losses, []format.Loss{{Document: "void", What: "document without words left out", Count: 1}})
}
