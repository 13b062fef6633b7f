package muc_test

import (
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
	"referent/internal/format/marks/markstest"
	"referent/internal/format/muc"
	"referent/internal/testenv"
)

var story = kit.Files{"keys.txt": `<DOC>
<DOCID> wire-1 </DOCID>
<STORYID cat=a pri=r> A1 </STORYID>
<SLUG> BC-<COREF ID="7">MILL</COREF>-SOLD </SLUG>
<TEXT>
<p>
<COREF ID="1" TYPE="IDENT" REF="3">Her</COREF> firm, R&D &AMP; Co &MD; &LR;said <COREF ID="3" MIN="Zoé Roy">Ms Zoé
Roy</COREF> &unknown; sold
<p>
<COREF ID="4" TYPE="IDENT" REF="7" MIN="mill|windmill" STATUS="OPT">the windmill, or mill, of <COREF ID="5" TYPE="IDENT" REF="3">her</COREF> town</COREF>.
</TEXT>
</DOC>
`}

var contract = kit.Contract{
	Format: muc.Format,
	Losses: markstest.LossesWithoutValues(map[string][]kit.Aspect{
		"head changed":                {kit.Head},
		"mention that crosses":        {kit.Span},
		"mention across other markup": nil,
	}),
	Unchecked: []kit.Aspect{kit.Tokens, kit.Sentences},
}

func TestRoundTrips(t *testing.T) { contract.RoundTrips(t, story) }

func TestVariations(t *testing.T) {
	own, _ := kit.Write(t, muc.Format, kit.Read(t, kit.Files{"own.txt": "Zoé left."})...)
	kit.Variations(t, kit.Sample{Files: kit.Files{"keys.txt": story["keys.txt"], "own.sgml": own["own.sgml"]}})
	kit.Variations(t, kit.Sample{Files: kit.Files{"keys.xml": `<?xml version="1.0"?><!DOCTYPE DOCS [<!ENTITY AMP "and">]><DOCS>` + story["keys.txt"] + "</DOCS>"}})
}

func FuzzFiles(f *testing.F) { kit.Fuzz(f, muc.Format, story, ontoNotes) }

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, muc.Format) }

func TestWhatTagsBecome(t *testing.T) {
	item := kit.Read(t, story)[0]
	doc, layer := item.Document, item.Layer
	var paragraphs []string
	for _, r := range doc.Paragraphs {
		paragraphs = append(paragraphs, doc.Text.Slice(r))
	}
	kit.Same(t, doc.Name, "wire-1")
	kit.Same(t, paragraphs, []string{"wire-1", "A1", "BC-MILL-SOLD", "Her firm, R&D & Co — said Ms Zoé\nRoy &unknown; sold", "the windmill, or mill, of her town."})
	kit.Same(t, kit.Chains(item), []string{"MILL|the windmill, or mill, of her town", "Her|Ms Zoé Roy|her"})
	kit.Same(t, doc.Text.Slice(layer.Mention("3").Head[0]), "Zoé\nRoy")
	kit.Same(t, layer.Mention("3").Attributes, nil)
	kit.Same(t, layer.Mention("4").Head[0].Start-layer.Mention("4").Span[0].Start, len("the windmill, or "))
	kit.Same(t, layer.Mention("4").Attributes, annotation.Attributes{"MIN": "mill|windmill", "STATUS": "OPT"})
	kit.Same(t, layer.Mention("1").First().Antecedents, []annotation.MentionID{"3"})
}

func TestAnUneditedDocumentGoesOutAsItCame(t *testing.T) {
	files, losses := kit.Write(t, muc.Format, kit.Read(t, story)...)
	kit.Same(t, files, kit.Files{"wire-1.sgml": story["keys.txt"]})
	kit.Same(t, losses, nil)
}

func TestADocumentFromAnotherFormat(t *testing.T) {
	item := kit.Read(t, kit.Files{"a.txt": "a < b &lt; c\n\nd", "a.ann": "T1\tMention 0 5\ta < b\nT2\tMention 4 12\tb &lt; c\n*\tEquiv T1 T2"})[0]
	files, _ := contract.Survives(t, item)
	kit.Same(t, files["a.sgml"], "<DOC>\n<DOCNO> a </DOCNO>\n<TXT>\n"+
		`<p><COREF ID="1">a &lt; <COREF ID="2" TYPE="IDENT" REF="1">b</COREF></COREF> &amp;lt; c</p>`+"\n\n<p>d</p>\n</TXT>\n</DOC>\n")
}

