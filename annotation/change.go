package annotation

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
)

// Change is what edits did, record by record. It is what the log keeps and what
// other windows receive, and its size follows the edits rather than the layer.
type Change struct {
	Mentions       []Delta[Mention]      `json:"mentions,omitempty"`
	Entities       []Delta[Entity]       `json:"entities,omitempty"`
	Relations      []Delta[Relation]     `json:"relations,omitempty"`
	Rulings        []Delta[Ruling]       `json:"rulings,omitempty"`
	Links          []Delta[Link]         `json:"links,omitempty"`
	CorpusEntities []Delta[CorpusEntity] `json:"corpusEntities,omitempty"`
}

// Delta is one record before and after. Before is nil for a new record, and
// After for a removed one.
type Delta[T any] struct {
	Before *T `json:"before,omitempty"`
	After  *T `json:"after,omitempty"`
}

// Record returns After, or Before when the record was removed.
func (d Delta[T]) Record() *T {
	if d.After != nil {
		return d.After
	}
	return d.Before
}

// Empty reports whether nothing changed.
func (c Change) Empty() bool {
	return len(c.Mentions)+len(c.Entities)+len(c.Relations)+len(c.Rulings)+len(c.Links)+len(c.CorpusEntities) == 0
}

// Inverse takes c back exactly, when nothing has happened since.
func (c Change) Inverse() Change {
	return Change{inverse(c.Mentions), inverse(c.Entities), inverse(c.Relations), inverse(c.Rulings), inverse(c.Links), inverse(c.CorpusEntities)}
}

func inverse[T any](deltas []Delta[T]) []Delta[T] {
	swapped := slices.Clone(deltas)
	for i, d := range swapped {
		swapped[i] = Delta[T]{Before: d.After, After: d.Before}
	}
	return swapped
}

// Replay applies a logged change, or its inverse, to the state that it was made
// in. It checks nothing.
func (l *Layer) Replay(c Change) {
	for _, d := range c.Mentions {
		l.setMention(d.Record().ID, d.After)
	}
	for _, d := range c.Entities {
		l.setEntity(d.Record().ID, d.After)
	}
	for _, d := range c.Relations {
		l.setRelation(d.Record().ID, d.After)
	}
	for _, d := range c.Rulings {
		setRecord(l.rulings, d.Record().ID, d.After)
	}
}

// object is a record in its JSON form, in which fields and attributes compare
// alike and an empty value equals an absent one.
type object = map[string]any

func fields[T any](record *T) object {
	var result object
	convert(record, &result)
	return result
}

func convert(from, to any) {
	data, err := json.Marshal(from)
	if err == nil {
		err = json.Unmarshal(data, to)
	}
	if err != nil {
		panic(err) // Records hold only plain values.
	}
}

// differing yields the keys whose values differ.
func differing(a, b object) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return reflect.DeepEqual(a[key], b[key]) })
}

func attributesOf(record object) object {
	attributes, _ := record["attributes"].(object)
	return attributes
}

// Undo returns what a record becomes when d is taken back while later work
// stays: each value that d set, and that nothing has set since, returns to what
// it was. A nil current or result is a record that does not exist.
func (d Delta[T]) Undo(current *T) *T {
	switch {
	case d.Before == nil:
		return nil
	case d.After == nil && current == nil:
		return d.Before
	case d.After == nil || current == nil:
		return current
	}
	var result T
	convert(undo(fields(d.Before), fields(d.After), fields(current)), &result)
	return &result
}

func undo(before, after, current object) object {
	result := object{}
	maps.Copy(result, current)
	for _, key := range differing(before, after) {
		if reflect.DeepEqual(current[key], after[key]) {
			result[key] = before[key]
		} else if key == "attributes" {
			result[key] = undo(attributesOf(before), attributesOf(after), attributesOf(current))
		}
		if result[key] == nil {
			delete(result, key)
		}
	}
	return result
}
