package feature

import (
	"math"
	"strings"

	"referent/internal/learn"
	"referent/internal/learn/kernel"
	"referent/internal/names"
	"referent/internal/nlp/lexicon"
)

// This file has the extractors for names of section 5.3 of the ELERFED report.

// naming is a mention's name with its titles. It is empty for other mentions.
type naming struct {
	text  string
	parts names.Name
}

func (p *Profile) findNaming() *naming {
	if !p.IsName() {
		return &naming{}
	}
	first := p.Head.First
	for first > p.First && lexicon.IsTitle(p.Tree.At(first-1).Lower.Name) {
		first--
	}
	text := p.spell(first, p.Head.Last)
	return &naming{strings.ToLower(text), names.Parse(text)}
}

// HasNameOf reports whether two names are spelled alike, but for letter case.
func (p *Profile) HasNameOf(other *Profile) bool { return p.naming().text == other.naming().text }

func nameKernel(p Pair, row *learn.Row) {
	row.Count("name kernel", int(math.Round(100*names.Similarity(p.Anaphor.naming().text, p.Antecedent.naming().text))))
}

func nameEditDistance(p Pair, row *learn.Row) {
	distance := 100 // Further than any two names.
	if p.Anaphor.IsName() && p.Antecedent.IsName() {
		distance = names.EditDistance(p.Anaphor.naming().text, p.Antecedent.naming().text)
	}
	row.Count("name edit distance", distance)
}

func nameTree(p Pair) kernel.Tree {
	return names.Tree(p.Anaphor.naming().parts, p.Antecedent.naming().parts)
}
