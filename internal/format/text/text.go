// Package text reads and writes plain text, which holds no annotation.
package text

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

const formatName = "text"

// Format is plain text.
var Format = format.Format{Name: formatName, Title: "Plain text", Untokenized: true, Find: find, Write: write}

func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	for _, file := range paths {
		if _, named := format.CutExtension(file, ".txt", ".text"); !named && !forced {
			continue
		}
		units = append(units, format.Unit{Path: file, Read: func(options format.ReadOptions) iter.Seq2[format.Item, error] {
			return func(yield func(format.Item, error) bool) { yield(read(in, file, options)) }
		}})
	}
	return units
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func read(in *format.Input, file string, options format.ReadOptions) (format.Item, error) {
	data, err := in.ReadFile(file)
	if err != nil {
		return format.Item{}, err
	}
	decoded, err := in.Decode(file, data, options.Encoding)
	if err != nil {
		return format.Item{}, err
	}
	if strings.TrimSpace(decoded) == "" && !options.AllowEmpty {
		return format.Item{}, in.Problem(file, 0, "the file is empty, so there is no text to annotate")
	}
	base := path.Base(file)
	doc := &annotation.Document{
		Name:   cmp.Or(strings.TrimSuffix(base, path.Ext(base)), base),
		Text:   annotation.Text(lineEnds.Replace(decoded)),
		Source: annotation.Source{Format: formatName, Files: []annotation.File{{Name: "document.txt", Data: data}}},
	}
	doc.Paragraphs = paragraphs(doc.Text)
	layer, err := annotation.NewLayer(len(doc.Text), annotation.Contents{})
	return format.Item{Document: doc, Layer: layer}, err
}

func write(out format.Output, items iter.Seq2[format.Item, error], losses *format.Losses) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		doc := item.Document
		losses.AddAnnotation(item)
		if err := out.WriteFile(doc.Name+".txt", fileOf(doc)); err != nil {
			return err
		}
	}
	return nil
}

func fileOf(doc *annotation.Document) []byte {
	if doc.Source.Format == formatName && len(doc.Source.Files) == 1 {
		return doc.Source.Files[0].Data
	}
	return []byte(string(doc.Text))
}
