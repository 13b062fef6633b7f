package formattest

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/format"
)

// Contract says what the loss report of a format means.
type Contract struct {
	Format format.Format
	// Losses gives, by the start of a loss's words, the aspects that it may
	// change, of which at least one must change. A loss with none shows only in
	// the file, so the format's own tests have to check it.
	Losses map[string][]Aspect
	// Derived aspects may gain values on reading, as a head found in a tree.
	Derived []Aspect
	// Unchecked aspects are made anew on reading, as the tokens of a format without any.
	Unchecked []Aspect
	// Warning has words of one that the format's own files may give.
	Warning string
}

// Survives writes item, imports the files, and fails unless the result differs
// in exactly what the loss report names. It returns the files and the result.
func (c Contract) Survives(t T, item format.Item) (Files, format.Item) {
	t.Helper()
	files, losses := Write(t, c.Format, item)
	back := readDespite(t, files, c.Warning)
	if len(back) != 1 {
		t.Fatalf("%d documents came back from\n%s", len(back), files)
	}
	if err := c.Compare(item, back[0], losses); err != nil {
		t.Fatalf("%v\nlosses: %+v\ntext: %.500q\nwritten: %.3000s\n%s", err, losses, string(item.Document.Text), fmt.Sprintf("%+v", item.Layer.Contents()), files)
	}
	return files, back[0]
}

// RoundTrips checks, from a fixed seed, that any annotation survives: over a
// drawn document, over the documents in sources, and after edits to those. It
// also checks that the format's own files are written again unchanged.
func (c Contract) RoundTrips(t *testing.T, sources ...Files) {
	drawn := func(t *rapid.T) format.Item {
		doc := annotationtest.Document(t)
		return format.Item{Document: doc, Layer: annotationtest.Layer(t, doc)}
	}
	imported := func(t *rapid.T) format.Item {
		var files Files
		if i := rapid.IntRange(0, len(sources)).Draw(t, "source"); i < len(sources) {
			files = sources[i]
		} else {
			files, _ = Write(t, c.Format, drawn(t))
		}
		items := Read(t, files)
		return items[rapid.IntRange(0, len(items)-1).Draw(t, "document")]
	}
	check := func(name string, property func(*rapid.T)) {
		t.Run(name, func(t *testing.T) { annotationtest.Check(t, property) })
	}
	check("drawn", func(t *rapid.T) {
		files, back := c.Survives(t, drawn(t))
		if again, _ := Write(t, c.Format, back); !cmp.Equal(files, again) {
			t.Fatalf("the files changed when read and written again:\n%s", cmp.Diff(files, again))
		}
	})
	check("edited", func(t *rapid.T) {
		item := imported(t)
		for i := range rapid.IntRange(0, 8).Draw(t, "edits") {
			_, _ = item.Layer.Apply(annotationtest.Edit(t, item.Document, item.Layer, strconv.Itoa(i))) // A refused edit changes nothing.
		}
		c.Survives(t, item)
	})
	check("another layer", func(t *rapid.T) {
		item := imported(t)
		item.Layer = annotationtest.Layer(t, item.Document)
		c.Survives(t, item)
	})
}
