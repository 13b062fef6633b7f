package wordnet

import (
	"slices"
	"strings"

	"referent/internal/knowledge/taxonomy"
)

// Class is a semantic class: the number of the lexicographers' file that a noun is in, or 0 for an unknown word.
type Class byte

// tops is the first file of nouns. The manual page lexnames(5WN) lists them.
const tops Class = 3

var classNames = strings.Fields(`general act animal artifact attribute body cognition communication event feeling food group
	location motive object person phenomenon plant possession process quantity relation shape state substance time`)

func (c Class) String() string {
	if c < tops {
		return "unknown"
	}
	return classNames[c-tops]
}

// Word is a word's senses. One that WordNet lacks has none, and so has the zero value.
type Word struct {
	table *Table
	// senses are nouns, the commonest first.
	senses []taxonomy.Lineage
	// qualities are the senses of an adjective.
	qualities []synset
}

// Noun looks up a common noun, singular or plural. It finds "Frenchman" too.
func (t *Table) Noun(text string) Word {
	key := keyOf(text)
	for _, form := range t.baseForms(key) {
		if senses := t.Nouns.find(form); len(senses) > 0 {
			return t.word(senses)
		}
	}
	return t.word(slices.DeleteFunc(slices.Clone(t.Names.find(key)), t.isIndividual))
}

// endings are the rules of the manual page morphy(7WN).
var endings = [][2]string{{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"}}

func (t *Table) baseForms(key string) []string {
	forms := []string{key}
	if singular, irregular := t.Singulars[key]; irregular {
		return append(forms, singular)
	}
	for _, ending := range endings {
		if stem, found := strings.CutSuffix(key, ending[0]); found {
			forms = append(forms, stem+ending[1])
		}
	}
	return forms
}

// Name looks up a proper name, so "Turkey" is no bird.
func (t *Table) Name(text string) Word { return t.word(t.Names.find(keyOf(text))) }

// Adjective looks up an adjective. Its senses as a noun are what it pertains to, as Cuba for "Cuban", or the
// colour that it names.
func (t *Table) Adjective(text string) Word {
	qualities := t.Adjectives.find(keyOf(text))
	var nouns []synset
	for _, q := range qualities {
		nouns = append(nouns, slices.DeleteFunc(slices.Clone(t.Pertains[q]), func(s synset) bool { return int(s) >= len(t.Classes) })...)
	}
	qualities = qualities[:min(len(qualities), usualQualities)]
	if slices.ContainsFunc(qualities, func(q synset) bool { return slices.Contains(t.Series, t.head(q)) }) {
		nouns = t.Nouns.find(keyOf(text))
	}
	w := t.word(nouns)
	w.qualities = qualities
	return w
}

func (t *Table) word(senses []synset) Word {
	w := Word{table: t, senses: make([]taxonomy.Lineage, len(senses))}
	for i, s := range senses {
		if t.lineages[s].Load() == nil {
			t.lineages[s].Store(new(taxonomy.LineageOf(t.nouns, s)))
		}
		w.senses[i] = *t.lineages[s].Load()
	}
	return w
}

func (t *Table) isIndividual(s synset) bool {
	_, found := slices.BinarySearch(t.Individuals, s)
	return found
}

// head returns the adjective at the centre of a cluster: "small" for "tiny", and for itself.
func (t *Table) head(quality synset) synset {
	if parents := t.Parents[quality]; len(parents) > 0 {
		return parents[0]
	}
	return quality
}

// Known reports whether WordNet has the word.
func (w Word) Known() bool { return len(w.senses)+len(w.qualities) > 0 }

// Class is that of the commonest sense.
func (w Word) Class() Class {
	if len(w.senses) == 0 {
		return 0
	}
	return Class(w.table.Classes[w.senses[0].Concept])
}

// Breadth counts the kinds and instances of the commonest sense, with itself: thousands for "person", 1 for "FCC".
func (w Word) Breadth() int {
	if len(w.senses) == 0 {
		return 0
	}
	return int(w.table.nouns.Place(w.senses[0].Concept).Below)
}

// Similarity compares every sense of two nouns.
func (w Word) Similarity(other Word) (best, average taxonomy.Scores) {
	return taxonomy.Compare(w.senses, other.senses)
}
