// Package docx reads the text of Word documents, and writes plain ones.
// docs/formats/docx.md has the rules.
package docx

import (
	"archive/zip"
	"bytes"
	"path"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/words"
)

const formatName = "docx"

// Limits on one document. Its pictures are never unpacked.
const (
	maxSize     = 50 << 20
	maxUnpacked = 100 << 20
)

// Format is Word.
var Format = format.Format{Name: formatName, Title: "Word", Untokenized: true, Find: find, Write: format.TextWriter(".docx", fileOf)}

func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	var locks []string
	for _, file := range paths {
		switch _, named := format.CutExtension(file, ".docx"); {
		case named && strings.HasPrefix(path.Base(file), "~$"): // Word keeps one beside each open document.
			locks = append(locks, file)
		case named || forced:
			units = append(units, format.SingleUnit(in, file, read))
		}
	}
	if len(units) > 0 {
		units[0].Companions = locks
	}
	return units
}

// compoundFile starts Word's old format, and also a .docx that is encrypted.
const compoundFile = "\xd0\xcf\x11\xe0"

func read(in *format.Input, file string, options format.ReadOptions) (format.Item, error) {
	data, err := in.Peek(file, maxSize+1)
	switch {
	case err != nil:
		return format.Item{}, err
	case len(data) > maxSize:
		return format.Item{}, in.Problem(file, 0, "the document is larger than the limit of %d MB; remove its pictures, or save it as text", maxSize>>20)
	case bytes.HasPrefix(data, []byte(compoundFile)):
		return format.Item{}, in.Problem(file, 0, "the document has a password or is in Word's old .doc format; save it as a .docx without a password")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return format.Item{}, in.Problem(file, 0, "the file is no Word document, or is damaged or cut short (%v)", err)
	}
	doc, others, err := newBundle(archive).document()
	if err != nil {
		return format.Item{}, in.Problem(file, 0, "%v", err)
	}
	if len(doc.Text) == 0 && !options.AllowEmpty {
		return format.Item{}, in.Problem(file, 0, "the document has no text to annotate; text in pictures is not read")
	}
	var lost []string
	for _, kind := range leftOut {
		if others[kind] > 0 {
			lost = append(lost, words.Count(others[kind], string(kind)))
		}
	}
	if len(lost) > 0 {
		options.Warn(in.Problem(file, 0, "left out: %s", strings.Join(lost, ", ")))
	}
	doc.Name = format.Stem(file)
	doc.Source = annotation.Source{Format: formatName, Files: []annotation.File{{Name: "document.docx", Data: data}}}
	return format.Unannotated(doc)
}
