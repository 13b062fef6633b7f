package apf_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/testenv"
)

func TestSamplesReadWithTheirCountsAndLoseNothing(t *testing.T) {
	for _, sample := range []struct {
		dir, apf string
		year     int
		counts   [5]int // characters, entities, mentions, relations, statements
	}{
		{"cogcomp/ace2004", "VOA20001231.2000.3520.apf.xml", 2004, [5]int{904, 8, 20, 3, 4}},
		{"cogcomp/ace2005", "XIN_ENG_20030616.0274.apf.xml", 2005, [5]int{1359, 10, 38, 5, 7}},
		{"cogcomp/ace2005timex", "XIN_ENG_20030616.0274.apf.xml", 2005, [5]int{1359, 10, 38, 5, 7}},
		{"jet", "example.sgm.apf", 2005, [5]int{6487, 111, 213, 55, 55}},
	} {
		t.Run(sample.dir, func(t *testing.T) {
			files := load(t, testenv.Shared(t, "formats/ace-apf/samples", sample.dir), "*")
			same(t, len(files)-1, len(files.units()[0].Companions))
			item := files.read(t)
			c, statements := item.Layer.Contents(), 0
			for _, relation := range c.Relations {
				statements += len(relation.Statements)
			}
			same(t, sample.counts, [5]int{len(item.Document.Text), len(c.Entities), len(c.Mentions), len(c.Relations), statements})
			validate(t, sample.year, roundTrip(t, files, sample.apf))
		})
	}
}

func TestScorerCasesReadOverAStandInText(t *testing.T) {
	cases := load(t, testenv.Shared(t, "scoring/ace/cases"), "*.apf.xml")
	same(t, 66, len(cases))
	for name, xml := range cases {
		items, warnings, err := folder{name: xml, "case.sgm": strings.Repeat("x", 5000)}.readAll("")
		mentions := 0
		for _, item := range items {
			mentions += len(item.Layer.Mentions())
		}
		if err != nil || len(warnings) > 0 || mentions != strings.Count(xml, "<entity_mention ") {
			t.Errorf("%s: %d mentions, %v, %v", name, mentions, warnings, err)
		}
	}
}

func TestRead2005(t *testing.T) {
	item := fixture(t, "mill").read(t)
	text := item.Document.Text
	var paragraphs, mentions []string
	for _, r := range item.Document.Paragraphs {
		paragraphs = append(paragraphs, text.Slice(r))
	}
	same(t, []string{
		"mill", "Mill sold 😀", "Ada Quill bought Reed &amp; Sons for $5\nmillion on Monday.",
		"She runs the firm from 北京.", "Host", "Quill agrees.",
	}, paragraphs)
	for _, m := range item.Layer.Mentions() {
		mentions = append(mentions, fmt.Sprintf("%s %s %s: %s / %s %v", m.Entity, m.ID, m.Level, text.Phrase(m.Span), text.Phrase(m.Head), m.Attributes))
	}
	same(t, []string{
		"E1 ada name: Ada Quill / Ada Quill map[LDCTYPE:NAM]",
		"E2 reed name: Reed &amp; Sons / Reed &amp; Sons map[]",
		"E1 she pronoun: She / She map[]",
		"E2 firm nominal: the firm / firm map[]",
		"E3 city name: 北京 / 北京 map[ROLE:LOC]",
		"E4 quill name: Quill / Quill map[]",
	}, mentions)
	same(t, &annotation.Entity{
		ID: "E1", Type: "PER", Subtype: "Individual", Class: "SPC",
		Identifiers: []annotation.Identifier{{Resource: "XDOC", ID: "G17"}},
	}, item.Layer.Entity("E1"))
	relation := item.Layer.Relations()[0]
	same(t, &annotation.Relation{
		ID: "R1", Type: "ORG-AFF", Subtype: "Employment", From: "she", To: "firm", Attributes: annotation.Attributes{"TENSE": "Present"},
		Statements: []annotation.Statement{{
			ID: "R1-1", From: "she", To: "firm", Attributes: annotation.Attributes{"LEXICALCONDITION": "Verbal"},
			Extent: annotation.Span{{Start: item.Layer.Mention("she").Span[0].Start, End: item.Layer.Mention("firm").Span[0].End}},
		}},
	}, relation)
}

