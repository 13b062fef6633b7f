package agreement

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"referent/annotation"
)

// attribute is something that annotators choose a value for. The empty value is
// no answer.
type attribute struct {
	key, name string
	// needs is how firm a mention must be for the value to be a person's.
	needs firmness
	value func(s *side, item int, m *annotation.Mention) string
}

// schemePrefix keeps a scheme's "type" apart from the entity's.
const schemePrefix = "attribute."

func (a *Alignment) attributes() []attribute { return attributesOf(a.options, a.mixesACE()) }

func attributesOf(options Options, typesAsACE bool) []attribute {
	ofEntity := func(value func(*annotation.Entity) string) func(*side, int, *annotation.Mention) string {
		return func(s *side, item int, m *annotation.Mention) string {
			if m.Entity == "" {
				return ""
			}
			return value(s.entityOf(item, m).Entity)
		}
	}
	entityType := func(e *annotation.Entity) string { return e.Type }
	if typesAsACE {
		entityType = func(e *annotation.Entity) string { return cmp.Or(annotation.ACEType(e.Type), e.Type) }
	}
	attributes := []attribute{
		{"reading", "Kind of reading", decided, (*side).readingKinds},
		{"level", "Level", marked, func(_ *side, _ int, m *annotation.Mention) string { return string(m.Level) }},
		{"type", "Entity type", decided, ofEntity(entityType)},
		{"subtype", "Entity subtype", decided, ofEntity(func(e *annotation.Entity) string { return e.Subtype })},
		{"class", "Entity class", decided, ofEntity(func(e *annotation.Entity) string { return e.Class })},
	}
	for _, declared := range options.Attributes {
		attributes = append(attributes, attribute{
			schemePrefix + declared.Name, cmp.Or(declared.Label, declared.Name), marked,
			func(_ *side, _ int, m *annotation.Mention) string { return m.Attributes[declared.Name] },
		})
	}
	return attributes
}

// mixesACE reports whether some versions say PER where others can say person.
func (a *Alignment) mixesACE() bool {
	fromACE := make([]bool, len(a.sides))
	for i, s := range a.sides {
		fromACE[i] = s.Document.Source.Format == "apf"
	}
	return differ(fromACE)
}

// readingKinds gives "new", "same" or, for an ambiguity, "new or same". Whether a
// first reading is new goes by the chain, not by what the annotator clicked.
func (s *side) readingKinds(item int, m *annotation.Mention) string {
	first := m.First().Kind
	if first == annotation.Implied || first == annotation.New || first == annotation.Same {
		first = annotation.Same
		if s.entityOf(item, m).items[0] == item {
			first = annotation.New
		}
	}
	if !m.Ambiguous() {
		return string(first)
	}
	kinds := []string{string(first)}
	for _, reading := range m.Readings[1:] {
		kinds = append(kinds, string(reading.Kind))
	}
	slices.Sort(kinds)
	return strings.Join(kinds, " or ")
}

// of returns an annotator's value at an item.
func (at attribute) of(s *side, item int) string {
	if s.marks[item].firmness < at.needs {
		return ""
	}
	var value string
	for _, m := range s.marks[item].mentions {
		value = max(value, at.value(s, item, m))
	}
	return value
}

// attributeTally counts the items of a document by the answers that they got.
// Any choice of annotators can be measured from that.
type attributeTally struct {
	key, name string
	patterns  []pattern
}

type pattern struct {
	kind Kind
	// values are in the order of Tally.Annotators.
	values []string
	items  int
}

func (a *Alignment) tallyAttribute(at attribute) attributeTally {
	t := attributeTally{key: at.key, name: at.name}
	position, values := map[string]int{}, make([]string, len(a.sides))
	var key []byte
	for item, kind := range a.kinds {
		answers := 0
		for i, s := range a.sides {
			if values[i] = at.of(s, item); values[i] != "" {
				answers++
			}
		}
		if answers < 2 {
			continue
		}
		key = append(key[:0], byte(kind))
		for _, value := range values {
			key = append(binary.AppendUvarint(key, uint64(len(value))), value...)
		}
		i, seen := position[string(key)]
		if !seen {
			i = len(t.patterns)
			position[string(key)] = i
			t.patterns = append(t.patterns, pattern{kind: kind, values: slices.Clone(values)})
		}
		t.patterns[i].items++
	}
	return t
}
