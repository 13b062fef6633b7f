package corefud

import (
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
)

func drawItem(t *rapid.T) format.Item {
	doc := annotationtest.Document(t)
	return format.Item{Document: doc, Layer: annotationtest.Layer(t, doc)}
}

func TestAnyLayerSurvives(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) { survives(t, drawItem(t)) })
}

func TestAnyDocumentSurvives(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		file, losses := export(t, withContents(t, doc, annotation.Contents{}))
		back := readClean(t, file)[0].Document
		back.Source = annotation.Source{}
		if diff := cmp.Diff(doc, back); diff != "" || len(losses) > 0 {
			t.Fatalf("losses %v; the document came back changed:\n%s", losses, diff)
		}
	})
}

func TestOwnFilesAreWrittenAgainUnchanged(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		file, _ := export(t, drawItem(t))
		if again, losses := export(t, readClean(t, file)...); again != file || len(losses) > 0 {
			t.Fatalf("losses %v; the file changed:\n%s", losses, cmp.Diff(file, again))
		}
	})
}

func TestEditsOverASourceSurvive(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		file := rapid.SampledFrom([]string{story, gumStyle, ""}).Draw(t, "source")
		if file == "" {
			file, _ = export(t, drawItem(t))
		}
		item := readClean(t, file)[0]
		for i := range rapid.IntRange(1, 8).Draw(t, "edits") {
			_, _ = item.Layer.Apply(annotationtest.Edit(t, item.Document, item.Layer, strconv.Itoa(i))) // A refused edit changes nothing.
		}
		survives(t, item)
	})
}

func TestAnotherLayerOverASourceSurvives(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := readClean(t, rapid.SampledFrom([]string{story, gumStyle}).Draw(t, "source"))[0].Document
		survives(t, format.Item{Document: doc, Layer: annotationtest.Layer(t, doc)})
	})
}

func FuzzRead(f *testing.F) {
	f.Add(story)
	f.Add(gumStyle)
	f.Add(conllu(declared, "1 a Entity=(e1--1-_r1:sum,_r1.to:e2.1,_span:0..3)", "2 b Entity=(e2)"))
	f.Fuzz(func(t *testing.T, file string) {
		items, _, _ := readAll(file)
		for _, item := range items {
			if err := item.Document.Check(); err != nil {
				t.Fatal(err)
			}
			written, _ := export(t, item)
			back, problems, _ := readAll(written)
			if len(back) != 1 || len(back[0].Layer.Mentions()) != len(item.Layer.Mentions()) {
				t.Fatalf("problems %q; the mentions did not come back from\n%s", problems, written)
			}
		}
	})
}
