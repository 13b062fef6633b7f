package resolver

import (
	"embed"
	"fmt"
	"io"
	"sync"

	"referent/internal/language"
	"referent/internal/learn"
	"referent/internal/nlp/lemma"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/parse"
	"referent/internal/nlp/segment"
	"referent/internal/nlp/tag"
)

// Builtin is a model that comes with Referent.
type Builtin struct{ Name, Description, Language string }

// The names of the built-in models.
const (
	General = "general"
	ACE     = "ace"
	Chinese = "chinese"
)

// Builtins describes the models that Open knows by name, the default first.
func Builtins() []Builtin {
	return []Builtin{
		{General, "Finds all referring expressions, as in GUM and ARRAU, and gives each one of ten types.", language.English},
		{ACE, "Finds people, organizations, places, facilities, vehicles and weapons, with ACE's seven types.", language.English},
		{Chinese, "Finds people, organizations, places and facilities in Chinese, and links them by rules whose accuracy is unmeasured.", language.Chinese},
	}
}

//go:embed models/*.model
var builtinFiles embed.FS

// builtins reads each model when it is first asked for.
var builtins = func() map[string]func() (*Model, error) {
	readers := map[string]func() (*Model, error){}
	for _, b := range Builtins() {
		readers[b.Name] = sync.OnceValues(b.read)
	}
	return readers
}()

func (b Builtin) read() (*Model, error) {
	var m Model
	err := readBuiltin(b.Name, modelFile, &m.parts)
	if err != nil {
		return nil, err
	}
	if m.Description = b.Description; b.Language != language.English {
		m.Segmenter, err = segment.Builtin(b.Language)
		return &m, err
	}
	shared, err := english()
	if err != nil {
		return nil, err
	}
	return &m, shared.complete(&m)
}

func readBuiltin(name string, kind learn.File, into any) error {
	file, err := builtinFiles.Open("models/" + name + ".model")
	if err == nil {
		defer func() { _ = file.Close() }()
		err = kind.Read(file, into)
	}
	if err != nil {
		return fmt.Errorf("built-in model %s: %w", name, err)
	}
	return nil
}

// Foundation is the stages that the English built-in models share, and that no
// coreference corpus need teach.
type Foundation struct {
	Tagger     *tag.Model     `json:"tagger"`
	Lemmatizer *lemma.Model   `json:"lemmatizer"`
	Parser     *parse.Model   `json:"parser"`
	Lexicon    *lexicon.Model `json:"lexicon"`
}

var foundationFile = learn.File{Kind: "referent-foundation", Version: 1}

var english = sync.OnceValues(func() (*Foundation, error) {
	var f Foundation
	return &f, readBuiltin("english", foundationFile, &f)
})

// complete gives its stages, and the built-in segmenter, to a model that has a detector.
func (f *Foundation) complete(m *Model) (err error) {
	m.Tagger, m.Lemmatizer, m.Parser, m.Detector.Lexicon = f.Tagger, f.Lemmatizer, f.Parser, f.Lexicon
	m.Segmenter, err = segment.Builtin(f.Lexicon.Language)
	return err
}

// Save writes the file that the built-in models share.
func (f *Foundation) Save(w io.Writer) error { return foundationFile.Write(w, f) }

// SaveWithoutSegmenter writes a built-in model that shares only its segmenter.
func (m *Model) SaveWithoutSegmenter(w io.Writer) error {
	own := m.parts
	own.Segmenter = nil
	return modelFile.Write(w, &own)
}

// SaveBuiltin writes a model without what a Foundation gives it.
func (m *Model) SaveBuiltin(w io.Writer) error {
	own, detector := m.parts, *m.Detector
	own.Segmenter, own.Tagger, own.Lemmatizer, own.Parser, own.Detector, detector.Lexicon = nil, nil, nil, nil, &detector, nil
	return modelFile.Write(w, &own)
}
