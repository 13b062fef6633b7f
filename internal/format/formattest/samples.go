package formattest

import (
	"maps"
	"testing"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/testenv"
)

// Counts are of documents, tokens, mentions and entities.
type Counts [4]int

// Samples imports files of the shared folder, and checks their format and counts.
func (c Contract) Samples(t *testing.T, folder string, want Counts, patterns ...string) Outcome {
	t.Helper()
	outcome, tally := Import(t, Load(t, testenv.Shared(t, folder), patterns...), catalog.Options{}), catalog.NewTally()
	for _, item := range outcome.Items {
		if tally.Add(catalog.Result{Item: item}); item.Document.Source.Format != c.Format.Name {
			t.Fatalf("%s was read as %s", item.Document.Name, item.Document.Source.Format)
		}
	}
	if got := (Counts{tally.Documents, tally.Tokens, tally.Mentions, tally.Entities}); got != want || len(outcome.Faults) > 0 {
		t.Errorf("%s: got %+v and the faults %q, want %+v", patterns, got, outcome.Faults, want)
	}
	return outcome
}

// Reprints writes each item after an edit that no format holds, so that the
// writer cannot copy its source, and fails unless that edit is all that is lost.
func (c Contract) Reprints(t T, items ...format.Item) Files {
	t.Helper()
	all := Files{}
	for _, item := range items {
		if len(item.Layer.Mentions()) == 0 {
			continue
		}
		doc := *item.Document
		doc.Name, item.Document = catalog.FileName(doc.Name), &doc
		item = Edited(t, item, func(contents *annotation.Contents) { contents.Mentions[0].Doubtful = true })
		files, losses := Write(t, c.Format, item)
		back := Import(t, files, catalog.Options{})
		if len(back.Items) != 1 || len(losses) != 1 {
			t.Fatalf("%s: losses %+v and faults %q from\n%s", doc.Name, losses, back.Faults, files)
		}
		if err := c.Compare(item, back.Items[0], losses); err != nil {
			t.Fatalf("%s: %v", doc.Name, err)
		}
		maps.Copy(all, files)
	}
	return all
}

// Converts checks that real documents of the richer formats survive.
func (c Contract) Converts(t *testing.T) {
	paths := []string{testenv.Shared(t, "formats/corefud/samples/gum/GUM_bio_galois.conllu"), testenv.Shared(t, "formats/corefud/samples/udapi-democrat")}
	items, err := catalog.ReadAll(paths...)
	if err != nil || len(items) == 0 {
		t.Fatalf("%d documents, and the error %v", len(items), err)
	}
	for _, item := range items {
		item.Document.Name = catalog.FileName(item.Document.Name)
		c.Survives(t, item)
	}
}
