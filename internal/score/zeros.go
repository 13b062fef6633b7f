package score

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"referent/annotation"
)

// word is the place of m's head, or of all of m in a text without elided words.
func (m *mention) word() annotation.Range { return cmp.Or(m.head, m.span.Extent()) }

func (m *mention) isZero() bool { return m.word().Len() == 1 && unspoken(m.word()) }

// zeroAnaphora is the CorefUD scorer's measure of zeros that are not first in
// their entity. One is right when both sides put it with some earlier mention.
func zeroAnaphora(keys, responses []*mention) tally {
	if !slices.ContainsFunc(keys, (*mention).isZero) && !slices.ContainsFunc(responses, (*mention).isZero) {
		return tally{}
	}
	laterKeys, laterResponses := notFirst(keys), notFirst(responses)
	wanted := func(k *mention) bool { return laterKeys[k] && k.isZero() }
	var right, inKey, inResponse float64
	together := map[[2]int]bool{}
	for _, k := range keys {
		if wanted(k) {
			inKey++
		}
		if k.twin != nil {
			entities := [2]int{k.entity, k.twin.entity}
			if wanted(k) && laterResponses[k.twin] && together[entities] {
				right++
			}
			together[entities] = true
		}
	}
	for r := range laterResponses {
		// The twin of a zero may have another head.
		if r.isZero() || wanted(r.twin) {
			inResponse++
		}
	}
	return sharedOf(right, inKey, inResponse)
}

func notFirst(mentions []*mention) map[*mention]bool {
	later, introduced := map[*mention]bool{}, map[int]bool{}
	for _, m := range mentions {
		if introduced[m.entity] {
			later[m] = true
		}
		introduced[m.entity] = true
	}
	return later
}

// dependency ties a zero to its parent, which is named by the place of the
// sentence and its number there. The relation may be left empty.
type dependency struct {
	sentence         int
	parent, relation string
}

// sameDependencies weighs each pair of zeros that have a parent in common.
// Agreeing on the relation too counts ten times as much.
func (p pair) sameDependencies(keys, responses []*mention) []edge {
	ofKeys, ofResponses := p.key.dependencies(keys), p.response.dependencies(responses)
	children := map[dependency][]int{}
	for r, own := range ofResponses {
		for parent := range parentsIn(own) {
			children[parent] = append(children[parent], r)
		}
	}
	var edges []edge
	for k, own := range ofKeys {
		parents := parentsIn(own)
		var siblings []int
		for parent := range parents {
			siblings = append(siblings, children[parent]...)
		}
		slices.Sort(siblings)
		for _, r := range slices.Compact(siblings) {
			edges = append(edges, edge{k, r, 10*dice(own, ofResponses[r]) + dice(parents, parentsIn(ofResponses[r]))})
		}
	}
	return edges
}

type dependencies = map[dependency]bool

func parentsIn(all dependencies) dependencies {
	if all == nil {
		return nil
	}
	parents := dependencies{}
	for d := range all {
		parents[dependency{sentence: d.sentence, parent: d.parent}] = true
	}
	return parents
}

func dice(a, b dependencies) float64 {
	shared := 0
	for d := range a {
		if b[d] {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}

// dependencies returns those of each mention that an elided word heads.
func (v *version) dependencies(mentions []*mention) []dependencies {
	found := make([]dependencies, len(mentions))
	if len(v.zeros) == 0 || len(v.doc.Sentences) == 0 {
		return found
	}
	words, enhanced := v.words(), enhancedDependencies(v.doc)
	for i, m := range mentions {
		token, isWord := slices.BinarySearchFunc(words, m.word(), compareRanges)
		if !isWord || !m.isZero() {
			continue
		}
		sentence := v.doc.Sentences[sort.Search(len(v.doc.Sentences), func(s int) bool { return v.doc.Sentences[s].To > token })]
		found[i] = dependencies{}
		for item := range strings.SplitSeq(cmp.Or(enhanced[token], basicDependency(v.doc, sentence, token)), "|") {
			if parent, relation, isDependency := strings.Cut(item, ":"); isDependency {
				found[i][dependency{words[sentence.From].Start / stride, parent, relation}] = true
			}
		}
	}
	return found
}

// basicDependency spells a token's parent and relation as CoNLL-U's DEPS does.
func basicDependency(doc *annotation.Document, sentence annotation.Sentence, token int) string {
	t := doc.Tokens[token]
	if t.Parent == 0 {
		return ""
	}
	number := 0
	for i := sentence.From; i <= token+t.Parent; i++ {
		if !doc.Tokens[i].Elided {
			number++
		}
	}
	return strconv.Itoa(number) + ":" + t.Dependency
}

// enhancedDependencies gives the DEPS of each elided token of a document read
// from CoNLL-U. The model keeps only the first dependency, and leaves the others
// in the source.
func enhancedDependencies(doc *annotation.Document) map[int]string {
	const depsColumn = 8
	if doc.Source.Format != "corefud" || len(doc.Source.Files) == 0 {
		return nil
	}
	found, token := map[int]string{}, 0
	for line := range strings.Lines(string(doc.Source.Files[0].Data)) {
		line = strings.TrimSpace(line)
		id, _, _ := strings.Cut(line, "\t")
		if _, err := strconv.ParseFloat(id, 64); err != nil || !strings.Contains(id, ".") {
			continue
		}
		for token < len(doc.Tokens) && !doc.Tokens[token].Elided {
			token++
		}
		if cells := strings.Split(line, "\t"); len(cells) > depsColumn {
			found[token] = cells[depsColumn]
		}
		token++
	}
	return found
}
