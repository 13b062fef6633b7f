// Package xmltree reads and writes XML as a tree that keeps what a lossless
// export needs: attribute order, prefixes, text, comments and line numbers.
package xmltree

import (
	"iter"
	"slices"
	"strings"
)

// Node is an *Element, Text, Comment, Instruction or Directive.
type Node interface{ node() }

// Element is an XML element. Its readers accept a nil receiver, so that a path
// such as e.Child("head").Child("charseq").Attr("END") needs one check.
type Element struct {
	// Name includes the prefix, as in "xsl:template".
	Name     string
	Attrs    []Attr
	Children []Node
	// Line is where the start tag opens, and 0 for an element that was not read.
	Line int
	// Prolog is what stands before a root element, apart from the XML declaration.
	Prolog []Node
}

// Attr is an attribute. Its name includes the prefix.
type Attr struct{ Name, Value string }

// Text is character data, unescaped.
type Text string

// Comment is what stands between "<!--" and "-->".
type Comment string

// Instruction is a processing instruction. Its data must not hold "?>".
type Instruction struct{ Target, Data string }

// Directive is what stands between "<!" and ">", as in `DOCTYPE a SYSTEM "a.dtd"`.
type Directive string

func (*Element) node()    {}
func (Text) node()        {}
func (Comment) node()     {}
func (Instruction) node() {}
func (Directive) node()   {}

// New makes an element with attributes given as name, value, name, value.
func New(name string, attributes ...string) *Element {
	e := &Element{Name: name, Attrs: make([]Attr, 0, len(attributes)/2)}
	for pair := range slices.Chunk(attributes, 2) {
		e.Attrs = append(e.Attrs, Attr{pair[0], pair[1]})
	}
	return e
}

// Lookup returns the value of an attribute, and whether e has it.
func (e *Element) Lookup(name string) (value string, ok bool) {
	if e != nil {
		for _, attr := range e.Attrs {
			if attr.Name == name {
				return attr.Value, true
			}
		}
	}
	return "", false
}

// Attr returns the value of an attribute, or "" when e lacks it.
func (e *Element) Attr(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Set changes an attribute where it stands, or adds it at the end.
func (e *Element) Set(name, value string) {
	for i := range e.Attrs {
		if e.Attrs[i].Name == name {
			e.Attrs[i].Value = value
			return
		}
	}
	e.Attrs = append(e.Attrs, Attr{name, value})
}

// Unset removes an attribute.
func (e *Element) Unset(name string) {
	e.Attrs = slices.DeleteFunc(e.Attrs, func(attr Attr) bool { return attr.Name == name })
}

// Append adds children and returns e.
func (e *Element) Append(children ...Node) *Element {
	e.Children = append(e.Children, children...)
	return e
}

// Elements yields the child elements that have one of names, or all of them
// when no name is given.
func (e *Element) Elements(names ...string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if e == nil {
			return
		}
		for _, node := range e.Children {
			child, ok := node.(*Element)
			if ok && (len(names) == 0 || slices.Contains(names, child.Name)) && !yield(child) {
				return
			}
		}
	}
}

// Child returns the first of Elements(names...), or nil.
func (e *Element) Child(names ...string) *Element {
	for child := range e.Elements(names...) {
		return child
	}
	return nil
}

// Walk yields e and then every element below it, in document order.
func (e *Element) Walk() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { _ = e == nil || e.walk(yield) }
}

func (e *Element) walk(yield func(*Element) bool) bool {
	if !yield(e) {
		return false
	}
	for child := range e.Elements() {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Text returns the character data in e and below it.
func (e *Element) Text() string {
	if e == nil {
		return ""
	}
	if len(e.Children) == 1 && isText(e.Children[0]) {
		return string(e.Children[0].(Text))
	}
	var text strings.Builder
	for _, node := range e.Children {
		switch node := node.(type) {
		case Text:
			text.WriteString(string(node))
		case *Element:
			text.WriteString(node.Text())
		}
	}
	return text.String()
}

// Unindent removes the line breaks and indentation between the elements in and
// below e, so that a changed tree is laid out afresh when it is written.
// Elements that hold real text stay as they are.
func (e *Element) Unindent() {
	isContent := func(node Node) bool {
		text, ok := node.(Text)
		return ok && strings.Trim(string(text), whiteSpace) != ""
	}
	if e.Child() == nil || slices.ContainsFunc(e.Children, isContent) {
		return
	}
	e.Children = slices.DeleteFunc(e.Children, isText)
	for child := range e.Elements() {
		child.Unindent()
	}
}
