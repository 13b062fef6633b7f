package project

import (
	"reflect"
	"slices"

	"referent/annotation"
)

// TermKind says which part of a scheme declares a Term.
type TermKind string

// The kinds of term.
const (
	TypeTerm            TermKind = "type"
	SubtypeTerm         TermKind = "subtype"
	ClassTerm           TermKind = "class"
	ValueTerm           TermKind = "value"
	PerReadingTerm      TermKind = "perReading"
	ConditionTerm       TermKind = "condition"
	PointerTerm         TermKind = "pointer"
	NonReferringTerm    TermKind = "nonReferringKind"
	BridgeRelationTerm  TermKind = "bridgeRelation"
	RelationTypeTerm    TermKind = "relationType"
	RelationSubtypeTerm TermKind = "relationSubtype"
)

// Term is one thing that a scheme declares and a layer can hold.
type Term struct {
	Kind  TermKind `json:"kind"`
	Of    string   `json:"of,omitempty" doc:"The type of a subtype, or the attribute of a value."`
	Value string   `json:"value,omitempty" doc:"Absent when any value is meant."`
}

// The values of a PointerTerm besides the kinds of reading.
const (
	ambiguity = "ambiguity"
	bridging  = "bridging"
)

// Noun names the records that hold terms of this kind.
func (k TermKind) Noun() string {
	switch k {
	case TypeTerm, SubtypeTerm, ClassTerm:
		return "entity"
	case RelationTypeTerm, RelationSubtypeTerm:
		return "relation"
	default:
		return "mention"
	}
}

var optionalReadings = []annotation.ReadingKind{annotation.NonReferring, annotation.Sum, annotation.Deixis}

// vocabulary is a scheme made quick to ask.
type vocabulary struct {
	terms      map[Term]bool
	attributes map[string]*annotation.Attribute
}

func vocabularyOf(scheme *annotation.Scheme) vocabulary {
	v := vocabulary{map[Term]bool{}, attributesByName(scheme.Attributes)}
	add := func(kind TermKind, of string, values ...string) {
		for _, value := range values {
			v.terms[Term{kind, of, value}] = true
		}
	}
	for _, t := range scheme.Types {
		add(TypeTerm, "", t.Name)
		add(SubtypeTerm, t.Name, t.Subtypes...)
	}
	for _, t := range scheme.RelationTypes {
		add(RelationTypeTerm, "", t.Name)
		add(RelationSubtypeTerm, t.Name, t.Subtypes...)
	}
	for _, a := range scheme.Attributes {
		add(ValueTerm, a.Name, a.Values...)
		if len(a.Values) == 0 {
			add(ValueTerm, a.Name, "")
		}
		if a.PerReading {
			add(PerReadingTerm, a.Name, "")
		}
	}
	for _, kind := range scheme.Readings {
		add(PointerTerm, "", string(kind))
	}
	if scheme.Ambiguity {
		add(PointerTerm, "", ambiguity)
	}
	if scheme.Bridging {
		add(PointerTerm, "", bridging)
	}
	add(ClassTerm, "", scheme.Classes...)
	add(NonReferringTerm, "", scheme.NonReferringKinds...)
	add(BridgeRelationTerm, "", scheme.BridgeRelations...)
	return v
}

func (v vocabulary) declares(term Term) bool {
	return v.terms[term] || term.Kind == ValueTerm && v.terms[Term{Kind: ValueTerm, Of: term.Of}]
}

func applies(a *annotation.Attribute, values annotation.Attributes) bool {
	holds := func(c annotation.Condition) bool { return slices.Contains(c.Values, values[c.Attribute]) }
	return len(a.When) == 0 || slices.ContainsFunc(a.When, holds)
}

// narrowing tells which terms of a record a change of scheme orphans: those
// that were declared before it and are not after it.
type narrowing struct{ before, after vocabulary }

// nouns returns the sorts of record that may be affected.
func (n narrowing) nouns() map[string]bool {
	nouns := map[string]bool{}
	for term := range n.before.terms {
		if !n.after.declares(term) {
			nouns[term.Kind.Noun()] = true
		}
	}
	for name, after := range n.after.attributes {
		if before := n.before.attributes[name]; before != nil && len(after.When) > 0 && !reflect.DeepEqual(before.When, after.When) {
			nouns[ConditionTerm.Noun()] = true
		}
	}
	return nouns
}

func (n narrowing) loses(term Term) bool { return n.before.declares(term) && !n.after.declares(term) }

func (n narrowing) lost(terms ...Term) []Term {
	return slices.DeleteFunc(terms, func(term Term) bool { return !n.loses(term) })
}

func (n narrowing) ofEntity(e *annotation.Entity) []Term {
	return n.lost(Term{TypeTerm, "", e.Type}, Term{SubtypeTerm, e.Type, e.Subtype}, Term{ClassTerm, "", e.Class})
}

func (n narrowing) ofRelation(r *annotation.Relation) []Term {
	return n.lost(Term{RelationTypeTerm, "", r.Type}, Term{RelationSubtypeTerm, r.Type, r.Subtype})
}

func (n narrowing) ofMention(m *annotation.Mention) []Term {
	var used []Term
	if m.Ambiguous() {
		used = append(used, Term{PointerTerm, "", ambiguity})
	}
	orphans := n.ofAttributes(m.Attributes)
	for _, r := range m.Readings {
		used = append(used, Term{PointerTerm, "", string(r.Kind)}, Term{NonReferringTerm, "", r.Detail})
		for _, bridge := range r.Bridges {
			used = append(used, Term{PointerTerm, "", bridging}, Term{BridgeRelationTerm, "", bridge.Relation})
		}
		for name := range r.Attributes {
			if n.after.attributes[name] != nil {
				used = append(used, Term{PerReadingTerm, name, ""})
			}
		}
		orphans = append(orphans, n.ofAttributes(r.Attributes)...)
	}
	return append(orphans, n.lost(used...)...)
}

func (n narrowing) ofAttributes(values annotation.Attributes) (orphans []Term) {
	for name, value := range values {
		term, before, after := Term{ValueTerm, name, value}, n.before.attributes[name], n.after.attributes[name]
		switch {
		case value == "" || !n.before.declares(term):
		case after == nil && len(before.Values) == 0:
			orphans = append(orphans, Term{ValueTerm, name, ""}) // Free text would give a row for each mention.
		case !n.after.declares(term):
			orphans = append(orphans, term)
		case applies(before, values) && !applies(after, values):
			orphans = append(orphans, Term{ConditionTerm, name, ""})
		}
	}
	return orphans
}
