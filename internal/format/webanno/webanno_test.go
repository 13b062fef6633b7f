package webanno_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
	"referent/internal/format/marks/markstest"
	"referent/internal/format/webanno"
	"referent/internal/testenv"
)

func tsv(text string) kit.Files { return kit.Files{"a.tsv": strings.ReplaceAll(text, "→", "\t")} }

var chained = tsv(`#FORMAT=WebAnno TSV 3.3
#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceRelation|referenceType


#Sentence.id=first
#Text=Her ex-boss
#Text=met Zoé;
1-1→0-3→Her→*->1-1|*->2-2→person[1]|person[2]→
1-2→4-11→ex-boss→*->1-1→person[1]→
1-2.1→7-11→boss→*->3-1→*[3]→
1-3→12-15→met→_→_→
1-4→16-19→Zoé→cataphoric->2-1→person[2]→
1-5→19-20→\;→_→_→

#Text=He left
2-1→22-24→He→*->1-2→a\_b[1]→
2-2→25-29→left→_→_→
`)

var related = tsv(`#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Referent|entity|identity|infstat
#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent
#Summary=They meet.


#Text=Zoé met her boss
1-1→0-3→Zoé→person→Zoé\_Roy→new→ana|bridge:aggr→1-3[2_0]|2-1→
1-2→4-7→met→_→_→_→_→_→
1-3→8-11→her→person[1]|person[2]→*[1]|Zoé\_Roy[2]→new[1]|giv[2]→bridge:aggr→2-1[0_1]→
1-4→12-16→boss→person[1]→*[1]→new[1]→_→_→

#Text=They talked
2-1→17-21→They→person→*→*→_→_→
2-2→22-28→talked→_→_→_→_→_→
`)

var contract = kit.Contract{
	Format: webanno.Format,
	Losses: markstest.LossesWithoutValues(map[string][]kit.Aspect{
		"white space between sentences": {kit.Spacing},
		// Where the spacing differs too, an empty span's move does not show.
		"mention moved out of white space": {kit.Span, kit.Spacing},
		"statement of a relation":          {kit.Statements},
	}),
}

func TestRoundTrips(t *testing.T) { contract.RoundTrips(t, chained, related) }

func TestVariations(t *testing.T) {
	kit.Variations(t, kit.Sample{Files: kit.Files{"a.tsv": chained["a.tsv"], "b.tsv": related["a.tsv"]}})
}

func FuzzFiles(f *testing.F) { kit.Fuzz(f, webanno.Format, chained, related, layered) }

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, webanno.Format) }

func TestChains(t *testing.T) {
	item := kit.Read(t, chained)[0]
	kit.Same(t, string(item.Document.Text), "Her ex-boss\nmet Zoé;\n\nHe left")
	kit.Same(t, kit.Chains(item), []string{"person: Her ex-boss|He", "person: Her|Zoé", "boss"})
	kit.Same(t, item.Layer.Mention("m2").First().Antecedents, []annotation.MentionID{"m4"})
	kit.Same(t, item.Layer.Mention("m4").Attributes, annotation.Attributes{"referenceRelation": "cataphoric"})
	kit.Same(t, item.Layer.Mention("m5").Attributes, annotation.Attributes{"referenceType": "a_b"})
}

func TestSpansWithRelations(t *testing.T) {
	item := kit.Read(t, related)[0]
	kit.Same(t, kit.Chains(item), []string{"person: Zoé|her", "person: her boss", "person: They"})
	kit.Same(t, item.Layer.Entities()[0].Identifiers, []annotation.Identifier{{Resource: annotation.Wikipedia, ID: "Zoé_Roy"}})
	kit.Same(t, item.Layer.Mention("m3").Attributes, annotation.Attributes{"infstat": "giv", "link_type": "ana"})
	kit.Same(t, item.Layer.Mention("m4").First(), annotation.Reading{Kind: annotation.Sum, Antecedents: []annotation.MentionID{"m1", "m2"}})
}

func TestUneditedFilesGoOutAsTheyCame(t *testing.T) {
	for _, files := range []kit.Files{chained, related} {
		again, losses := kit.Write(t, webanno.Format, kit.Read(t, files)...)
		kit.Same(t, again, files)
		kit.Same(t, losses, nil)
	}
}

func TestOffsetsCountUTF16(t *testing.T) {
	item := kit.Read(t, kit.Files{"a.txt": "😀 Ada", "a.ann": "T1\tperson 2 4\tAd"})[0]
	item.Document.Sentences = []annotation.Sentence{{To: 2}}
	files, _ := kit.Write(t, webanno.Format, item)
	kit.Same(t, files, tsv(`#FORMAT=WebAnno TSV 3.3
#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceRelation|referenceType


#Text=😀 Ada
1-1→0-2→😀→_→_→
1-2→3-6→Ada→_→_→
1-2.1→3-5→Ad→*->1-1→person[1]→
`))
}

