package mmax2

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
	"referent/internal/format"
)

const (
	depotWords   = "Basedata/depot_words.xml"
	depotPhrases = "markables/depot_phrase_level.xml"
	depotCoref   = "markables/depot_coref_level.xml"
	depotUnits   = "markables/depot_unit_level.xml"
)

func depotFiles() files { return load("testdata/arrau") }

func depot(t tester) format.Item { return mustImport(t, depotFiles()).items[0] }

func spanIn(doc *annotation.Document, phrase string) annotation.Span {
	before, _, found := strings.Cut(string(doc.Text), phrase)
	if !found {
		panic("the text lacks " + phrase)
	}
	start := len([]rune(before))
	return annotation.Span{{Start: start, End: start + len([]rune(phrase))}}
}

// tiny is a project with one level, and with neither scheme nor common_paths.xml.
func tiny(words, level string, markables ...string) files {
	var list strings.Builder
	for i, word := range strings.Fields(words) {
		list.WriteString(`<word id="` + numbered("word", i+2) + `">` + word + "</word>\n")
	}
	return files{}.with("Basedata/t_words.xml", "<words>\n"+list.String()+"</words>").
		with("Markables/t_"+level+"_level.xml", "<markables>\n<markable "+strings.Join(markables, "/>\n<markable ")+"/>\n</markables>")
}

func TestARRAURelease(t *testing.T) {
	result := mustImport(t, depotFiles())
	doc, layer := result.items[0].Document, result.items[0].Layer
	if len(result.warnings)+len(result.skipped) > 0 {
		t.Errorf("warnings %q, skipped %q", result.warnings, result.skipped)
	}
	want := "Nadia Brandt met Omar at the depot. They hitched the engine to the boxcar.\n\n" +
		"Send it to Corning. That takes an hour, and it is late.\n\nThe driver picks the wagons up."
	if string(doc.Text) != want || len(doc.Paragraphs) != 3 || doc.Sentences[2] != (annotation.Sentence{From: 16, To: 21, Speaker: "B"}) {
		t.Errorf("text %q, paragraphs %v, sentences %v", string(doc.Text), doc.Paragraphs, doc.Sentences)
	}
	hitching, sending := spanIn(doc, "They hitched the engine to the boxcar"), spanIn(doc, "Send it to Corning")
	for _, want := range []annotation.Mention{
		{
			ID: "markable_1", Span: spanIn(doc, "Nadia Brandt"), Head: spanIn(doc, "Nadia Brandt"), Level: annotation.Name, Entity: "set_1",
			Readings: []annotation.Reading{{Kind: annotation.New}}, Attributes: annotation.Attributes{"gender": "female"},
		},
		{
			ID: "markable_3", Span: spanIn(doc, "the depot"), Head: spanIn(doc, "depot"), Level: annotation.Nominal, Entity: "set_3",
			Readings: []annotation.Reading{{Kind: annotation.New}},
		},
		{
			ID: "markable_4", Span: spanIn(doc, "They"), Level: annotation.Pronoun, Entity: "set_4",
			Readings: []annotation.Reading{{Kind: annotation.Sum, Antecedents: ids("markable_1", "markable_2")}},
		},
		{
			ID: "markable_7", Span: annotation.Span{doc.Tokens[17].Range}, Level: annotation.Pronoun, Entity: "set_5",
			Readings: []annotation.Reading{{Kind: annotation.Same, Antecedents: ids("markable_5")}, {
				Kind: annotation.Same, Antecedents: ids("markable_6"), Attributes: annotation.Attributes{"category": "concrete"},
				Bridges: []annotation.Bridge{{Anchor: "markable_5", Relation: "other"}},
			}},
		},
		{
			ID: "markable_9", Span: spanIn(doc, "That"), Level: annotation.Pronoun, Entity: "set_8",
			Readings: []annotation.Reading{{Kind: annotation.Deixis, Segments: []annotation.Span{hitching, sending}}},
		},
		{
			ID: "markable_10", Span: annotation.Span{doc.Tokens[27].Range}, Level: annotation.Pronoun,
			Readings: []annotation.Reading{{Kind: annotation.NonReferring, Detail: "expletive"}, {Kind: annotation.Deixis, Segments: []annotation.Span{sending}}},
		},
		{
			ID: "markable_11", Span: spanIn(doc, "The driver"), Level: annotation.Nominal, Entity: "set_2",
			Readings:   []annotation.Reading{{Kind: annotation.Same, Bridges: []annotation.Bridge{{Anchor: "markable_5", Relation: "poss-inv"}}}},
			Attributes: annotation.Attributes{"category": "animate"},
		},
		{
			ID: "markable_12", Span: append(spanIn(doc, "picks"), spanIn(doc, "up")...), Level: annotation.Nominal, Entity: "set_10",
			Attributes: annotation.Attributes{"shade": "dark"},
		},
	} {
		if diff := cmp.Diff(&want, layer.Mention(want.ID)); diff != "" {
			t.Error(diff)
		}
	}
	if omar, corning := layer.Entity("set_2"), layer.Entity("set_7"); omar.Type != "person" || corning.Type != "space" {
		t.Errorf("got %+v and %+v", omar, corning)
	}
}

