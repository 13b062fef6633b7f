package catalog

import (
	"slices"

	"referent/annotation"
	"referent/internal/format"
)

// Tally counts what was read. Its JSON is what inspect and import print.
type Tally struct {
	Documents int `json:"documents"`
	Tokens    int `json:"tokens"`
	Mentions  int `json:"mentions"`
	Entities  int `json:"entities"`
	// These four count anaphors.
	Ambiguous int `json:"ambiguous"`
	Split     int `json:"split"`
	Deixis    int `json:"deixis"`
	Bridging  int `json:"bridging"`

	Warnings []string `json:"warnings"`
	// Errors name the files and documents that could not be read.
	Errors []string `json:"errors"`
}

// NewTally returns a tally whose lists are empty rather than null in JSON.
func NewTally() *Tally { return &Tally{Warnings: []string{}, Errors: []string{}} }

// Add counts one result.
func (t *Tally) Add(result Result) {
	switch {
	case result.Fault != nil:
		t.Errors = append(t.Errors, result.Fault.Error())
	case result.Warning != nil:
		t.Warnings = append(t.Warnings, result.Warning.Error())
	default:
		t.addItem(result.Item)
	}
}

func (t *Tally) addItem(item format.Item) {
	t.Documents++
	for _, token := range item.Document.Tokens {
		if !token.Elided {
			t.Tokens++
		}
	}
	entities := map[annotation.EntityID]bool{"": true}
	for _, m := range item.Layer.Mentions() {
		entities[m.Entity] = true
		count := func(total *int, has func(annotation.Reading) bool) {
			if slices.ContainsFunc(m.Readings, has) {
				*total++
			}
		}
		t.Mentions++
		if m.Ambiguous() {
			t.Ambiguous++
		}
		count(&t.Split, func(r annotation.Reading) bool { return r.Kind == annotation.Sum })
		count(&t.Deixis, func(r annotation.Reading) bool { return r.Kind == annotation.Deixis })
		count(&t.Bridging, func(r annotation.Reading) bool { return len(r.Bridges) > 0 })
	}
	t.Entities += len(entities) - 1
}
