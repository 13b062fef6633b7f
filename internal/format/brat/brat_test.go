package brat_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/brat"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
	"referent/internal/format/marks/markstest"
	"referent/internal/testenv"
)

const text = "Zoé met Bob.\nShe liked his\nold boat. They painted the mast.\n"

var story = kit.Files{"story.txt": text, "story.ann": `T1	Person 0 3	Zoé
T2	Person 8 11	Bob
R1	Coref Arg1:T3 Arg2:T1	
T3	Person 13 16	She
T4	Person 23 26	his
T5	Vehicle 23 26;27 35	his old boat
T6	Group 37 41	They
T7	Mention 50 58	the mast
*	Equiv T2 T4
R2	SplitAntecedent Arg1:T6 Arg2:T1
R3	SplitAntecedent Arg1:T6 Arg2:T2
R4	Bridging-part Anaphor:T7 Antecedent:T5
R5	Owns Arg1:T4 Arg2:T5
A1	Level T3 Pronoun
A2	Generic T7
A3	Tense R5 past
N1	Reference T1 Wikipedia:Zo%C3%A9	Zoé
N2	Reference T2 Wikipedia:64488	Bob
#1	AnnotatorNotes T7	of the boat?
`}

var contract = kit.Contract{
	Format: brat.Format,
	Losses: markstest.Losses(map[string][]kit.Aspect{
		"span changed at a line break": {kit.Span},
		"statement of a relation":      {kit.Statements},
	}),
	Derived:   []kit.Aspect{kit.Statements},
	Unchecked: []kit.Aspect{kit.Tokens, kit.Sentences},
}

func TestRoundTrips(t *testing.T) { contract.RoundTrips(t, story) }

func TestVariations(t *testing.T) {
	kit.Variations(t, kit.Sample{Files: story, Keeps: func(variation, path string) bool {
		return path == "story.txt" && (strings.HasPrefix(variation, "blank lines") || variation == "no last line end")
	}})
}

func FuzzFiles(f *testing.F) { kit.Fuzz(f, brat.Format, story, byTypes, byEvents) }

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, brat.Format) }

func TestWhatLinesBecome(t *testing.T) {
	item := kit.Read(t, story)[0]
	layer := item.Layer
	kit.Same(t, kit.Chains(item), []string{"Person: Zoé|She", "Person: Bob|his", "Vehicle: his old boat", "Group: They", "the mast"})
	kit.Same(t, layer.Mention("T5").Span, annotation.Span{{Start: 23, End: 35}})
	kit.Same(t, layer.Mention("T3").Level, annotation.Pronoun)
	kit.Same(t, layer.Mention("T6").First(), annotation.Reading{Kind: annotation.Sum, Antecedents: []annotation.MentionID{"T1", "T2"}})
	kit.Same(t, layer.Mention("T7").First().Bridges, []annotation.Bridge{{Anchor: "T5", Relation: "part"}})
	kit.Same(t, layer.Mention("T7").Attributes, annotation.Attributes{"Generic": "true", "comment": "of the boat?"})
	kit.Same(t, layer.Entities()[0].Identifiers, []annotation.Identifier{{Resource: annotation.Wikipedia, ID: "Zoé"}})
	kit.Same(t, layer.Entities()[1].Identifiers, []annotation.Identifier{{Resource: "Wikipedia-page-id", ID: "64488"}})
	r := layer.Relations()[0]
	kit.Same(t, fmt.Sprintln(r.Type, r.From, r.To, r.Attributes, item.Scheme.RelationTypes), "Owns T4 T5 map[Tense:past] [{Owns []}]\n")
}

func withAnn(text, ann string) kit.Files { return kit.Files{"a.txt": text, "a.ann": ann} }

var (
	byTypes = withAnn(text, "T1\tZoé_Roy-1 0 3\tZoé\nT2\tPROP_PER 0 3\tZoé\nT3\tZoé_Roy-1 13 16\tShe\nT4\tPRON_PER 13 16\tShe\n")

	byEvents = withAnn(text, "T1\tx-CoreferenceLink 0 3\tZoé\nT2\tx-CoreferenceLink 13 16\tShe\nT3\tToken 4 7\tmet\n"+
		"E1\tx-CoreferenceLink:T1 next:E2\nE2\tx-CoreferenceLink:T2\n")
)