func TestFirstReadingsMakeEntitiesWithoutSets(t *testing.T) {
	project := depotFiles()
	delete(project, depotCoref)
	layer := mustImport(t, project).items[0].Layer
	it := layer.Mention("markable_7").Entity
	if len(layer.Entities()) != 10 || it != layer.Mention("markable_5").Entity || it == layer.Mention("markable_6").Entity {
		t.Errorf("got %+v", layer.Contents())
	}
}

func TestOddMarkablesAreReadWithAWarning(t *testing.T) {
	const a, b = `id="markable_1" span="word_2"`, `id="markable_2" span="word_3"`
	const c = `id="markable_3" span="word_4" `
	for warning, test := range map[string]struct {
		markables []string
		readings  []annotation.Reading
		entities  int
	}{
		"taken for split antecedents": {
			[]string{a, b, c + `antecedent="markable_1;markable_2"`}, []annotation.Reading{{Kind: annotation.Sum, Antecedents: ids("markable_1", "markable_2")}}, 3,
		},
		"taken for alternative readings": {
			[]string{a, b, c + `reference="old" single_phrase_antecedent="markable_1;markable_2"`}, alternatives(ids("markable_1", "markable_2")), 2,
		},
		":3: markable_3: antecedent points to markable_9, which does not exist": {[]string{a, c + `antecedent="markable_9"`}, alternatives(nil), 2},
		"markable_3, which is not another mention":                              {[]string{c + `antecedent="markable_3"`}, alternatives(nil), 1},
		"in another set": {[]string{a + ` coref_set="set_1"`, c + `coref_set="set_2" antecedent="markable_1"`}, alternatives(nil), 2},
		`"group" means; it was taken for coreference`:  {[]string{a + ` group="set_1"`, c + `group="set_1"`}, nil, 1},
		"starts or ends at a word that does not exist": {[]string{`id="markable_3" span="word_1..word_3.5"`}, nil, 1},
	} {
		result := mustImport(t, tiny("Ann Bo they", "coref", test.markables...))
		layer := result.items[0].Layer
		if diff := cmp.Diff(test.readings, layer.Mention("markable_3").Readings); diff != "" || len(layer.Entities()) != test.entities ||
			!strings.Contains(strings.Join(result.warnings, "\n"), warning) {
			t.Errorf("%s: %d entities, warnings %q\n%s", warning, len(layer.Entities()), result.warnings, diff)
		}
	}
}

