package relation

import (
	"bytes"
	_ "embed" // For the built-in model.
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"referent/internal/language"
	"referent/internal/learn"
)

// Model is a trained extractor. It is safe for concurrent use.
type Model struct{ parts }

// parts are what a model file holds.
type parts struct {
	// Languages are those of the training documents.
	Languages []string `json:"languages"`
	Senses    []sense  `json:"senses"`
	// Threshold is the least probability of a relation that it reports.
	Threshold float64       `json:"threshold"`
	Weights   *learn.Linear `json:"weights"`
}

var modelFile = learn.File{Kind: "referent-relations", Version: 1}

// BuiltinName is what users call the model that comes with Referent.
const BuiltinName = "open"

//go:embed open.model
var builtinFile []byte

// Builtin returns the English model for ACE's types, which it reads once.
var Builtin = sync.OnceValues(func() (*Model, error) { return Read(BuiltinName, bytes.NewReader(builtinFile)) })

// Open returns the built-in model, or reads a file.
func Open(nameOrPath string) (*Model, error) {
	if nameOrPath == BuiltinName {
		return Builtin()
	}
	file, err := os.Open(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no relation model or file %q; the built-in one is %s", nameOrPath, BuiltinName)
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Read(nameOrPath, file)
}

// mostLabels bounds the readings of one pair.
const mostLabels = 500

// Read reads a model file. Its errors say name, and what is wrong with the file.
func Read(name string, r io.Reader) (*Model, error) {
	var m Model
	if err := modelFile.Read(r, &m.parts); err != nil {
		return nil, fmt.Errorf("relation model %s: %w", name, err)
	}
	if m.Weights == nil || m.Weights.Classes() != 1 || len(m.Senses) == 0 || len(m.Senses) > mostLabels || m.Threshold <= 0 {
		return nil, fmt.Errorf("relation model %s: it is damaged: its labels, weights or threshold are missing or malformed", name)
	}
	return &m, nil
}

// Save writes the model as a file that Read reads.
func (m *Model) Save(w io.Writer) error { return modelFile.Write(w, &m.parts) }

// Supports reports whether the model was trained for a language, given as a BCP 47 tag.
func (m *Model) Supports(tag string) bool { return slices.Contains(m.Languages, language.Primary(tag)) }

// Types lists the relation types that the model can find.
func (m *Model) Types() (types []string) {
	for _, s := range m.Senses {
		types = append(types, s.Type)
	}
	slices.Sort(types)
	return slices.Compact(types)
}
