package corefud_test

import (
	"testing"

	"referent/internal/format/catalog"
	"referent/internal/format/corefud"
	"referent/internal/testenv"
)

func TestUdapiAgreesOnRealSamples(t *testing.T) {
	var paths []string
	for _, name := range []string{"corefud", "ace-apf", "mmax2", "conll2012", "universal-anaphora", "jsonlines"} {
		paths = append(paths, testenv.Shared(t, "formats", name, "samples"))
	}
	items, err := catalog.ReadAll(paths...)
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		item.Document.Name = catalog.FileName(item.Document.Name) // As every export does.
	}
	corefud.UdapiAgrees(t, items)
}
