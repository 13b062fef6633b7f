package wordnet

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// Build makes a table from a folder of WordNet's files, such as Debian's /usr/share/wordnet.
func Build(folder fs.FS) (*Table, error) {
	b := builder{folder: folder, numbers: map[address]synset{}}
	if err := cmp.Or(b.readData('n', "data.noun"), b.readData('a', "data.adj")); err != nil {
		return nil, err
	}
	for i, e := range b.entries {
		b.add(synset(i), e)
	}
	b.classifyTops()
	var nounsErr, namesErr, adjectivesErr error
	b.Nouns, nounsErr = b.readIndex('n', "index.noun", func(word string, e entry) bool { return slices.Contains(e.words, word) })
	b.Names, namesErr = b.readIndex('n', "index.noun", func(word string, e entry) bool {
		return slices.ContainsFunc(e.words, func(written string) bool { return written != word && strings.EqualFold(written, word) })
	})
	b.Adjectives, adjectivesErr = b.readIndex('a', "index.adj", func(string, entry) bool { return true })
	if err := cmp.Or(nounsErr, namesErr, adjectivesErr, b.readPlurals()); err != nil {
		return nil, err
	}
	return newTable(b.contents), nil
}

type builder struct {
	contents
	folder  fs.FS
	entries []entry
	numbers map[address]synset
}

func (b *builder) readData(part byte, name string) (err error) {
	b.Licence, err = eachLine(b.folder, name, func(fields []string) error {
		e, err := parseEntry(part, fields)
		b.numbers[e.address], b.entries = synset(len(b.entries)), append(b.entries, e)
		return err
	})
	return err
}

// targets leaves out verbs and adverbs, which the table lacks.
func (b *builder) targets(e entry, symbols ...string) (targets []synset) {
	for _, p := range e.pointers {
		if to, known := b.numbers[p.to]; known && slices.Contains(symbols, p.symbol) && !slices.Contains(targets, to) {
			targets = append(targets, to)
		}
	}
	return targets
}

func (b *builder) add(s synset, e entry) {
	parents, antonyms := b.targets(e, "@", "@i"), b.targets(e, "!")
	if e.part == 'n' {
		b.Classes = append(b.Classes, byte(e.class))
	} else if similar := b.targets(e, "&"); len(antonyms) == 0 && len(similar) == 1 {
		parents = similar // A satellite has one link, to its head, and only heads have antonyms.
	} else if len(similar) > 0 && slices.Contains([]string{"chromatic", "achromatic", "ordinal"}, e.words[0]) {
		b.Series = append(b.Series, s)
	}
	if len(b.targets(e, "@i")) > 0 {
		b.Individuals = append(b.Individuals, s)
	}
	b.Parents, b.Antonyms, b.Pertains = append(b.Parents, parents), append(b.Antonyms, antonyms), append(b.Pertains, b.targets(e, `\`))
}

// classifyTops gives "person" and the other top nouns, which WordNet files apart, the class that bears their name.
func (b *builder) classifyTops() {
	for s, e := range b.entries[:len(b.Classes)] {
		for class, name := range classNames {
			if e.class == tops && slices.Contains(e.words, name) {
				b.Classes[s] = byte(tops) + byte(class)
			}
		}
	}
}

func (b *builder) readIndex(part byte, name string, keep func(word string, e entry) bool) (index, error) {
	senses := map[string][]synset{}
	_, err := eachLine(b.folder, name, func(fields []string) error {
		offsets, err := parseSenses(fields)
		for _, offset := range offsets {
			s, known := b.numbers[address{part, offset}]
			if !known {
				return fmt.Errorf("the data file has no synset %s", offset)
			}
			if key := keyOf(fields[0]); keep(fields[0], b.entries[s]) && !slices.Contains(senses[key], s) {
				senses[key] = append(senses[key], s)
			}
		}
		return err
	})
	x := index{Words: slices.Sorted(maps.Keys(senses))}
	for _, word := range x.Words {
		x.Senses = append(x.Senses, senses[word])
	}
	return x, err
}

func (b *builder) readPlurals() error {
	b.Singulars = map[string]string{}
	_, err := eachLine(b.folder, "noun.exc", func(fields []string) error {
		if len(fields) < 2 {
			return errCutShort
		}
		b.Singulars[keyOf(fields[0])] = keyOf(fields[1])
		return nil
	})
	return err
}
