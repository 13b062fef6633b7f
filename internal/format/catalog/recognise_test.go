package catalog_test

import (
	"testing"

	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
)

func TestFormatsOfColumnsAndJSONTakeOnlyTheirOwnFiles(t *testing.T) {
	const ten = "1\tHi\t_\t_\t_\t_\t_\t_\t_\t"
	for _, c := range []struct{ name, text, want string }{
		{"a.conllu", "# begin document review\n" + ten + "_\n", "corefud"},
		{"a.conll", ten + "_\n", "corefud"},
		{"a.conllu", "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n" + ten + "_\n", "corefud"},
		{"a.conllu", ten + "_\t(EntityID=1|MarkableID=a)\n", "ua"},
		{"a.conll", "#begin document (a); part 000\n" + ten + "(1)\n", "conll2012"},
		{"a.txt", "# Begin document review\nRead it (twice).\n", "text"},
		{"a.txt", "1 of the many words in this line is followed by ten or more others\n", "text"},
		{"a.txt", "Use {\"doc_key\": 1} and\n#begin document\n0\ta\t-\n", "text"},
		{"a.JSON", `{"sentences": [["Hi"]]}`, "jsonlines"},
		{"a.jsonl", `{"sentences": 12, "clusters": [[1, 2]]}`, ""},
		{"a.conll", "EU NNP B-ORG\n", ""},
	} {
		var got string
		for _, item := range kit.Import(t, kit.Files{c.name: c.text}, catalog.Options{}).Items {
			got = item.Document.Source.Format
		}
		if got != c.want {
			t.Errorf("%s was read as %q, want %q:\n%s", c.name, got, c.want, c.text)
		}
	}
}
