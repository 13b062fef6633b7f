package feature

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/learn/kernel"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/mention"
	"referent/internal/nlp/nlptest"
	"referent/internal/nlp/phrase"
)

var tinyLexicon, _ = lexicon.Train(learn.Session{},
	[]lexicon.GenderedWord{{Word: lexicon.Word{Text: "man"}, Gender: lexicon.Masculine}}, []lexicon.Name{{Text: "Jane Hauk", Kind: "person"}})

// phrasesOf returns a function that profiles words of a sentence. Proper nouns
// are names, and are their own heads.
func phrasesOf(sentence int, words string) func(first, last int) *Profile {
	tree := nlp.NewTree(nlptest.Sentence(words))
	phrases := phrase.Of(tree, "")
	return func(first, last int) *Profile {
		p := mention.PhraseOf(tree, mention.Words{First: first, Last: last})
		d := mention.Description{Head: mention.Words{First: p.Anchor, Last: p.Anchor}, Level: annotation.Nominal, Type: "person", Types: []float64{1}}
		if tree.At(p.Anchor).UPOS.Name == "PROPN" {
			d.Head, d.Level = p.Words, annotation.Name
		}
		return NewProfile(tree, p, d, Setting{Sentence: sentence, Phrases: func() *phrase.Tree { return phrases }}, tinyLexicon)
	}
}

const (
	sawHim = "The/DET/DT/2/det man/NOUN/NN/6/nsubj in/ADP/IN/5/case the/DET/DT/5/det room/NOUN/NN/2/nmod saw/VERB/VBD/0/root him/PRON/PRP/6/obj"
	metHer = "They/PRON/PRP/2/nsubj met/VERB/VBD/0/root Jane/PROPN/NNP/2/obj Hauk/PROPN/NNP/3/flat ,/PUNCT/,/7/punct a/DET/DT/7/det pilot/NOUN/NN/3/appos"
	others = "Hauk/PROPN/NNP/0/root JH/PROPN/NNP/1/conj herself/PRON/PRP/1/conj"
)

