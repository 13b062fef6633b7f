package mention

import (
	"cmp"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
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

// Describe gives any phrase, detected or not, its head, level and type. It keeps
// the level that is known, and the type if it is one of the model's.
func (m *Model) Describe(tree *nlp.Tree, p Phrase, known Annotated) Description {
	in := m.input(tree, p)
	d := Description{Head: Words{p.Anchor, p.Anchor}, Types: m.Types.Probabilities(in)}
	d.Type = m.Types.Names[Likeliest(d.Types)]
	d.Level = annotation.Level(m.Levels.Names[Likeliest(m.Levels.Probabilities(in))])
	d.Level = cmp.Or(known.Level, d.Level)
	if i := slices.Index(m.Types.Names, known.Type); i >= 0 {
		clear(d.Types)
		d.Types[i], d.Type = 1, known.Type
	}
	if d.Level == annotation.Name {
		d.Head = m.wholeName(tree, p, annotation.ACEType(d.Type) == "PER")
	}
	return d
}

// Likeliest returns the place of the highest probability.
func Likeliest(probabilities []float64) int {
	return max(slices.Index(probabilities, slices.Max(probabilities)), 0)
}

// How many numbers of their vectors the words around the anchor give to its description.
const modifierNumbers, governorNumbers, contextNumbers = 96, 48, 48

const describingNumbers = lexicon.VectorSize + modifierNumbers + governorNumbers + contextNumbers

func (m *Model) input(tree *nlp.Tree, p Phrase) learn.Input {
	const reach = 10
	vectors, w := m.Lexicon.Vectors, tree.At(p.Anchor)
	modifiers, context := make([]float32, modifierNumbers), make([]float32, contextNumbers)
	for i := p.Anchor - reach; i <= p.Anchor+reach; i++ {
		switch other := tree.At(i); {
		case i == p.Anchor || !IsContent(other):
		case p.Has(i) && other.Parent == p.Anchor && other.Dependency.Name != "nmod":
			learn.AddScaled(modifiers, 1, vectors.Of(other.Lower.Name))
		default:
			learn.AddScaled(context, 1, vectors.Of(other.Lower.Name))
		}
	}
	dense := AppendVector(make([]float32, 0, describingNumbers), vectors.Of(w.Lower.Name), 1)
	dense = AppendVector(dense, lexicon.Normalise(modifiers), 0.6)
	dense = AppendVector(dense, vectors.Of(tree.At(w.Parent).Lower.Name)[:governorNumbers], 0.6)
	dense = AppendVector(dense, lexicon.Normalise(context), 0.4)
	return learn.Input{Features: m.features(tree, p), Dense: dense}
}

// IsContent reports whether a word carries meaning of its own.
func IsContent(w *nlp.Word) bool {
	switch w.UPOS.Name {
	case "NOUN", "PROPN", "ADJ", "NUM", "VERB":
		return true
	}
	return isSuffixNoun(w)
}

// AppendVector adds a word vector to a dense input. With a weight of 1, its
// numbers are about as large as the features beside them.
func AppendVector(dense, vector []float32, weight float32) []float32 {
	const gain = 10
	for _, x := range vector {
		dense = append(dense, x*gain*weight)
	}
	return dense
}

func (m *Model) features(tree *nlp.Tree, p Phrase) learn.Features {
	w, parent := tree.At(p.Anchor), tree.At(tree.At(p.Anchor).Parent)
	class, role := w.UPOS.Value, w.Dependency.Value
	marker := tree.At(tree.Child(p.Anchor, "case")).Lower.Value
	name := m.wholeName(tree, p, false)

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
	f.Add("cue", learn.Hash(lexicon.Cue(w.Lower.Name)), class)
	switch {
	case m.Lexicon.IsChinese():
		addChineseFeatures(&f, 0, tree, p.Anchor)
		f.Add("opening character", tree.At(p.First).Prefix(1), tree.At(p.First).XPOS.Value)
	case w.UPOS.Name == "PROPN":
		m.addNameFeatures(&f, tree, name)
	default:
		f.Add("person noun", learn.Hash(string(m.Lexicon.GenderOf(lexicon.Word{Text: singular(w)}))), class)
	}
	for _, child := range nearest(tree.Children[p.Anchor]) {
		if d := tree.At(child); d.UPOS.Name != "PUNCT" {
			f.Add("dependent", d.Dependency.Value, class)
			f.Add("dependent word", d.Dependency.Value, d.Lower.Value)
		}
	}
	return f
}

func singular(w *nlp.Word) string {
	if w.XPOS.Name == "NNS" {
		return strings.TrimSuffix(w.Lower.Name, "s")
	}
	return w.Lower.Name
}

// addNameFeatures says the lexicon's guess in several ways, or the learner
// would rather memorise the names of its corpus.
func (m *Model) addNameFeatures(f *learn.Features, tree *nlp.Tree, name Words) {
	kind, sureness := m.Lexicon.KindOf(spell(tree, name))
	guess, sure := learn.Hash(kind), learn.Value(sureness)
	first, last := tree.At(name.First), tree.At(name.Last)
	f.Add("guess", guess)
	for level := range sure + 1 {
		f.Add("guess, at least as sure", guess, level)
	}
	f.Add("guess, size", guess, sure, learn.Value(min(name.Last-name.First, 2)))
	f.Add("guess, article", guess, learn.Flag(tree.At(name.First-1).Lower.Name == "the"))
	f.Add("given name", learn.Hash(string(m.Lexicon.GenderOf(lexicon.Word{Text: first.Text, IsName: true}))), learn.Flag(name.Last > name.First))
	f.Add("first cue", learn.Hash(lexicon.Cue(first.Lower.Name)))
	f.Add("last cue", learn.Hash(lexicon.Cue(last.Lower.Name)))
	f.Add("last cue, guess", learn.Hash(lexicon.Cue(last.Lower.Name)), guess)
}

func spell(tree *nlp.Tree, words Words) string {
	var texts []string
	for _, w := range tree.Sentence[words.First : words.Last+1] {
		texts = append(texts, w.Text)
	}
	return strings.Join(texts, " ")
}
