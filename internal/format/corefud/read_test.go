package corefud

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
	"referent/internal/format"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func at(start, end int) annotation.Range { return annotation.Range{Start: start, End: end} }

func TestReadsTheDocument(t *testing.T) {
	doc := readClean(t, story)[0].Document
	equal(t, "name and language", []string{doc.Name, doc.Language}, []string{"story", "en"})
	equal(t, "text", string(doc.Text), "Mara Quist met Bo's aunt.\n\nAte du pain  today fresh")
	equal(t, "paragraphs", doc.Paragraphs, []annotation.Range{at(0, 25), at(27, 51)})
	equal(t, "sentences", doc.Sentences, []annotation.Sentence{{From: 0, To: 7, Speaker: "Ann"}, {From: 7, To: 14, Speaker: "Cy"}})
	equal(t, "tokens", slices.Concat(doc.Tokens[3:5], doc.Tokens[7:11]), []annotation.Token{
		{Range: at(15, 17), UPOS: "PROPN", Parent: 2, Dependency: "nmod:poss"},
		{Range: at(17, 19), UPOS: "PART", Parent: -1, Dependency: "case"},
		{Range: at(27, 27), Form: "they", Elided: true, UPOS: "PRON", Parent: 1, Dependency: "nsubj"},
		{Range: at(27, 30), UPOS: "VERB", Dependency: "root"},
		{Range: at(31, 32), Form: "de", UPOS: "ADP", Parent: 2, Dependency: "case"},
		{Range: at(32, 33), Form: "le", UPOS: "DET", Parent: 1, Dependency: "det"},
	})
	equal(t, "source", string(doc.Source.Files[0].Data), story)
}

func TestReadsTheLayer(t *testing.T) {
	type span = annotation.Span
	item := readClean(t, story)[0]
	equal(t, "mentions", item.Layer.Contents().Mentions, []annotation.Mention{
		{ID: "m1", Entity: "e1", Span: span{at(0, 10)}, Head: span{at(0, 10)}, Level: annotation.Name},
		{ID: "m2", Entity: "e3", Span: span{at(15, 24)}, Head: span{at(20, 24)}, Level: annotation.Nominal,
			Readings: []annotation.Reading{{Bridges: []annotation.Bridge{{Anchor: "m3", Relation: "kin"}}}}},
		{ID: "m3", Entity: "e2", Span: span{at(15, 17)}, Head: span{at(15, 17)}, Level: annotation.Name},
		{ID: "m4", Entity: "e4", Span: span{at(27, 27)}, Head: span{at(27, 27)}, Level: annotation.Pronoun,
			Readings:   []annotation.Reading{{Kind: annotation.Sum, Antecedents: []annotation.MentionID{"m1", "m2"}}},
			Attributes: annotation.Attributes{"gstype": "zero", "checked": ""}},
		{ID: "m5", Entity: "e5", Span: span{at(32, 38), at(46, 51)}, Head: span{at(34, 38)}, Level: annotation.Nominal},
	})
	equal(t, "entity", item.Layer.Entity("e1"), &annotation.Entity{
		ID: "e1", Type: "person", Identifiers: []annotation.Identifier{{Resource: annotation.Wikipedia, ID: "Mara_(singer)"}},
	})
	equal(t, "attributes", item.Scheme.Attributes, []annotation.Attribute{{Name: "checked"}, {Name: "gstype", Values: []string{"zero"}}})
	if !slices.Contains(item.Scheme.BridgeRelations, "kin") {
		t.Errorf("the scheme lacks the relation kin: %v", item.Scheme.BridgeRelations)
	}
}

