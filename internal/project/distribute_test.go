package project

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDistributionIsExactAndEven(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(4, 4))
	for round := range 500 {
		people := 2 + random.IntN(6)
		plan := Assigning{Sharing: &Sharing{Overlap: []int{0, 100, random.IntN(101)}[min(random.IntN(6), 2)], Copies: 2 + random.IntN(people-1)}}
		load := map[int64]int{}
		for user := range int64(people) {
			plan.Users, load[user] = append(plan.Users, user), 0
		}
		documents, longest := make([]Document, 1+random.IntN(120)), 0
		for i := range documents {
			documents[i].Tokens = 1 + random.IntN(1000)
			longest = max(longest, documents[i].Tokens)
		}
		fail := func(format string, args ...any) {
			t.Helper()
			t.Fatalf("round %d, %d documents, %d people, %+v: "+format, append([]any{round, len(documents), people, *plan.Sharing}, args...)...)
		}

		var overlapping []int
		tokens, met := maps.Clone(load), map[[2]int64]int{}
		for _, a := range plan.Users {
			for _, b := range plan.Users[:a] {
				met[[2]int64{a, b}] = 0
			}
		}
		for i, users := range plan.distribute(documents, load) {
			if distinct := len(slices.Compact(slices.Sorted(slices.Values(users)))); distinct != len(users) || distinct != 1 && distinct != plan.Sharing.Copies {
				fail("a document goes to %v", users)
			} else if distinct > 1 {
				overlapping = append(overlapping, i)
			}
			for _, a := range users {
				tokens[a] += documents[i].Tokens
				for _, b := range users {
					if b < a {
						met[[2]int64{a, b}]++
					}
				}
			}
		}
		// The overlap is the least whole number of documents that reaches the share.
		if share := plan.Sharing.Overlap * len(documents); 100*len(overlapping) < share || 100*(len(overlapping)-1) >= share {
			fail("%d overlap", len(overlapping))
		}
		for i := 1; i < len(overlapping); i++ {
			if gap := overlapping[i] - overlapping[i-1]; gap > len(documents)/len(overlapping)+1 {
				fail("the overlap has a gap of %d", gap)
			}
		}
		if spread(tokens) > longest {
			fail("they have %v tokens, which differ by more than the longest document", tokens)
		}
		// Even tokens come first, which costs a few meetings however many documents there are.
		if spread(met) > 4 {
			fail("the pairs meet %v times", met)
		}
	}
}

func spread[K comparable](counts map[K]int) int {
	values := slices.Collect(maps.Values(counts))
	return slices.Max(values) - slices.Min(values)
}

func TestDistributionCountsWhatPeopleHaveAlready(t *testing.T) {
	t.Parallel()
	plan := Assigning{Users: []int64{1, 2}, Sharing: &Sharing{}}
	same(t, "who gets them", plan.distribute([]Document{{Tokens: 10}, {Tokens: 10}, {Tokens: 5}}, map[int64]int{1: 18}), [][]int64{{2}, {2}, {1}})
}
