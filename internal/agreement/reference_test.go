package agreement

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/testenv"
)

func readReference(t *testing.T, name string, into any) {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "scoring", "agreement", name))
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

type referenceAlpha struct{ Alpha, Do, De float64 }

// value differs from NLTK's, which is 1 for 0/0.
func (r referenceAlpha) value() float64 {
	if r.De == 0 {
		return undefined
	}
	return r.Alpha
}

type referenceCase map[string]json.RawMessage

func (c referenceCase) field(t *testing.T, name string, into any) {
	t.Helper()
	if err := json.Unmarshal(c[name], into); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
}

func eachCase(t *testing.T, file string, count int, run func(*testing.T, referenceCase)) {
	var reference struct{ Cases []referenceCase }
	readReference(t, file, &reference)
	if len(reference.Cases) != count {
		t.Fatalf("%d cases, want %d", len(reference.Cases), count)
	}
	for _, c := range reference.Cases {
		t.Run(strings.Trim(string(c["id"]), `"`), func(t *testing.T) { run(t, c) })
	}
}

func (c referenceCase) checkAlphas(t *testing.T, options Options, sketches []*sketch) {
	t.Helper()
	var want map[string]referenceAlpha
	c.field(t, strings.ReplaceAll(string(options.Chains), "-", "_"), &want)
	tallies := tallied(t, options, sketches...)
	for distance, key := range distanceKeys {
		what := fmt.Sprint(options.Chains, " ", key)
		observed, expected := tallies[0].everyone.chains[AnyKind].disagreement(distance)
		is(t, what+" Do", &observed, want[key].Do)
		is(t, what+" De", &expected, want[key].De)
		is(t, what, Sum(tallies, Selection{})[key].Value, want[key].value())
	}
}

func TestReferenceDistances(t *testing.T) {
	var reference struct{ Distances []referenceCase }
	readReference(t, "chains.json", &reference)
	if len(reference.Distances) == 0 {
		t.Fatal("no distances")
	}
	for _, c := range reference.Distances {
		var a, b []int
		c.field(t, "a", &a)
		c.field(t, "b", &b)
		got := between(len(a), len(b), len(a)+len(b)-len(sortedSet(slices.Concat(a, b))))
		for distance, key := range distanceKeys {
			var want float64
			c.field(t, key, &want)
			is(t, fmt.Sprint(key, a, b), &got[distance], want)
		}
	}
}

func TestReferenceChains(t *testing.T) {
	doc := numbered(100)
	eachCase(t, "chains.json", 24, func(t *testing.T, c referenceCase) {
		var annotators []struct {
			Entities     [][]int
			NonReferring []int `json:"non_referring"`
		}
		c.field(t, "annotators", &annotators)
		var sketches []*sketch
		for _, own := range annotators {
			sketches = append(sketches, chained(doc, own.Entities...).nonReferring(own.NonReferring...))
		}
		for _, condition := range []Condition{Inclusive, Exclusive, ExclusiveBoth} {
			c.checkAlphas(t, Options{Chains: condition}, sketches)
		}
	})
}

// pointed makes a reading of each pointer, whose antecedent is earlier.
func pointed(markables int, pointers [][2]int) *sketch {
	var chains [][]int
	chainOf, readings := make([]int, markables), make([][]annotation.Reading, markables)
	for word := range markables {
		chainOf[word] = len(chains)
		for _, pointer := range pointers {
			if pointer[0] != word {
				continue
			}
			if readings[word] = append(readings[word], sameAs(pointer[1])); len(readings[word]) == 1 {
				chainOf[word] = chainOf[pointer[1]]
			}
		}
		if chainOf[word] == len(chains) {
			chains = append(chains, nil)
		}
		chains[chainOf[word]] = append(chains[chainOf[word]], word)
	}
	s := chained(numbered(markables), chains...)
	for word, own := range readings {
		s.reads(word, own...)
	}
	return s
}

func TestReferenceAmbiguity(t *testing.T) {
	eachCase(t, "ambiguous.json", 12, func(t *testing.T, c referenceCase) {
		var markables int
		var pointers [][][2]int
		var chains [][][]int
		c.field(t, "markables", &markables)
		c.field(t, "pointers", &pointers)
		c.field(t, "chains", &chains)
		var sketches []*sketch
		for _, own := range pointers {
			sketches = append(sketches, pointed(markables, own))
		}
		l := aligned(t, Options{FollowPointers: true}, versionsOf(t, sketches...)).chains()
		for annotator, own := range chains {
			for item, want := range own {
				if got := l.sets[l.of[annotator][item]]; !slices.Equal(got, want) {
					t.Errorf("annotator %d, markable %d: chain %v, want %v", annotator, item, got, want)
				}
			}
		}
		for _, condition := range Conditions() {
			c.checkAlphas(t, Options{Chains: condition, FollowPointers: true}, sketches)
		}
	})
}

func TestReferenceCategories(t *testing.T) {
	eachCase(t, "categorical.json", 20, func(t *testing.T, c referenceCase) {
		var labels [][]string
		var want referenceAlpha
		c.field(t, "labels", &labels)
		c.field(t, "alpha", &want)
		var sketches []*sketch
		for _, own := range labels {
			var singletons [][]int
			for word := range own {
				singletons = append(singletons, []int{word})
			}
			s := chained(numbered(len(own)), singletons...)
			for word, value := range own {
				s.mentions[word].Attributes = annotation.Attributes{"x": value}
			}
			sketches = append(sketches, s)
		}
		tallies := tallied(t, Options{Attributes: []annotation.Attribute{{Name: "x"}}}, sketches...)
		got := attributeNamed(tallies, Selection{}, "attribute.x")
		is(t, "alpha", got.Alpha, want.value())
		if c["observed"] == nil {
			return // The reference has kappas only for complete data.
		}
		for name, figure := range map[string]*float64{
			"observed": got.Observed, "cohen_mean": got.Cohen, "fleiss": got.Fleiss, "davies_fleiss": got.DaviesFleiss,
		} {
			value := undefined
			if want.De > 0 || name == "observed" {
				c.field(t, name, &value)
			}
			is(t, name, figure, value)
		}
		var pairs [][3]*float64
		c.field(t, "cohen_pairs", &pairs)
		for _, p := range pairs {
			pair, value := Pair{tallies[0].Annotators[int(*p[0])], tallies[0].Annotators[int(*p[1])]}, undefined
			if p[2] != nil {
				value = *p[2]
			}
			is(t, fmt.Sprint("Cohen's kappa of ", pair), attributeNamed(tallies, Selection{Pair: pair}, "attribute.x").Cohen, value)
		}
	})
}
