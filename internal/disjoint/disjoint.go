// Package disjoint is a union-find forest.
package disjoint

// Sets divides the numbers from 0 up to its length into sets.
type Sets []int

// New puts each of size numbers in a set of its own.
func New(size int) Sets {
	s := make(Sets, size)
	for i := range s {
		s[i] = i
	}
	return s
}

// Root returns the member that stands for the set of i.
func (s Sets) Root(i int) int {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join moves the set of from into that of into, whose root stays its root. It
// reports whether they were apart.
func (s Sets) Join(from, into int) bool {
	from, into = s.Root(from), s.Root(into)
	s[from] = into
	return from != into
}
