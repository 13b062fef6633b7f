package score

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Match says when a key mention and a response mention count as the same.
type Match string

// The ways to match.
const (
	// Exact needs the same characters.
	Exact Match = "exact"
	// Partial also takes a response that lies inside the key and holds its head word.
	Partial Match = "partial"
	// Head needs the same head word, whatever the spans.
	Head Match = "head"
	// Min also takes a response that lies inside the key and holds its whole
	// head or minimal span. It is Universal Anaphora's partial matching.
	Min Match = "min"
	// Craft also takes a response with a piece inside the key's first piece.
	Craft Match = "craft"
)

// Zeros says how to treat mentions that are empty or headed by an elided word.
type Zeros string

// The ways to treat zeros.
const (
	// ZerosByPosition matches them as words with a place between the others.
	ZerosByPosition Zeros = "position"
	// ZerosByDependency first pairs those of a sentence that depend on the same words.
	ZerosByDependency Zeros = "dependency"
	// DropZeros removes them from each side.
	DropZeros Zeros = "drop"
)

// Options choose what is measured. The zero value is exact matching within
// documents, with singletons, and only the measures that cost little.
type Options struct {
	Match Match
	Zeros Zeros
	// DropSingletons removes entities of one mention from each side before
	// mentions are aligned.
	DropSingletons bool
	// SplitAntecedents makes the set of a plural's parts one more member of it.
	SplitAntecedents bool
	// CrossDocument joins the entities of a side that share an identifier.
	CrossDocument bool
	// AllMeasures fills the pointers in Result.
	AllMeasures bool
}

// settle fills in the defaults and checks the rest.
func (o *Options) settle() error {
	o.Match, o.Zeros = cmp.Or(o.Match, Exact), cmp.Or(o.Zeros, ZerosByPosition)
	switch {
	case !slices.Contains([]Match{Exact, Partial, Head, Min, Craft}, o.Match):
		return fmt.Errorf("there is no way to match called %q; choose exact, partial, head, min or craft", o.Match)
	case !slices.Contains([]Zeros{ZerosByPosition, ZerosByDependency, DropZeros}, o.Zeros):
		return fmt.Errorf("there is no way to treat zeros called %q; choose position, dependency or drop", o.Zeros)
	case o.SplitAntecedents && o.DropSingletons:
		return errors.New("split antecedents need singletons to be kept, since the parts of a plural may be singletons")
	}
	return nil
}
