package html

import (
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"referent/annotation"
	"referent/internal/format"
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
	for text := range format.ParagraphTexts(doc) {
		page = fmt.Appendf(page, "<p>%s</p>\n", strings.ReplaceAll(html.EscapeString(text), "\n", "<br>"))
	}
	return page
}
