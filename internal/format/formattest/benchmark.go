package formattest

import (
	"fmt"
	"testing"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
)

// Benchmark measures tokens a second in one document of 20,000 tokens and one
// of ten times that: reading, writing, and writing over the format's own source.
func Benchmark(b *testing.B, f format.Format) {
	for _, size := range []int{20_000, 200_000} {
		item := LongStory(b, size)
		files, _ := Write(b, f, item)
		tree, paths := files.FS(), files.Paths()
		imported := Read(b, files)
		run := func(name string, work func(b *testing.B)) {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					work(b)
				}
				b.ReportMetric(float64(len(item.Document.Tokens)*b.N)/b.Elapsed().Seconds(), "tokens/s")
			})
		}
		run("read", func(b *testing.B) {
			if items, faults := readBare(f, tree, paths); len(items) != 1 {
				b.Fatalf("%d documents, and the faults %q", len(items), faults)
			}
		})
		run("write", func(b *testing.B) { Write(b, f, item) })
		run("rewrite", func(b *testing.B) { Write(b, f, imported...) })
	}
}

// LongStory joins made-up news into one document of at least so many tokens,
// with a mention for every six.
func LongStory(t T, tokens int) format.Item {
	doc := &annotation.Document{Name: "long", Language: "en"}
	var contents annotation.Contents
	for story := range annotationtest.News(1, 1+tokens/400) {
		if len(doc.Tokens) >= tokens {
			break
		}
		if len(doc.Text) > 0 {
			doc.Text = append(doc.Text, '\n', '\n')
		}
		offset, first, prefix := len(doc.Text), len(doc.Tokens), fmt.Sprint("s", len(doc.Paragraphs))
		shift := func(r annotation.Range) annotation.Range {
			return annotation.Range{Start: r.Start + offset, End: r.End + offset}
		}
		doc.Text = append(doc.Text, story.Document.Text...)
		doc.Paragraphs = append(doc.Paragraphs, annotation.Range{Start: offset, End: len(doc.Text)})
		for _, token := range story.Document.Tokens {
			doc.Tokens = append(doc.Tokens, annotation.Token{Range: shift(token.Range)})
		}
		for _, s := range story.Document.Sentences {
			doc.Sentences = append(doc.Sentences, annotation.Sentence{From: s.From + first, To: s.To + first})
		}
		part := story.Layer.Contents()
		for _, e := range part.Entities {
			e.ID = annotation.EntityID(prefix) + e.ID
			contents.Entities = append(contents.Entities, e)
		}
		for _, m := range part.Mentions {
			m.ID, m.Entity = annotation.MentionID(prefix)+m.ID, annotation.EntityID(prefix)+m.Entity
			m.Span, m.Head, m.Readings = annotation.Span{shift(m.Span[0])}, annotation.Span{shift(m.Head[0])}, nil
			contents.Mentions = append(contents.Mentions, m)
		}
	}
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return format.Item{Document: doc, Layer: layer}
}
