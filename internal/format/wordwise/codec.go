// Package wordwise is what the formats share that list a document's words and
// mark mentions on whole words: CoNLL-2012, Universal Anaphora and jsonlines.
// Each gives a parser and a printer. This package finds their files, fits
// mentions to words, and reads each export back to report what it lost.
package wordwise

import (
	"iter"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"referent/annotation"
	"referent/internal/format"
)

// Codec is what is particular to one format.
type Codec struct {
	Name, Title, Extension string
	Holds                  Capacity
	// Recognises is given the start of a file.
	Recognises func(path, start string) bool
	// Parse yields each document of a file, or a fault in its place.
	Parse func(*File) iter.Seq2[*Parsed, *format.Problem]
	// Print returns the file of a document that came in another format.
	Print func(*Layout) string
}

// Capacity is what a format holds beyond unbroken mentions of words in entities.
type Capacity struct {
	// Zeros are rows for elided words, and mentions of those.
	Zeros bool
	// Gaps are those of discontinuous mentions.
	Gaps bool
	// Crossing is of two mentions of one entity.
	Crossing     bool
	NonReferring bool
	// Spaces are those inside a word.
	Spaces bool
}

// Parsed is one document of a file.
type Parsed struct {
	// Line is where it starts.
	Line     int
	Doc      *annotation.Document
	Contents annotation.Contents
	// Keys has one for each of Contents.Mentions.
	Keys []Key
	// Text is the document as a file of its own.
	Text string
	// Reprint returns Text with other annotation.
	Reprint func(*Layout) string
}

// Run is the tokens from First to Last, both included.
type Run struct{ First, Last int }

// Key tells a mention from the others of its file: by its id where the format
// has ids, and else by its entity's number and its words.
type Key struct {
	Label string
	Run
}

// Format returns the reader and writer of c.
func (c *Codec) Format() format.Format {
	return format.Format{Name: c.Name, Title: c.Title, Find: c.find, Write: c.write}
}

const peekSize = 16 << 10

func (c *Codec) find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	for _, path := range paths {
		if forced || c.Recognises(path, startOf(in, path)) {
			units = append(units, format.Unit{Path: path, Read: func(options format.ReadOptions) iter.Seq2[format.Item, error] {
				return c.read(in, path, options)
			}})
		}
	}
	return units
}

// startOf ignores faults, which whoever reads the file reports.
func startOf(in *format.Input, path string) string {
	data, _ := in.Peek(path, peekSize)
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	return string(text)
}
