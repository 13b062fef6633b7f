// Package text reads and writes plain text, which holds no annotation.
package text

import (
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

const formatName = "text"

// Format is plain text.
var Format = format.Format{Name: formatName, Title: "Plain text", Untokenized: true, Find: find, Write: format.TextWriter(".txt", fileOf)}

func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	for _, file := range paths {
		if _, named := format.CutExtension(file, ".txt", ".text"); !named && !forced {
			continue
		}
		units = append(units, format.SingleUnit(in, file, read))
	}
	return units
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns the document in a file, and the file's text with its own line ends.
func Read(in *format.Input, file string, options format.ReadOptions) (doc *annotation.Document, decoded string, err error) {
	data, err := in.ReadFile(file)
	if err != nil {
		return nil, "", err
	}
	if decoded, err = in.Decode(file, data, options.Encoding); err != nil {
		return nil, "", err
	}
	if strings.TrimSpace(decoded) == "" && !options.AllowEmpty {
		return nil, "", in.Problem(file, 0, "the file is empty, so there is no text to annotate")
	}
	doc = &annotation.Document{
		Name:   format.Stem(file),
		Text:   annotation.Text(lineEnds.Replace(decoded)),
		Source: annotation.Source{Format: formatName, Files: []annotation.File{{Name: "document.txt", Data: data}}},
	}
	doc.Paragraphs = Paragraphs(doc.Text)
	return doc, decoded, nil
}

func read(in *format.Input, file string, options format.ReadOptions) (format.Item, error) {
	doc, _, err := Read(in, file, options)
	if err != nil {
		return format.Item{}, err
	}
	return format.Unannotated(doc)
}

func fileOf(doc *annotation.Document) []byte {
	if doc.Source.Format == formatName && len(doc.Source.Files) == 1 {
		return doc.Source.Files[0].Data
	}
	return []byte(string(doc.Text))
}