func TestWaysToSayCoreference(t *testing.T) {
	const spans = "T1\tP 0 3\tZoé\nT2\tP 13 16\tShe\n"
	const references = spans + "N1\tReference T1 KB:7\tZoé\nN2\tReference T2 KB:7\tZoé\n"
	joined, apart := []string{"P: Zoé|She"}, []string{"P: Zoé", "P: She"}
	declared := withAnn(text, references)
	declared["annotation.conf"] = "[relations]\nAnaphora\tArg1:P, Arg2:P\n"
	for name, c := range map[string]struct {
		files  kit.Files
		chosen string
		want   []string
	}{
		"types":                      {byTypes, "", []string{"PER: Zoé|She"}},
		"events":                     {byEvents, "", []string{"Zoé|She"}},
		"references":                 {withAnn(text, references), "", joined},
		"references beside a config": {declared, "", apart},
		"references by choice":       {declared, "references", joined},
		"an unknown relation":        {withAnn(text, spans+"R1\tGleich Arg1:T2 Arg2:T1\n"), "", apart},
		"a chosen relation":          {withAnn(text, spans+"R1\tGleich Arg1:T2 Arg2:T1\n"), "link:Gleich", joined},
		"a denial":                   {withAnn(text, spans+"R1\tNon-coref Arg1:T2 Arg2:T1\n"), "", apart},
		"nothing by choice":          {withAnn(text, spans+"R1\tCoref Arg1:T2 Arg2:T1\n"), "none", apart},
	} {
		t.Run(name, func(t *testing.T) {
			var options catalog.Options
			if c.chosen != "" {
				options = kit.Choosing("brat.coreference", c.chosen)
			}
			got := kit.Import(t, c.files, options)
			kit.Same(t, kit.Chains(got.Items[0]), c.want)
			if offered := fmt.Sprint(got.Choices); !strings.Contains(offered, "{"+c.chosen) {
				t.Errorf("the choices are %s", offered)
			}
		})
	}
}

func TestOffsetsAsOtherToolsCountThem(t *testing.T) {
	for name, files := range map[string]kit.Files{
		"code points":       withAnn("😀\r\nAda", "T1\tP 3 6\tAda"),
		"CRLF as one":       withAnn("😀\r\nAda", "T1\tP 2 5\tAda"),
		"CRLF, since lost":  withAnn("😀\nAda", "T1\tP 3 6\tAda"),
		"UTF-16":            withAnn("😀😀😀\nAda", "T1\tP 7 10\tAda"),
		"bytes":             withAnn("😀\nAda", "T1\tP 5 8\tAda"),
		"a byte order mark": withAnn("\ufeffa Ada", "T1\tP 3 6\tAda"),
	} {
		t.Run(name, func(t *testing.T) { kit.Same(t, kit.Chains(kit.Read(t, files)[0]), []string{"P: Ada"}) })
	}
}

