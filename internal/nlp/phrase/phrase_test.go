package phrase_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/format/catalog"
	"referent/internal/nlp"
	"referent/internal/nlp/nlptest"
	"referent/internal/nlp/phrase"
	"referent/internal/testenv"
)

func spell(s nlp.Sentence, nodes []*phrase.Node) string {
	var parts []string
	for _, n := range nodes {
		if len(n.Children) == 0 {
			parts = append(parts, s[n.First].Text)
		} else {
			parts = append(parts, "("+n.Label+" "+spell(s, n.Children)+")")
		}
	}
	return strings.Join(parts, " ")
}

func TestProjection(t *testing.T) {
	for words, want := range map[string]string{
		"The/DET/DT/2/det man/NOUN/NN/6/nsubj in/ADP/IN/5/case the/DET/DT/5/det room/NOUN/NN/2/nmod saw/VERB/VBD/0/root him/PRON/PRP/6/obj ./PUNCT/./6/punct": "(S (NP (NP The man) (PP in (NP the room))) (VP saw (NP him)) .)",
		"Ann/PROPN/NNP/4/nsubj is/AUX/VBZ/4/cop his/PRON/PRP$/4/nmod:poss friend/NOUN/NN/0/root":                                                              "(S (NP Ann) (VP is (NP his friend)))",
		"Ann/PROPN/NNP/6/nsubj and/CCONJ/CC/3/cc Bob/PROPN/NNP/1/conj will/AUX/MD/6/aux have/AUX/VB/6/aux left/VERB/VBN/0/root":                               "(S (NP (NP Ann) and (NP Bob)) (VP will (VP have (VP left))))",
		"Bob/PROPN/NNP/3/nmod:poss 's/PART/POS/1/case dog/NOUN/NN/0/root that/PRON/WDT/5/nsubj barks/VERB/VBZ/3/acl:relcl":                                    "(NP (NP (NP Bob 's) dog) (SBAR (WHNP that) (S (VP barks))))",
		"Men/NOUN/NNS/2/nsubj came/VERB/VBD/0/root from/ADP/IN/4/case Rome/PROPN/NNP/1/nmod":                                                                  "(S (NP Men) (VP came (PP from (NP Rome))))",
	} {
		s := nlptest.Sentence(words)
		if got := spell(s, phrase.Of(nlp.NewTree(s), "").Root.Children); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestTheInputsTreeIsTakenIfItFits(t *testing.T) {
	s := nlptest.Sentence("Go/VERB/VB/0/root home/ADV/RB/1/advmod")
	for given, want := range map[string]string{
		"(ROOT (S-IMP (NP-SBJ (-NONE- *)) (VP (VB Go) (NP-DIR=2 (NN home)))))": "(S (VP Go (NP home)))",
		"(ROOT (VP (VB Go)))": "(S (VP Go (ADVP home)))",
	} {
		if got := spell(s, phrase.Of(nlp.NewTree(s), given).Root.Children); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnyDependencyTreeKeepsEachWordOnceAndInOrder(t *testing.T) {
	tags := rapid.SampledFrom(strings.Fields("NOUN/NN VERB/VBG ADJ/JJ PRON/WP PART/TO PUNCT/, ADV/RB"))
	relations := rapid.SampledFrom(strings.Fields("nsubj obj conj cc cop aux mark case punct advmod amod acl nmod det parataxis compound"))
	annotationtest.Check(t, func(t *rapid.T) {
		order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}).Draw(t, "order")
		words := make([]string, len(order))
		for i, word := range order {
			parent := 0
			if above := rapid.IntRange(-1, i-1).Draw(t, "parent"); above >= 0 {
				parent = order[above] + 1
			}
			words[word] = fmt.Sprintf("w/%s/%d/%s", tags.Draw(t, "tag"), parent, relations.Draw(t, "relation"))
		}
		tree := phrase.Of(nlp.NewTree(nlptest.Sentence(strings.Join(words, " "))), "")
		if len(tree.Tags) != len(words) {
			t.Fatalf("it has %d words", len(tree.Tags))
		}
		for i, tag := range tree.Tags {
			for n := tag; n != nil; n = n.Parent {
				if tag.First != i || n.First > i || n.Last < i {
					t.Fatalf("word %d is below %+v", i, n)
				}
			}
		}
	})
}

type bracket struct {
	label       string
	first, last int
}

// bracketsOf ignores punctuation at the edges, as evalb does.
func bracketsOf(s nlp.Sentence, n *phrase.Node, found map[bracket]bool) map[bracket]bool {
	for _, child := range n.Children {
		b := bracket{child.Label, child.First, child.Last}
		for b.first < b.last && s[b.first].UPOS.Name == "PUNCT" {
			b.first++
		}
		for b.first < b.last && s[b.last].UPOS.Name == "PUNCT" {
			b.last--
		}
		if len(child.Children) > 0 {
			found[b] = true
		}
		bracketsOf(s, child, found)
	}
	return found
}

// treebank returns the true dependency trees of a part of GUM, and its phrase trees.
func treebank(b *testing.B, part string) (trees []*nlp.Tree, keys []*phrase.Tree) {
	items, err := catalog.ReadAll(testenv.Shared(b, "data", "gum", part, "dep"))
	if err != nil {
		b.Fatal(err)
	}
	for _, item := range items {
		doc := item.Document
		file, err := os.ReadFile(testenv.Shared(b, "data", "gum", part, "const", doc.Name+".ptb"))
		if err != nil {
			b.Fatal(err)
		}
		for i, given := range strings.Split(string(file), "(ROOT")[1:] {
			s := nlp.Bare(doc, i)
			if !s.TakeTags(doc) || !s.TakeTree(doc) {
				b.Fatalf("%s has no tree for sentence %d", doc.Name, i+1)
			}
			tree := nlp.NewTree(s)
			trees, keys = append(trees, tree), append(keys, phrase.Given(tree, "(ROOT"+given))
		}
	}
	return trees, keys
}

// BenchmarkGUM measures the stage alone: from true dependencies, against GUM's
// own phrase trees.
func BenchmarkGUM(b *testing.B) {
	for _, part := range []string{"train", "dev"} {
		b.Run(part, func(b *testing.B) {
			trees, keys := treebank(b, part)
			shared, total := map[string]float64{}, map[string]float64{}
			for b.Loop() {
				for i, tree := range trees {
					key := bracketsOf(tree.Sentence, keys[i].Root, map[bracket]bool{})
					for found := range bracketsOf(tree.Sentence, phrase.Of(tree, "").Root, map[bracket]bool{}) {
						if total[found.label]++; key[found] {
							shared[found.label] += 2
						}
					}
					for wanted := range key {
						total[wanted.label]++
					}
				}
			}
			var allShared, all float64
			for label, count := range total {
				allShared, all = allShared+shared[label], all+count
			}
			b.ReportMetric(100*allShared/all, "F1")
			b.ReportMetric(100*shared["NP"]/total["NP"], "NP-F1")
		})
	}
}
