package corefud

import (
	"slices"
	"strings"
)

// writeBrackets fills the Entity attribute of every node.
func (w *writer) writeBrackets() {
	type bracket struct {
		part
		label, opener string
	}
	var brackets []bracket
	for _, p := range w.mentions {
		for i, at := range p.parts {
			label := partLabel(p.entity, i+1, len(p.parts))
			brackets = append(brackets, bracket{at, label, w.opener(p, label)})
		}
	}
	slices.SortStableFunc(brackets, func(a, b bracket) int { return a.compare(b.part) })
	closers := map[int]string{}
	for node, r := range w.nodes {
		var openers, singles string
		for ; len(brackets) > 0 && brackets[0].first == node; brackets = brackets[1:] {
			if b := brackets[0]; b.last == node {
				singles += "(" + b.opener + ")"
			} else {
				openers += "(" + b.opener
				closers[b.last] = b.label + ")" + closers[b.last]
			}
		}
		if openers == "" {
			r.SetMisc(keyEntity, singles+closers[node])
		} else {
			r.SetMisc(keyEntity, closers[node]+openers+singles)
		}
		delete(closers, node)
	}
}

// opener spells a mention's fields, as the source did when they are the same.
func (w *writer) opener(p *placed, label string) string {
	if o := p.origin; o != nil && o.entity == p.entity && len(o.parts) == len(p.parts) && len(o.fields) == len(p.fields) &&
		!slices.ContainsFunc(p.fields, func(f field) bool { return !slices.Contains(o.fields, f) }) {
		return strings.Replace(o.opener, partLabel(p.entity, 1, len(p.parts)), label, 1)
	}
	return w.declared.format(label, p.fields)
}
