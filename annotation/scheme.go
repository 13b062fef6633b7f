package annotation

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// SchemeVersion is the version of the stored form of a Scheme.
const SchemeVersion = 1

// Scheme says what annotators can record. Layers may hold values that it does
// not declare, and keep them.
type Scheme struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	// Types and Classes describe entities.
	Types   []Type   `json:"types,omitempty"`
	Classes []string `json:"classes,omitempty"`
	// Attributes describe mentions.
	Attributes []Attribute `json:"attributes,omitempty"`
	// Readings are the kinds on offer besides New and Same.
	Readings          []ReadingKind `json:"readings,omitempty"`
	Ambiguity         bool          `json:"ambiguity,omitempty"`
	Bridging          bool          `json:"bridging,omitempty"`
	NonReferringKinds []string      `json:"nonReferringKinds,omitempty"`
	BridgeRelations   []string      `json:"bridgeRelations,omitempty"`
	RelationTypes     []Type        `json:"relationTypes,omitempty"`
	// Guidelines are the lead's instructions to annotators, in Markdown.
	Guidelines string `json:"guidelines,omitempty"`
}

// Type is a type of entity or of relation.
type Type struct {
	Name     string   `json:"name"`
	Subtypes []string `json:"subtypes,omitempty"`
}

// Attribute is a property of mentions.
type Attribute struct {
	Name  string `json:"name"`
	Label string `json:"label,omitempty"`
	// Values are the choices. With none, the value is free text.
	Values   []string `json:"values,omitempty"`
	Required bool     `json:"required,omitempty"`
	// PerReading lets each further reading of a mention have a value of its own.
	PerReading bool `json:"perReading,omitempty"`
	// When lists conditions of which one must hold for the attribute to apply.
	// With none, it always applies.
	When []Condition `json:"when,omitempty"`
}

// Condition holds when an attribute has one of the values.
type Condition struct {
	Attribute string   `json:"attribute"`
	Values    []string `json:"values"`
}

//go:embed schemes/*.json
var builtinSchemes embed.FS

// BuiltinScheme returns a fresh copy of "ace2005", "arrau" or "plain".
func BuiltinScheme(name string) (*Scheme, error) {
	data, err := builtinSchemes.ReadFile("schemes/" + name + ".json")
	if err != nil {
		return nil, fmt.Errorf("there is no scheme %q; the built-in ones are ace2005, arrau and plain", name)
	}
	return ParseScheme(data)
}

// ParseScheme reads the JSON form of a scheme.
func ParseScheme(data []byte) (*Scheme, error) {
	var scheme Scheme
	if err := json.Unmarshal(data, &scheme); err != nil {
		return nil, fmt.Errorf("reading a scheme: %w", err)
	}
	if scheme.Version < 1 || scheme.Version > SchemeVersion {
		return nil, fmt.Errorf("the scheme has version %d, and this Referent reads versions 1 to %d", scheme.Version, SchemeVersion)
	}
	return &scheme, nil
}

// Extend adds to s whatever other declares and s lacks.
func (s *Scheme) Extend(other *Scheme) {
	s.Types = extendTypes(s.Types, other.Types)
	s.RelationTypes = extendTypes(s.RelationTypes, other.RelationTypes)
	s.Classes = union(s.Classes, other.Classes)
	s.Readings = union(s.Readings, other.Readings)
	s.NonReferringKinds = union(s.NonReferringKinds, other.NonReferringKinds)
	s.BridgeRelations = union(s.BridgeRelations, other.BridgeRelations)
	s.Ambiguity = s.Ambiguity || other.Ambiguity
	s.Bridging = s.Bridging || other.Bridging
	for _, attribute := range other.Attributes {
		i := slices.IndexFunc(s.Attributes, func(own Attribute) bool { return own.Name == attribute.Name })
		if i < 0 {
			s.Attributes = append(s.Attributes, attribute)
		} else if own := &s.Attributes[i]; len(own.Values) > 0 && len(attribute.Values) > 0 {
			own.Values = union(own.Values, attribute.Values)
		} else {
			own.Values = nil // Free text holds the values of both.
		}
	}
}

func extendTypes(types, others []Type) []Type {
	for _, other := range others {
		if i := slices.IndexFunc(types, func(own Type) bool { return own.Name == other.Name }); i < 0 {
			types = append(types, other)
		} else {
			types[i].Subtypes = union(types[i].Subtypes, other.Subtypes)
		}
	}
	return types
}

func union[T comparable](values, others []T) []T {
	values = slices.Clip(values)
	for _, other := range others {
		if !slices.Contains(values, other) {
			values = append(values, other)
		}
	}
	return values
}

// typeFamilies lists types that stand for one another across schemes, in lower
// case. The first of each row is ACE's where ACE has one, and a type's own row
// is the first that holds it.
var typeFamilies = [][]string{
	{"per", "person", "pers", "human"},
	{"org", "organization", "organisation"},
	{"gpe", "place", "space", "location"},
	{"loc", "place", "space", "location"},
	{"fac", "facility", "place", "space"},
	{"veh", "vehicle", "object", "concrete"},
	{"wea", "weapon", "object", "concrete"},
	{"animal", "animate"},
	{"plant", "concrete"},
	{"event", "plan"},
	{"number", "numerical"},
}

// ACEType maps a type of any scheme to one of ACE's seven, or to "" when none
// fits. Schemes that have one type for all places map it to GPE, which most
// named places are.
func ACEType(entityType string) string {
	switch name := strings.ToLower(entityType); name {
	case "object", "concrete":
		return "" // Far wider than vehicles and weapons.
	default:
		for _, family := range typeFamilies[:7] {
			if slices.Contains(family, name) {
				return strings.ToUpper(family[0])
			}
		}
		return ""
	}
}

// Translate returns the type of s that stands for a type of any scheme, or ""
// when s has none.
func (s *Scheme) Translate(entityType string) string {
	name := strings.ToLower(entityType)
	candidates := []string{name}
	for _, family := range typeFamilies {
		if slices.Contains(family, name) {
			candidates = append(candidates, family...)
			break
		}
	}
	for _, candidate := range candidates {
		for _, own := range s.Types {
			// A wide type such as "object" must not narrow to VEH.
			narrows := ACEType(own.Name) != "" && ACEType(name) == ""
			if strings.EqualFold(own.Name, candidate) && !narrows {
				return own.Name
			}
		}
	}
	return ""
}
