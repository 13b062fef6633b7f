package xmltree

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	// A parser would turn a bare CR into LF, and an attribute's LF or tab into a space.
	textEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;")
	attrEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#13;",
		`"`, "&quot;", "\n", "&#10;", "\t", "&#9;")
)

// Clean puts U+FFFD for each character that XML cannot hold, even escaped, such
// as most control characters. The number of characters stays the same.
func Clean(text string) string {
	if isASCIIText(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return utf8.RuneError
		}
		return r
	}, text)
}

// isASCIIText reports whether text needs neither cleaning nor escapes.
func isASCIIText(text string) bool {
	for i := range len(text) {
		if b := text[i]; b < ' ' || b >= utf8.RuneSelf || b == '"' || !isPlainByte[b] {
			return false
		}
	}
	return true
}

// Bytes returns a UTF-8 file with e as its root. Text and values are cleaned
// and escaped; names must be valid already. The children of an element without
// Text go on lines of their own.
func (e *Element) Bytes() []byte {
	var w writer
	if last := len(e.Children) - 1; last > 100 {
		// The children of a root are mostly alike, so one tells how much room they need.
		const mostRoom = 64 << 20
		w.node(e.Children[last/2], "\n  ")
		room := min((w.Len()+w.Len()/4)*len(e.Children), mostRoom)
		w.Reset()
		w.Grow(room)
	}
	w.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	for _, node := range e.Prolog {
		w.node(node, "\n")
		w.WriteByte('\n')
	}
	w.element(e, "\n")
	w.WriteByte('\n')
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

func (w *writer) all(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *writer) escape(escaper *strings.Replacer, text string) {
	if !isASCIIText(text) {
		text = escaper.Replace(Clean(text))
	}
	w.WriteString(text)
}

// node takes in newLine what starts a line at its depth, or "" inside text.
func (w *writer) node(node Node, newLine string) {
	switch node := node.(type) {
	case *Element:
		w.element(node, newLine)
	case Text:
		w.escape(textEscaper, string(node))
	case Comment:
		w.all("<!--", Clean(string(node)), "-->")
	case Instruction:
		w.all("<?", node.Target, " ", Clean(node.Data), "?>")
	case Directive:
		w.all("<!", Clean(string(node)), ">")
	}
}

func (w *writer) element(e *Element, newLine string) {
	w.all("<", e.Name)
	for _, attr := range e.Attrs {
		w.WriteByte(' ')
		w.WriteString(attr.Name)
		w.WriteString(`="`)
		w.escape(attrEscaper, attr.Value)
		w.WriteByte('"')
	}
	if len(e.Children) == 0 {
		w.WriteString("/>")
		return
	}
	w.WriteByte('>')
	inner := ""
	if newLine == "" || slices.ContainsFunc(e.Children, isText) {
		newLine = ""
	} else {
		inner = newLine + "  "
	}
	for _, child := range e.Children {
		w.WriteString(inner)
		w.node(child, inner)
	}
	w.all(newLine, "</", e.Name, ">")
}

func isText(node Node) bool {
	_, ok := node.(Text)
	return ok
}