func TestRead2004(t *testing.T) {
	item := fixture(t, "port").read(t)
	same(t, &annotation.Mention{
		ID: "2-1", Entity: "2", Span: annotation.Span{{Start: 9, End: 15}},
		Attributes: annotation.Attributes{"TYPE": "PRE", "REFERENCE": "LITERAL"},
	}, item.Layer.Mention("2-1"))
	relation := item.Layer.Relations()[0]
	same(t, []annotation.MentionID{"1-1", "2-1"}, []annotation.MentionID{relation.From, relation.To})
	if !slices.ContainsFunc(item.Scheme.RelationTypes, func(r annotation.Type) bool { return r.Name == relation.Type }) {
		t.Errorf("the scheme lacks %s", relation.Type)
	}
}

// withWideLineEnds gives the files of a tool that counted CRLF as two.
func withWideLineEnds(t *testing.T, files folder) folder {
	text := files.read(t).Document.Text
	files = files.changed("mill.sgm", "\n", "\r\n")
	files["mill.apf.xml"] = regexp.MustCompile(`(START|END)="\d+`).ReplaceAllStringFunc(files["mill.apf.xml"], func(attr string) string {
		name, number, _ := strings.Cut(attr, `"`)
		offset, _ := strconv.Atoi(number)
		return name + `"` + strconv.Itoa(offset+strings.Count(string(text[:offset]), "\n"))
	})
	return files
}

func TestCopiesReadAlike(t *testing.T) {
	clean := fixture(t, "mill")
	xml, sgm := clean["mill.apf.xml"], clean["mill.sgm"]
	want := clean.read(t)
	for name, files := range map[string]folder{
		"CRLF":              clean.changed("mill.sgm", "\n", "\r\n").changed("mill.apf.xml", "\n", "\r\n"),
		"CRLF counted as 2": withWideLineEnds(t, clean),
		"CR":                clean.changed("mill.sgm", "\n", "\r"),
		"byte order marks":  {"mill.apf.xml": "\ufeff" + xml, "mill.sgm": "\ufeff" + sgm},
		"letter case":       {"a/mill.APF.XML": xml, "a/MILL.SGM": sgm},
		"Jet's names":       {"mill.sgm.apf": xml, "mill.sgm": sgm},
		"plain .xml":        {"mill.xml": xml, "mill.sgm": sgm},
		"source by URI":     folder{"mill.apf": xml, "other.txt": sgm}.changed("mill.apf", "mill.sgm", `C:\ace\other.txt`),
		"& quoted once":     clean.changed("mill.apf.xml", "&amp;amp;", "&amp;"),
		"undeclared":        clean.changed("mill.apf.xml", `<external_resource NAME="XDOC" URN="urn:example:corpus"/>`, ""),
	} {
		t.Run(name, func(t *testing.T) {
			got := files.read(t)
			same(t, "mill", got.Document.Name)
			same(t, want.Document.Text, got.Document.Text)
			same(t, want.Document.Paragraphs, got.Document.Paragraphs)
			same(t, want.Layer.Contents(), got.Layer.Contents())

			got = edited(t, got, func(c *annotation.Contents) { mention(c, "firm").Span = annotation.Span{{Start: 30, End: 90}} })
			out, _ := export(t, got)
			same(t, got.Layer.Contents(), out.read(t).Layer.Contents())
		})
	}
}

func TestSourceInALegacyEncoding(t *testing.T) {
	files := fixture(t, "mill")
	want := files.read(t).Document.Text
	files["mill.sgm"], _ = simplifiedchinese.GB18030.NewEncoder().String(files["mill.sgm"])
	files = files.changed("mill.apf.xml", `"1.0"`, `"1.0" encoding="UTF-8"`)
	items, _, err := files.readAll("gb18030")
	if err != nil {
		t.Fatal(err)
	}
	out, _ := export(t, items[0])
	same(t, files["mill.sgm"], out["mill.sgm"])
	same(t, want, out.read(t).Document.Text)
}

func TestSourceAloneIsUnannotated(t *testing.T) {
	files := load(t, "testdata", "mill.sgm")
	item := files.read(t)
	same(t, 0, len(item.Layer.Mentions()))
	out, _ := export(t, item)
	same(t, files["mill.sgm"], out["mill.sgm"])
	validate(t, 2005, out["mill.apf.xml"])
}

