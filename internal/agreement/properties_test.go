package agreement

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/score"
)

func drawOptions(t *rapid.T) Options {
	return Options{Chains: rapid.SampledFrom(Conditions()).Draw(t, "chains"), FollowPointers: rapid.Bool().Draw(t, "follow")}
}

// drawEdited draws layers that can hold anything, and that start from one.
func drawEdited(t *rapid.T) []Version {
	doc := annotationtest.Document(t)
	start := annotationtest.Layer(t, doc)
	var versions []Version
	for _, annotator := range []string{"A", "B", "C"} {
		layer := rebuilt(t, doc, start.Contents())
		for i := range rapid.IntRange(0, 6).Draw(t, "edits") {
			_, _ = layer.Apply(annotationtest.Edit(t, doc, layer, fmt.Sprint(annotator, i))) // A refused edit changes nothing.
		}
		versions = append(versions, Version{Annotator: annotator, Document: doc, Layer: layer})
	}
	return versions
}

func rebuilt(t *rapid.T, doc *annotation.Document, contents annotation.Contents) *annotation.Layer {
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		t.Fatal(err)
	}
	return layer
}

// drawChains draws a layer over some words, with levels, types and ambiguity.
func drawChains(t *rapid.T, doc *annotation.Document) *sketch {
	chains := make([][]int, 4)
	var marked, empty []int
	for word := range doc.Tokens {
		switch chain := rapid.IntRange(0, len(chains)+1).Draw(t, "chain"); {
		case chain < len(chains):
			chains[chain], marked = append(chains[chain], word), append(marked, word)
		case chain == len(chains):
			empty = append(empty, word)
		}
	}
	s := chained(doc, slices.DeleteFunc(chains, func(chain []int) bool { return chain == nil })...).nonReferring(empty...)
	for i, word := range marked {
		s.mentions[word].Level = []annotation.Level{annotation.Name, annotation.Pronoun}[word%2]
		s.entityAt(word).Type = rapid.SampledFrom([]string{"", "person", "place"}).Draw(t, "type")
		if i > 0 && rapid.IntRange(0, 4).Draw(t, "ambiguous") == 4 {
			s.reads(word, annotation.Reading{}, sameAs(rapid.SampledFrom(marked[:i]).Draw(t, "rival")))
		}
	}
	return s
}

func drawTeam(t *rapid.T, name string) []Version {
	doc := numbered(rapid.IntRange(1, 9).Draw(t, "words"))
	doc.Name = name
	return versionsOf(t, drawChains(t, doc), drawChains(t, doc), drawChains(t, doc))
}

func same(t failer, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// spelled is a label as the textbook has it: a category, or a set of names.
type spelled struct {
	category label
	members  []string
}

func spell(l *labelling, document string, own label, cut trim, item int) spelled {
	if !own.isSet() {
		return spelled{category: own}
	}
	var s spelled
	for _, member := range l.sets[own] {
		if cut == whole || cut == withoutItem && member != item || cut == beforeItem && member < item {
			s.members = append(s.members, fmt.Sprint(document, member))
		}
	}
	return s
}

func (s spelled) from(other spelled) float64 {
	if s.category != other.category {
		return 1
	}
	shared := slices.DeleteFunc(slices.Clone(s.members), func(member string) bool { return !slices.Contains(other.members, member) })
	return between(len(s.members), len(other.members), len(shared))[masi]
}

func TestTalliesAddUpToAlphaOverAllLabels(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		options := drawOptions(t)
		selection := Selection{
			Pair: rapid.SampledFrom([]Pair{{}, {"A", "C"}}).Draw(t, "pair"),
			Kind: rapid.SampledFrom([]Kind{AnyKind, pronouns}).Draw(t, "kind"),
		}
		var tallies []*Tally
		var all []spelled
		var observed, expected float64
		for _, name := range []string{"one", "two", "three"} {
			a := aligned(t, options, drawTeam(t, name)[:rapid.IntRange(2, 3).Draw(t, "annotators")])
			tallies = append(tallies, a.Tally())
			l := a.chains()
			for item, kind := range a.kinds {
				labels := l.given(nil, a.group(selection.Pair), item)
				if len(labels) < 2 || !selection.takesKind(kind) {
					continue
				}
				for _, x := range labels {
					all = append(all, spell(l, name, x, l.rule.expected, item))
					for _, y := range labels {
						observed += spell(l, name, x, l.rule.observed, item).from(spell(l, name, y, l.rule.observed, item)) / float64(len(labels)-1)
					}
				}
			}
		}
		for _, x := range all {
			for _, y := range all {
				expected += x.from(y) / float64(len(all)-1)
			}
		}
		want := undefined
		if expected > 0 {
			want = 1 - observed/expected
		}
		is(t, "alpha", Sum(tallies, selection)[MASI].Value, want)
	})
}

func TestAPairIsMeasuredAsIfAlone(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		options, versions := drawOptions(t), drawEdited(t)
		among, alone := []*Tally{aligned(t, options, versions).Tally()}, []*Tally{aligned(t, options, versions[1:]).Tally()}
		pair := Selection{Pair: Pair{"B", "C"}}
		same(t, "figures", Sum(among, pair), Sum(alone, Selection{}))
		same(t, "attributes", Attributes(among, pair), Attributes(alone, Selection{}))
	})
}

