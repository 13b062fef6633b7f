package segment_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/nlp/segment"
)

func segmented(t interface{ Fatal(...any) }, text string, paragraphs ...annotation.Range) *annotation.Document {
	return segmentedIn(t, "", text, paragraphs...)
}

func segmentedIn(t interface{ Fatal(...any) }, language, text string, paragraphs ...annotation.Range) *annotation.Document {
	doc := &annotation.Document{Name: "test", Language: language, Text: annotation.Text(text), Paragraphs: paragraphs}
	if err := segment.Document(doc); err != nil {
		t.Fatal(err)
	}
	if err := doc.Check(); err != nil {
		t.Fatal(err)
	}
	return doc
}

// outline puts spaces between tokens and bars between sentences.
func outline(doc *annotation.Document) string {
	var sentences []string
	for _, s := range doc.Sentences {
		var words []string
		for i := s.From; i < s.To; i++ {
			words = append(words, doc.Word(i))
		}
		sentences = append(sentences, strings.Join(words, " "))
	}
	return strings.Join(sentences, " | ")
}

func TestWordsAndSentences(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"clitics":        {"Bob's dog won't bark. I cannot say why.", "Bob 's dog wo n't bark . | I can not say why ."},
		"curly quotes":   {"“Don’t,” she said. Ann’s friend left.", "“ Do n’t , ” she said . | Ann ’s friend left ."},
		"abbreviations":  {"Mr. Lee met Dr. Ross in the U.S. on Friday. They talked.", "Mr. Lee met Dr. Ross in the U.S. on Friday . | They talked ."},
		"numbers":        {"It cost $1,200.50 (12%) at 10:30.", "It cost $ 1,200.50 ( 12 % ) at 10:30 ."},
		"addresses":      {"See https://example.org/a-b?c=1 or ann@example.org.", "See https://example.org/a-b?c=1 or ann@example.org ."},
		"closing quote":  {`He said "Go home." Nobody moved.`, `He said " Go home . " | Nobody moved .`},
		"references":     {"AT&amp;T and Smith &amp; Sons agreed.", "AT&amp;T and Smith &amp; Sons agreed ."},
		"wrapped lines":  {"The council chose its leader,\r\nand the vote went to Maria\r\nLopez by a wide margin.", "The council chose its leader , and the vote went to Maria Lopez by a wide margin ."},
		"headline":       {"Harbour reopens\nThe port took in its first ship on Monday.", "Harbour reopens | The port took in its first ship on Monday ."},
		"Chinese":        {"他说：“好。”我们用iPhone！对吗？", "他 说 ： “ 好 。 ” | 我 们 用 iPhone ！ | 对 吗 ？"},
		"Hindi":          {"राम घर गया। सीता आई।", "राम घर गया । | सीता आई ।"},
		"Russian":        {"Анна пришла домой. Она устала.", "Анна пришла домой . | Она устала ."},
		"emoji":          {"hi👩‍👩‍👧🇩🇪🇫🇷 cafe\u0301", "hi 👩‍👩‍👧 🇩🇪 🇫🇷 cafe\u0301"},
		"no text at all": {" \n\t", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outline(segmented(t, c.text)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestLanguagesWithoutSpaces(t *testing.T) {
	for _, c := range []struct{ language, text, want string }{
		{"zh", "他说：“好。”我们用iPhone！价格是3.5元。", "他 说 ： “ 好 。 ” | 我们 用 iPhone ！ | 价格 是 3.5 元 。"},
		{"zh-Hans", "政府昨天宣布了新的经济\n政策，记者没有提出问题。", "政府 昨天 宣布 了 新 的 经济 政策 ， 记者 没有 提出 问题 。"},
		{"th", "ซื้อเรือ iPad 20", "ซื้ อ เ รื อ iPad 20"},
	} {
		if got := outline(segmentedIn(t, c.language, c.text)); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestBlankLinesMakeParagraphs(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n", "\r"} {
		doc := segmented(t, strings.ReplaceAll("\none two\nthree\n \nfour\n", "\n", newline))
		var got []string
		for _, paragraph := range doc.Paragraphs {
			got = append(got, doc.Text.Phrase(annotation.Span{paragraph}))
		}
		if diff := cmp.Diff([]string{"one two three", "four"}, got); diff != "" {
			t.Errorf("with %q: %s", newline, diff)
		}
	}
}

func TestGivenParagraphsEndSentences(t *testing.T) {
	given := annotation.Range{Start: 7, End: 13}
	doc := segmented(t, "before inside after", given)
	if got := outline(doc); got != "before | inside | after" || !slices.Equal(doc.Paragraphs, []annotation.Range{given}) {
		t.Errorf("got %q in paragraphs %v", got, doc.Paragraphs)
	}
}

func TestSentencesWithoutPunctuationAreCapped(t *testing.T) {
	doc := segmented(t, strings.Repeat("word ", 2*segment.MaxSentenceLength+1))
	if len(doc.Sentences) != 3 || doc.Sentences[0].To != segment.MaxSentenceLength {
		t.Errorf("got sentences %v", doc.Sentences)
	}
}

func TestTokensCoverTheTextInWholeClusters(t *testing.T) {
	parts := rapid.SampledFrom([]string{
		"a", "Bo", "n't", "cannot", "7", ".", "'", "\"", "&amp;", "&", ";", " ", "\n", "\r\n", "e\u0301", "1\ufe0f\u20e3",
		"👍🏽", "👩\u200d💻", "🇸", "🇪", "中", "。", "한", "\u1112\u1161", "का", "ア", "国", "ซื้", "\u200b", "\x00", "://",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(parts).Draw(t, "parts"), "")
		edges, offset := map[int]bool{0: true}, 0
		for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
			offset += len(clusters.Runes())
			edges[offset] = true
		}
		doc := segmentedIn(t, rapid.SampledFrom([]string{"", "zh", "th"}).Draw(t, "language"), text)
		var covered strings.Builder
		for i, token := range doc.Tokens {
			if !edges[token.Start] || !edges[token.End] || token.Len() == 0 {
				t.Fatalf("token %q at %v is not whole clusters", doc.Word(i), token.Range)
			}
			covered.WriteString(doc.Word(i))
		}
		if want := strings.Join(strings.FieldsFunc(text, unicode.IsSpace), ""); covered.String() != want {
			t.Fatalf("the tokens spell %q, not %q", covered.String(), want)
		}
	})
}

func BenchmarkDocument(b *testing.B) {
	for name, unit := range map[string]string{
		"prose":     "Mr. Lee didn't sign the well-known plan on Friday, and the board (which met twice) was not amused. ",
		"Chinese":   "我们明天去北京。",
		"one chunk": "a.)",
		"closers":   ")",
	} {
		b.Run(name, func(b *testing.B) {
			text, tokens := strings.Repeat(unit, 500_000/len(unit)), 0
			for b.Loop() {
				tokens += len(segmented(b, text).Tokens)
			}
			b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}