var layered = tsv(`#FORMAT=WebAnno TSV 3.3
#T_SP=x.api.lexmorph.POS|value
#T_SP=x.Thing|identifier|value
#T_RL=x.Link|label|BT_x.Thing
#T_RL=x.Near|BT_x.Thing


#Text=Ada King wrote it herself
1-1→0-3→Ada→NNP[7]→http://kb.example/e/Q1[1]→PER[1]→coref→1-5[0_1]→_→
1-2→4-8→King→NNP[7]→http://kb.example/e/Q1[1]→PER[1]→_→_→_→
1-3→9-14→wrote→VBD→_→_→_→_→_→
1-4→15-17→it→PRP→*→WORK→author→1-1[1_0]→1-5→
1-5→18-25→herself→PRP→*→PER→_→_→_→
`)

func TestChoices(t *testing.T) {
	got := kit.Import(t, layered, catalog.Options{})
	kit.Says(t, got.Warnings, "only kept for export as WebAnno TSV: 2 layers (POS, Near)")
	kit.Same(t, kit.Chains(got.Items[0]), []string{"PER: Ada King|herself", "WORK: it"})
	kit.Same(t, got.Items[0].Layer.Relations()[0].Type, "author")
	kit.Same(t, got.Items[0].Layer.Entities()[0].Identifiers, []annotation.Identifier{{Resource: "http://kb.example/e/", ID: "Q1"}})
	for choice, want := range map[[2]string][]string{
		{"webanno.layer", "x.Thing"}:           {"PER: Ada King", "WORK: it", "PER: herself"},
		{"webanno.layer", "none"}:              nil,
		{"webanno.type", "none"}:               {"Ada King|herself", "it"},
		{"webanno.coreference", "link:author"}: {"PER: Ada King|it", "PER: herself"},
	} {
		kit.Same(t, kit.Chains(kit.Import(t, layered, kit.Choosing(choice[0], choice[1])).Items[0]), want)
		kit.Says(t, []string{fmt.Sprint(got.Choices)}, "{"+choice[1]+" ")
	}
}

func TestOtherLayersAreCarried(t *testing.T) {
	item := kit.Edited(t, kit.Import(t, layered, catalog.Options{}).Items[0], func(c *annotation.Contents) {
		c.Mentions[2].Span = annotation.Span{{Start: 18, End: 21}}
	})
	files, losses := kit.Write(t, webanno.Format, item)
	kit.Says(t, []string{fmt.Sprint(losses)}, "[{a layer Near left out, as it points to mentions 1 []}]")
	kit.Same(t, files, tsv(`#FORMAT=WebAnno TSV 3.3
#T_SP=x.api.lexmorph.POS|value
#T_SP=x.Thing|identifier|value
#T_RL=x.Link|label|BT_x.Thing


#Text=Ada King wrote it herself
1-1→0-3→Ada→NNP[7]→http://kb.example/e/Q1[8]→PER[8]→coref→1-5.1[0_8]→
1-2→4-8→King→NNP[7]→http://kb.example/e/Q1[8]→PER[8]→_→_→
1-3→9-14→wrote→VBD→_→_→_→_→
1-4→15-17→it→PRP→*→WORK→author→1-1[8_0]→
1-5→18-25→herself→PRP→_→_→_→_→
1-5.1→18-21→her→_→http://kb.example/e/Q1→PER→_→_→
`))
}

func TestAProjectsExport(t *testing.T) {
	one, other := chained["a.tsv"], related["a.tsv"]
	var got []string
	for _, item := range kit.Read(t, kit.Files{
		"p/annotation/one.txt/ann.tsv": one, "p/annotation/one.txt/bo.tsv": one, "p/annotation/one.txt/INITIAL_CAS.tsv": one,
		"p/curation/one.txt/CURATION_USER.tsv": one, "p/annotation/two.tsv/INITIAL_CAS.tsv": other,
		"p/source/one.txt": "Her ex-boss", "p/source/two.tsv": other, "p/source/three.txt": "Not opened yet.",
		"p/annotation_ser/one.txt/ann.ser": "\xac\xed", "p/exportedproject.json": "{}",
		"q/annotation/train/a.tsv": one, "q/annotation/train/b.tsv": other,
	}) {
		got = append(got, item.Document.Name+"/"+item.Annotator)
	}
	kit.Same(t, got, []string{"one/CURATION_USER", "a/", "b/", "one/ann", "one/bo", "two/", "three/"})
}