func TestIdenticalLayersAgreeCompletely(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		v := drawEdited(t)[0]
		twin := v
		twin.Annotator = "twin"
		for key, f := range Sum([]*Tally{aligned(t, drawOptions(t), []Version{v, twin}).Tally()}, Selection{}) {
			if f.Disputed > 0 || f.Value != nil && Show(f.Value) != "1.00" {
				t.Errorf("%s is %s, with %d disputed", key, Show(f.Value), f.Disputed)
			}
		}
	})
}

func TestNamesAndIDsPlayNoPart(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		options, versions := drawOptions(t), drawEdited(t)
		var renamed []Version
		for i, v := range versions {
			renamed = append(renamed, Version{Annotator: fmt.Sprint(9 - i), Document: v.Document, Layer: withOtherIDs(t, v)})
		}
		before, after := []*Tally{aligned(t, options, versions).Tally()}, []*Tally{aligned(t, options, renamed).Tally()}
		same(t, "figures", Sum(after, Selection{}), Sum(before, Selection{}))
		same(t, "attributes", Attributes(after, Selection{}), Attributes(before, Selection{}))
	})
}

func withOtherIDs(t *rapid.T, v Version) *annotation.Layer {
	contents := v.Layer.Contents()
	contents.Relations = nil
	mentions, entities := map[annotation.MentionID]annotation.MentionID{}, map[annotation.EntityID]annotation.EntityID{}
	for i, m := range contents.Mentions {
		mentions[m.ID] = idOf(999 - i)
	}
	for i, e := range contents.Entities {
		entities[e.ID] = annotation.EntityID(fmt.Sprint("e", 999-i))
		contents.Entities[i].ID = entities[e.ID]
	}
	for i := range contents.Mentions {
		m := &contents.Mentions[i]
		m.ID, m.Entity, m.Readings = mentions[m.ID], entities[m.Entity], slices.Clone(m.Readings)
		for j := range m.Readings {
			reading := &m.Readings[j]
			reading.Bridges, reading.Antecedents = nil, slices.Clone(reading.Antecedents)
			for k, id := range reading.Antecedents {
				reading.Antecedents[k] = mentions[id]
			}
		}
	}
	return rebuilt(t, v.Document, contents)
}

func TestWhichMemberWasClickedPlaysNoPart(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		versions := drawTeam(t, "text")
		before := NewReport([]*Tally{aligned(t, Options{}, versions).Tally()}, MASI)
		v := &versions[0]
		contents := v.Layer.Contents()
		for i := range contents.Mentions {
			m := &contents.Mentions[i]
			if m.Entity == "" {
				continue
			}
			if other := rapid.SampledFrom(v.Layer.Members(m.Entity)).Draw(t, "clicked"); other.ID != m.ID {
				clicked := annotation.Reading{Kind: annotation.Same, Antecedents: []annotation.MentionID{other.ID}}
				m.Readings = append([]annotation.Reading{clicked}, m.Readings[min(1, len(m.Readings)):]...)
			}
		}
		v.Layer = rebuilt(t, v.Document, contents)
		same(t, "report", NewReport([]*Tally{aligned(t, Options{}, versions).Tally()}, MASI), before)
	})
}

func TestEachDisputedMentionIsListed(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		versions := drawTeam(t, "text")
		if rapid.Bool().Draw(t, "edited") {
			versions = drawEdited(t)
		}
		a := aligned(t, drawOptions(t), versions)
		tallies := []*Tally{a.Tally()}
		selection := Selection{
			Pair: rapid.SampledFrom([]Pair{{}, {"A", "C"}}).Draw(t, "pair"),
			Kind: rapid.SampledFrom([]Kind{AnyKind, pronouns}).Draw(t, "kind"),
		}
		disputed := map[string]int{}
		for key, f := range Sum(tallies, selection) {
			if selection.Kind == AnyKind || key != CoNLL && key != LEA {
				disputed[key] = f.Disputed
			}
		}
		for _, f := range Attributes(tallies, selection) {
			disputed[f.Key] = f.Disputed
		}
		for key, want := range disputed {
			listed := 0
			for _, d := range a.Disagreements(key, selection) {
				listed += 1 + d.Alike
			}
			same(t, key, listed, want)
		}
	})
}

func TestScoresAreTheScorers(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		v := drawTeam(t, "text")[:2]
		counts, err := score.Count(score.Document{Document: v[0].Document, Layer: v[0].Layer}, score.Document{Document: v[1].Document, Layer: v[1].Layer}, score.Options{})
		if err != nil {
			t.Fatal(err)
		}
		figures := Sum([]*Tally{aligned(t, Options{}, v).Tally()}, Selection{})
		if figures[CoNLL].Value == nil {
			t.Skip("no links")
		}
		is(t, "CoNLL", figures[CoNLL].Value, counts.Result().CoNLL)
		is(t, "LEA", figures[LEA].Value, counts.Result().LEA.F1)
	})
}
