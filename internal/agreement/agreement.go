// Package agreement measures how far annotators agree, and lists where they do
// not. docs/agreement.md defines the measures.
//
// Align lays the annotators' layers of one document side by side. Its Tally
// holds counts that add up over documents, so a caller can keep tallies for as
// long as their layers stand, and measure any choice of them.
package agreement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
)

// Version is one annotator's annotation of a document.
type Version struct {
	Annotator string
	Document  *annotation.Document
	Layer     *annotation.Layer
}

// Options choose what is counted. The zero value compares whole chains.
type Options struct {
	Chains Condition
	// FollowPointers lets a mention inherit the ambiguity of the antecedent that
	// it names, as Poesio and Artstein do. It then matters which member of a chain
	// an annotator pointed to.
	FollowPointers bool
	// TakeSuggestions counts machine output that nobody confirmed as decided.
	TakeSuggestions bool
	// WithinDocuments passes over identifiers, for layers that do not carry their
	// annotators' own links.
	WithinDocuments bool
	// Attributes are those of the scheme.
	Attributes []annotation.Attribute
}

// Pair is two annotators, in the order of their names.
type Pair [2]string

// NewPair puts two annotators in order.
func NewPair(a, b string) Pair { return Pair{min(a, b), max(a, b)} }

// admits takes the zero Pair for everyone.
func (p Pair) admits(annotator string) bool {
	return p == Pair{} || p[0] == annotator || p[1] == annotator
}

// Selection narrows a figure. The zero value takes everyone and every mention.
type Selection struct {
	Pair Pair
	Kind Kind
}

// Takes reports whether a pair is among those selected.
func (s Selection) Takes(pair Pair) bool { return s.Pair == Pair{} || s.Pair == pair }

func (s Selection) takesKind(kind Kind) bool { return s.Kind == AnyKind || s.Kind == kind }

// Kind is a kind of mention.
type Kind uint8

// The kinds of mention.
const (
	AnyKind Kind = iota
	names
	nominals
	pronouns
	zeros
	levelUnknown
	kindCount
)

var (
	kindKeys  = [kindCount]string{"", "name", "nominal", "pronoun", "zero", "unknown"}
	kindNames = [kindCount]string{"All mentions", "Names", "Nominals", "Pronouns", "Zeros", "Mentions with no level"}
)

// ParseKind reads a key. The empty one is AnyKind.
func ParseKind(key string) (Kind, error) {
	if i := slices.Index(kindKeys[:], key); i >= 0 {
		return Kind(i), nil
	}
	return AnyKind, fmt.Errorf("there is no kind of mention %q; choose one of %s", key, strings.Join(kindKeys[1:], ", "))
}

// Key names the kind in JSON, CSV and addresses.
func (k Kind) Key() string { return kindKeys[k] }

// Name is the kind as a heading.
func (k Kind) Name() string { return kindNames[k] }

// MarshalText implements encoding.TextMarshaler.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.Key()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Kind) UnmarshalText(key []byte) (err error) {
	*k, err = ParseKind(string(key))
	return err
}

// andAny lists the two places in which a mention of this kind is counted.
func (k Kind) andAny() [2]Kind { return [2]Kind{AnyKind, k} }

// Condition says what stands for a mention's chain when annotators are compared.
type Condition string

// The conditions of Poesio and Artstein (2005), and ExclusiveBoth.
const (
	Inclusive      Condition = "inclusive"
	Exclusive      Condition = "exclusive"
	ExclusiveBoth  Condition = "exclusive-both"
	InclusiveNoTop Condition = "inclusive-no-top"
	ExclusiveNoTop Condition = "exclusive-no-top"
	Partial        Condition = "partial"
	NoChain        Condition = "no-chain"
)

// Conditions lists them all, the default first.
func Conditions() []Condition {
	return []Condition{Inclusive, Exclusive, ExclusiveBoth, InclusiveNoTop, ExclusiveNoTop, Partial, NoChain}
}

// Meaning says in a few words what the condition compares.
func (c Condition) Meaning() string { return c.rule().meaning }

// rule is how a condition labels a mention.
type rule struct {
	meaning string
	// observed and expected trim the chain for the two halves of alpha.
	observed, expected trim
	// topless gives every mention that opens its chain one and the same label.
	topless bool
}

var rules = map[Condition]rule{
	Inclusive:      {"whole chains", whole, whole, false},
	Exclusive:      {"chains without the mention itself", withoutItem, whole, false},
	ExclusiveBoth:  {"chains without the mention itself, for chance too", withoutItem, withoutItem, false},
	InclusiveNoTop: {"whole chains, with first mentions only as new", whole, whole, true},
	ExclusiveNoTop: {"chains without the mention itself, with first mentions only as new", withoutItem, whole, true},
	Partial:        {"the earlier mentions of each chain", beforeItem, beforeItem, true},
	NoChain:        {"direct antecedents only", whole, whole, false},
}

func (c Condition) rule() rule { return rules[cmp.Or(c, Inclusive)] }
