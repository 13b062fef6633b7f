package autolink

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
)

func drawEntities(t *rapid.T, decisions bool) []Entity {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Entity {
		e := Entity{
			Type:    rapid.SampledFrom([]string{"PER", "PER", "person", "ORG", "VEH"}).Draw(t, "type"),
			Subtype: rapid.SampledFrom([]string{"", "", "", "Group"}).Draw(t, "subtype"),
			Names:   rapid.SliceOfN(rapid.SampledFrom([]string{"Ann", "ANN", "Lee", "Bo"}), 0, 2).Draw(t, "names"),
		}
		if decisions {
			known := rapid.SampledFrom([]annotation.CorpusEntityID{"", "", "", "x", "y"})
			e.Fixed = known.Draw(t, "fixed")
			if rejected := known.Draw(t, "rejected"); rejected != "" && rejected != e.Fixed {
				e.Rejected = append(e.Rejected, rejected)
			}
		}
		return e
	}), 4, 14).Draw(t, "entities")
}

func TestExactIsTheClosureOfTheRule(t *testing.T) {
	kinds := map[string]string{"PER": "PER", "person": "PER", "ORG": "ORG"}
	annotationtest.Check(t, func(t *rapid.T) {
		entities := drawEntities(t, false)
		want, grouped := []Group{}, map[int]bool{}
		for first := range entities {
			var members []int
			var visit func(int)
			visit = func(i int) {
				if grouped[i] {
					return
				}
				grouped[i], members = true, append(members, i)
				for j, b := range entities {
					if a := entities[i]; kinds[a.Type] != "" && kinds[a.Type] == kinds[b.Type] && a.Subtype == b.Subtype &&
						slices.ContainsFunc(a.Names, func(name string) bool { return slices.Contains(b.Names, name) }) {
						visit(j)
					}
				}
			}
			if visit(first); len(members) > 1 {
				slices.Sort(members)
				want = append(want, Group{Members: members})
			}
		}
		if got := Exact(entities); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestExactKeepsDecisionsAndItsOwnResult(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		entities := drawEntities(t, true)
		groups := Exact(entities)
		for _, group := range groups {
			for _, i := range group.Members {
				e := &entities[i]
				if e.Fixed != "" && e.Fixed != group.Fixed || slices.Contains(e.Rejected, group.Fixed) {
					t.Fatalf("%+v is in %+v", *e, group)
				}
				e.Fixed = group.Fixed
			}
		}
		if again := Exact(entities); !reflect.DeepEqual(again, groups) {
			t.Fatalf("a second run gives %v after %v", again, groups)
		}
	})
}
