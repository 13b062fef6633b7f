package jsonlines_test

import (
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
	"referent/internal/format/jsonlines"
)

const rich = `{"pos":[["PROPN","VERB"],["PRON","VERB"]],"doc_key":"r","clusters":[[[0,0],[2,2]]],"sentences":[["Ann","left"],["She","ran"]],` +
	`"ner":[[0,0,"PERSON"]],"paragraphs":[[0,1],[2,3]],"genre":"nw"}` + "\n"

func read(t *testing.T, text string, choices map[string]string) kit.Outcome {
	t.Helper()
	got := kit.Import(t, kit.Files{"d.jsonl": text}, catalog.Options{Choices: choices})
	if len(got.Faults) > 0 || len(got.Items) == 0 {
		t.Fatalf("faults %q from %s", got.Faults, text)
	}
	return got
}

func TestVariantsAreRead(t *testing.T) {
	for text, want := range map[string][]string{
		plain:  {"nw/sale", "Zoé sold her boat\n\nIt sank", "Zoé|her", "her boat|It"},
		pieces: {"nw/sale_1", "Zoe 's boat\n\nIt sank", "Zoe 's boat|It", "Zoe 's"},
		flat:   {"sale_2", "The boat sank It leaked", "The boat|It"},
		rich:   {"r", "Ann left\n\nShe ran", "person: Ann|She"},
		`{"sentences": [["a", "\n", "b"], []], "clusters": [[], [[1, 2]]]}`: {"d", "a b", "b"},
		`{"doc_key": 7, "sentences": [["\u00e9"]], "clusters": null}`:       {"7", "é"},
	} {
		item := read(t, text, nil).Items[0]
		kit.Equal(t, text, append([]string{item.Document.Name, string(item.Document.Text)}, kit.Chains(item)...), want)
	}
	kit.Equal(t, "sentences", read(t, pieces, nil).Items[0].Document.Sentences, []annotation.Sentence{{To: 3, Speaker: "A"}, {From: 3, To: 5, Speaker: "B"}})
	got := read(t, rich, nil)
	kit.Equal(t, "tag", got.Items[0].Document.Tokens[0].UPOS, "PROPN")
	kit.Equal(t, "warnings", got.Warnings, []string{"d.jsonl:1: these keys are not imported, and an export as jsonlines keeps them: genre"})
}

func TestChainsAreChosenForTheWholeFile(t *testing.T) {
	item := read(t, predicted, nil).Items[0]
	kit.Equal(t, "alone", kit.Chains(item), []string{"Ann|herself"})
	kit.Equal(t, "status", item.Layer.Mention("m1").Status, annotation.Suggested)

	got := read(t, predicted+plain, nil)
	kit.Equal(t, "beside annotation", kit.Chains(got.Items[0]), nil)
	kit.Equal(t, "warnings", got.Warnings, []string{
		"d.jsonl:1: clusters is read and predicted_clusters is not; for the reverse, choose jsonlines.chains=predicted_clusters",
	})
	_, losses := kit.Write(t, jsonlines.Format, got.Items[0])
	kit.Equal(t, "losses", kit.Said(losses), []string{"1 × file written that an import must read with jsonlines.chains=clusters"})

	output := map[string]string{"jsonlines.chains": "predicted_clusters"}
	kit.Equal(t, "chosen", kit.Chains(read(t, predicted+plain, output).Items[0]), []string{"Ann|herself"})
	kit.Equal(t, "a file without the key", len(kit.Chains(read(t, plain, output).Items[0])), 2)
}