func TestTheHeadOfANameIsTheWholeName(t *testing.T) {
	for want, words := range map[string]string{
		"Ida Wren":           "President PROPN 2 nmod:desc; Ida PROPN 0 root; Wren PROPN 2 flat; 's PART 2 case",
		"University of Oslo": "the DET 2 det; University PROPN 0 root; of ADP 4 case; Oslo PROPN 2 nmod",
		"Wren":               "Wren PROPN 0 root; from ADP 3 case; Oslo PROPN 1 nmod",
		"Ida":                "Ida PROPN 0 root; , PUNCT 3 punct; Mayor PROPN 1 appos",
		"New Harbour":        "old ADJ 3 amod; New ADJ 3 amod; Harbour PROPN 0 root",
		"Ida and Bo":         "Ida PROPN 0 root; and CCONJ 3 cc; Bo PROPN 1 conj",
		"":                   "Ida PROPN 0 root; and CCONJ 3 cc; friends NOUN 1 conj",
		"Gemini 4":           "Gemini PROPN 0 root; 4 NUM 1 dep",
		"Olav 's Church":     "Olav PROPN 3 nmod:poss; 's PART 1 case; Church PROPN 0 root",
	} {
		lines := []string{declared}
		for i, word := range strings.Split(words, "; ") {
			lines = append(lines, fmt.Sprintf("%d %s _", i+1, word))
		}
		lines[1] = strings.TrimSuffix(lines[1], "_") + "Entity=(e1"
		lines[len(lines)-1] = strings.TrimSuffix(lines[len(lines)-1], "_") + "Entity=e1)"
		item := readClean(t, conllu(lines...))[0]
		equal(t, words, strings.Join(item.Layer.Names(item.Document.Text, "e1"), "; "), want)
	}
}

func TestAMinspanOnAPossessorMakesNoName(t *testing.T) {
	item := readClean(t, conllu("# global.Entity = GRP-minspan",
		"1 Oslo PROPN 3 nmod:poss Entity=(1-1", "2 's PART 1 case _", "3 flag NOUN 0 root Entity=1)"))[0]
	m := item.Layer.Mention("m1")
	equal(t, "head and level", []string{item.Document.Text.Phrase(m.Head), string(m.Level)}, []string{"flag", "nominal"})
}

func TestLinksPointToTheNearestMention(t *testing.T) {
	layer := readClean(t, conllu(declared, "1 a Entity=(e1)", "2 b Entity=(e1)",
		"3 c Bridge=e1<e2,e3<e2|Entity=(e2)", "4 d Entity=(e1)", "5 e Entity=(e3)", "6 f Entity=(e3)"))[0].Layer
	equal(t, "bridges", layer.Mention("m3").First().Bridges, []annotation.Bridge{{Anchor: "m2"}, {Anchor: "m5"}})
}

func TestSpacingComesFromTheTextCommentWhenItSpellsTheWords(t *testing.T) {
	doc := readClean(t, conllu("# text = 北京很大", "1 北京 _", "2 很大 _", "", "# text = other", "1 a _", "2 b _"))[0].Document
	equal(t, "text", string(doc.Text), "北京很大 a b")
}

