package kernel

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/internal/annotationtest"
	"referent/internal/learn"
)

// counts is an instance in a kernel's feature space: every fragment, spelled
// out, with its weight.
type counts map[string]float64

func (c counts) dot(other counts) (sum float64) {
	for fragment, weight := range c {
		sum += weight * other[fragment]
	}
	return sum
}

func (c counts) cosine(other counts) float64 {
	return c.dot(other) * scale(c.dot(c)) * scale(other.dot(other))
}

func (c counts) then(next counts) counts {
	joined := counts{}
	for a, x := range c {
		for b, y := range next {
			joined[a+" "+b] += x * y
		}
	}
	return joined
}

// runs returns every rising run of places below n.
func runs(n int) (all [][]int) {
	for set := 1; set < 1<<n; set++ {
		var run []int
		for i := range n {
			if set&(1<<i) != 0 {
				run = append(run, i)
			}
		}
		all = append(all, run)
	}
	return all
}

func subsequencesOf(words []string, lambda float64) counts {
	c := counts{}
	for _, run := range runs(len(words)) {
		var chosen []string
		for _, i := range run {
			chosen = append(chosen, words[i])
		}
		c[strings.Join(chosen, " ")] += math.Pow(lambda, float64(run[len(run)-1]-run[0]+1))
	}
	return c
}

// rooted lists the fragments whose root is that of t. Each side of a comparison
// bears the square root of a decay.
func rooted(t Tree, spec Spec) counts {
	weight, c := 1.0, counts{}
	if t.Label == "" {
		weight = t.Number
	}
	if spec.Trees == PartialTrees {
		c[t.Label+"."] = weight * math.Sqrt(spec.Mu) * spec.Lambda
		for _, run := range runs(len(t.Children)) {
			some := counts{t.Label + "(": math.Sqrt(spec.Mu) * math.Pow(spec.Lambda, float64(run[len(run)-1]-run[0]))}
			for _, i := range run {
				some = some.then(rooted(t.Children[i], spec))
			}
			for fragment, weight := range some {
				c[fragment+")"] += weight
			}
		}
		return c
	}
	if len(t.Children) == 0 {
		return counts{t.Label + ".": weight}
	}
	c[t.Label+"("] = math.Sqrt(spec.Lambda)
	for _, child := range t.Children {
		options := rooted(child, spec)
		if spec.Trees == SubsetTrees && len(child.Children) > 0 {
			options[child.Label+"."] = 1
		}
		c = c.then(options)
	}
	return c.then(counts{")": 1})
}

func fragmentsOf(t Tree, spec Spec, into counts) counts {
	if len(t.Children) > 0 || spec.Trees == PartialTrees {
		for fragment, weight := range rooted(t, spec) {
			into[fragment] += weight
		}
	}
	for _, child := range t.Children {
		fragmentsOf(child, spec, into)
	}
	return into
}

// conjunctionsOf lists every ordered choice of features, the constant among them.
func conjunctionsOf(v Vector, degree int) counts {
	single, all := counts{"c": 1}, counts{"": 1}
	for i, feature := range v.Features {
		single[fmt.Sprint(feature)] = float64(v.Values[i])
	}
	for range degree {
		all = all.then(single)
	}
	return all
}

func drawTree(t *rapid.T, depth int) Tree {
	if rapid.IntRange(0, 9).Draw(t, "is number") == 9 {
		return Tree{Number: rapid.SampledFrom([]float64{0, 0.3, 1}).Draw(t, "number")}
	}
	tree := Tree{Label: rapid.SampledFrom([]string{"A", "B"}).Draw(t, "label")}
	for range rapid.IntRange(0, depth).Draw(t, "children") {
		tree.Children = append(tree.Children, drawTree(t, depth-1))
	}
	return tree
}

func drawInstance(t *rapid.T) Instance {
	var row learn.Row
	row.Category("kind", learn.Value(rapid.IntRange(0, 2).Draw(t, "kind")))
	row.Count("distance", rapid.IntRange(0, 7).Draw(t, "distance"))
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "d"}), 0, 6)
	return Instance{VectorOf(row), []Tree{drawTree(t, 3)}, [][]string{words.Draw(t, "words"), {"same"}}}
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-5*max(1, math.Abs(b)) }

