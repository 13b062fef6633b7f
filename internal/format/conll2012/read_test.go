package conll2012_test

import (
	"fmt"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
)

const dependencies = "#begin document (d); part 000\n" +
	"1\tElle\til\tPRON\t_\tGender=Fem\t2\tnsubj\t_\t_\t(1)\n" +
	"2\tdort\tdormir\tVERB\t_\t_\t0\troot\t_\t_\t_\n#end document"

func block(rows ...string) string {
	return "#begin document (d); part 000\n" + strings.Join(rows, "\n") + "\n#end document\n"
}

func TestTheTasksColumnsAreRead(t *testing.T) {
	items := kit.Read(t, kit.Files{"task.txt": task})
	doc := items[0].Document
	kit.Equal(t, "names", []string{doc.Name, items[1].Document.Name}, []string{"bc/harbour/0001", "bc/harbour/0001_2"})
	kit.Equal(t, "text", string(doc.Text), "Zoé sold her boat .\n\nIt sank")
	kit.Equal(t, "sentences", doc.Sentences, []annotation.Sentence{
		{From: 0, To: 5, Speaker: "Host", Phrases: "(TOP (S (NP (NNP Zoé)) (VP (VBD sold) (NP (PRP$ her) (NN boat))) (. .)))"},
		{From: 5, To: 7, Speaker: "Guest1", Phrases: "(TOP (S (NP (PRP It)) (VP (VBD sank))))"},
	})
	kit.Equal(t, "token", doc.Tokens[1], annotation.Token{Range: annotation.Range{Start: 4, End: 8}, Lemma: "sell", XPOS: "VBD"})
	kit.Equal(t, "chains", kit.Chains(items[0]), []string{"person: Zoé|her", "her boat|It"})
	kit.Equal(t, "level", items[0].Layer.Mention("m1").Level, annotation.Name)
	kit.Equal(t, "the second part", kit.Chains(items[1]), []string{"# ("})
}

func TestDialects(t *testing.T) {
	for text, want := range map[string][]string{
		typed:                                  {"object: Oslo fjord", "place: Oslo|it"},
		bare:                                   {"Ann|herself"},
		dependencies:                           {"Elle"},
		strings.ReplaceAll(bare, "\t\n", "\n"): {"Ann|herself"},
		block("0\ta\t(1(2)", "1\tb\t(3", "2\tc\t3)_1)"):           {"a b c", "a", "b c"},
		block("1\ta\t(1", "2\tb\t1|(2", "3\tc\t1)|2", "4\td\t2)"): {"a b c", "b c d"},
		block("# text = a -", "a\t(1)", "#\t(1)"):                 {"a|#"},
		block("d (1", "d -", "d 1)"):                              {"_ _ _"},
		block("d 0 a (1)", "d 1 b -"):                             {"a"},
		block("d 0 0 10 (1)", "d 0 1 20 -"):                       {"10"},
		block("d\t0\t0\t10 000\t(1)", "d\t0\t1\tb\t-\t"):          {"10 000"},
		block("d 0 0 كتب#katab#ktb#kataba VERB (1)"):              {"كتب"},
		strings.ToUpper(block("d 0 0 a (1)")):                     {"A"},
	} {
		kit.Equal(t, text, kit.Chains(kit.Read(t, kit.Files{"d.conll": text})[0]), want)
	}
	page := kit.Read(t, kit.Files{"d.conll": typed})[0].Layer.Entity("e1").Identifiers
	kit.Equal(t, "identifiers", page, []annotation.Identifier{{Resource: annotation.Wikipedia, ID: "Oslo_(by)"}})
	token := kit.Read(t, kit.Files{"d.conll": dependencies})[0].Document.Tokens[0]
	token.Range = annotation.Range{}
	kit.Equal(t, "token", token, annotation.Token{Lemma: "il", UPOS: "PRON", Features: "Gender=Fem", Parent: 1, Dependency: "nsubj"})
}

func TestDocumentsAreNamedByHeaderOrFile(t *testing.T) {
	for title, want := range map[string]string{
		"(a (b)); part 0": "a (b)", "(a); ": "a", "a; part 010": "a_10", "a b": "a b", "": "file", "(__); __": "file",
	} {
		item := kit.Read(t, kit.Files{"file.conll": "#begin document " + title + "\n0\ta\t-\n#end document"})[0]
		kit.Equal(t, title, item.Document.Name, want)
	}
}

