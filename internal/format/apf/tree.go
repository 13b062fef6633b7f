package apf

import (
	"slices"

	"referent/internal/format/xmltree"
)

func named(names ...string) func(xmltree.Node) bool {
	return func(node xmltree.Node) bool {
		e, ok := node.(*xmltree.Element)
		return ok && slices.Contains(names, e.Name)
	}
}

// reuse returns old, or a new element when old is nil.
func reuse(old *xmltree.Element, name string) *xmltree.Element {
	if old == nil {
		return xmltree.New(name)
	}
	return old
}

// insert puts elements after the last child with one of the names in after, or
// else first. That is how the order of the DTD is kept.
func insert(parent *xmltree.Element, after []string, elements ...*xmltree.Element) {
	at := len(parent.Children)
	for precedes := named(after...); at > 0 && !precedes(parent.Children[at-1]); {
		at--
	}
	nodes := make([]xmltree.Node, len(elements))
	for i, e := range elements {
		nodes[i] = e
	}
	parent.Children = slices.Insert(parent.Children, at, nodes...)
}

// child returns the child with this name, which it inserts when there is none.
func child(parent *xmltree.Element, name string, after ...string) *xmltree.Element {
	e := parent.Child(name)
	if e == nil {
		e = xmltree.New(name)
		insert(parent, after, e)
	}
	return e
}

func remove(parent *xmltree.Element, unwanted func(*xmltree.Element) bool) {
	parent.Children = slices.DeleteFunc(parent.Children, func(node xmltree.Node) bool {
		e, ok := node.(*xmltree.Element)
		return ok && unwanted(e)
	})
}

// replace makes wanted the modelled children of parent that have this name.
// Those that are there already keep their places.
func (w *writer) replace(parent *xmltree.Element, name string, wanted []*xmltree.Element, after ...string) {
	missing := make(map[*xmltree.Element]bool, len(wanted))
	for _, e := range wanted {
		missing[e] = true
	}
	remove(parent, func(e *xmltree.Element) bool {
		stays := missing[e]
		delete(missing, e)
		return !stays && e.Name == name && w.modelled[e]
	})
	insert(parent, append(after, name), slices.DeleteFunc(wanted, func(e *xmltree.Element) bool { return !missing[e] })...)
}
