// Package resolver takes a document from words to coreference chains, and
// trains the models that do so. docs/resolver.md describes the method.
package resolver

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"referent/annotation"
	"referent/internal/knowledge"
	"referent/internal/learn"
	"referent/internal/nlp/lemma"
	"referent/internal/nlp/mention"
	"referent/internal/nlp/parse"
	"referent/internal/nlp/segment"
	"referent/internal/nlp/tag"
)

// Model holds every stage from raw text to chains. It is safe for concurrent use.
type Model struct {
	parts
	sources knowledge.Sources
}

// parts are what a model file holds.
type parts struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Languages are those of the training documents. With none, any will do.
	Languages  []string       `json:"languages"`
	Recipe     Recipe         `json:"recipe"`
	Segmenter  *segment.Model `json:"segmenter"`
	Tagger     *tag.Model     `json:"tagger"`
	Lemmatizer *lemma.Model   `json:"lemmatizer,omitempty"`
	Parser     *parse.Model   `json:"parser"`
	Detector   *mention.Model `json:"detector"`
	Linker     linker         `json:"linker"`
}

var modelFile = learn.File{Kind: "referent-model", Version: 1}

// Open returns one of Builtins, which it reads once, or reads a file.
func Open(nameOrPath string) (*Model, error) {
	if builtin := builtins[nameOrPath]; builtin != nil {
		return builtin()
	}
	file, err := os.Open(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no model or file %q; the built-in models are general, ace and chinese", nameOrPath)
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Read(nameOrPath, file)
}

// Info implements Resolver.
func (m *Model) Info() Info {
	info := Info{Name: m.Name, Description: m.Description, Recipe: m.Recipe.Name, Languages: m.Languages, Needs: m.Recipe.Needs()}
	for _, name := range m.Detector.Types.Names {
		info.Types = append(info.Types, annotation.Type{Name: name, Subtypes: m.Detector.SubtypesOf(name)})
	}
	if classes := m.Detector.Classes; classes != nil {
		info.Classes = classes.Names
	}
	return info
}

// MaxModelSize is the most bytes that a model file may have.
const MaxModelSize = learn.MaxFileSize

// Read reads a model file. Its errors say name, and what is wrong with the file.
func Read(name string, r io.Reader) (*Model, error) {
	var m Model
	if err := modelFile.Read(r, &m.parts); err != nil {
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	if err := m.Recipe.check(); err != nil {
		return nil, fmt.Errorf("model %s: its recipe may be from a newer Referent: %w", name, err)
	}
	err := cmp.Or(m.Segmenter.Check(), m.Tagger.Check(), m.Lemmatizer.Check(), m.Parser.Check(), m.Detector.Check(), m.Linker.check())
	if err != nil {
		return nil, fmt.Errorf("model %s: it is damaged: %w", name, err)
	}
	return &m, nil
}

// Save writes the model as a file that Open reads.
func (m *Model) Save(w io.Writer) error { return modelFile.Write(w, &m.parts) }