func TestFaults(t *testing.T) {
	for want, change := range map[string][2]string{
		"a.tsv:1: the file does not start with #FORMAT=WebAnno TSV 3": {"TSV 3.3", "TSV 2"},
		"do not save it from a spreadsheet":                           {"#FORMAT", `"#FORMAT`},
		"a.tsv:2: a chain layer has the two features":                 {"|referenceType", ""},
		"a.tsv:11: the row has 4 columns":                             {"met\t_\t_\t", "met\t_"},
		`a.tsv:11: the token "met" is not at 11-14`:                   {"12-15", "11-14"},
		`a.tsv:10: the link "3-1" of a chain`:                         {"*->3-1", "3-1"},
		"a.tsv:16: the sentence starts at 2":                          {"22-24", "2-4"},
		"a.tsv:16: the offsets leave more than the limit":             {"22-24", "22000000-22000002"},
		"is in none of the formats":                                   {"#FORMAT=WebAnno TSV 3.3", "word\tcount"},
	} {
		kit.Says(t, kit.Import(t, tsv(strings.Replace(chained["a.tsv"], change[0], change[1], 1)), catalog.Options{}).Faults, want)
	}
}

func TestGUMSamples(t *testing.T) {
	files := kit.Load(t, testenv.Shared(t, "formats", "webanno-tsv", "samples", "gum"), "*.tsv")
	got := map[string][5]int{}
	for _, item := range kit.Read(t, files) {
		counts := [5]int{len(item.Document.Tokens)}
		counts[1], counts[2] = kit.Count(item)
		for _, m := range item.Layer.Mentions() {
			if counts[3] += len(m.First().Bridges); m.First().Kind == annotation.Sum {
				counts[4] += len(m.First().Antecedents)
			}
		}
		got[item.Document.Name] = counts
		contract.Survives(t, item)
	}
	kit.Same(t, got, map[string][5]int{
		"GUM_academic_huh": {1097, 285, 170, 8, 7}, "GUM_bio_galois": {1243, 371, 189, 22, 2}, "GUM_bio_moreau": {1016, 346, 216, 7, 2},
	})
}

func TestINCEpTIONsChains(t *testing.T) {
	files := kit.Load(t, testenv.Shared(t, "formats", "webanno-tsv", "samples", "inception"), "coref.tsv")
	item := kit.Import(t, files, catalog.Options{}).Items[0]
	mentions, chains := kit.Count(item)
	kit.Same(t, []int{len(item.Document.Tokens), mentions, chains}, []int{5194, 651, 89})
	again, losses := kit.Write(t, webanno.Format, item)
	kit.Same(t, losses, nil)
	kit.Same(t, again, files)
}

// The rows and cells of these files are made anew from their annotation, so
// equal bytes show that we write as INCEpTION does.
func TestINCEpTIONsOwnTestFiles(t *testing.T) {
	files := kit.Load(t, testenv.Shared(t, "formats", "webanno-tsv", "samples", "inception", "tsv3-suite"), "*/reference.tsv")
	subToken := regexp.MustCompile(`(?m)^\d+-\d+\.\d+\t.*\n`)
	tokens, remade := 0, 0
	for _, path := range files.Paths() {
		file := files[path]
		// An empty relation layer makes a layer of spans the one that is written.
		if lone := regexp.MustCompile(`\A.*\n#T_SP=([^|]*)\|[^R\n]*\n\n`).FindStringSubmatch(file); lone != nil && !strings.Contains(lone[1], "lexmorph") {
			file = strings.Replace(strings.ReplaceAll(file, "\t\n", "\t_\t\n"), "\n\n", "\n#T_RL=x.Coref|BT_"+lone[1]+"\n\n", 1)
		}
		got := kit.Import(t, kit.Files{"a.tsv": file}, catalog.Options{})
		kit.Same(t, got.Faults, nil)
		item := got.Items[0]
		tokens += len(item.Document.Tokens)
		// In testSubTokenRelation the sub-tokens are not in text order, which means nothing.
		if len(got.Warnings) > 0 || strings.HasPrefix(path, "testSubTokenRelation/") || len(item.Layer.Mentions()) == 0 {
			continue
		}
		remade++
		item.Document.Source.Files[0].Data = subToken.ReplaceAll([]byte(file), nil)
		if again, _ := kit.Write(t, webanno.Format, item); again["a.tsv"] != file {
			t.Errorf("%s came out as\n%s\nand not as\n%s", path, again["a.tsv"], file)
		}
	}
	kit.Same(t, []int{len(files), tokens, remade}, []int{75, 345, 51})
}