func spelled(t kernel.Tree) string {
	if len(t.Children) == 0 {
		return t.Label
	}
	parts := []string{t.Label}
	for _, child := range t.Children {
		parts = append(parts, spelled(child))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestTheTreesOfFigures55To57(t *testing.T) {
	saw, met := phrasesOf(0, sawHim), phrasesOf(2, metHer)
	within, across := Pair{Anaphor: saw(6, 6), Antecedent: saw(0, 1)}, Pair{Anaphor: met(0, 0), Antecedent: saw(6, 6)}
	for _, c := range []struct {
		extractor string
		pair      Pair
		want      string
	}{
		{"FE_TreeFeature", within, "(S (NP (NP (DT the) NN-CANDI) PP) (VP VBD (NP PRP-ANA)))"},
		{"FE_TreeFeature", across, "(TOP (S NP (VP VBD (NP PRP-CANDI))) S (S (NP PRP-ANA) VP))"},
		{"FE_TreeFeature", Pair{Anaphor: saw(0, 1), Antecedent: saw(0, 4)}, "(NP (DT the) NN-CANDI-ANA)"},
		{"Tree_Candi", within, "(NP (NP (DT the) (NN man)) (PP (IN in) (NP (DT the) (NN room))))"},
		{"Tree_Ana", within, "(NP (PRP him))"},
	} {
		if got := spelled(Extractors[c.extractor].Tree(c.pair)); got != c.want {
			t.Errorf("%s gave %s, want %s", c.extractor, got, c.want)
		}
	}
}

func TestPositionsAndContexts(t *testing.T) {
	saw := phrasesOf(0, sawHim)
	for want, p := range map[string]*Profile{"np.s: the man in the": saw(0, 4), "np.pp.np: man in the room saw him": saw(3, 4), "np.vp.s: room saw him": saw(6, 6)} {
		if got := p.structure().position + ": " + strings.Join(p.structure().context, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func rowOf(extractor string, p Pair) (values []learn.Value) {
	var row learn.Row
	Extractors[extractor].Pair(p, &row)
	for _, cell := range row {
		values = append(values, cell.Value)
	}
	return values
}

func TestExtractorsOfPairs(t *testing.T) {
	saw, met, other := phrasesOf(0, sawHim), phrasesOf(1, metHer), phrasesOf(3, others)
	they, jane := Pair{Anaphor: met(0, 0), Antecedent: saw(0, 1), Distance: 3}, met(2, 3)
	for _, c := range []struct {
		extractor string
		pair      Pair
		want      []learn.Value
	}{
		{"FE_MentionType_Buggy", they, []learn.Value{1, 0, 1, 0, 0}},
		{"FE_MentionType", they, []learn.Value{0, 0, 1, 0, 0}},
		{"FE_DistDiscrete", they, []learn.Value{0, 1}},
		{"CH_Distance", Pair{Anaphor: saw(6, 6), Antecedent: saw(0, 1), Distance: 2}, []learn.Value{5, 0, 2}},
		{"CH_StringMatch", Pair{Anaphor: other(0, 0), Antecedent: jane}, []learn.Value{0, 0, 0, 1, 0}},
		{"CH_Acronym", Pair{Anaphor: other(1, 1), Antecedent: jane}, []learn.Value{1}},
		{"CH_Apposition", Pair{Anaphor: met(5, 6), Antecedent: jane}, []learn.Value{1}},
		{"CH_Apposition", they, []learn.Value{0}},
		{"CH_Verb", they, []learn.Value{learn.Hash("met"), learn.Hash("saw")}},
		{"NameEditDistance", Pair{Anaphor: other(0, 0), Antecedent: jane}, []learn.Value{5}},
		{"NameKernel", Pair{Anaphor: jane, Antecedent: jane}, []learn.Value{100}},
		{"NameKernel", they, []learn.Value{0}},
	} {
		if got := rowOf(c.extractor, c.pair); !slices.Equal(got, c.want) {
			t.Errorf("%s gave %v, want %v", c.extractor, got, c.want)
		}
	}
}

func TestEachRowOfChenAndHaciogluTellsMentionsApart(t *testing.T) {
	saw, met, other := phrasesOf(0, sawHim), phrasesOf(1, metHer), phrasesOf(3, others)
	its, thing := phrasesOf(4, "its/PRON/PRP$/2/nmod:poss wing/NOUN/NN/0/root")(0, 0), saw(3, 4)
	thing.entityType = learn.Hash("place")
	all := []*Profile{saw(0, 1), thing, met(2, 3), met(5, 6), other(1, 1), other(2, 2), its}
	if len(chenHacioglu) != 16 {
		t.Errorf("there are %d rows", len(chenHacioglu))
	}
	for name := range chenHacioglu {
		var rows [][]learn.Value
		for _, anaphor := range all {
			rows = append(rows, rowOf(name, Pair{Anaphor: anaphor, Antecedent: all[2]}))
		}
		if len(slices.CompactFunc(rows, slices.Equal)) == 1 {
			t.Errorf("%s says the same of all", name)
		}
	}
}

func TestTheCanonicalMentionIsTheLongestNameThenNominal(t *testing.T) {
	saw, met, other := phrasesOf(0, sawHim), phrasesOf(1, metHer), phrasesOf(3, others)
	rising := []*Profile{saw(6, 6), other(2, 2), met(5, 6), saw(0, 4), other(0, 0), met(2, 3)}
	for i, canonical := range rising {
		p := Pair{Anaphor: met(0, 0), Antecedent: rising[0], Entity: &Entity{Members: rising[:i+1]}}
		if !slices.Equal(rowOf("CH_Spelling_Canonical", p), rowOf("CH_Spelling", Pair{Anaphor: p.Anaphor, Antecedent: canonical})) {
			t.Errorf("mention %d is not the canonical one", i)
		}
	}
}
