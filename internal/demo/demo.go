// Package demo is the corpus that "referent serve --demo" loads: news stories
// and a radio interview from an invented coast. A language model wrote the
// texts and their labels, so they are model-labelled and no gold standard.
//
// Each document is a file in stories, in the markup that markup.go describes.
// Names, common nouns and pronouns are marked, with everything that modifies
// them; an apposition is a second mention of its entity.
package demo

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/nlp/segment"
)

//go:embed stories/*.txt
var stories embed.FS

// Items returns fresh copies of the documents, in the order of their names.
// Some have an empty layer, and none has links to other documents.
func Items() ([]format.Item, error) {
	scheme, err := annotation.BuiltinScheme("plain")
	if err != nil {
		return nil, err
	}
	files, err := fs.Glob(stories, "stories/*.txt")
	if err != nil {
		return nil, err
	}
	items := make([]format.Item, len(files))
	for i, file := range files {
		markup, err := stories.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if items[i], err = read(path.Base(file), string(markup), scheme); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func read(file, markup string, scheme *annotation.Scheme) (format.Item, error) {
	s, err := parse(file, markup)
	if err != nil {
		return format.Item{}, err
	}
	layer, err := s.layer(scheme)
	if err != nil {
		return format.Item{}, err
	}
	doc := &annotation.Document{
		Name:       strings.TrimSuffix(file, ".txt"),
		Language:   "en",
		Text:       s.text,
		Paragraphs: s.paragraphs,
		Source:     annotation.Source{Format: "text", Files: []annotation.File{{Name: file, Data: []byte(string(s.text))}}},
	}
	if err := segment.Document(doc); err != nil {
		return format.Item{}, err
	}
	paragraph := 0
	for i := range doc.Sentences {
		for doc.SentenceRange(i).Start >= s.paragraphs[paragraph].End {
			paragraph++
		}
		doc.Sentences[i].Speaker = s.speakers[paragraph]
	}
	return format.Item{Document: doc, Layer: layer, Scheme: scheme}, doc.Check()
}
