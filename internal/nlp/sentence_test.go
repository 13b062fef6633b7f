package nlp_test

import (
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/nlp"
)

// threeWords is "Don’t &amp; 42", with an elided token after the first word.
func threeWords(parents ...int) *annotation.Document {
	doc := &annotation.Document{Text: annotation.Text("Don’t &amp; 42"), Sentences: []annotation.Sentence{{To: 4}}}
	for i, r := range [][2]int{{0, 5}, {5, 5}, {6, 11}, {12, 14}} {
		doc.Tokens = append(doc.Tokens, annotation.Token{
			Range: annotation.Range{Start: r[0], End: r[1]}, Elided: i == 1, UPOS: "X", Parent: parents[i], Dependency: "dep",
		})
	}
	return doc
}

func TestBareHasPlainWordsAndNoAnnotation(t *testing.T) {
	var got []string
	for _, w := range nlp.Bare(threeWords(0, 0, -2, -1), 0) {
		got = append(got, w.Lower.Name+w.UPOS.Name+w.Dependency.Name)
	}
	if want := []string{"don't", "&", "00"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTreesSkipElidedTokensAndComeBackWhole(t *testing.T) {
	doc := threeWords(0, 0, -2, -1)
	s := nlp.Bare(doc, 0)
	if !s.TakeTags(doc) || !s.TakeTree(doc) {
		t.Fatal("the annotation was refused")
	}
	if tree := nlp.NewTree(s); !slices.Equal(tree.Depth, []int{0, 1, 2}) || !slices.Equal(tree.Last, []int{2, 2, 2}) {
		t.Errorf("got depths %v and last words %v", tree.Depth, tree.Last)
	}
	written := threeWords(1, 0, 1, 0).Tokens
	s.Annotate(written)
	if !slices.Equal(written, doc.Tokens) {
		t.Errorf("got %v, want %v", written, doc.Tokens)
	}
}

func TestBrokenTreesAreRefused(t *testing.T) {
	for name, doc := range map[string]*annotation.Document{"cycle": threeWords(0, 0, 1, -1), "elided parent": threeWords(0, 0, -1, -1)} {
		if nlp.Bare(doc, 0).TakeTree(doc) {
			t.Errorf("a tree with a %s was taken", name)
		}
	}
}

func TestStemJoinsSingularAndPlural(t *testing.T) {
	for singular, plural := range map[string]string{"city": "Cities", "box": "boxes", "house": "houses", "class": "classes", "car": "cars", "day": "days"} {
		if a, b := nlp.Stem(singular), nlp.Stem(plural); a != b {
			t.Errorf("%s gives %s, and %s gives %s", singular, a, plural, b)
		}
	}
}
