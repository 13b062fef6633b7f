package lemma

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/format/catalog"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/nlptest"
	"referent/internal/testenv"
)

func TestAnEditTurnsItsWordIntoItsLemma(t *testing.T) {
	words := rapid.StringOfN(rapid.RuneFrom([]rune("aAbBéÉß 3")), 1, 6, -1)
	annotationtest.Check(t, func(t *rapid.T) {
		word, lemma := words.Draw(t, "word"), words.Draw(t, "lemma")
		if got := apply(editFor(word, lemma), word); got != lemma {
			t.Fatalf("got %q", got)
		}
	})
}

func TestNewWordsFollowTheOldAndGivenLemmasStay(t *testing.T) {
	taught := nlptest.Sentence("Cities/NOUN/NNS ladies/NOUN/NNS cats/NOUN/NNS boats/NOUN/NNS was/AUX/VBD Oslo/PROPN/NNP Rome/PROPN/NNP")
	for i, lemma := range strings.Fields("city lady cat boat be Oslo Rome") {
		taught[i].Lemma = lemma
	}
	model, err := Train(learn.Session{}, []nlp.Sentence{taught, taught, taught})
	if err != nil {
		t.Fatal(err)
	}
	s := nlptest.Sentence("Parties/NOUN/NNS hats/NOUN/NNS was/AUX/VBD Bergen/PROPN/NNP mice/NOUN/NNS")
	s[4].Lemma = "mouse"
	model.Fill(s)
	for i, want := range strings.Fields("party hat be Bergen mouse") {
		if s[i].Lemma != want {
			t.Errorf("%s gave %q", s[i].Text, s[i].Lemma)
		}
	}
}

func TestACorpusWithoutLemmasGivesNoModel(t *testing.T) {
	s := nlptest.Sentence("cats/NOUN/NNS")
	model, err := Train(learn.Session{}, []nlp.Sentence{s})
	if model.Fill(s); model != nil || err != nil || s[0].Lemma != "" {
		t.Errorf("got %v, %v and %q", model, err, s[0].Lemma)
	}
}

func tagged(b *testing.B, part string) (sentences []nlp.Sentence) {
	items, err := catalog.ReadAll(testenv.Shared(b, "data", "gum", part, "dep"))
	if err != nil {
		b.Fatal(err)
	}
	for _, item := range items {
		for i := range item.Document.Sentences {
			if s := nlp.Bare(item.Document, i); s.TakeTags(item.Document) && s.TakeLemmas(item.Document) {
				sentences = append(sentences, s)
			}
		}
	}
	return sentences
}

// BenchmarkGUM measures the stage alone: from true tags.
func BenchmarkGUM(b *testing.B) {
	model, err := Train(learn.Session{Seed: 1}, tagged(b, "train"))
	if err != nil {
		b.Fatal(err)
	}
	dev := tagged(b, "dev")
	var words, right, unchanged float64
	for b.Loop() {
		for _, gold := range dev {
			s := append(nlp.Sentence{}, gold...)
			for i := range s {
				s[i].Lemma = ""
			}
			model.Fill(s)
			for i, w := range gold {
				words++
				right += float64(learn.Flag(s[i].Lemma == w.Lemma))
				unchanged += float64(learn.Flag(w.Text == w.Lemma))
			}
		}
	}
	b.ReportMetric(100*right/words, "%right")
	b.ReportMetric(100*unchanged/words, "%unchanged")
	b.ReportMetric(words/b.Elapsed().Seconds(), "words/s")
}
