// Package jsonlines reads and writes the JSON lines of e2e-coref, and the
// variants of SpanBERT and wl-coref. docs/formats/jsonlines.md describes the
// mapping.
package jsonlines

import (
	"regexp"

	"referent/internal/format"
	"referent/internal/format/wordwise"
)

const extension = ".jsonlines"

var codec = wordwise.Codec{
	Name: "jsonlines", Title: "jsonlines (e2e-coref)", Extension: extension, Holds: wordwise.Capacity{Crossing: true, Spaces: true},
	Recognises: recognises, Parse: parse, Print: printDocument,
}

// Format is jsonlines.
var Format = codec.Format()

// opening matches an object with a key that marks this format, as .jsonl and
// .json hold many other things.
var opening = regexp.MustCompile(
	`\A\s*\{[^\r\n]*?(?:"doc_key"\s*:|"cased_words"\s*:\s*\[|"sentences"\s*:\s*\[\s*\[|"(?:predicted_|span_)?clusters"\s*:\s*\[\s*\[\s*\[)`)

func recognises(path, start string) bool {
	_, named := format.CutExtension(path, extension)
	return named || opening.MatchString(start)
}
