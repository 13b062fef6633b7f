package wordnet

import (
	"slices"

	"referent/internal/knowledge/taxonomy"
)

// Only a word's usual senses count in a relation. With all of them, most nouns are kinds of one another.
const usualSenses, usualQualities = 3, 2

// Way is how one word stands to another.
type Way byte

// The ways.
const (
	Unrelated Way = iota
	// Synonym is "shop" to "store", and "America" to "USA".
	Synonym
	// Narrower is "FCC" to "agency", and "tiny" to "small".
	Narrower
	Broader
	// Opposite is "buyer" to "seller", and "tiny" to "large".
	Opposite
	// Distinct is "India" to "United States", and "yellow" to "violet".
	Distinct
)

// Relation is the plainest way in which two words are related.
type Relation struct {
	Way Way
	// Links counts the steps from the narrower word up to the broader.
	Links int
	// Rarity is 0 if the relation holds between the commonest senses, and grows by 1 for each sense further down.
	Rarity int
}

// Agrees reports whether the two words may stand for one thing.
func (r Relation) Agrees() bool { return r.Way == Synonym || r.Way == Narrower || r.Way == Broader }

// Clashes reports whether they cannot.
func (r Relation) Clashes() bool { return r.Way == Opposite || r.Way == Distinct }

// To returns how w stands to other.
func (w Word) To(other Word) Relation {
	var found Relation
	if len(w.qualities) > 0 && len(other.qualities) > 0 {
		if found = w.asAdjectiveTo(other); found.Way != Unrelated && found.Way != Distinct {
			return found
		}
	}
	if kinship := w.Kinship(other); kinship.Agrees() {
		return kinship
	}
	for i, a := range w.usual() {
		for j, b := range other.usual() {
			if slices.Contains(w.table.Antonyms[a.Concept], b.Concept) {
				return Relation{Way: Opposite, Rarity: i + j}
			}
			if found.Way == Unrelated && w.table.areTwoOfAKind(a, b) {
				found = Relation{Way: Distinct, Rarity: i + j}
			}
		}
	}
	return found
}

func (w Word) usual() []taxonomy.Lineage { return w.senses[:min(len(w.senses), usualSenses)] }

// Kinship is the quick part of To: whether two nouns are synonyms, or one is a kind of the other.
func (w Word) Kinship(other Word) (best Relation) {
	for i := range w.usual() {
		for j := range other.usual() {
			a, b, r := &w.senses[i], &other.senses[j], Relation{Rarity: i + j}
			if a.Concept == b.Concept {
				r.Way = Synonym
			} else if links, under := a.Under(b.Concept); under {
				r.Way, r.Links = Narrower, links
			} else if links, under := b.Under(a.Concept); under {
				r.Way, r.Links = Broader, links
			}
			if r.Way != Unrelated && (best.Way == Unrelated || r.Links+r.Rarity < best.Links+best.Rarity) {
				best = r
			}
		}
	}
	return best
}

// areTwoOfAKind holds for two countries, but not for Paris and France, where what is in one may be in the other.
func (t *Table) areTwoOfAKind(a, b taxonomy.Lineage) bool {
	const farthest = 2 // India is an Asian country, which is a country.
	if !t.isIndividual(a.Concept) || !t.isIndividual(b.Concept) {
		return false
	}
	path, met := taxonomy.Meet(a, b)
	return met && max(path.FromA, path.FromB) <= farthest
}

func (w Word) asAdjectiveTo(other Word) (found Relation) {
	t := w.table
	for i, a := range w.qualities {
		for j, b := range other.qualities {
			switch headA, headB := t.head(a), t.head(b); {
			case a == b:
				return Relation{Way: Synonym, Rarity: i + j}
			case found.Way != Unrelated:
			case headA == b:
				found = Relation{Narrower, 1, i + j}
			case headB == a:
				found = Relation{Broader, 1, i + j}
			case headA == headB && slices.Contains(t.Series, headA):
				found = Relation{Way: Distinct, Rarity: i + j}
			case slices.Contains(t.Antonyms[headA], headB):
				found = Relation{Way: Opposite, Rarity: i + j}
			}
		}
	}
	return found
}
