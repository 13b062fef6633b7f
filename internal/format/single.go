package format

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"referent/annotation"
)

// SingleUnit is the unit of a file that holds one document.
func SingleUnit(in *Input, file string, read func(*Input, string, ReadOptions) (Item, error)) Unit {
	return Unit{Path: file, Read: func(options ReadOptions) iter.Seq2[Item, error] {
		return func(yield func(Item, error) bool) { yield(read(in, file, options)) }
	}}
}

// Stem is the name of a file without its folder and extension. It is never empty.
func Stem(file string) string {
	base := path.Base(file)
	return cmp.Or(strings.TrimSuffix(base, path.Ext(base)), base)
}

// Unannotated returns doc with an empty layer.
func Unannotated(doc *annotation.Document) (Item, error) {
	layer, err := annotation.NewLayer(len(doc.Text), annotation.Contents{})
	return Item{Document: doc, Layer: layer}, err
}

// TextWriter returns the Write of a format that holds text alone.
func TextWriter(extension string, fileOf func(*annotation.Document) []byte) func(Output, iter.Seq2[Item, error], *Losses) error {
	return func(out Output, items iter.Seq2[Item, error], losses *Losses) error {
		for item, err := range items {
			if err != nil {
				return err
			}
			losses.AddAnnotation(item)
			if err := out.WriteFile(item.Document.Name+extension, fileOf(item.Document)); err != nil {
				return err
			}
		}
		return nil
	}
}

// ParagraphTexts yields the text of each paragraph. It cuts only where
// paragraphs start, which keeps any text that lies between them.
func ParagraphTexts(doc *annotation.Document) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := range max(len(doc.Paragraphs), 1) {
			end := len(doc.Text)
			if i+1 < len(doc.Paragraphs) {
				end = doc.Paragraphs[i+1].Start
			}
			if !yield(strings.TrimSpace(string(doc.Text[start:end]))) {
				return
			}
			start = end
		}
	}
}