func TestEndsFollowTheVariantTheSpansOrTheUser(t *testing.T) {
	nested := func(spans string) string { return `{"sentences": [["a", "b", "c"]], "clusters": [[` + spans + `]]}` }
	for _, c := range []struct{ text, ends, want string }{
		{nested("[0, 1]"), "", "a b"},
		{nested("[0, 1]"), "exclusive", "a"},
		{nested("[0, 1], [2, 3]"), "", "a|c"},
		{flat, "inclusive", "The boat sank|It leaked"},
		{strings.Replace(flat, "[3, 4]", "[3, 3]", 1), "", "The boat sank|It"},
	} {
		kit.Equal(t, c.text+c.ends, kit.Chains(read(t, c.text, map[string]string{"jsonlines.ends": c.ends}).Items[0]), []string{c.want})
	}
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	with := func(rest string) string { return plain + `{"sentences": [["a", "b"]]` + rest + "\n" }
	contract.Refuses(t, "d.jsonl", map[string]string{
		"2: the line is not a JSON object: unexpected EOF":    with(`, "clusters": [[`),
		`2: the line is not a JSON object: it ends in "} x"`:  with(`} x`),
		`2: the line is not a JSON object: it has the key`:    with(`, "sentences": []}`),
		"2: speakers does not have one name for each word":    with(`, "speakers": [["A"]]}`),
		"2: clusters must be a list of entities":              with(`, "clusters": [[0, 1]]}`),
		"2: clusters must be a list of entities, each":        with(`, "clusters": [[[null, 1]]]}`),
		"2: clusters must be a list of entities, each a list": with(`, "clusters": [[[0, 0, 1]]]}`),
		"2: the span [1,5] in clusters covers no words":       with(`, "clusters": [[[1, 5]]]}`),
		"2: sentences has 2 pieces, subtoken_map 1":           with(`, "subtoken_map": [0]}`),
		"1: sentences must be a list of strings for each":     `{"sentences": ["a b"]}`,
		"1: cased_words has 1 words, sent_id 0":               `{"cased_words": ["a"]}`,
		"1: the object has neither sentences nor cased_words": `{"text": "a"}`,
		"1: the document that starts here has no words":       `{"sentences": [[]]}`,
		"1: word 0 holds a NUL character":                     `{"sentences": [["\u0000"]]}`,
		"1: each document must be a JSON object on one line":  "{\n\"sentences\": [[\"a\"]]\n}",
	})
	faults := kit.Import(t, kit.Files{"d.jsonlines": strings.Repeat("x\n", 5000)}, catalog.Options{}).Faults
	kit.Equal(t, "the last fault", faults[100:], []string{"d.jsonlines:101: after 100 faults in a row, the file is not read from here on"})
}

func TestAnEditChangesOnlyTheChainsAndKeepsTheirCounting(t *testing.T) {
	for text, change := range map[string][2]string{
		rich:      {"[[[0,0],[2,2]]]", "[[[0,0]]]"},
		pieces:    {"[[[1, 5], [8, 8]], [[1, 4]]]", "[[[1,5]],[[1,4]]]"},
		flat:      {"[[[0, 2], [3, 4]]]", "[[[0,2]]]"},
		predicted: {"[[[0, 0], [2, 2]]]", "[[[0,0]]]"},
	} {
		item := read(t, text, nil).Items[0]
		item.Document.Name = "d"
		files, losses := kit.Write(t, jsonlines.Format, kit.Edited(t, item, func(c *annotation.Contents) { c.Mentions = c.Mentions[:len(c.Mentions)-1] }))
		kit.Equal(t, "file", files["d.jsonlines"], strings.Replace(text, change[0], change[1], 1))
		kit.Equal(t, "losses", losses, nil)
	}
}

func TestADocumentOfAnotherFormatIsWrittenForE2E(t *testing.T) {
	item := read(t, rich, nil).Items[0]
	item.Document.Source, item.Document.Sentences[1].Speaker = annotation.Source{}, "Dr <B>"
	files, losses := kit.Write(t, jsonlines.Format, item)
	kit.Equal(t, "file", files["r.jsonlines"], `{"doc_key":"r_0","sentences":[["Ann","left"],["She","ran"]],"speakers":[["-","-"],["Dr <B>","Dr <B>"]],`+
		`"clusters":[[[0,0],[2,2]]],"ner":[[0,0,"PERSON"]],"pos":[["PROPN","VERB"],["PRON","VERB"]],"paragraphs":[[0,1],[2,3]]}`+"\n")
	kit.Equal(t, "losses", kit.Said(losses), []string{"1 × missing part number written as 0"})
}