func TestText(t *testing.T) {
	const markable = `id="markable_1" span="word_2"`
	for words, want := range map[string][]string{
		`He said " it 's $ 5 ( really ) . " We do n't know !`: {`He said "it's $5 (really)."`, "We don't know!"},
		"J' ai dit „ ja “ , non ? Oui":                        {"J'ai dit „ja“, non?", "Oui"},
		"他 来 了 。 好":                                           {"他来了。", "好"},
	} {
		doc := mustImport(t, tiny(words, "coref", markable)).items[0].Document
		var got []string
		for i := range doc.Sentences {
			got = append(got, doc.Text.Slice(doc.SentenceRange(i)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	offsets := tiny("a , b", "coref", markable).replace("Basedata/t_words.xml", ">a", ` start="0" end="1">a`).
		replace("Basedata/t_words.xml", ">,", ` start="3" end="4">,`).replace("Basedata/t_words.xml", ">b", ` start="4" end="5">b`)
	if got := string(mustImport(t, offsets).items[0].Document.Text); got != "a  ,b" {
		t.Errorf("by offsets: %q", got)
	}
}

func TestLevelIsGuessedFromTheWords(t *testing.T) {
	project := tiny("Rain hit the Bank of Perth . Soon it hit US towns", "coref", `id="rain" span="word_2"`, `id="bank" span="word_4..word_7"`,
		`id="it" span="word_10"`, `id="us" span="word_12"`, `id="towns" span="word_12..word_13"`, `id="told" span="word_9" np_form="NE"`)
	got := map[annotation.MentionID]annotation.Level{}
	for _, m := range mustImport(t, project).items[0].Layer.Mentions() {
		got[m.ID] = m.Level
	}
	want := map[annotation.MentionID]annotation.Level{"rain": "nominal", "bank": "name", "it": "pronoun", "us": "name", "towns": "nominal", "told": "name"}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean, _ := mustExport(t, depot(t))
	each := func(change func(name, text string) (string, string)) files {
		changed := files{}
		for name := range clean {
			changed.with(change(name, clean.text(name)))
		}
		return changed
	}
	without := func(names ...string) files {
		rest := maps.Clone(clean)
		maps.DeleteFunc(rest, func(name string, _ *fstest.MapFile) bool { return slices.Contains(names, name) })
		return rest
	}
	for variant, project := range map[string]files{
		"CRLF and byte order marks": each(func(name, text string) (string, string) {
			return name, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n")
		}),
		"upper-case names":        each(func(name, text string) (string, string) { return strings.ToUpper(name), text }),
		"an extra folder":         each(func(name, text string) (string, string) { return "corpus/v1/" + name, text }),
		"one flat folder":         each(func(name, text string) (string, string) { return baseName(name), text }),
		"an absolute path":        without().replace(layoutPart, ">Basedata/", `>C:\corpus\Basedata\`),
		"a path out of the input": without().replace(layoutPart, ">markables/", ">../../old/"),
		"no .mmax file":           without("depot.mmax"),
		"no common_paths.xml":     without(layoutPart),
	} {
		result := mustImport(t, project)
		if diff := cmp.Diff(depot(t).Layer.Contents(), result.items[0].Layer.Contents()); diff != "" || len(result.items) != 1 || len(result.skipped) > 0 {
			t.Errorf("%s: %d documents, left %q\n%s", variant, len(result.items), result.skipped, diff)
		}
		mustExport(t, result.items...)
	}
}

func TestBadFilesNameLineAndCause(t *testing.T) {
	noWords := depotFiles()
	delete(noWords, depotWords)
	for want, project := range map[string]files{
		`depot.mmax:3: its words file "depot_words.xml" is missing`:           noWords,
		"depot.mmax:2: the root element is <project>":                         depotFiles().replace("depot.mmax", "mmax_project", "project"),
		"common_paths.xml:1: the file ends inside <common_paths>":             depotFiles().with(layoutPart, "<common_paths>"),
		depotWords + `:6: line 4 has the id "word_1" already`:                 depotFiles().replace(depotWords, `"word_3"`, `"word_1"`),
		depotWords + `:6: the word "met" has no id`:                           depotFiles().replace(depotWords, ` id="word_3"`, ""),
		depotWords + ":7: the text is not UTF-8":                              depotFiles().replace(depotWords, "Omar", "Om\xe4r"),
		depotWords + ":7: the XML is not well-formed":                         depotFiles().replace(depotWords, "Omar", "R&D"),
		depotPhrases + `:5: markable_2: "word_99" is not in the words file`:   depotFiles().replace(depotPhrases, `"word_4"`, `"word_99"`),
		depotPhrases + `:5: markable_2: the range "word_4..word_2" runs back`: depotFiles().replace(depotPhrases, `"word_4"`, `"word_4..word_2"`),
		depotPhrases + ":5: markable_2: it has no span":                       depotFiles().replace(depotPhrases, ` span="word_4"`, ""),
		depotPhrases + ":5: markable_1: line 4 has the same id":               depotFiles().replace(depotPhrases, `id="markable_2"`, `id="markable_1"`),
	} {
		if result := tryImport(project); len(result.items) > 0 || len(result.faults) != 1 || !strings.HasPrefix(result.faults[0], want) {
			t.Errorf("want %q, got %d documents and %q", want, len(result.items), result.faults)
		}
	}
}

// Whatever can be read can be written, and read again.
func FuzzRead(f *testing.F) {
	project := depotFiles()
	f.Add(project.text(depotWords), project.text(depotPhrases), project.text(depotCoref))
	f.Add(`<words><word id="w"/><word id="word_2.5">a b</word></words>`,
		`<markables><markable id="x:1" span="w, word_2.5" ref="x:1;" chain="a"/></markables>`, "<markables/>")
	f.Fuzz(func(t *testing.T, words, phrases, coref string) {
		for _, item := range tryImport(maps.Clone(project).with(depotWords, words).with(depotPhrases, phrases).with(depotCoref, coref)).items {
			out, _, err := writeAll(item)
			if err != nil {
				t.Fatal(err)
			}
			checkReadsBack(t, item, mustImport(t, out).items[0], nil)
		}
	})
}
