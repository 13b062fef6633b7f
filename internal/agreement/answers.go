package agreement

import (
	"fmt"
	"slices"
	"strings"

	"referent/internal/words"
)

// silence says why an annotator has no answer at an item.
func (s *side) silence(item int) string {
	if s.marks[item].firmness == absent {
		return "Not marked"
	}
	return "Has not decided on the suggestion"
}

func (a *Alignment) quote(item int) string { return a.mention(item).Quoted() }

// Quoted gives the mention's words in quotation marks, cut short if they are many.
func (m Markable) Quoted() string {
	const longest = 60
	switch text := []rune(m.Text); {
	case len(text) == 0:
		return "a zero"
	case len(text) > longest:
		return "“" + strings.TrimSpace(string(text[:longest])) + "…”"
	default:
		return "“" + m.Text + "”"
	}
}

func (s *labelSets) holds(l label, item int) bool {
	_, in := slices.BinarySearch(s.sets[l], item)
	return in
}

// answer names what an entity is linked to, with the disputed links first.
func (c corpusLinks) answer(entity int, own, rival label) string {
	var disputed, agreed []int
	for _, other := range c.sets[own] {
		switch {
		case other == entity:
		case c.holds(rival, other):
			agreed = append(agreed, other)
		default:
			disputed = append(disputed, other)
		}
	}
	if len(disputed)+len(agreed) == 0 {
		return "Not linked"
	}
	return "Linked to " + some(append(disputed, agreed...), func(other int) string {
		return fmt.Sprintf("%s in %s", c.entities[other].at.Quoted(), c.entities[other].at.Document)
	})
}

// some gives "a", "a and b" or "a, b and 3 more".
func some(items []int, show func(int) string) string {
	switch len(items) {
	case 1:
		return show(items[0])
	case 2:
		return show(items[0]) + " and " + show(items[1])
	default:
		return fmt.Sprintf("%s, %s and %s more", show(items[0]), show(items[1]), words.Number(len(items)-2))
	}
}