func TestSeveralDocumentsInOneFile(t *testing.T) {
	const entity = `<entity ID="E"><entity_mention ID="m"><extent><charspan START="0" END="2"/></extent></entity_mention></entity>`
	items, _, err := folder{
		"all.apf": `<source_file><document DOCID="a">` + entity + `</document><document DOCID="b">` + entity + `</document></source_file>`,
		"a.sgm":   "one", "b.sgm": "two",
	}.readAll("")
	var got []string
	for _, item := range items {
		out, _ := export(t, item)
		item = out.read(t)
		got = append(got, item.Document.Name+" "+item.Document.Text.Phrase(item.Layer.Mention("m").Span))
	}
	same(t, nil, err)
	same(t, []string{"a on", "b tw"}, got)
}

func TestBadFilesNameLineAndCause(t *testing.T) {
	mill := fixture(t, "mill")
	const file = "mill.apf.xml"
	for want, files := range map[string]folder{
		"mill.apf.xml: its source text mill.sgm is missing":      {file: mill[file]},
		"mill.apf.xml:1: the root element is <a>":                {file: "<a/>"},
		"mill.apf.xml:1: <source_file> holds no <document>":      {file: "<source_file/>"},
		"mill.apf.xml:4: the file ends inside <source_file>":     {file: strings.Split(mill[file], "<external_r")[0]},
		`mill.apf.xml:7: offsets 84 to 86 are "\n\nS" in the`:    mill.changed("mill.sgm", "Mill sold", "Mill resold"),
		"mill.apf.xml:7: offsets 84 to 86 lie outside":           {file: mill[file], "mill.sgm": "short"},
		`mill.apf.xml:14: START is "x", which is not an offset`:  mill.changed(file, `<head><charseq START="97"`, `<head><charseq START="x"`),
		"mill.apf.xml:14: END 100 is before START 110":           mill.changed(file, `<head><charseq START="97"`, `<head><charseq START="110"`),
		`mill.apf.xml:8: the ID "she" is also that of the <enti`: mill.changed(file, `ID="ada"`, `ID="she"`),
		"mill.apf.xml:12: <entity> has no ID":                    mill.changed(file, `<entity ID="E2"`, `<entity`),
		`mill.apf.xml:7: mention "she" has no <extent>`:          mill.changed(file, "charseq", "timespan"),
		"mill.apf.xml:10: <external_link> has no EID":            mill.changed(file, `EID="G17"`, ""),
		"mill.apf.xml:6: the <?referent?> note in <entity> is":   mill.changed(file, `"G17"/>`, `"G17"/><?referent {?>`),
		"mill.sgm:5: the text is not UTF-8":                      mill.changed("mill.sgm", "😀", "\xe9"),
	} {
		_, _, err := files.readAll("")
		if _, isProblem := errors.AsType[*format.Problem](err); !isProblem || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestOdditiesWarnAndAreKept(t *testing.T) {
	files := fixture(t, "mill").changed("mill.apf.xml",
		">Monday<", ">Sunday<", `"E2" ROLE="Arg-2"`, `"V1" ROLE="Arg-2"`, "</document>", `<entity ID="E9"/></document>`)
	items, warnings, err := files.readAll("")
	same(t, nil, err)
	same(t, []string{
		`mill.apf.xml:27: offsets 75 to 80 are "Monday" in the source, not "Sunday"; the offsets were taken`,
		`mill.apf.xml:52: entity "E9" has no mention; it is only kept for export as APF`,
		`mill.apf.xml:28: relation "R1" does not join two entities of this document; it is only kept for export as APF`,
	}, warnings)
	out, _ := export(t, items[0])
	same(t, tree(t, files["mill.apf.xml"]), tree(t, out["mill.apf.xml"]))
}

func FuzzWhatIsReadCanBeWritten(f *testing.F) {
	for _, name := range []string{"mill", "port"} {
		files := fixture(f, name)
		f.Add(files[name+".apf.xml"], files[name+".sgm"])
	}
	f.Fuzz(func(t *testing.T, xml, sgm string) {
		items, _, err := folder{"a.apf.xml": xml, "a.sgm": sgm}.readAll("")
		if _, isProblem := errors.AsType[*format.Problem](err); err != nil && !isProblem {
			t.Fatalf("%v is not a Problem", err)
		}
		for _, item := range items {
			item.Document.Name = "a"
			out, _ := export(t, item)
			again, _, err := out.readAll("")
			same(t, nil, err)
			same(t, item.Document.Text, again[0].Document.Text)
			same(t, item.Layer.Contents().Mentions, again[0].Layer.Contents().Mentions)
		}
	})
}
