package agreement

import (
	"maps"
	"slices"
)

// AttributeFigures measure agreement on one attribute, over the mentions that two
// annotators or more gave a value. A nil figure is undefined.
type AttributeFigures struct {
	Key      string `json:"key"`
	Name     string `json:"name"`
	Items    int    `json:"items"`
	Disputed int    `json:"disputed"`
	// Observed is the share of equal answers, before chance is allowed for.
	Observed     *float64 `json:"observed"`
	Cohen        *float64 `json:"cohen"`
	Fleiss       *float64 `json:"fleiss"`
	DaviesFleiss *float64 `json:"daviesFleiss"`
	Alpha        *float64 `json:"alpha"`
}

// Attributes measures each attribute that two annotators gave one mention.
func Attributes(tallies []*Tally, selection Selection) []AttributeFigures {
	var sums []*answers
	byKey := map[string]*answers{}
	for _, t := range tallies {
		if t.group(selection.Pair) == nil {
			continue
		}
		for _, own := range t.attributes {
			if byKey[own.key] == nil {
				byKey[own.key] = &answers{key: own.key, name: own.name, pairs: map[Pair]*pairAnswers{}}
				sums = append(sums, byKey[own.key])
			}
			byKey[own.key].addDocument(t.Annotators, own.patterns, selection)
		}
	}
	figures := []AttributeFigures{}
	for _, sum := range sums {
		if sum.items > 0 {
			figures = append(figures, sum.figures())
		}
	}
	return figures
}

// answers sums one attribute over documents.
type answers struct {
	key, name       string
	items, disputed int
	// numbers gives each value its place in the histograms.
	numbers map[string]int
	// Alpha weighs all answers alike, and Fleiss' kappa all items.
	byAnswer, byItem           histogram
	unequalAnswers, equalItems float64
	pairs                      map[Pair]*pairAnswers
}

type pairAnswers struct {
	items, equal float64
	own          [2]histogram
}

type histogram []float64

func (h *histogram) add(value int, weight float64) {
	for len(*h) <= value {
		*h = append(*h, 0)
	}
	(*h)[value] += weight
}

func (h histogram) total() (sum float64) {
	for _, weight := range h {
		sum += weight
	}
	return sum
}

// chance is the probability that a draw from h equals one from other.
func (h histogram) chance(other histogram) (sum float64) {
	for value := range min(len(h), len(other)) {
		sum += h[value] * other[value]
	}
	return sum / (h.total() * other.total())
}

func (a *answers) number(value string) int {
	n, known := a.numbers[value]
	if !known {
		if a.numbers == nil {
			a.numbers = map[string]int{}
		}
		n = len(a.numbers)
		a.numbers[value] = n
	}
	return n
}

func (a *answers) addDocument(annotators []string, patterns []pattern, selection Selection) {
	var who []string
	var values []int
	for _, p := range patterns {
		who, values = who[:0], values[:0]
		for i, value := range p.values {
			if value != "" && selection.Pair.admits(annotators[i]) {
				who, values = append(who, annotators[i]), append(values, a.number(value))
			}
		}
		if len(values) > 1 && selection.takesKind(p.kind) {
			a.add(who, values, p.items)
		}
	}
}

// add counts items to which each of who gave the value in the same position.
func (a *answers) add(who []string, values []int, items int) {
	weight, m := float64(items), float64(len(values))
	var equal, unequal float64
	for i, value := range values {
		a.byAnswer.add(value, weight)
		a.byItem.add(value, weight/m)
		for j := i + 1; j < len(values); j++ {
			pair := entry(a.pairs, Pair{who[i], who[j]})
			pair.items += weight
			pair.own[0].add(value, weight)
			pair.own[1].add(values[j], weight)
			if value == values[j] {
				pair.equal, equal = pair.equal+weight, equal+1
			} else {
				unequal++
			}
		}
	}
	a.items += items
	if unequal > 0 {
		a.disputed += items
	}
	a.equalItems += weight * equal / (equal + unequal)
	a.unequalAnswers += weight * 2 * unequal / (m - 1)
}

func (a *answers) figures() AttributeFigures {
	observed, n := a.equalItems/float64(a.items), a.byAnswer.total()
	var cohen []*float64
	var items, equal, byChance float64
	for _, name := range sortedPairs(a.pairs) {
		pair := a.pairs[name]
		chance := pair.own[0].chance(pair.own[1])
		cohen = append(cohen, kappa(pair.equal/pair.items, chance))
		items, equal, byChance = items+pair.items, equal+pair.equal, byChance+chance*pair.items
	}
	return AttributeFigures{
		Key: a.key, Name: a.name, Items: a.items, Disputed: a.disputed, Observed: &observed,
		Cohen:        mean(cohen),
		Fleiss:       kappa(observed, a.byItem.chance(a.byItem)),
		DaviesFleiss: kappa(equal/items, byChance/items),
		Alpha:        alpha(a.unequalAnswers/n, (1-a.byAnswer.chance(a.byAnswer))*n/(n-1)),
	}
}

// entry returns the value under key, and makes it if needed.
func entry[K comparable, V any](values map[K]*V, key K) *V {
	value := values[key]
	if value == nil {
		value = new(V)
		values[key] = value
	}
	return value
}

// sortedPairs gives a fixed order, so that sums repeat exactly.
func sortedPairs[V any](values map[Pair]V) []Pair {
	return slices.SortedFunc(maps.Keys(values), func(a, b Pair) int { return slices.Compare(a[:], b[:]) })
}
