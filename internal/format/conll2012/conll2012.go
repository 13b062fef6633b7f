// Package conll2012 reads and writes the columns of the CoNLL-2012 shared task,
// and the dialects that other corpora made of them. docs/formats/conll2012.md
// describes the mapping.
package conll2012

import (
	"regexp"
	"strings"

	"referent/internal/format"
	"referent/internal/format/wordwise"
)

var codec = wordwise.Codec{
	Name: "conll2012", Title: "CoNLL-2012", Extension: ".conll",
	Recognises: recognises, Parse: parse, Print: printDocument,
}

// Format is CoNLL-2012.
var Format = codec.Format()

// opening matches the first header, with a row after it that has a tab, numbers
// for part and word, or a coreference cell at its end. The extension .conll says
// nothing, as every CoNLL task has it.
var opening = regexp.MustCompile(
	`\A(?:#[^\r\n]*[\r\n]|\s)*?#[ \t]*(?i:begin[ \t]+document)\b[^\r\n]*[\r\n](?:#[^\r\n]*[\r\n]|\s)*` +
		`(?:[^\r\n]*\t|\S+ +\d+ +\d+ |(?:[^\r\n]* )?(?:[-_]|\([^\s]*\d[^\s]*) *[\r\n]|\z)`)

func recognises(path, start string) bool {
	_, isCoNLLU := format.CutExtension(path, ".conllu")
	_, isCoNLL := format.CutExtension(path, "conll")
	return !isCoNLLU && opening.MatchString(start) || isCoNLL && strings.TrimSpace(start) == "" // To say that it is empty.
}
