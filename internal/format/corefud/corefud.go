// Package corefud reads and writes CoNLL-U with CorefUD's coreference
// annotation. docs/formats/corefud.md describes the mapping.
package corefud

import (
	"iter"
	"regexp"

	"referent/internal/format"
)

const (
	formatName = "corefud"
	extension  = ".conllu"
)

// Format is CorefUD.
var Format = format.Format{Name: formatName, Title: "CorefUD (CoNLL-U)", Find: find, Write: write}

// peekSize leaves room for the long comments that open a GUM document.
const peekSize = 16 << 10

// opening matches comments and blank lines, then the ten columns of the first
// row of a sentence. Other CoNLL formats differ in their width or in HEAD, and
// WebAnno's first row is 1-1, which is no range of words.
var opening = regexp.MustCompile(
	`\A\x{FEFF}?(?:#[^\r\n]*[\r\n]|\s)*(?:1|1-(?:[2-9]|[1-9]\d+)|0\.1)(?:\t[^\t\r\n]+){5}\t(?:\d+|_)(?:\t[^\t\r\n]+){3}[ \t]*(?:[\r\n]|\z)`)

func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	for _, path := range paths {
		if _, named := format.CutExtension(path, extension); !named && !forced {
			if start, err := in.Peek(path, peekSize); err != nil || !opening.Match(start) {
				continue
			}
		}
		units = append(units, format.Unit{Path: path, Read: func(options format.ReadOptions) iter.Seq2[format.Item, error] {
			return readFile(in, path, options)
		}})
	}
	return units
}
