package score

import "slices"

// ExtendedBCubed is the B-cubed of Amigó et al. (2009), for a key whose clusters
// may overlap. key[i] has the distinct clusters of item i, at least one, and
// response[i] its one cluster. Without overlap it is plain B-cubed. Time grows
// with the square of the items.
func ExtendedBCubed[Label comparable](key [][]Label, response []int) Metric {
	var t tally
	for i := range key {
		var grouped, related, right, found float64
		for j := range key {
			shared := 0.0
			for _, label := range key[i] {
				if slices.Contains(key[j], label) {
					shared++
				}
			}
			if shared > 0 {
				related++
			}
			if response[i] != response[j] {
				continue
			}
			if grouped++; shared > 0 {
				right, found = right+1, found+1/shared
			}
		}
		t.precision.part, t.recall.part = t.precision.part+right/grouped, t.recall.part+found/related
	}
	t.precision.whole, t.recall.whole = float64(len(key)), float64(len(key))
	return t.metric()
}
