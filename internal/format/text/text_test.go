package text

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
)

func readString(content string) (format.Item, error) {
	in := &format.Input{FS: fstest.MapFS{"news/A story.TXT": {Data: []byte(content)}}}
	return read(in, "news/A story.TXT", format.ReadOptions{})
}

type files map[string]string

func (f files) WriteFile(path string, data []byte) error {
	f[path] = string(data)
	return nil
}

func export(item format.Item) (files, []format.Loss, error) {
	out, losses := files{}, format.Losses{}
	err := Format.Write(out, func(yield func(format.Item, error) bool) { yield(item, nil) }, &losses)
	return out, losses.List, err
}

func TestParagraphs(t *testing.T) {
	for name, c := range map[string]struct {
		between    string
		paragraphs []string
	}{
		"blank lines":       {"\n \t\n\n", []string{"One.\nStill one.", "Two 😀."}},
		"short lines":       {"\n", []string{"Hello", "how are you", "Fine."}},
		"long lines":        {"\n", []string{"A title", strings.Repeat("A long sentence goes on. ", 9) + "End.", "Short."}},
		"a sentence a line": {"\n", []string{"The ferry left the harbour at noon.", "It came back before the storm broke.", "Nobody was hurt in the rough crossing."}},
		"turns":             {"\n", []string{"Ann: did you see the ferry leave today", "Bo: no I was at the market all morning", "Ann: pity"}},
		"hard wraps": {"\n", []string{
			"Ferry returns",
			"The ferry left the harbour at noon, with\nCaptain Wren at the wheel and a cargo of\nsalt. It was back in port before sunset.\nNobody was hurt.",
			"The owners have promised an inquiry into\nthe delay.",
		}},
		"wrapped Chinese": {"\n", []string{"渡轮中午离开港口船长亲自掌舵船上\n装满了盐日落之前它回到港口没有人\n受伤。", "船主答应调查。"}},
	} {
		item, err := readString("\n" + strings.Join(c.paragraphs, c.between) + "\n\n")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, r := range item.Document.Paragraphs {
			got = append(got, item.Document.Text.Slice(r))
		}
		if diff := cmp.Diff(c.paragraphs, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFilesAsPeopleSaveThemReadAlikeAndAreWrittenBackUnchanged(t *testing.T) {
	for _, file := range []string{"é\n\nb", "é\r\n\r\nb", "é\r\rb", "\ufeffé\n\nb", "\xff\xfe\xe9\x00\n\x00\n\x00b\x00"} {
		item, err := readString(file)
		if err != nil {
			t.Fatalf("%q: %v", file, err)
		}
		if doc := item.Document; string(doc.Text) != "é\n\nb" || len(doc.Paragraphs) != 2 || doc.Tokens != nil || item.Scheme != nil {
			t.Errorf("%q was read as %+v", file, doc)
		}
		if out, losses, err := export(item); out["A story.txt"] != file || len(losses) > 0 || err != nil {
			t.Errorf("%q was written as %q, with %v and %v", file, out, losses, err)
		}
	}
}

func TestBadFiles(t *testing.T) {
	for file, want := range map[string]string{
		"":            "news/A story.TXT: the file is empty",
		"\ufeff \r\n": "news/A story.TXT: the file is empty",
		"a\ncaf\xe9":  "news/A story.TXT:2: the text is not UTF-8",
	} {
		if _, err := readString(file); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestFind(t *testing.T) {
	paths := []string{"a.txt", "b.TEXT", "c.md"}
	for forced, want := range map[bool]int{false: 2, true: 3} {
		if units := Format.Find(&format.Input{}, paths, forced); len(units) != want || units[want-1].Path != paths[want-1] {
			t.Errorf("forced %t: found %v", forced, units)
		}
	}
}

func TestAnyTextSurvivesAndItsMentionsAreReportedLost(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		layer := annotationtest.Layer(t, doc)
		out, losses, err := export(format.Item{Document: doc, Layer: layer})
		if err != nil {
			t.Fatal(err)
		}
		var lost []annotation.MentionID
		for _, loss := range losses {
			lost = append(lost, loss.Mentions...)
		}
		if len(lost) != len(layer.Mentions()) {
			t.Fatalf("%d mentions, and the losses name %v", len(layer.Mentions()), lost)
		}
		back, err := readString(out["drawn.txt"])
		if err != nil || string(back.Document.Text) != string(doc.Text) {
			t.Fatalf("%q did not come back: %v", string(doc.Text), err)
		}
		if len(doc.Paragraphs) > 1 && !cmp.Equal(back.Document.Paragraphs, doc.Paragraphs) {
			t.Fatalf("the paragraphs %v came back as %v", doc.Paragraphs, back.Document.Paragraphs)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add("A title\r\nThe ferry left the harbour at noon, with\nCaptain Wren: at the wheel.\n 北京。")
	f.Fuzz(func(t *testing.T, file string) {
		if item, err := readString(file); err == nil {
			if err := item.Document.Check(); err != nil || len(item.Document.Paragraphs) == 0 {
				t.Fatalf("%v, with the paragraphs %v", err, item.Document.Paragraphs)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	file := strings.Repeat("The ferry left the harbour at noon, with\n", 25000)
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		if _, err := readString(file); err != nil {
			b.Fatal(err)
		}
	}
}
