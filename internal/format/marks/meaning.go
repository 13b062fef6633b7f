package marks

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"referent/internal/format"
)

// Meaning is what a link says of its two marks.
type Meaning int

// The meanings.
const (
	// Relation holds between their entities.
	Relation Meaning = iota
	// Identity puts them in one entity.
	Identity
	// SumPart leads to one of several antecedents that together are the referent.
	SumPart
	// Bridge leads to a bridging anchor.
	Bridge
)

// Rule says which labels mean identity. It is the value of a format.Choice.
type Rule string

// The rules, besides those that name one label.
const (
	Usual Rule = "usual"
	All   Rule = "all"
	None  Rule = "none"
)

const onlyLabel = "link:"

var (
	identityLabel = regexp.MustCompile(`(?i)co[-_]?ref|anaph|cataph|^(antecedent|ana|cata|equiv\w*|alias|ident|identity|identical|same([-_]?(as|entity))?|refers?[-_]?to)$`)
	deniedLabel   = regexp.MustCompile(`(?i)^(no[nt]?[-_]?(co|ana)|near|quasi)|bridg|assoc`)
	sumLabel      = regexp.MustCompile(`(?i)^(bridge:aggr|split([-_]?ante\w*)?)$`)
	bridgeLabel   = regexp.MustCompile(`(?is)^bridg(?:e|ing)(?:[-_:](.*))?$`)
)

// IsUsual reports whether name is a usual one for coreference.
func IsUsual(name string) bool {
	return identityLabel.MatchString(name) && !deniedLabel.MatchString(name)
}

// Only returns the one label that r takes for identity, if it is such a rule.
func (r Rule) Only() (label string, ok bool) { return strings.CutPrefix(string(r), onlyLabel) }

// Reader returns a function that makes the link that a label stands for.
func (r Rule) Reader() func(label string, from, to int) Link {
	known := map[string]Link{}
	return func(label string, from, to int) Link {
		link, seen := known[label]
		if !seen {
			link = r.read(label)
			known[label] = link
		}
		link.From, link.To = from, to
		return link
	}
}

func (r Rule) read(label string) Link {
	only, named := r.Only()
	switch bridge := bridgeLabel.FindStringSubmatch(label); {
	case named && only == label:
		return Link{Meaning: Identity}
	case sumLabel.MatchString(label):
		return Link{Meaning: SumPart}
	case bridge != nil:
		return Link{Meaning: Bridge, Label: bridge[1]}
	case r == All || r == Usual && IsUsual(label):
		return Link{Meaning: Identity}
	}
	return Link{Meaning: Relation, Label: label}
}

// Options lists the rules for a file with these labels, with likeliest first.
func Options(likeliest Rule, labels map[string]bool, others ...format.Option) []format.Option {
	options := append([]format.Option{{Value: string(Usual), Title: "Links with a usual name, such as Coreference, Anaphora or Equiv"}}, others...)
	const mostLabels = 50
	for _, label := range slices.Sorted(maps.Keys(labels))[:min(len(labels), mostLabels)] {
		options = append(options, format.Option{Value: onlyLabel + label, Title: "Only the links named " + label})
	}
	if len(labels) > 0 || likeliest == All {
		options = append(options, format.Option{Value: string(All), Title: "All links but bridging and split antecedents"})
	}
	if len(options) > 1 {
		options = append(options, format.Option{Value: string(None), Title: "Nothing; each mention is an entity of its own"})
	}
	if i := slices.IndexFunc(options, func(o format.Option) bool { return o.Value == string(likeliest) }); i > 0 {
		options[0], options[i] = options[i], options[0]
	}
	return options
}
