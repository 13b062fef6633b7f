package format

import (
	"unicode"

	"referent/annotation"
)

// TrimRange drops the white space at the edges of r.
func TrimRange(text annotation.Text, r annotation.Range) annotation.Range {
	for r.Len() > 0 && unicode.IsSpace(text[r.End-1]) {
		r.End--
	}
	for r.Len() > 0 && unicode.IsSpace(text[r.Start]) {
		r.Start++
	}
	return r
}

// TrimSpan trims each range of span.
func TrimSpan(text annotation.Text, span annotation.Span) annotation.Span {
	trimmed := make(annotation.Span, len(span))
	for i, r := range span {
		trimmed[i] = TrimRange(text, r)
	}
	return trimmed
}

// RangeOf returns the text from token first to token last. Elided words add
// nothing to a range that has others.
func RangeOf(doc *annotation.Document, first, last int) annotation.Range {
	for first < last && doc.Tokens[first].Elided {
		first++
	}
	for first < last && doc.Tokens[last].Elided {
		last--
	}
	return annotation.Range{Start: doc.Tokens[first].Start, End: doc.Tokens[last].End}
}
