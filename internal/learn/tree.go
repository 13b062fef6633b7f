package learn

import "slices"

// Tree is a decision tree that answers yes or no. Every node keeps its counts,
// so that it can answer for a category that training never showed it.
type Tree struct {
	Yes int `json:"yes"`
	No  int `json:"no"`
	// Column is the place in a Row of the attribute that the node tests.
	Column int `json:"column,omitempty"`
	// Values has the category of each branch or, for an ordered attribute, the
	// greatest count that takes the first of two branches.
	Values   []Value `json:"values,omitempty"`
	Branches []Tree  `json:"branches,omitempty"`
}

// Probability returns the share of yes among the training instances that went
// the same way as row.
func (t *Tree) Probability(row Row) float64 {
	for t.Column >= 0 && t.Column < len(row) && len(t.Values) > 0 {
		branch := t.branchOf(row[t.Column])
		if branch < 0 || branch >= len(t.Branches) {
			break
		}
		t = &t.Branches[branch]
	}
	if t.Yes <= 0 || t.No < 0 {
		return 0
	}
	return float64(t.Yes) / float64(t.Yes+t.No)
}

func (t *Tree) branchOf(cell Cell) int {
	if cell.Ordered {
		return int(Flag(cell.Value > t.Values[0]))
	}
	return slices.Index(t.Values, cell.Value)
}
