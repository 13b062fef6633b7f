package docx_test

import (
	"archive/zip"
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/format/docx"
	kit "referent/internal/format/formattest"
)

func relationships(typesAndTargets ...string) string {
	var list []string
	for i := 0; i < len(typesAndTargets); i += 2 {
		list = append(list, `<Relationship Type="http://example.org/`+typesAndTargets[i]+`" Target="`+typesAndTargets[i+1]+`"/>`)
	}
	return "<Relationships>" + strings.Join(list, "") + "</Relationships>"
}

func packed(parts kit.Files) kit.Files {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range parts.Paths() {
		w, _ := archive.Create(name)
		_, _ = w.Write([]byte(parts[name]))
	}
	_ = archive.Close()
	return kit.Files{"a.docx": file.String()}
}

func partsWith(body string) kit.Files {
	return kit.Files{
		"_rels/.rels":        relationships("officeDocument", "/word/document2.xml"),
		"word/document2.xml": `<w:document xmlns:w="w"><w:body>` + body + `</w:body></w:document>`,
	}
}

func run(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }

func p(content ...string) string { return "<w:p>" + strings.Join(content, "") + "</w:p>" }

func paragraphs(t *testing.T, files kit.Files) (texts, warnings []string) {
	got := kit.Import(t, files, catalog.Options{})
	kit.Same(t, got.Faults, nil)
	doc := got.Items[0].Document
	for _, r := range doc.Paragraphs {
		texts = append(texts, doc.Text.Slice(r))
	}
	return texts, got.Warnings
}

var (
	box  = "<w:txbxContent>" + p(run("Boxed")) + "</w:txbxContent>"
	rich = p(`<w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr>`, run("Zo"), "<w:hyperlink>"+run("é")+"</w:hyperlink>",
		"<w:r><w:tab/><w:t>R&amp;D</w:t><w:br/><w:t>x</w:t><w:noBreakHyphen/><w:t>r\u00aday</w:t></w:r>") +
		p() +
		p("<w:ins>"+run("new ")+"</w:ins><w:del><w:r><w:delText>old</w:delText><w:br/></w:r></w:del><w:moveFrom>"+run("moved")+"</w:moveFrom>",
			"<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>", `<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>shown </w:t></w:r>`,
			"<w:r><w:instrText>PAGE</w:instrText></w:r>", run("7"), "<w:r><w:commentReference/></w:r>") +
		p("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("One ")) +
		p(run("para"), "<w:r><mc:AlternateContent><mc:Choice>"+box+"</mc:Choice><mc:Fallback>"+box+"</mc:Fallback></mc:AlternateContent></w:r>", run("graph")) +
		"<w:tbl><w:tr><w:tc>" + p(run("Left")) + "</w:tc><w:tc>" + p(run("Right")) + "</w:tc></w:tr></w:tbl>"
)

func TestWhatIsRead(t *testing.T) {
	parts := partsWith(rich)
	parts["word/_rels/document2.xml.rels"] = relationships("footnotes", "footnotes.xml", "header", "header1.xml", "footer", "footer1.xml")
	parts["word/Footnotes.xml"], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		`<?xml version="1.0" encoding="UTF-16"?><w:footnotes>` + p("<w:r><w:separator/></w:r>") + p(run(" A note.")) + "</w:footnotes>")
	parts["word/header1.xml"], parts["word/footer1.xml"] = p(run("Draft")), p()
	texts, warnings := paragraphs(t, packed(parts))
	kit.Same(t, texts, []string{"Zoé\tR&D\nx-ray", "new shown 7", "One paragraph", "Boxed", "Left", "Right", "A note."})
	kit.Same(t, warnings, []string{"a.docx: left out: 1 tracked deletion, 1 hidden passage, 1 comment, 1 header"})
}

func TestFaults(t *testing.T) {
	sound := packed(partsWith(p(run("Ada"))))["a.docx"]
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "_rels/.rels", UncompressedSize64: 101 << 20})
	_ = archive.Close()
	for want, files := range map[string]kit.Files{
		"has a password or is in Word's old .doc":  {"a.docx": "\xd0\xcf\x11\xe0\xa1"},
		"is damaged or cut short":                  {"a.docx": sound[:len(sound)/2]},
		"lacks the part _rels/.rels":               packed(kit.Files{"a.txt": "Ada"}),
		"unpacks to more than the limit of 100 MB": {"a.docx": bomb.String()},
		"larger than the limit of 50 MB":           {"a.docx": strings.Repeat(" ", 50<<20+1)},
		"nest deeper than the limit of 200":        packed(partsWith(strings.Repeat("<w:sdt>", 200))),
		"word/document2.xml cannot be read":        packed(partsWith("<w:p>")),
		"has no text to annotate":                  packed(partsWith(p())),
	} {
		kit.Says(t, kit.Import(t, files, catalog.Options{}).Faults, want)
	}
}

func TestWriting(t *testing.T) {
	original := packed(partsWith(p(run("Ada"))))
	again, _ := kit.Write(t, docx.Format, kit.Read(t, kit.Files{"a.docx": original["a.docx"], "~$a.docx": "lock"})...)
	kit.Same(t, again, original)

	files, losses := kit.Write(t, docx.Format, kit.Read(t, kit.Files{"a.txt": "a <b>\t&#xA;\nc\n\nd", "a.ann": "T1\tP 0 1\ta"})...)
	texts, _ := paragraphs(t, files)
	kit.Same(t, texts, []string{"a <b>\t&#xA;\nc", "d"})
	kit.Same(t, []string{losses[0].What, losses[1].What}, []string{"mention left out", "entity left out"})
}

func TestAnyTextSurvives(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		item, _ := format.Unannotated(annotationtest.Document(t))
		files, _ := kit.Write(t, docx.Format, item)
		back := kit.Read(t, files)[0].Document
		kit.Same(t, string(back.Text), string(item.Document.Text))
		kit.Same(t, back.Paragraphs, item.Document.Paragraphs)
	})
}

func TestVariations(t *testing.T) {
	kit.Variations(t, kit.Sample{Files: packed(partsWith(p(run("Zoé")))), Keeps: func(string, string) bool { return true }})
}

func FuzzFiles(f *testing.F) { kit.Fuzz(f, docx.Format, packed(partsWith(rich))) }

// FuzzBody gets past the checksums, which stop most changes to a whole file.
func FuzzBody(f *testing.F) {
	for cut := 0; cut < len(rich); cut += 7 {
		f.Add(rich[:cut] + rich[min(cut+cut%90, len(rich)):])
	}
	f.Fuzz(func(t *testing.T, body string) {
		got := kit.Import(t, packed(partsWith(body)), catalog.Options{})
		if len(got.Items)+len(got.Faults) != 1 || strings.Contains(strings.Join(got.Faults, ""), "Referent failed") {
			t.Fatalf("%d documents, and the faults %q", len(got.Items), got.Faults)
		}
	})
}

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, docx.Format) }
