// Package knowledge says what lexical and encyclopedic sources know of two phrases, and why, in plain words.
// docs/knowledge.md describes the sources.
package knowledge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wikipedia"
)

// Source is the name of a source, as people read it.
type Source string

// The sources.
const (
	WordNet   Source = "WordNet"
	Wikipedia Source = "Wikipedia"
	Patterns  Source = "pattern counts"
)

// List gives "Wikipedia and pattern counts".
func List(sources []Source) string {
	var names []string
	for _, source := range sources {
		names = append(names, string(source))
	}
	return strings.Join(names, " and ")
}

// Sources are those at hand. WordNet always is, so the zero value is ready for use. It is safe for concurrent use.
type Sources struct {
	// Wikipedia is nil, and Patterns empty, until a user builds them.
	Wikipedia *wikipedia.Store
	Patterns  patterns.Counts

	// language is that of the text, or "" if that is not known.
	language string
}

// For returns the sources for a text in a language, given by its primary tag. A source in another language then
// knows nothing: German "Gift" is no present. Text in an unknown language, "", suits every source.
func (s Sources) For(language string) Sources {
	s.language = language
	return s
}

func (s Sources) suits(language string) bool {
	return s.language == "" || language == "" || s.language == language
}

// Absent lists the sources that a user has yet to build.
func (s Sources) Absent() (absent []Source) {
	if s.Wikipedia == nil {
		absent = append(absent, Wikipedia)
	}
	if len(s.Patterns) == 0 {
		absent = append(absent, Patterns)
	}
	return absent
}

// Err returns the first fault in reading a store. What could not be read counted as unknown.
func (s Sources) Err() (err error) {
	if s.Wikipedia != nil {
		err = s.Wikipedia.Err()
	}
	for _, table := range s.Patterns {
		if store, onDisk := table.(*patterns.Store); onDisk {
			err = cmp.Or(err, store.Err())
		}
	}
	return err
}

// AbsentError says that something cannot work without sources that are absent.
type AbsentError struct {
	// Needer is such as "the model mine".
	Needer  string
	Sources []Source
}

func (e *AbsentError) Error() string {
	return fmt.Sprintf("%s needs knowledge that is absent: %s; build it on the Knowledge page or with `referent knowledge`", e.Needer, List(e.Sources))
}

// Require returns an *AbsentError if any of the needed sources is absent.
func (s Sources) Require(needer string, needed []Source) error {
	absent := slices.DeleteFunc(s.Absent(), func(source Source) bool { return !slices.Contains(needed, source) })
	if len(absent) > 0 {
		return &AbsentError{needer, absent}
	}
	return nil
}
