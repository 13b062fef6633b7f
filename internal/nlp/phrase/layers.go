package phrase

import (
	"slices"
	"strings"
)

// This file says how Universal Dependencies map to the Penn Treebank's phrases.

// layer is one of the phrases around a word, from the inside out.
type layer int

const (
	core layer = iota
	postmodifiers
	conjuncts
	preposition
	copula
	predicates
	auxiliaries
	clause
	subordinator
	clauses
	outside
)

// wrapping is the work on one head word.
type wrapping struct {
	*projector
	head int
	// category is the label of the innermost phrase.
	category string
	isClause bool
}

func (p *projector) wrappingOf(head int) *wrapping {
	w := &wrapping{projector: p, head: head, category: "NP"}
	switch p.At(head).UPOS.Name {
	case "VERB", "AUX":
		w.category = "VP"
	case "ADJ":
		if !p.has(head, "det") {
			w.category = "ADJP"
		}
	case "ADV", "PART", "ADP":
		w.category = "ADVP"
	case "INTJ":
		w.category = "INTJ"
	}
	w.isClause = w.category == "VP" && p.relation(head) != "amod" || p.has(head, "cop", "nsubj", "csubj")
	return w
}

func (p *projector) isAuxiliary(word int) bool {
	return p.relation(word) == "aux" || p.relation(word) == "mark" && p.At(word).UPOS.Name == "PART"
}

func (p *projector) hasSubject(word int) bool { return p.has(word, "nsubj", "csubj", "expl") }

func (w *wrapping) layerOf(word int) layer {
	relation, isBefore, isVerb := w.relation(word), word < w.head, w.category == "VP"
	switch relation {
	case "flat", "fixed", "goeswith", "compound", "det", "nummod":
		return core
	case "case":
		if w.At(word).UPOS.Name == "PART" { // The possessive ending.
			return core
		}
		return preposition
	case "cop":
		return copula
	case "conj":
		return w.layerOfConjunct(word)
	case "cc":
		if w.relation(w.head) == "conj" {
			return outside
		}
	}
	switch {
	case !w.isClause && (isBefore || w.category != "NP"):
		return core
	case !w.isClause:
		return postmodifiers
	case w.isAuxiliary(word):
		return auxiliaries
	case relation == "mark":
		return subordinator
	case slices.Contains([]string{"nsubj", "csubj", "expl", "cc", "discourse", "vocative"}, relation):
		return clause
	case relation == "parataxis":
		return clauses
	case isBefore && (isVerb || !w.followsCopula(word)):
		return w.layerBeforePredicate(word)
	case isVerb || isBefore && (relation != "advmod" || w.category == "ADJP" && word == w.head-1):
		return core
	case w.category == "ADJP" && relation != "advcl" && relation != "advmod":
		return core
	case relation == "nmod" || relation == "acl" || relation == "appos":
		return postmodifiers
	}
	return copula
}

func (w *wrapping) followsCopula(word int) bool {
	return w.follows(word, func(i int) bool { return w.relation(i) == "cop" })
}

// follows looks at a few dependents only, which keeps the time linear.
func (w *wrapping) follows(word int, is func(int) bool) bool {
	const nearest = 10
	left := w.left[w.head]
	return slices.ContainsFunc(left[:min(len(left), nearest)], func(i int) bool { return i < word && is(i) })
}

func (w *wrapping) layerBeforePredicate(word int) layer {
	if w.relation(word) == "advmod" && w.follows(word, w.isAuxiliary) {
		return auxiliaries
	}
	return clause
}

func (w *wrapping) layerOfConjunct(word int) layer {
	switch {
	case w.isClause && w.hasSubject(word):
		return clauses
	case w.isClause && w.wrappingOf(word).isClause:
		return predicates
	}
	return conjuncts
}

// wrap returns the nodes of one layer, under a new phrase if it calls for one.
func (w *wrapping) wrap(current layer, before, inner, after []*Node) []*Node {
	all, grown := slices.Concat(before, inner, after), len(before)+len(after) > 0
	label := ""
	switch {
	case current == core:
		label = w.coreLabel(grown)
	case current == clause && w.isClause && (grown || w.needsClause()):
		return w.clauseOver(all)
	case current == subordinator && w.isClause:
		label = w.subordinateLabel(grown, inner[0])
	case !grown || current == outside:
	case current == preposition:
		label = "PP"
	case current == copula || current == predicates || current == auxiliaries:
		label = "VP"
	case current == clauses:
		label = "S"
	case len(inner[0].Children) > 0:
		label = inner[0].Label
	}
	if label == "" {
		return all
	}
	return []*Node{over(label, all...)}
}

// coreLabel is empty for a word that stands directly in the phrase above it.
func (w *wrapping) coreLabel(hasDependents bool) string {
	word := w.At(w.head)
	if word.Dependency.Name == "compound:prt" {
		return "PRT"
	}
	switch w.relation(w.head) {
	case "det", "case", "mark", "cc", "aux", "cop", "punct", "flat", "fixed", "goeswith", "compound":
		return ""
	case "amod", "nummod":
		if !hasDependents {
			return ""
		} else if w.relation(w.head) == "nummod" {
			return "QP"
		}
		return "ADJP"
	case "advmod":
		if above := w.At(word.Parent).UPOS.Name; !hasDependents && (word.UPOS.Name == "PART" || above == "ADJ" || above == "ADV" || above == "NUM") {
			return ""
		}
	case "conj":
		if above := w.relation(word.Parent); !hasDependents && (above == "amod" || above == "compound") {
			return ""
		}
	case "nmod":
		if !hasDependents && (word.Dependency.Name == "nmod:desc" || word.Dependency.Name == "nmod:poss" && word.UPOS.Name == "PRON") {
			return ""
		}
	}
	if strings.HasPrefix(word.XPOS.Name, "W") && !w.isClause {
		return "WH" + w.category
	}
	return w.category
}

// needsClause is false for a conjunct or a participle that is only a verb phrase.
func (w *wrapping) needsClause() bool {
	switch w.relation(w.head) {
	case "conj", "case", "aux", "cop", "compound", "fixed":
		return false
	case "acl":
		return w.has(w.head, "mark")
	}
	return true
}

// clauseOver sets a leading relative or question word above the clause.
func (w *wrapping) clauseOver(nodes []*Node) []*Node {
	if len(nodes) > 1 && strings.HasPrefix(nodes[0].Label, "WH") {
		return []*Node{over("SBAR", nodes[0], over("S", nodes[1:]...))}
	}
	return []*Node{over("S", nodes...)}
}

func (w *wrapping) subordinateLabel(marked bool, inner *Node) string {
	word := w.At(w.head)
	switch {
	case marked && !w.hasSubject(w.head) && word.XPOS.Name == "VBG":
		return "PP"
	case marked, inner.Label == "S" && (word.Dependency.Name == "acl:relcl" || word.Dependency.Name == "ccomp" && word.Parent < w.head):
		return "SBAR"
	}
	return ""
}
