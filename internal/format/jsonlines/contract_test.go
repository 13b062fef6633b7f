package jsonlines_test

import (
	"testing"

	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
	"referent/internal/format/jsonlines"
	"referent/internal/testenv"
)

var contract = kit.WordwiseContract(jsonlines.Format, kit.ChainLosses, map[string][]kit.Aspect{
	// All of predicted_clusters are suggestions.
	"status as a suggestion": {kit.Status},
})

const (
	plain = `{"doc_key": "nw/sale_0", "sentences": [["Zoé", "sold", "her", "boat"], ["It", "sank"]], ` +
		`"speakers": [["A", "A", "A", "A"], ["-", "-"]], "clusters": [[[0, 0], [2, 2]], [[2, 3], [4, 4]]]}` + "\n"
	pieces = `{"doc_key": "nw/sale_1", "sentences": [["[CLS]", "Zo", "##e", "'", "s", "boat", "[SEP]"], ["[CLS]", "It", "sank", "[SEP]"]], ` +
		`"speakers": [["[SPL]", "A", "A", "A", "A", "A", "[SPL]"], ["[SPL]", "B", "B", "[SPL]"]], "clusters": [[[1, 5], [8, 8]], [[1, 4]]], ` +
		`"sentence_map": [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2], "subtoken_map": [0, 0, 0, 1, 1, 2, 2, 2, 3, 4, 4]}` + "\n"
	flat = `{"document_id": "sale", "part_id": 2, "cased_words": ["The", "boat", "sank", "It", "leaked"], "sent_id": [0, 0, 0, 1, 1], ` +
		`"clusters": [[[0, 2], [3, 4]]]}` + "\n"
	predicted = `{"doc_key": "p", "sentences": [["Ann", "saw", "herself"]], "clusters": [], "predicted_clusters": [[[0, 0], [2, 2]]]}` + "\n"
)

var sources = []kit.Files{{"plain.jsonl": plain}, {"pieces.jsonl": pieces}, {"flat.json": flat}, {"predicted.jsonl": predicted}}

func TestRoundTrips(t *testing.T) { contract.RoundTrips(t, sources...) }

func TestRealDocumentsOfOtherFormatsSurvive(t *testing.T) { contract.Converts(t) }

func TestVariations(t *testing.T) {
	kit.Variations(t, kit.Sample{Files: kit.Files{"sale.jsonl": plain + "\n" + pieces}})
}

func FuzzFiles(f *testing.F) {
	kit.Fuzz(f, jsonlines.Format, append(sources, kit.Files{"rich.jsonl": rich})...)
}

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, jsonlines.Format) }

func BenchmarkEdited(b *testing.B) { kit.BenchmarkEdited(b, jsonlines.Format) }

func TestSamplesHaveTheirCounts(t *testing.T) {
	for pattern, want := range map[string]kit.Counts{
		"corefconversion/singe*": {1, 1988, 562, 388},
		"corefconversion/docs*":  {2, 3138, 562, 388},
		"spanbert-coref/*":       {1, 34, 0, 0}, // Its 41 pieces make 34 words.
		"wl-coref/*":             {2, 40, 0, 0},
	} {
		contract.Reprints(t, contract.Samples(t, "formats/jsonlines/samples", want, pattern).Items...)
	}
}

func TestASampleEqualsItsCoNLLTwin(t *testing.T) {
	items, err := catalog.ReadAll(testenv.Shared(t, "formats/jsonlines/samples/corefconversion/singe.jsonlines"),
		testenv.Shared(t, "formats/conll2012/samples/corefconversion/singe.conll"))
	if err != nil {
		t.Fatal(err)
	}
	kit.Equal(t, "name", items[0].Document.Name, items[1].Document.Name)
	kit.Equal(t, "chains", kit.Chains(items[0]), kit.Chains(items[1]))
}