func TestEachKernelCountsItsFragments(t *testing.T) {
	for _, fragments := range []Fragments{Subtrees, SubsetTrees, PartialTrees} {
		annotationtest.Check(t, func(t *rapid.T) {
			decay := rapid.SampledFrom([]float64{0.4, 0.7, 1})
			spec := Spec{
				Degree: rapid.IntRange(1, 3).Draw(t, "degree"), Trees: fragments, Lambda: decay.Draw(t, "lambda"), Mu: decay.Draw(t, "mu"),
				Combination: rapid.SampledFrom([]Combination{Product, Sum}).Draw(t, "combination"),
			}
			all := []Instance{drawInstance(t), drawInstance(t), drawInstance(t), drawInstance(t)}
			x, row, weights := all[0], make([]float32, 3), []float32{1, -2, 3}
			bank, _ := NewBank(spec, all[1:])
			bank.Row(x, row)
			weighted := 0.0
			for i, y := range all[1:] {
				xTree, yTree := fragmentsOf(x.Trees[0], spec, counts{}), fragmentsOf(y.Trees[0], spec, counts{})
				xWords, yWords := subsequencesOf(x.Sequences[0], spec.Lambda), subsequencesOf(y.Sequences[0], spec.Lambda)
				if got := shared(spec, x.Trees[0], y.Trees[0]); !near(got, xTree.dot(yTree)) {
					t.Fatalf("the trees share %v, want %v", got, xTree.dot(yTree))
				}
				if got := Subsequences(x.Sequences[0], y.Sequences[0], spec.Lambda); !near(got, xWords.dot(yWords)) {
					t.Fatalf("the sequences share %v, want %v", got, xWords.dot(yWords))
				}
				pk, tk := conjunctionsOf(x.Vector, spec.Degree).cosine(conjunctionsOf(y.Vector, spec.Degree)), xTree.cosine(yTree)
				want := map[Combination]float64{Product: tk*pk + pk, Sum: tk + pk}[spec.Combination] + (xWords.cosine(yWords)+1)/2
				if !near(float64(row[i]), want) {
					t.Fatalf("the whole kernel is %v, want %v", row[i], want)
				}
				weighted += float64(weights[i]) * want
			}
			if bank.Row(all[1], row); !near(float64(row[0]), spec.Self(all[1])) {
				t.Fatalf("an instance has %v with itself, and Self says %v", row[0], spec.Self(all[1]))
			}
			sum := bank.Weighted(weights)
			if first, again := sum(x), sum(x); !near(first, weighted) || again != first {
				t.Fatalf("the weighted sum is %v and then %v, want %v", first, again, weighted)
			}
		})
	}
}

func shared(spec Spec, a, b Tree) float64 {
	sums := []float64{0}
	query := newForest(spec, &a)
	newMatch(query, newForest(spec, &b)).addSubtree(query.root(), sums)
	return sums[0]
}

func TestTheReportsExamples(t *testing.T) {
	over := func(label string, children ...Tree) Tree { return Tree{Label: label, Children: children} }
	phrase := over("VP", over("V", over("brought")), over("NP", over("D", over("a")), over("N", over("cat"))))
	if got := shared(Spec{Trees: SubsetTrees, Lambda: 1}, phrase, phrase); got != 17 {
		t.Errorf("figure 5.2 has 17 subset trees, not %v", got)
	}
	if bug := strings.Split("bug", ""); Subsequences(bug, bug, 1) != 7 {
		t.Errorf("bug has 7 subsequences, not %v", Subsequences(bug, bug, 1))
	}
	long := strings.Repeat("ab", 20)
	if same, spelled, other := Strings(long, long, 0.5), Strings("hezbollah", "hizballah", 0.5), Strings("hezbollah", "hamas", 0.5); !near(same, 1) || spelled <= other {
		t.Errorf("got %v, %v and %v", same, spelled, other)
	}
}
