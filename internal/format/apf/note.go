package apf

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

const noteTarget = "referent"

// note is what an element would say if the DTD let it. It is written as JSON in
// a processing instruction, which validation and other tools pass over. Files
// outlive releases, so keys may be added but never changed.
type note struct {
	// Replaced is by attribute name.
	Replaced   map[string]replacement[string] `json:"replaced,omitempty"`
	Span       *replacement[annotation.Span]  `json:"span,omitempty"`
	Attributes annotation.Attributes          `json:"attributes,omitempty"`
	Name       string                         `json:"name,omitempty"`
	Links      []annotation.Identifier        `json:"links,omitempty"`
	Language   string                         `json:"language,omitempty"`
}

// replacement holds only while the file still says what was written, so that a
// change made with another tool wins.
type replacement[T any] struct {
	Wrote T `json:"wrote"`
	For   T `json:"for"`
}

func isNote(node xmltree.Node) bool {
	instruction, ok := node.(xmltree.Instruction)
	return ok && instruction.Target == noteTarget
}

func readNote(e *xmltree.Element) (n note, err error) {
	if i := slices.IndexFunc(e.Children, isNote); i >= 0 {
		err = json.Unmarshal([]byte(e.Children[i].(xmltree.Instruction).Data), &n)
	}
	return n, err
}

// value returns what an attribute of e stands for.
func (n *note) value(e *xmltree.Element, name string) string {
	if replaced, ok := n.Replaced[name]; ok && replaced.Wrote == e.Attr(name) {
		return replaced.For
	}
	return e.Attr(name)
}

// attributes returns those of e and its note, apart from the modelled ones.
func (n *note) attributes(e *xmltree.Element, modelled ...string) annotation.Attributes {
	all := n.Attributes
	for _, attr := range e.Attrs {
		if !slices.Contains(modelled, attr.Name) {
			all = with(all, attr.Name, attr.Value)
		}
	}
	return all
}

// set gives e the attribute written, none if that is empty, in place of meant.
func (n *note) set(e *xmltree.Element, name, written, meant string) {
	if written == "" {
		e.Unset(name)
	} else {
		e.Set(name, written)
	}
	if written != meant {
		n.Replaced = with(n.Replaced, name, replacement[string]{written, meant})
	}
}

// JSON leaves these bare, and XML cannot hold them.
var nonCharacters = strings.NewReplacer("\ufffe", `\ufffe`, "\uffff", `\uffff`)

// attach makes n the note of e.
func (n *note) attach(e *xmltree.Element) {
	e.Children = slices.DeleteFunc(e.Children, isNote)
	if reflect.ValueOf(n).Elem().IsZero() {
		return
	}
	// Strings and numbers always marshal, and ">" is escaped, so "?>" cannot occur.
	if data, _ := json.Marshal(n); string(data) != "{}" {
		e.Append(xmltree.Instruction{Target: noteTarget, Data: nonCharacters.Replace(string(data))})
	}
}

// with adds to a map that may be nil.
func with[M ~map[string]V, V any](m M, key string, value V) M {
	if m == nil {
		m = M{}
	}
	m[key] = value
	return m
}