func TestFaults(t *testing.T) {
	for want, files := range map[string]kit.Files{
		"a.ann: its text a.txt is missing":                       {"a.ann": ""},
		`a.ann:1: T1 says "Bob", and the text there is "Zoé"`:    withAnn(text, "T1\tP 0 3\tBob"),
		"a.ann:1: T1 ends after the text":                        withAnn(text, "T1\tP 0 300\tZoé"),
		"a.ann:2: the id T1 is also that of line 1":              withAnn(text, "T1\tP 0 3\tZoé\nT1\tP 0 3\tZoé"),
		"a.ann:1: the line is not a span of the form T1<tab>Per": withAnn(text, "T1 P 0 3 Zoé"),
		"a.ann:1: no line has one of brat's forms":               withAnn(text, "something else"),
	} {
		kit.Says(t, kit.Import(t, files, catalog.Options{}).Faults, want)
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	got := kit.Import(t, withAnn(text, "T1\tP 0 3\tZoé\nT2\tMeet 4 7\tmet\nE1\tMeet:T2 Who:T1\n*\tNear T1 T2\nR1\tCoref Arg1:T1 Arg2:T9\nR2\tCoref T1\n"), catalog.Options{})
	kit.Says(t, got.Warnings, "a.ann:6: left out: 1 line without", "a.ann:3: left out: 1 argument of events", "a.ann:4: left out: 1 link in sets", "a.ann:5: left out: 1 line with an id")
}

func TestOnlyItsOwnTextsAreTaken(t *testing.T) {
	items := kit.Read(t, kit.Files{"a.txt": text, "a.ann": "", "b.txt": "Plain.", "visual.conf": "[labels]"})
	kit.Same(t, []string{items[0].Document.Source.Format, items[1].Document.Source.Format}, []string{"brat", "text"})
}

func TestWrittenFiles(t *testing.T) {
	files, losses := kit.Write(t, brat.Format, kit.Read(t, story)...)
	kit.Same(t, losses, nil)
	kit.Same(t, files["story.txt"], text)
	for _, line := range []string{"T5\tVehicle 23 26;27 35\this old boat", "R1\tCoreference Arg1:T3 Arg2:T1\t", "N2\tReference T2 Wikipedia:64488\t64488"} {
		kit.Says(t, []string{files["story.ann"]}, "\n"+line+"\n")
	}
	for _, line := range []string{"Bridging-part\tArg1:<ENTITY>, Arg2:<ENTITY>", "Vehicle", "Generic\tArg:<ENTITY>", "Tense\tArg:<RELATION>, Value:past"} {
		kit.Says(t, []string{files["annotation.conf"]}, "\n"+line+"\n")
	}
}

func TestNamesThatBratWouldMisread(t *testing.T) {
	item := kit.Edited(t, kit.Read(t, story)[0], func(c *annotation.Contents) {
		c.Relations[0].Type, c.Entities[0].Type = "alias", "a person"
		c.Entities[1].Identifiers = []annotation.Identifier{{Resource: annotation.Wikipedia, ID: "1984"}}
		c.Mentions[0].Attributes = annotation.Attributes{"comment": "two\nlines"}
	})
	odd := contract
	odd.Losses = markstest.Losses(map[string][]kit.Aspect{"relation type changed": {kit.Relations}, "entity type changed": {kit.Type}})
	_, back := odd.Survives(t, item)
	kit.Same(t, kit.Chains(back)[0], "a_person: Zoé|She")
}

func TestSamples(t *testing.T) {
	for folder, want := range map[string]struct {
		documents, characters int
		lines                 [8]int
		mentions, entities    int
	}{
		"litbank":                     {2, 19635, [8]int{1074, 0, 16}, 545, 114},
		"brat-examples/news-tutorial": {9, 13278, [8]int{113, 0, 8, 2, 23, 11, 1, 4}, 113, 110},
		"brat-examples/bionlp-epi":    {3, 5068, [8]int{83, 0, 0, 6, 11}, 83, 77},
		"dkpro":                       {6, 419, [8]int{225, 2, 1, 0, 145, 150, 0, 3}, 38, 33},
	} {
		t.Run(folder, func(t *testing.T) {
			path := testenv.Shared(t, "formats", "brat", "samples", folder)
			got := kit.Import(t, kit.Load(t, path, "*.*"), catalog.Options{})
			kit.Same(t, got.Faults, nil)
			var lines [8]int
			characters := 0
			for _, item := range got.Items {
				kit.Same(t, brat.CountLines(&format.Input{FS: os.DirFS(path)}, item.Document.Name+".ann", &lines), nil)
				characters += len(item.Document.Text)
				contract.Survives(t, item)
			}
			mentions, entities := kit.Count(got.Items...)
			kit.Same(t, lines, want.lines)
			kit.Same(t, []int{len(got.Items), characters, mentions, entities}, []int{want.documents, want.characters, want.mentions, want.entities})
		})
	}
}
