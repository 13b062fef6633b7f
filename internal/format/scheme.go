package format

import (
	"maps"
	"slices"

	"referent/annotation"
)

// maxChoices is the most values that an attribute offers as a closed list.
const maxChoices = 12

// openFields are GUM's ranks and flags. One document can show few of their
// values and a corpus very many.
var openFields = []string{"salience", "centering"}

// SchemeOf returns the plain scheme with the types and attributes of contents.
func SchemeOf(contents annotation.Contents) (*annotation.Scheme, error) {
	scheme, err := annotation.BuiltinScheme("plain")
	if err != nil {
		return nil, err
	}
	subtypes, values := valueSets{}, valueSets{}
	classes, relations := map[string]bool{}, map[string]bool{}
	for _, entity := range contents.Entities {
		subtypes.add(entity.Type, entity.Subtype)
		classes[entity.Class] = true
	}
	for i := range contents.Mentions {
		for name, value := range contents.Mentions[i].Attributes {
			values.add(name, value)
		}
		for _, bridge := range contents.Mentions[i].First().Bridges {
			relations[bridge.Relation] = true
		}
	}
	found := annotation.Scheme{Classes: choices(classes), BridgeRelations: choices(relations)}
	for _, name := range choices(subtypes) {
		found.Types = append(found.Types, annotation.Type{Name: name, Subtypes: choices(subtypes[name])})
	}
	for _, name := range choices(values) {
		attribute := annotation.Attribute{Name: name}
		if len(values[name]) <= maxChoices && !slices.Contains(openFields, name) {
			attribute.Values = choices(values[name])
		}
		found.Attributes = append(found.Attributes, attribute)
	}
	scheme.Extend(&found)
	return scheme, nil
}

type valueSets map[string]map[string]bool

func (s valueSets) add(name, value string) {
	if s[name] == nil {
		s[name] = map[string]bool{}
	}
	s[name][value] = true
}

// maxDeclared bounds each list of a scheme, which people choose from. Layers
// keep the values that it leaves out.
const maxDeclared = 500

func choices[V any](set map[string]V) []string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(set)), func(name string) bool { return name == "" })
	if len(names) == 0 {
		return nil
	}
	return names[:min(len(names), maxDeclared)]
}
