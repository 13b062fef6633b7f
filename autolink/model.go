package autolink

import (
	"bytes"
	_ "embed" // For the built-in model.
	"fmt"
	"io"
	"sync"

	"referent/internal/firstorder"
	"referent/internal/learn"
)

// Model is a learned linker. It is safe for concurrent use.
type Model struct{ parts parts }

// parts are a classifier for each scope. They differ in what they take for one
// thing: a name is the same everywhere, but "the police" only within a story.
type parts struct {
	Named *firstorder.Model `json:"named"`
	All   *firstorder.Model `json:"all"`
}

func (p *parts) of(all bool) **firstorder.Model {
	if all {
		return &p.All
	}
	return &p.Named
}

var modelFile = learn.File{Kind: "referent-links", Version: 1}

//go:embed links.model
var builtinFile []byte

var builtin = sync.OnceValues(func() (*Model, error) { return ReadModel("links", bytes.NewReader(builtinFile)) })

// Builtin returns the model that ships with Referent.
func Builtin() (*Model, error) { return builtin() }

// ReadModel reads what Write wrote, in this or an earlier release. The name is for errors.
func ReadModel(name string, r io.Reader) (*Model, error) {
	var m Model
	if err := modelFile.Read(r, &m.parts); err != nil {
		return nil, fmt.Errorf("model %s: %w", name, err)
	}
	if m.parts.Named == nil || m.parts.All == nil {
		return nil, fmt.Errorf("model %s: it is damaged: a classifier is missing", name)
	}
	return &m, nil
}

// Write stores the model. It holds weights, and no name or other text of any document.
func (m *Model) Write(w io.Writer) error { return modelFile.Write(w, &m.parts) }
