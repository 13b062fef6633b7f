package mention

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
)

// Description is what the detector says of a phrase.
type Description struct {
	// Head is the anchor or, in a name, the whole name.
	Head  Words
	Level annotation.Level
	// Types has a probability for each of Model.Types.Names.
	Types []float64
	Type  string
}

// Describe gives any phrase, detected or not, its head, level and type.
func (m *Model) Describe(tree *nlp.Tree, p Phrase) Description {
	features := describe(tree, p)
	scores := m.Types.Scores(features)
	for i := range scores {
		scores[i] /= typeTemperature
	}
	d := Description{
		Head:  Words{p.Anchor, p.Anchor},
		Level: annotation.Level(m.Levels.Classify(features)),
		Types: learn.Softmax(scores), Type: m.Types.Names[learn.Best(scores)],
	}
	if d.Level == annotation.Name {
		d.Head = wholeName(tree, p)
	}
	return d
}

func describe(tree *nlp.Tree, p Phrase) learn.Features {
	w, parent := tree.At(p.Anchor), tree.At(tree.At(p.Anchor).Parent)
	class, role := w.UPOS.Value, w.Dependency.Value
	marker := tree.At(tree.Child(p.Anchor, "case")).Lower.Value
	name := wholeName(tree, p)

	f := make(learn.Features, 0, 48)
	f.Add("class", class)
	f.Add("tag", w.XPOS.Value, w.Shape)
	f.Add("word", w.Lower.Value)
	f.Add("word, class", w.Lower.Value, class)
	f.Add("stem", learn.Hash(nlp.Stem(w.Lower.Name)))
	for n := 2; n <= 4; n++ {
		f.Add("suffix", w.Suffix(n), class)
	}
	f.Add("prefix", w.Prefix(4))
	f.Add("role", role, class)
	f.Add("governor", role, parent.Prefix(5))
	f.Add("governor, marker", marker, parent.Prefix(5))
	f.Add("marker", marker, class)
	f.Add("marker, word", marker, w.Lower.Value)
	f.Add("first", tree.At(p.First).Lower.Value, class)
	f.Add("last", tree.At(p.Last).Lower.Value)
	f.Add("before", tree.At(p.First-1).Lower.Value, class)
	f.Add("two before", tree.At(p.First-2).Lower.Value, tree.At(p.First-1).Lower.Value)
	f.Add("after", tree.At(p.Last+1).Lower.Value, class)
	f.Add("length", learn.Bucket(p.Last-p.First), class)
	f.Add("name", learn.Bucket(name.Last-name.First), learn.Flag(name.First == p.First), learn.Flag(name.Last == p.Anchor), class)
	f.Add("name's end", tree.At(name.Last).Suffix(3), learn.Flag(name.Last > name.First), class)
	f.Add("opens sentence", learn.Flag(p.Anchor == 0), w.Shape, class)
	for i := name.First; i <= min(name.Last, name.First+5); i++ {
		if i != p.Anchor {
			f.Add("in name", tree.At(i).Lower.Value)
		}
	}
	for _, child := range nearest(tree.Children[p.Anchor]) {
		if d := tree.At(child); d.UPOS.Name != "PUNCT" {
			f.Add("dependent", d.Dependency.Value, class)
			f.Add("dependent word", d.Dependency.Value, d.Lower.Value)
		}
	}
	return f
}

// nameLinks may stand between the capitalised words of a name.
var nameLinks = []string{"of", "for", "upon", "de", "di", "da", "del", "van", "von", "der", "bin", "al", "la", "&", "-"}

// wholeName widens the anchor to the name that it is part of: "Bill Clinton" in
// "President Bill Clinton of Arkansas", and all of "Bank of England".
func wholeName(tree *nlp.Tree, p Phrase) Words {
	name := Words{p.Anchor, p.Anchor}
	// A name such as "Bill Clinton" hangs from its first word; others from a noun.
	personal := tree.Child(p.Anchor, "flat") != nlp.NoParent
	for i := p.Anchor - 1; i >= p.First; i-- {
		w := tree.At(i)
		if inName(tree, i) && w.Dependency.Name != "nmod:desc" && !(personal && w.Parent == p.Anchor && w.UPOS.Name == "ADJ") {
			name.First = i
		} else if joins := w.Text == "-" || w.Text == "&" || w.XPOS.Name == "POS" && !personal; !joins || name.First != i+1 ||
			w.XPOS.Name == "POS" && !inName(tree, i+1) {
			break
		}
	}
	for i := p.Anchor + 1; i <= p.Last; i++ {
		w := tree.At(i)
		link := slices.Contains(nameLinks, w.Text) && !(personal && (w.Text == "of" || w.Text == "for")) ||
			w.Text == "the" && name.Last < i-1 || w.Text == "and" && tree.At(w.Parent).Parent != p.Anchor
		if inName(tree, i) || w.UPOS.Name == "NUM" && name.Last == i-1 {
			name.Last = i
		} else if !link {
			break
		}
	}
	return name
}

func inName(tree *nlp.Tree, i int) bool {
	w := tree.At(i)
	initial, _ := utf8.DecodeRuneInString(w.Text)
	switch w.UPOS.Name {
	case "PROPN":
		return true
	case "DET", "PRON", "ADP":
		return false
	}
	// A capital says little at the start of a sentence, except in "New York".
	return unicode.IsUpper(initial) && (i > 0 || w.Parent == 1 && tree.At(1).UPOS.Name == "PROPN" && w.XPOS.Name != "JJ" ||
		slices.Contains(nameAdjectives, w.Text))
}

var nameAdjectives = []string{"New", "North", "South", "East", "West", "Great", "National", "International", "European", "Royal", "White"}
