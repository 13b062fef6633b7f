package mention

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/nlptest"
)

func TestTheHeadOfANameIsTheWholeName(t *testing.T) {
	people := []string{"Bill Clinton", "Ludwig van Beethoven", "Tom King"}
	for want, words := range map[string]string{
		"Tom King":                 "Mayor/PROPN/NNP/0/root Tom/PROPN/NNP/1/flat King/PROPN/NNP/1/flat",
		"Bill Clinton":             "President/PROPN/NNP/2/nmod:desc Bill/PROPN/NNP/0/root Clinton/PROPN/NNP/2/flat of/ADP/IN/5/case Arkansas/PROPN/NNP/2/nmod",
		"Bank of England":          "The/DET/DT/2/det Bank/PROPN/NNP/0/root of/ADP/IN/4/case England/PROPN/NNP/2/nmod",
		"New York":                 "New/ADJ/NNP/2/amod York/PROPN/NNP/0/root 's/PART/POS/2/case",
		"Paris":                    "Sunny/ADJ/JJ/2/amod Paris/PROPN/NNP/0/root ,/PUNCT/,/4/punct France/PROPN/NNP/2/nmod",
		"Ludwig van Beethoven":     "Ludwig/PROPN/NNP/0/root van/PROPN/NNP/1/flat Beethoven/PROPN/NNP/1/flat",
		"Coca - Cola":              "Coca/PROPN/NNP/3/compound -/PUNCT/HYPH/1/punct Cola/PROPN/NNP/0/root",
		"Museum of Art and Design": "Museum/PROPN/NNP/0/root of/ADP/IN/3/case Art/PROPN/NNP/1/nmod and/CCONJ/CC/5/cc Design/PROPN/NNP/3/conj",
	} {
		tree := nlp.NewTree(nlptest.Sentence(words))
		if got := spell(tree, new(Model).wholeName(tree, PhraseOf(tree, Words{0, len(tree.Sentence) - 1}), slices.Contains(people, want))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLearnsNestedAndCoordinatedMentions(t *testing.T) {
	coordination := func(a, b string) *nlp.Tree {
		return nlp.NewTree(nlptest.Sentence(a + "/PROPN/NNP/5/nsubj and/CCONJ/CC/4/cc her/PRON/PRP$/4/nmod:poss " + b + "/NOUN/NN/1/conj left/VERB/VBD/0/root"))
	}
	words, err := lexicon.Train(learn.Session{}, []lexicon.GenderedWord{{Word: lexicon.Word{Text: "dog"}}}, []lexicon.Name{{Text: "Ann", Kind: "person"}})
	if err != nil {
		t.Fatal(err)
	}
	annotated := func(first, last int, level annotation.Level, entityType string) Annotated {
		return Annotated{Words: Words{first, last}, Level: level, Type: entityType}
	}
	model, err := Train(learn.Session{}, []Example{{coordination("Ann", "dog"), []Annotated{
		annotated(0, 3, annotation.Nominal, "group"), annotated(0, 0, annotation.Name, "person"),
		annotated(2, 3, annotation.Nominal, "animal"), annotated(2, 2, annotation.Pronoun, "person"),
	}}}, Model{Lexicon: words}, false)
	if err != nil {
		t.Fatal(err)
	}
	tree := coordination("Eve", "cat")
	var got []string
	for _, found := range model.Detect(tree, 0.5) {
		d := model.Describe(tree, found.Phrase, Annotated{})
		got = append(got, strings.Join([]string{spell(tree, found.Words), spell(tree, d.Head), string(d.Level), d.Type}, ", "))
	}
	want := []string{"Eve and her cat, Eve, nominal, group", "Eve, Eve, name, person", "her cat, cat, nominal, animal", "her, her, pronoun, person"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
