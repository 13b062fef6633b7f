package mmax2

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
	"referent/internal/format"
)

// foreign is a document from another format, with what is awkward in MMAX2.
func foreign(t tester, name string) format.Item {
	doc := &annotation.Document{
		Name: name, Language: "fr", Text: annotation.Text(" Zoé\tvient du port.\r\n"),
		Tokens: []annotation.Token{
			{Range: annotation.Range{Start: 1, End: 4}, Lemma: "Zoé", UPOS: "PROPN", Parent: 1, Dependency: "nsubj"},
			{Range: annotation.Range{Start: 5, End: 10}},
			{Range: annotation.Range{Start: 10, End: 10}, Elided: true, Form: "elle"},
			{Range: annotation.Range{Start: 11, End: 12}, Form: "de"},
			{Range: annotation.Range{Start: 12, End: 13}, Form: "le"},
			{Range: annotation.Range{Start: 14, End: 18}},
			{Range: annotation.Range{Start: 18, End: 19}},
		},
		Sentences: []annotation.Sentence{{From: 0, To: 7, Speaker: "A & B"}}, Paragraphs: []annotation.Range{{Start: 1, End: 19}},
	}
	layer, err := annotation.NewLayer(len(doc.Text), annotation.Contents{
		Mentions: []annotation.Mention{
			{
				ID: "D-E1-1", Span: spanIn(doc, "Zoé"), Level: annotation.Name, Entity: "D-E1", Status: annotation.Amended, Confidence: 0.25,
				Attributes: annotation.Attributes{"ROLE": "PER", "role": "x", "span": "s", "Number[psor]": "Sing", "arg_2": "markable_9", "reference": "r"},
			},
			{ID: "m_7", Span: annotation.Span{doc.Tokens[2].Range}, Entity: "D-E1"},
			{ID: "m3", Span: spanIn(doc, "port"), Entity: "set_4", Readings: []annotation.Reading{
				{Kind: annotation.New, Bridges: []annotation.Bridge{{Anchor: "m_7", Relation: "a;b"}, {Anchor: "D-E1-1"}}},
				{Kind: annotation.NonReferring, Attributes: annotation.Attributes{"ROLE": "LOC"}},
				{Kind: annotation.Sum, Antecedents: ids("m_7", "D-E1-1")},
			}},
		},
		Entities: []annotation.Entity{{ID: "set_4"}, {
			ID: "D-E1", Name: "Zoé", Type: "PER", Subtype: "Individual", Class: "SPC", Attributes: annotation.Attributes{"a=b": "c; d"},
			Identifiers: []annotation.Identifier{{Resource: "Wikipedia", ID: "Zoé_(1962)"}, {Resource: "http://x", ID: " 5%;\x01+"}},
		}},
	})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return format.Item{Document: doc, Layer: layer, Scheme: must(annotation.BuiltinScheme("ace2005"))}
}

func checkAttributes(t *testing.T, out files, key string, want map[string]string) {
	t.Helper()
	got := records(t, out)[key]
	for name, value := range want {
		if got[name] != value {
			t.Errorf("%s: want %s=%q in %v", key, name, value, got)
		}
	}
}

func TestOtherFormatsGoOutAsARRAU(t *testing.T) {
	item := foreign(t, "d")
	again, out, losses := roundTrip(t, item)
	again.Document.Source = annotation.Source{}
	if diff := cmp.Diff(item.Document, again.Document); diff != "" || len(losses) > 0 {
		t.Errorf("losses %v\n%s", losses, diff)
	}
	const level = "markables/d_coref_level.xml#"
	checkAttributes(t, out, level+"m_7", map[string]string{
		"reference": "old", "ref_type": "phrase", "single_phrase_antecedent": "markable_3", "coref_set": "set_1", "category": "person",
		"entity_id": "D-E1", "entity_identifiers": "Wikipedia:Zoé_(1962);http%3A//x: 5%25%3B%01+",
	})
	checkAttributes(t, out, level+"markable_4", map[string]string{
		"coref_set": "set_4", "ambiguity": "ambiguous", "ref_type_2": "non_referring", "multiple_phrase_antecedents_3": "m_7;markable_3",
	})
}

func TestDocumentsOfOneKindShareTheTopFolder(t *testing.T) {
	empty := foreign(t, "b")
	empty.Layer = must(annotation.NewLayer(len(empty.Document.Text), annotation.Contents{}))
	out, _ := mustExport(t, foreign(t, "a"), empty)
	if result := mustImport(t, out); out["a.mmax"] == nil || out["b.mmax"] == nil || len(result.warnings)+len(result.skipped) > 0 {
		t.Errorf("wrote %q, and got the warnings %q", pathsIn(out), result.warnings)
	}
}

