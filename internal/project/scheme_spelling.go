package project

import (
	"strings"

	"referent/annotation"
)

// Spellings are the names of a scheme, by how they look in a form.
type Spellings map[string]string

// SpellingsOf collects the names of a scheme.
func SpellingsOf(scheme *annotation.Scheme) Spellings {
	spellings := Spellings{}
	for term := range vocabularyOf(scheme).terms {
		for _, name := range []string{term.Of, term.Value} {
			if shown := tidy(name); shown != "" && spellings[shown] != shown {
				spellings[shown] = name
			}
		}
	}
	return spellings
}

// Name tidies what was typed. Where an import declared that name with odd
// spacing or accents it returns the import's spelling, which the layers use.
func (s Spellings) Name(typed string) string {
	shown := tidy(strings.ReplaceAll(typed, "\ufeff", ""))
	if stored, ok := s[shown]; ok {
		return stored
	}
	return shown
}

// List returns the name on each line that has one.
func (s Spellings) List(typed string) (names []string) {
	for line := range strings.Lines(typed) {
		if name := s.Name(line); name != "" {
			names = append(names, name)
		}
	}
	return names
}
