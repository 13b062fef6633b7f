package segment

import (
	"bytes"
	_ "embed" // for the built-in models
	"fmt"
	"slices"
	"sync"

	"referent/annotation"
	"referent/internal/language"
)

var (
	//go:embed english.model
	englishFile []byte
	//go:embed chinese.model
	chineseFile []byte

	english, chinese = readOnce(englishFile), readOnce(chineseFile)
)

func readOnce(data []byte) func() (*Model, error) {
	return sync.OnceValues(func() (*Model, error) {
		var m Model
		if err := file.Read(bytes.NewReader(data), &m); err != nil {
			return nil, fmt.Errorf("reading a built-in segmenter: %w", err)
		}
		return &m, m.Check()
	})
}

// Builtin returns the embedded model for a language, which it reads on first
// use. The English one serves every language but Chinese.
func Builtin(tag string) (*Model, error) {
	if language.Primary(tag) == language.Chinese {
		return chinese()
	}
	return english()
}

// Document segments doc with the built-in model for its language; see Model.Segment.
func Document(doc *annotation.Document) error {
	m, err := Builtin(doc.Language)
	if err != nil {
		return err
	}
	m.Segment(doc)
	return nil
}

// hasNoSpaces holds for Thai, Lao, Khmer and Burmese. With no model to find their
// words, each grapheme cluster is a token, so that any mention is whole tokens.
func hasNoSpaces(tag string) bool {
	return slices.Contains([]string{"th", "lo", "km", "my"}, language.Primary(tag))
}
