package project

import (
	"cmp"
	"slices"
)

// Sharing divides documents among people.
type Sharing struct {
	Overlap int `json:"overlap" doc:"The percentage of the documents that go to several people."`
	Copies  int `json:"copies,omitempty" doc:"How many people get each of those."`
}

// distribute returns the users of each document. It evens out the tokens that
// they have to do, of which load holds those that they have already, and how
// often each two of them meet, since agreement is measured in pairs.
func (plan Assigning) distribute(documents []Document, load map[int64]int) [][]int64 {
	chosen := make([][]int64, len(documents))
	if plan.Sharing == nil {
		for i := range chosen {
			chosen[i] = plan.Users
		}
		return chosen
	}
	// The overlap is spread through the list, whose names often go by genre or date.
	overlapping := (len(documents)*plan.Sharing.Overlap + 99) / 100
	copies, order := make([]int, len(documents)), make([]int, len(documents))
	for i := range documents {
		copies[i], order[i] = 1, i
		if i*overlapping%len(documents) < overlapping {
			copies[i] = plan.Sharing.Copies
		}
	}
	// The short documents come last, to fill the gaps.
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(copies[b], copies[a]), cmp.Compare(documents[b].Tokens, documents[a].Tokens))
	})
	met := map[[2]int64]int{}
	for _, i := range order {
		meetings := func(user int64) (count int) {
			for _, other := range chosen[i] {
				count += met[[2]int64{user, other}]
			}
			return count
		}
		for free := slices.Clone(plan.Users); len(chosen[i]) < copies[i]; {
			user := slices.MinFunc(free, func(a, b int64) int {
				return cmp.Or(cmp.Compare(meetings(a), meetings(b)), cmp.Compare(load[a], load[b]))
			})
			for _, other := range chosen[i] {
				met[[2]int64{user, other}]++
				met[[2]int64{other, user}]++
			}
			chosen[i], load[user] = append(chosen[i], user), load[user]+max(documents[i].Tokens, 1)
			free = slices.DeleteFunc(free, func(id int64) bool { return id == user })
		}
	}
	return chosen
}
