package annotation

import (
	"cmp"
	"slices"
)

// Telling returns an entity's mentions with those that best identify it first:
// names, the longest first, then nominals and pronouns in text order.
func (l *Layer) Telling(id EntityID) []*Mention {
	rank := map[Level]int{Name: 0, Nominal: 1, "": 1, Pronoun: 2}
	nameLength := func(m *Mention) int {
		if m.Level != Name {
			return 0
		}
		return m.HeadOrSpan().Extent().Len()
	}
	members := l.Members(id)
	slices.SortStableFunc(members, func(a, b *Mention) int {
		return cmp.Or(cmp.Compare(rank[a.Level], rank[b.Level]), cmp.Compare(nameLength(b), nameLength(a)))
	})
	return members
}

// Label is what an entity is called: the name that a person gave it, else its Wording.
func (l *Layer) Label(text Text, id EntityID) string {
	if name := l.entities[id].Name; name != "" {
		return name
	}
	return l.Wording(text, id)
}

// Wording is the words of an entity's most telling mention.
func (l *Layer) Wording(text Text, id EntityID) string {
	best := l.Telling(id)[0]
	if best.Level == Name {
		return text.Phrase(best.HeadOrSpan())
	}
	return text.Phrase(best.Span)
}

// Names returns the distinct heads of an entity's name mentions, in text order.
func (l *Layer) Names(text Text, id EntityID) []string {
	var names []string
	seen := map[string]bool{"": true}
	for _, m := range l.Members(id) {
		if m.Level != Name {
			continue
		}
		if name := text.Phrase(m.HeadOrSpan()); !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names
}