func TestReleaseGoesOutUnchanged(t *testing.T) {
	_, out, losses := roundTrip(t, depot(t))
	if diff := cmp.Diff(records(t, depotFiles()), records(t, out)); diff != "" || len(losses) > 0 || out.text("depot.header") != depotFiles().text("depot.header") {
		t.Errorf("losses %v\n%s", losses, diff)
	}
}

func TestEditsReachEveryLevel(t *testing.T) {
	item := depot(t)
	_, out, losses := roundTrip(t, edited(t, item, func(c *annotation.Contents) {
		remove(c, "markable_4")
		mentionIn(c, "markable_11").Readings = alternatives(ids("markable_2"))
		mentionIn(c, "markable_8").Span = spanIn(item.Document, "Corn")
		c.Entities[0].Type = "organization"
	}))
	checkAttributes(t, out, depotUnits+"#markable_2", map[string]string{"subject_phrase": "empty"})
	checkAttributes(t, out, depotPhrases+"#markable_1", map[string]string{"category": "organization", "entity_type": ""})
	checkAttributes(t, out, depotPhrases+"#markable_11", map[string]string{"single_phrase_antecedent": "markable_2", "related_object": "no"})
	checkAttributes(t, out, depotCoref+"#markable_1011", map[string]string{"single_phrase_antecedent": "markable_102", "related_phrase": ""})
	checkAttributes(t, out, depotWords+"#word_20.5", map[string]string{"": "ing"})
	checkAttributes(t, out, depotCoref+"#markable_108", map[string]string{"span": "word_20"})
	checkAttributes(t, out, depotUnits+"#markable_3", map[string]string{"span": "word_17..word_20.5"})
	want := []format.Loss{
		{Document: "depot", What: "pointer to a markable that is gone left out of the level unit", Count: 1},
		{Document: "depot", What: "word cut at the edge of a span", Count: 1},
	}
	if diff := cmp.Diff(want, losses); diff != "" || records(t, out)[depotCoref+"#markable_104"] != nil {
		t.Errorf("the deleted mention's twin stays, or the losses differ:\n%s", diff)
	}
}

func TestOwnVocabularyComesFirst(t *testing.T) {
	item := mustImport(t, tiny("Ann Bo she her", "np", `id="markable_1" span="word_2"`, `id="markable_2" span="word_3"`,
		`id="markable_3" span="word_4" ref="markable_1" type="ident" ambiguity="low"`, `id="markable_4" span="word_5"`)).items[0]
	_, out, _ := roundTrip(t, edited(t, item, func(c *annotation.Contents) {
		mentionIn(c, "markable_4").Entity = mentionIn(c, "markable_2").Entity
		mentionIn(c, "markable_3").Readings = alternatives(ids("markable_1", "markable_2"))
	}))
	const level = "Markables/t_np_level.xml#"
	checkAttributes(t, out, level+"markable_4", map[string]string{"ref": "markable_2", "type": "ident", "reference": "", "coref_set": ""})
	checkAttributes(t, out, level+"markable_3", map[string]string{
		"ref": "markable_1", "ambiguity": "low", "arrau_ambiguity": "ambiguous", "single_phrase_antecedent_2": "markable_2",
	})
}

func TestProjectWithoutMentionsGainsALevel(t *testing.T) {
	item := mustImport(t, tiny("Ann left", "turns", `id="markable_1" span="word_2..word_3" speaker="A"`)).items[0]
	_, out, _ := roundTrip(t, edited(t, item, func(c *annotation.Contents) {
		c.Mentions = []annotation.Mention{{ID: "m", Span: spanIn(item.Document, "Ann"), Entity: "set_1"}}
		c.Entities = []annotation.Entity{{ID: "set_1"}}
	}))
	checkAttributes(t, out, "Markables/t_coref_level.xml#markable_2", map[string]string{"span": "word_2", "coref_set": "set_1"})
	checkAttributes(t, out, "Markables/t_turns_level.xml#markable_1", map[string]string{"speaker": "A"})
}

func TestStyleSheetMakesItsCallsInOrder(t *testing.T) {
	out, _ := mustExport(t, foreign(t, "d"))
	sheet := out.tree(t, "Styles/default_style.xsl")
	var calls []string
	for e := range sheet.Walk() {
		if function, _, isCall := strings.Cut(e.Attr("select"), "("); isCall {
			calls = append(calls, strings.TrimPrefix(function, "mmax:"))
		}
	}
	want := strings.Fields(`registerDiscourseElement getStartedMarkables setDiscourseElementStart setDiscourseElementEnd
		getEndedMarkables addLeftMarkableHandle addRightMarkableHandle`)
	if !slices.Equal(slices.Compact(calls), want) || !strings.Contains(out.text("Styles/default_style.xsl"), `="www.eml.org/NameSpaces/coref"`) {
		t.Errorf("got %q", calls)
	}
}
