// Package people sorts pages that say one name by the person who is meant: the
// Web People task of chapter 2 of the ELERFED report. docs/people.md describes
// the methods.
package people

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"referent/internal/cluster"
	"referent/internal/learn"
	"referent/internal/words"
)

// MaxPages is the most pages of one name. Every two of them are compared.
const MaxPages = 2000

// Question is pages to sort.
type Question struct {
	Name  Name
	Pages []Page
	// Together and Apart are what is known already, and must not contradict each other.
	// The generative methods ignore them.
	Together, Apart []cluster.Pair
	// Strictness, from -MaxStrictness to MaxStrictness, makes the method "context" give
	// more groups or fewer. Articles of one newspaper are more alike than pages of the web.
	Strictness int
}

// MaxStrictness is the most steps by which a threshold can be moved.
const MaxStrictness = 8

// Group is the pages of one person.
type Group struct {
	// Pages are positions in the question, in order.
	Pages []int
	// Words best tell these pages from the others.
	Words []string
}

// Sort returns the groups, the largest first. They do not depend on the order of the pages.
func (m *Model) Sort(ctx context.Context, q Question, method Method) ([]Group, error) {
	p, err := prepare(ctx, q)
	if err != nil || len(q.Pages) == 0 {
		return nil, err
	}
	firsts, err := method.cluster(ctx, m, p)
	if err != nil {
		return nil, err
	}
	members := make([][]int, len(firsts))
	for i, first := range firsts {
		members[first] = append(members[first], i)
	}
	members = slices.DeleteFunc(members, func(pages []int) bool { return pages == nil })
	var groups []Group
	for i, telling := range tellingWords(p.readings, members, m.Context) {
		group := Group{Words: telling}
		for _, page := range members[i] {
			group.Pages = append(group.Pages, p.asked[page])
		}
		slices.Sort(group.Pages)
		groups = append(groups, group)
	}
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(len(b.Pages)-len(a.Pages), a.Pages[0]-b.Pages[0]) })
	return groups, nil
}

// problem is a question as the methods see it. Its pages are in an order that
// their contents decide, since the order given may follow the answer.
type problem struct {
	readings []*reading
	// asked has the position in the question of each reading.
	asked []int
	known cluster.Problem
	// strictness is the question's.
	strictness int
}

func prepare(ctx context.Context, q Question) (*problem, error) {
	if len(q.Pages) > MaxPages {
		return nil, fmt.Errorf("there are %s for %s, and the limit is %s", words.Count(len(q.Pages), "page"), q.Name, words.Number(MaxPages))
	}
	p, hashes := &problem{known: cluster.Problem{Items: len(q.Pages)}, strictness: q.Strictness}, make([]learn.Value, len(q.Pages))
	for i, page := range q.Pages {
		p.asked, hashes[i] = append(p.asked, i), learn.Hash(page.Title).With(learn.Hash(page.Text))
	}
	slices.SortStableFunc(p.asked, func(a, b int) int { return cmp.Compare(hashes[a], hashes[b]) })
	placeOf := make([]int, len(q.Pages))
	for place, i := range p.asked {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.readings, placeOf[i] = append(p.readings, read(q.Name, q.Pages[i])), place
	}
	moved := func(pairs []cluster.Pair) (placed []cluster.Pair) {
		for _, pair := range pairs {
			placed = append(placed, cluster.Pair{A: placeOf[pair.A], B: placeOf[pair.B]})
		}
		return placed
	}
	p.known.Together, p.known.Apart = moved(q.Together), moved(q.Apart)
	return p, nil
}
