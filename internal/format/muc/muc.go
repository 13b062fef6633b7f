// Package muc reads and writes the inline SGML of the MUC-6 and MUC-7
// coreference task. docs/formats/muc.md has the rules.
package muc

import (
	"iter"
	"regexp"
	"slices"

	"referent/internal/format"
)

const formatName = "muc"

// Format is MUC SGML.
var Format = format.Format{Name: formatName, Title: "MUC SGML", Untokenized: true, Find: find, Write: write}

var (
	// opening is a DOC with nothing but comments and declarations before it.
	opening   = regexp.MustCompile(`(?is)\A(?:\s|<!--.*?-->|<\?[^>]*>|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)*<DOCS?[\s>]`)
	annotated = regexp.MustCompile(`(?i)<COREF\s`)
	// frame matches fields that MUC's documents have and ACE's lack.
	frame = regexp.MustCompile(`(?i)<(TXT|STORYID|NWORDS)[\s>]`)
)

// find goes by content, as MUC's files have no extension of their own.
func find(in *format.Input, paths []string, forced bool) []format.Unit {
	amongAPF := slices.ContainsFunc(paths, func(file string) bool {
		_, isAPF := format.CutExtension(file, ".apf.xml", ".apf")
		return isAPF
	})
	var units []format.Unit
	for _, file := range paths {
		if forced || isMUC(in.Glimpse(file), amongAPF) {
			units = append(units, format.Unit{Path: file, Read: func(options format.ReadOptions) iter.Seq2[format.Item, error] {
				return read(in, file, options)
			}})
		}
	}
	return units
}

func isMUC(start string, amongAPF bool) bool {
	return opening.MatchString(start) && (annotated.MatchString(start) || !amongAPF && frame.MatchString(start))
}
