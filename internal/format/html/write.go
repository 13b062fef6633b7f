package html

import (
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"referent/annotation"
)

func fileOf(doc *annotation.Document) []byte {
	if doc.Source.Format == formatName && len(doc.Source.Files) == 1 {
		return doc.Source.Files[0].Data
	}
	page := []byte("<!doctype html>\n<html")
	if doc.Language != "" {
		page = fmt.Appendf(page, ` lang="%s"`, html.EscapeString(doc.Language))
	}
	page = append(page, ">\n<meta charset=\"utf-8\">\n"...)
	// Cutting only where paragraphs start keeps any text that lies between them.
	start := 0
	for i := range max(len(doc.Paragraphs), 1) {
		end := len(doc.Text)
		if i+1 < len(doc.Paragraphs) {
			end = doc.Paragraphs[i+1].Start
		}
		text := html.EscapeString(strings.TrimSpace(string(doc.Text[start:end])))
		page, start = fmt.Appendf(page, "<p>%s</p>\n", strings.ReplaceAll(text, "\n", "<br>")), end
	}
	return page
}
