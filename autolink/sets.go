package autolink

import (
	"slices"

	"referent/annotation"
	"referent/internal/disjoint"
)

// sets are disjoint sets of entities that keep to people's decisions. A root's
// fixed and rejected speak for its whole set.
type sets struct {
	forest   disjoint.Sets
	fixed    []annotation.CorpusEntityID
	rejected [][]annotation.CorpusEntityID
}

func newSets(entities []Entity) *sets {
	s := &sets{forest: disjoint.New(len(entities))}
	roots := map[annotation.CorpusEntityID]int{}
	for i, e := range entities {
		s.fixed, s.rejected = append(s.fixed, e.Fixed), append(s.rejected, slices.Clone(e.Rejected))
		if root, seen := roots[e.Fixed]; seen {
			s.union(root, i)
		} else if e.Fixed != "" {
			roots[e.Fixed] = i
		}
	}
	return s
}

// join reports whether a and b are now in one set.
func (s *sets) join(a, b int) bool {
	a, b = s.forest.Root(a), s.forest.Root(b)
	if a == b {
		return true
	}
	if s.fixed[a] != "" && s.fixed[b] != "" ||
		slices.Contains(s.rejected[a], s.fixed[b]) || slices.Contains(s.rejected[b], s.fixed[a]) {
		return false
	}
	s.union(a, b)
	return true
}

func (s *sets) union(a, b int) {
	s.forest.Join(b, a)
	if s.fixed[a] == "" {
		s.fixed[a] = s.fixed[b]
	}
	s.rejected[a] = append(s.rejected[a], s.rejected[b]...)
}

func (s *sets) groups() []Group {
	var groups []Group
	position := map[int]int{}
	for i := range s.forest {
		root := s.forest.Root(i)
		if _, seen := position[root]; !seen {
			position[root] = len(groups)
			groups = append(groups, Group{Fixed: s.fixed[root]})
		}
		group := &groups[position[root]]
		group.Members = append(group.Members, i)
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Members) < 2 })
}