var ontoNotes = kit.Files{"a.coref": `<DOC DOCNO="nw/1"><TEXT PARTNO="000">
<COREF ID="8" TYPE="IDENT"><COREF ID="9" TYPE="APPOS">Ada</COREF> , <COREF ID="9" TYPE="APPOS">a poet</COREF></COREF> said <coref id=8 type=IDENT>she</coref> left
</TEXT></DOC>`}

func TestOntoNotesNamesEntities(t *testing.T) {
	got := kit.Import(t, ontoNotes, catalog.Options{})
	kit.Says(t, got.Warnings, "a.coref:2: left out: 2 parts of appositions")
	kit.Same(t, kit.Chains(got.Items[0]), []string{"Ada , a poet|she"})
}

func TestOneBadDocumentSparesTheOthers(t *testing.T) {
	got := kit.Import(t, kit.Files{"a": strings.Join([]string{
		`<DOC><COREF ID=1 REF=2><ENAMEX>Ada</ENAMEX></COREF> <COREF ID=1>she</COREF></DOC>`,
		`<DOC><COREF ID=1>Ada</DOC>`,
		`<DOC>Ada</COREF></DOC> stray`,
		`<DOC>` + strings.Repeat("<COREF>", 101) + `</DOC>`,
		`<DOC> </DOC>`,
		`<DOC>Ada`,
	}, "\n")}, catalog.Options{})
	kit.Same(t, got.Items[0].Document.Name, "a-1")
	kit.Same(t, kit.Chains(got.Items[0]), []string{"Ada", "she"})
	kit.Says(t, got.Warnings, "a:3: left out: text outside", "a:1: left out: 1 tag of the named", `a:1: left out: a link, since no mention has the ID "2"`, `a:1: the ID "1" is also`)
	kit.Says(t, got.Faults, "a:2: this <COREF> is never closed", "a:3: </COREF> closes nothing", "a:4: mentions nest deeper", "a:5: the document has no text", "a:6: this <DOC> has no </DOC>")
}

func TestABareHeaderIsNoText(t *testing.T) {
	doc := kit.Read(t, kit.Files{"a": "<DOC> \n<DOCNO>b</DOCNO> \n\n<TXT> \nAda\n</TXT> \n</DOC> "})[0].Document
	kit.Same(t, []string{doc.Name, string(doc.Text)}, []string{"b", "Ada"})
}

func TestAFragmentIsOneDocument(t *testing.T) {
	forced := catalog.Options{Format: "muc"}
	kit.Same(t, kit.Chains(kit.Import(t, kit.Files{"a": "<COREF ID=1>Ada</COREF> left"}, forced).Items[0]), []string{"Ada"})
	kit.Says(t, kit.Import(t, kit.Files{"a": "Ada\n</DOC> left"}, forced).Faults, "a:2: </DOC> closes nothing")
}

func TestOtherFormatsKeepTheirFiles(t *testing.T) {
	var formats []string
	for _, item := range kit.Read(t, kit.Files{
		"ace.sgm":   "<DOC><DOCID>a</DOCID><TEXT>Words.</TEXT></DOC>",
		"guide.txt": `Write <DOC> and then <COREF ID="1">.`,
		"page.html": `<!DOCTYPE html><p>Write <COREF ID="1">.`,
	}) {
		formats = append(formats, item.Document.Source.Format)
	}
	kit.Same(t, formats, []string{"apf", "html", "text"})
}

func TestSamples(t *testing.T) {
	// Words, mentions, those with MIN, links and entities.
	for path, want := range map[string][5]int{"jcore/test1a.xml": {517, 105, 37, 74, 31}, "opennlp/LDC2003T13.sgml": {197}} {
		files := kit.Load(t, testenv.Shared(t, "formats", "muc", "samples"), path)
		item := kit.Read(t, files)[0]
		got := [5]int{len(strings.Fields(string(item.Document.Text)))}
		got[1], got[4] = kit.Count(item)
		for _, m := range item.Layer.Mentions() {
			if got[3] += len(m.First().Antecedents); len(m.Head) > 0 {
				got[2]++
			}
		}
		kit.Same(t, got, want)
		written, _ := contract.Survives(t, item)
		if again := written[written.Paths()[0]]; !strings.Contains(files[path], strings.TrimSpace(again)) {
			t.Errorf("%s came out as\n%s", path, again)
		}
	}
}
