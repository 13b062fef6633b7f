package mention

import (
	"slices"
	"strings"
	"unicode"

	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
)

// This file has what Chinese has in place of capitals: the first and last
// characters of words, and nouns that say what a name is.

// isSuffixNoun holds for a word such as 者 or 省, which the Chinese treebanks
// tag as a particle though it heads a noun phrase.
func isSuffixNoun(w *nlp.Word) bool { return w.XPOS.Name == "SFN" }

// isMarks catches those that the treebank lacks, such as 【, which the tagger takes for names.
func isMarks(w *nlp.Word) bool { return strings.TrimFunc(w.Text, unicode.IsPunct) == "" }

// ChineseNoun returns the ACE type that word i stands for as a common noun, or "".
// A suffix is read together with its stem, as in 科学|家 and 研究|所.
func ChineseNoun(tree *nlp.Tree, i int) string {
	w := tree.At(i)
	if !isSuffixNoun(w) {
		if w.UPOS.Name != "NOUN" || w.XPOS.Name == "NNB" && w.Text != "人" {
			return ""
		}
		return lexicon.ChineseNoun(w.Text)
	}
	if kind := lexicon.ChineseNoun(tree.At(i-1).Text + w.Text); kind != "" {
		return kind
	}
	switch w.Text {
	case "家", "长", "官", "生", "手", "们":
		return "PER"
	case "会", "部", "院", "社", "厂", "军", "团":
		return "ORG"
	case "站", "馆", "场", "园":
		return "FAC"
	}
	return lexicon.ChineseNoun(w.Text)
}

// addChineseFeatures describes word i by its characters and its neighbours'.
func addChineseFeatures(f *learn.Features, kind learn.Value, tree *nlp.Tree, i int) {
	w, previous, next := tree.At(i), tree.At(i-1), tree.At(i+1)
	class, noun := w.XPOS.Value, learn.Hash(ChineseNoun(tree, i))
	f.Add("noun", kind, noun)
	f.Add("noun, role", kind, noun, w.Dependency.Value)
	f.Add("noun, tag before", kind, noun, previous.XPOS.Value)
	f.Add("noun before", kind, class, learn.Hash(ChineseNoun(tree, i-1)))
	f.Add("noun after", kind, class, learn.Hash(ChineseNoun(tree, i+1)), next.XPOS.Value)
	f.Add("ending", kind, class, learn.Hash(lexicon.ChineseEnding(w.Text)), previous.XPOS.Value)
	f.Add("ending after", kind, class, learn.Hash(lexicon.ChineseEnding(next.Text)), next.XPOS.Value)
	f.Add("first character", kind, class, w.Prefix(1))
	f.Add("last character", kind, class, w.Suffix(1))
	f.Add("characters", kind, class, learn.Bucket(w.Len()), learn.Bucket(previous.Len()), previous.XPOS.Value)
	f.Add("last character after", kind, class, next.Suffix(1))
}

// nameDots stand between the parts of a foreign name.
var nameDots = []string{"·", "•", "‧", "・", "-"}

// chineseName leaves out of a phrase what comes before 的 or a mark and, for a
// person, the titles: it is 王明 in 北京大学校长王明先生.
func chineseName(tree *nlp.Tree, p Phrase, personal bool) Words {
	inName := func(i int) bool {
		w := tree.At(i)
		isTitle := ChineseNoun(tree, i) == "PER" || w.Len() > 1 && lexicon.ChineseNoun(w.Text) == "PER" // The tagger may take one for a name.
		return p.Has(i) && w.Text != "的" && (w.UPOS.Name != "PUNCT" || slices.Contains(nameDots, w.Text)) && (!personal || !isTitle)
	}
	name := Words{p.Anchor, p.Anchor}
	if !inName(p.Anchor) && inName(p.Anchor-1) {
		name = Words{p.Anchor - 1, p.Anchor - 1}
	}
	for inName(name.First - 1) {
		name.First--
	}
	for inName(name.Last + 1) {
		name.Last++
	}
	return name
}