func TestATurnIsAParagraphWhenNoneAreMarked(t *testing.T) {
	doc := readClean(t, conllu("# speaker = A", "1 a _", "", "# speaker = A", "1 b _", "", "# speaker = B", "1 c _"))[0].Document
	equal(t, "text", string(doc.Text), "a b\n\nc")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := readClean(t, story)[0]
	for name, file := range map[string]string{
		"CRLF":              strings.ReplaceAll(story, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(story, "\n", "\r"),
		"byte order mark":   "\ufeff" + story,
		"blank lines":       "\n\n" + strings.ReplaceAll(story, "\n\n", "\n \n\n"),
		"no final line end": strings.TrimSpace(story),
		"trailing space":    strings.ReplaceAll(story, "\n", " \t\n"),
		"letter case":       strings.NewReplacer("newdoc", "NewDoc", "global.Entity", "global.entity").Replace(story),
	} {
		got := readClean(t, file)[0]
		got.Document.Source = want.Document.Source
		equal(t, name, got.Document, want.Document)
		equal(t, name, got.Layer.Contents(), want.Layer.Contents())
	}
}

func TestBadFilesNameTheLineAndTheCause(t *testing.T) {
	for want, file := range map[string]string{
		"1: the document has no words":                   "",
		"3: a CoNLL-U line has 10 columns":               conllu(declared, "1 a _", "2 b"),
		`3: the word has the id "1" where 2 is due`:      conllu(declared, "1 a _", "1 b _"),
		`2: the empty node has the id "1.1"`:             conllu(declared, "1.1 a _"),
		"3: the sentence ends inside a multiword token":  conllu(declared, "1-2 ab _", "1 a _"),
		`2: HEAD is "7"`:                                 conllu(declared, "1 a NOUN 7 nsubj _"),
		`2: the mention of "e1" that opens here is neve`: conllu(declared, "1 a Entity=(e1", "2 b _"),
		`2: a mention of "e1" closes here, but none is`:  conllu(declared, "1 a Entity=e1)"),
		`2: "e1" in Entity neither opens nor closes`:     conllu(declared, "1 a Entity=e1"),
		"2: Entity stands on a multiword token":          conllu(declared, "1-2 ab Entity=(e1)", "1 a _", "2 b _"),
		"2: the discontinuous mention that opens here":   conllu(declared, "1 a Entity=(e1[1/2])"),
		"2: e1[2/2] opens, but the part before it":       conllu(declared, "1 a Entity=(e1[2/2])"),
		`2: the mention "e1-a-1-b-c" has more fields`:    conllu(declared, "1 a Entity=(e1-a-1-b-c)"),
		`2: "e2" in Bridge is not a link`:                conllu(declared, "1 a Bridge=e2|Entity=(e1)"),
		"1: global.Entity = etype names neither":         conllu("# global.Entity = etype", "1 a _"),
		"2: the text is not UTF-8":                       conllu(declared, "1 caf\xe9 _"),
		"3: more than 1000 mentions are open":            conllu(declared, "1 a Entity="+strings.Repeat("(e1", 1000), "2 b Entity=(e1"),
	} {
		items, problems, _ := readAll(file)
		if len(items) > 0 || len(problems) != 1 || !strings.HasPrefix(problems[0], "in.conllu:"+want) {
			t.Errorf("got %d documents and %q, want %q", len(items), problems, want)
		}
	}
}

func TestABadDocumentDoesNotStopTheOthers(t *testing.T) {
	last := conllu("# newdoc", "1 c Entity=(place-7)")
	items, problems, warnings := readAll(
		conllu("# newdoc id = first", "# global.Entity = entity-GRP", "1 a _") + conllu("# newdoc id = bad", "1 b Entity=7)") + last)
	equal(t, "problems", slices.Concat(problems, warnings), []string{`in.conllu:6: a mention of "7" closes here, but none is open`})
	equal(t, "names", []string{items[0].Document.Name, items[1].Document.Name}, []string{"first", "in-3"})
	equal(t, "source", string(items[1].Document.Source.Files[0].Data), last)
	equal(t, "type by the inherited declaration", items[1].Layer.Entity("7").Type, "place")
	written, _ := export(t, items[1])
	equal(t, "export", written, conllu("# newdoc", "# global.Entity = entity-GRP", "1 c Entity=(place-7)"))
}

func TestWhatDoesNotFitIsLeftOutWithAWarning(t *testing.T) {
	for want, misc := range map[string]string{
		"the link e9<e1 is left out":         "Bridge=e9<e1|Entity=(e1)",
		"_span:0..99 is left out":            "Entity=(e1---_span:0..99)",
		"the readings of this mention of e1": "Entity=(e1---_r1:same,_r1.to:e2.1)",
	} {
		items, _, warnings := readAll(conllu(declared, "1 a Entity=(e2)", "2 b "+misc))
		if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "in.conllu:3: "+want) {
			t.Fatalf("got %q, want %q", warnings, want)
		}
		equal(t, misc, items[0].Layer.Mention("m2"), &annotation.Mention{ID: "m2", Entity: "e1", Span: annotation.Span{at(2, 3)}})
	}
}

func TestFindGoesByExtensionOrContent(t *testing.T) {
	in := &format.Input{FS: fstest.MapFS{
		"a.CONLLU": {Data: []byte("broken")},
		"b.key":    {Data: []byte("\ufeff" + strings.ReplaceAll(story, "\n", "\r\n"))},
		"c.txt":    {Data: []byte("# A title\n1 thing to do\n")},
		"d.conll":  {Data: []byte("#begin document (d)\nd\t0\t0\tHi\t-\t-\t-\t-\t-\t(1)\n")},
		"e.tsv":    {Data: []byte("#FORMAT=WebAnno TSV 3.2\n\n#Text=Hi\n1-1\t0-2\tHi\t_\t_\t_\t_\t_\t_\t_\t\n")},
	}}
	paths := []string{"a.CONLLU", "b.key", "c.txt", "d.conll", "e.tsv"}
	for forced, want := range map[bool][]string{false: paths[:2], true: paths} {
		var found []string
		for _, unit := range Format.Find(in, paths, forced) {
			found = append(found, unit.Path)
		}
		equal(t, fmt.Sprint("forced ", forced), found, want)
	}
}
