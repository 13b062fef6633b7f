package ua

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/wordwise"
)

// annotationWriter fills the five columns.
type annotationWriter struct {
	*wordwise.Layout
	cells [][columnCount]string
	byID  map[annotation.MentionID]*wordwise.Placed
	// wholes are the numbers of the entities that a mention is an element of.
	wholes map[annotation.MentionID][]string
	// wordsUpTo counts the words up to and including each token.
	wordsUpTo []int
	toObjects bool
}

func annotationCells(l *wordwise.Layout, toObjects bool) [][columnCount]string {
	w := &annotationWriter{Layout: l, cells: make([][columnCount]string, len(l.Doc.Tokens)), toObjects: toObjects}
	w.byID = make(map[annotation.MentionID]*wordwise.Placed, len(l.Mentions))
	runs := make([][]wordwise.Run, len(l.Mentions))
	for i, p := range l.Mentions {
		p.Key, w.byID[p.ID], runs[i] = wordwise.Key{Label: string(p.ID)}, p, p.Runs
	}
	w.countWords()
	w.findWholes()
	pieces, seen := nest(l.Doc, runs), map[string]bool{}
	writeBrackets(w.cells, columnIdentity, pieces, func(at piece) []string {
		p := l.Mentions[at.item]
		var kind, wholes string
		if at.isFirst {
			kind, wholes = semType(p, !seen[p.Number]), strings.Join(w.wholes[p.ID], ",")
			seen[p.Number] = true
		}
		return []string{pairs(keyEntity, entityID(p), keyMarkable, string(p.ID), keyMin, w.min(p), keySemType, kind, keyElementOf, wholes)}
	})
	pieces = slices.DeleteFunc(pieces, func(p piece) bool { return !p.isFirst })
	writeBrackets(w.cells, columnBridging, pieces, func(at piece) []string { return w.bridges(l.Mentions[at.item]) })
	referenced := w.writeReferences(pieces)
	writeBrackets(w.cells, columnSemantics, pieces, func(at piece) []string { return w.semantics(l.Mentions[at.item], referenced[at.item]) })
	w.writeDeixis()
	return w.cells
}

// special has a meaning in a bracket. Commas stay, as Min and ElementOf need them.
const special = "%()|=@"

// pairs spells keys, which need no escapes, and values. It leaves out a key without one.
func pairs(keysAndValues ...string) string {
	text := make([]byte, 0, 128)
	for i := 0; i < len(keysAndValues); i += 2 {
		if key, value := keysAndValues[i], keysAndValues[i+1]; value != "" {
			text = append(append(text, key...), '=')
			text = append(append(text, format.Escape(value, special)...), '|')
		}
	}
	return string(text[:max(len(text)-1, 0)])
}

func entityID(p *wordwise.Placed) string {
	if p.Entity == "" {
		return p.Number + "-Pseudo"
	}
	return p.Number
}

func semType(p *wordwise.Placed, isFirst bool) string {
	switch first := p.First(); {
	case first.Kind == annotation.NonReferring:
		return first.Detail
	case p.Attributes[keySemType] != "":
		return p.Attributes[keySemType]
	case first.Kind == annotation.New || first.Kind == annotation.Implied && isFirst:
		return discourseNew
	default:
		return discourseOld
	}
}

func (w *annotationWriter) countWords() {
	w.wordsUpTo = make([]int, len(w.Doc.Tokens))
	words := 0
	for i := range w.Doc.Tokens {
		if !w.Doc.Tokens[i].Elided {
			words++
		}
		w.wordsUpTo[i] = words
	}
}

func (w *annotationWriter) min(p *wordwise.Placed) string {
	runs := wordwise.RunsOf(w.Doc, p.Head)
	if len(runs) == 0 {
		return ""
	}
	first, last := w.wordsUpTo[runs[0].First], w.wordsUpTo[runs[len(runs)-1].Last]
	if first == last {
		return strconv.Itoa(first)
	}
	return strconv.Itoa(first) + "," + strconv.Itoa(last)
}

func (w *annotationWriter) findWholes() {
	w.wholes = map[annotation.MentionID][]string{}
	for _, p := range w.Mentions {
		if first := p.First(); first.Kind == annotation.Sum {
			for _, id := range first.Antecedents {
				if part := w.byID[id]; part != nil && part.Entity != "" && part.Entity != p.Entity && !slices.Contains(w.wholes[id], p.Number) {
					w.wholes[id] = append(w.wholes[id], p.Number)
				}
			}
		}
	}
}

func (w *annotationWriter) bridges(p *wordwise.Placed) (openers []string) {
	for _, bridge := range p.First().Bridges {
		if anchor := w.byID[bridge.Anchor]; anchor != nil {
			openers = append(openers, pairs(keyMarkable, string(p.ID), keyRelation, bridge.Relation, keyMentionAnchor, string(anchor.ID), keyEntityAnchor, entityID(anchor)))
		}
	}
	return openers
}

// writeReferences fills the cell of each token for the first referring mention
// that opens there, and returns those that it speaks for.
func (w *annotationWriter) writeReferences(pieces []piece) map[int]bool {
	owners, token := map[int]bool{}, -1
	for _, at := range pieces {
		if p := w.Mentions[at.item]; p.Entity != "" && at.First > token {
			value := p.Attributes[attributeReference]
			if !w.toObjects {
				value = wordwise.Page(w.Layer.Entity(p.Entity))
			}
			if token = at.First; value != "" {
				w.cells[token][columnReference], owners[at.item] = format.Escape(value, "%"), true
			}
		}
	}
	return owners
}

func (w *annotationWriter) semantics(p *wordwise.Placed, referenced bool) []string {
	var entityType string
	if p.Entity != "" {
		entityType = w.Layer.Entity(p.Entity).Type
	}
	values := []string{keyType, cmp.Or(p.Attributes[keyType], entityType)}
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		elsewhere := name == keyType || name == keySemType && p.Entity != "" || name == attributeReference && referenced && w.toObjects
		if !elsewhere && name != "" && !(field{key: name}).is(keyMarkable, "MentionID") {
			values = append(values, format.Escape(name, special), p.Attributes[name])
		}
	}
	if text := pairs(values...); text != "" {
		return []string{pairs(keyMarkable, string(p.ID)) + "|" + text}
	}
	return nil
}
