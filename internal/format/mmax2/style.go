package mmax2

import (
	"slices"
	"strconv"

	"referent/internal/format/xmltree"
)

// view is how MMAX2 shows the markables of a level.
type view int

const (
	hidden view = iota
	asLine
	asParagraph
	inBrackets
)

func (r *roles) view(level string) view {
	switch {
	case slices.Contains(r.Mentions, level):
		return inBrackets
	case level == r.Paragraphs:
		return asParagraph
	case level == r.Sentences:
		return asLine
	}
	return hidden
}

// stylesheet makes the calls for each word in the order that MMAX2 needs.
func (f *folder) stylesheet() []byte {
	call := func(function string) *xmltree.Element { return xmltree.New("xsl:value-of", "select", "mmax:"+function) }
	text := func(s string) *xmltree.Element { return xmltree.New("xsl:text").Append(xmltree.Text(s)) }
	sheet := xmltree.New("xsl:stylesheet", "version", "1.0", "xmlns:xsl", "http://www.w3.org/1999/XSL/Transform",
		"xmlns:mmax", "org.eml.MMAX2.discourse.MMAX2DiscourseLoader").Append(
		xmltree.New("xsl:output", "method", "text", "indent", "no", "omit-xml-declaration", "yes"),
		xmltree.New("xsl:strip-space", "elements", "*"),
		xmltree.New("xsl:template", "match", "words").Append(xmltree.New("xsl:apply-templates")),
		xmltree.New("xsl:template", "match", "word").Append(
			call("registerDiscourseElement(@id)"),
			// A pass of its own keeps a line break ahead of the brackets, in any order of levels.
			xmltree.New("xsl:apply-templates", "select", "mmax:getStartedMarkables(@id)", "mode", "breaking"),
			xmltree.New("xsl:apply-templates", "select", "mmax:getStartedMarkables(@id)", "mode", "opening"),
			call("setDiscourseElementStart()"),
			xmltree.New("xsl:apply-templates"),
			call("setDiscourseElementEnd()"),
			xmltree.New("xsl:apply-templates", "select", "mmax:getEndedMarkables(@id)", "mode", "closing"),
			text(" "),
		),
	)
	for i, entry := range f.layout.levels() {
		name, prefix := entry.Attr("name"), "level"+strconv.Itoa(i+1)
		sheet.Set("xmlns:"+prefix, f.namespaces[name])
		template := func(mode string, body ...xmltree.Node) {
			sheet.Append(xmltree.New("xsl:template", "match", prefix+":markable", "mode", mode).Append(body...))
		}
		switch f.views[name] {
		case inBrackets:
			template("opening", call("addLeftMarkableHandle(@mmax_level, @id, '[')"))
			template("closing", call("addRightMarkableHandle(@mmax_level, @id, ']')"))
		case asParagraph:
			template("breaking", text("\n"))
		case asLine:
			speaker := "@speaker | @participant"
			template("breaking", text("\n"),
				xmltree.New("xsl:if", "test", speaker).Append(xmltree.New("xsl:value-of", "select", speaker), text(": ")))
		case hidden:
		}
	}
	return sheet.Bytes()
}

func customization(v view) []byte {
	root := xmltree.New("customization")
	if v == inBrackets {
		root.Append(xmltree.New("rule", "pattern", "{all}", "style", "foreground=blue"))
	}
	return root.Bytes()
}
