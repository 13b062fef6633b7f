package docx

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

const (
	schemas = "http://schemas.openxmlformats.org/"

	contentTypes = `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`
	relationships = `<Relationships xmlns="` + schemas + `package/2006/relationships">` +
		`<Relationship Id="rId1" Type="` + schemas + `officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`

	textStart = `<w:t xml:space="preserve">`
)

// breaks takes text that xml.EscapeText has written.
var breaks = strings.NewReplacer("&#xA;", "</w:t><w:br/>"+textStart, "&#x9;", "</w:t><w:tab/>"+textStart)

func fileOf(doc *annotation.Document) []byte {
	if doc.Source.Format == formatName && len(doc.Source.Files) == 1 {
		return doc.Source.Files[0].Data
	}
	// Nothing that writes to memory can fail.
	var body strings.Builder
	body.WriteString(`<w:document xmlns:w="` + schemas + `wordprocessingml/2006/main"><w:body>`)
	for text := range format.ParagraphTexts(doc) {
		var escaped strings.Builder
		_ = xml.EscapeText(&escaped, []byte(text))
		body.WriteString("<w:p><w:r>" + textStart + breaks.Replace(escaped.String()) + "</w:t></w:r></w:p>")
	}
	body.WriteString("</w:body></w:document>")

	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range [][2]string{{"[Content_Types].xml", contentTypes}, {"_rels/.rels", relationships}, {"word/document.xml", body.String()}} {
		w, _ := archive.Create(part[0])
		_, _ = w.Write([]byte(xml.Header + part[1]))
	}
	_ = archive.Close()
	return file.Bytes()
}
