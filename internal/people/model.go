package people

import (
	"errors"
	"io"

	"referent/internal/firstorder"
	"referent/internal/learn"
)

// Model is what labelled pages can teach.
type Model struct {
	Context ContextSettings `json:"context"`
	// These are for the learned methods, and are nil in the built-in model.
	WithTopics    *firstorder.Model `json:"withTopics"`
	WithoutTopics *firstorder.Model `json:"withoutTopics"`
}

// Builtin has the settings that Tune chooses on the WePS-1 training names, and nothing else from them.
func Builtin() *Model {
	return &Model{Context: ContextSettings{Reach: 15, Floor: 0.15, Markup: 0.15, Threshold: 0.054}}
}

var modelFile = learn.File{Kind: "referent-people", Version: 1}

// Save writes the same bytes for equal models.
func (m *Model) Save(w io.Writer) error { return modelFile.Write(w, m) }

// Load reads what Save wrote.
func Load(r io.Reader) (*Model, error) {
	m := &Model{}
	if err := modelFile.Read(r, m); err != nil {
		return nil, err
	}
	if c := m.Context; c.Reach <= 0 || c.Floor < 0 || c.Floor > 1 || c.Markup < 0 || c.Threshold < 0 {
		return nil, errors.New("its settings are missing or out of range")
	}
	return m, nil
}