func TestJoinedFilesAndFilesWithoutHeaderAreRead(t *testing.T) {
	kit.Equal(t, "documents", len(kit.Read(t, kit.Files{"d.conll": dependencies + dependencies})), 2)
	got := kit.Import(t, kit.Files{"d.tab": "0\ta\t(1)\n"}, catalog.Options{Format: "conll2012"})
	kit.Equal(t, "chains", kit.Chains(got.Items[0]), []string{"a"})
}

func TestChoices(t *testing.T) {
	touching, extra := block("0 a (7", "1 b 7)|(7", "2 c 7)"), block("d 0 0 a (1) (5 NE", "d 0 1 b (1) 5) NE")
	for _, c := range []struct {
		text, key, value string
		want             []string
	}{
		{touching, "conll2012.touching", "", []string{"a b|b c"}},
		{touching, "conll2012.touching", "scorer", []string{"a b c|b"}},
		{extra, "conll2012.column", "", []string{"a b"}},
		{extra, "conll2012.column", "-3", []string{"a|b"}},
	} {
		got := kit.Import(t, kit.Files{"d.conll": c.text}, catalog.Options{Choices: map[string]string{c.key: c.value}})
		kit.Equal(t, c.key+"="+c.value, kit.Chains(got.Items[0]), c.want)
		kit.Equal(t, "offered", got.Choices[0].Key, c.key)
	}
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	var titled []string
	for i := range 101 {
		titled = append(titled, fmt.Sprintf("%d a (1-Page_%[1]d)", i))
	}
	contract.Refuses(t, "d.conll", map[string]string{
		"1: an entity of the document that starts here has more than": block(titled...),
		"3: the mention of entity 2 that opens here is never closed":  block("0 a (1)", "1 b (2", "2 c -"),
		`2: the coreference cell "1)" closes a mention`:               block("0 a 1)"),
		`2: the coreference cell is "B-NP"`:                           block("0 a B-NP"),
		`2: a bracket in the coreference cell "()" has no entity`:     block("0 a ()"),
		"4: the row has 4 columns":                                    block("d 0 0 a -", "d 0 1 b -", "d 0 2 c"),
		"2: the word in column 2 is empty":                            block("0\t\t-"),
		"1: the document that starts here has no words":               block(),
		"4: the rows from here on stand outside":                      block("0 a -") + "0 b -\n",
		"1: in the document that starts here more than 1000":          block("0 a " + strings.Repeat("(1)", 1001)),
		" the file holds no document":                                 "\n",
	})
	got := kit.Import(t, kit.Files{"d.conll": block("0\ta\t(1") + block("0 b (1)")}, catalog.Options{})
	kit.Equal(t, "faults and documents after one", []int{len(got.Faults), len(got.Items)}, []int{1, 1})
}

func TestWhatIsLeftOutIsWarnedOf(t *testing.T) {
	for want, text := range map[string]string{
		":1: the document that starts here has no #end document": "#begin document d\n0 a -\n",
		":2: column 8 and others":                                block("d 0 0 a VB * - 01 - - * -"),
		":1: named entities that are not mentions":               block("d 0 0 a NNP * - - - - (GPE) -"),
		":2: the phrase tree of this sentence is not imported":   block("d 0 0 a NN (TOP* - - - - * -"),
		":3: the speaker changes inside a sentence":              block("d 0 0 a NN * - - - A * -", "d 0 1 b NN * - - - B * -"),
	} {
		got := kit.Import(t, kit.Files{"d.conll": text}, catalog.Options{})
		if len(got.Items) != 1 || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], want) {
			t.Errorf("got the warnings %q and faults %q, want %q", got.Warnings, got.Faults, want)
		}
	}
	got := kit.Import(t, kit.Files{"d.conll": strings.Repeat(block("d 0 0 a VB * - 01 - - * -"), 40)}, catalog.Options{})
	kit.Equal(t, "repeats", got.Warnings[1:], []string{"d.conll:2: the warning for this line also holds for later places in the file: 39"})
}
