// Package wordnet answers questions about English nouns, names and adjectives from a table of Princeton's
// WordNet 3.0, which Referent embeds. docs/knowledge.md has the command that builds it.
package wordnet

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"referent/internal/knowledge/taxonomy"
	"referent/internal/learn"
)

// synset numbers a set of synonyms. Those of nouns come first.
type synset = taxonomy.Concept

// Table is safe for concurrent use.
type Table struct {
	contents
	nouns taxonomy.Graph
	// lineages has that of each noun that has been asked about.
	lineages []atomic.Pointer[taxonomy.Lineage]
}

// contents are what the file holds.
type contents struct {
	// Licence must stand on every copy.
	Licence string `json:"licence"`
	// Names are the nouns that WordNet writes with a capital.
	Nouns      index `json:"nouns"`
	Names      index `json:"names"`
	Adjectives index `json:"adjectives"`
	// Singulars are those of irregular plurals.
	Singulars map[string]string `json:"singulars"`

	// Classes has a byte for each synset of nouns.
	Classes []byte `json:"classes"`
	// Parents are a noun's hypernyms, or the head of an adjective's cluster.
	Parents  lists `json:"parents"`
	Antonyms lists `json:"antonyms"`
	// Pertains leads from "Cuban" to "Cuba".
	Pertains lists `json:"pertains"`
	// Individuals, in order, are instances and not kinds.
	Individuals []synset `json:"individuals"`
	// Series head the clusters whose members rule each other out: colours and ordinals.
	Series []synset `json:"series"`
}

var tableFile = learn.File{Kind: "referent-wordnet", Version: 1}

// reach is more than WordNet's depth.
const reach = 32

//go:embed wordnet.table
var builtinFile []byte

// Builtin reads the embedded table when it is first needed.
var Builtin = sync.OnceValue(func() *Table {
	var c contents
	if err := tableFile.Read(bytes.NewReader(builtinFile), &c); err != nil {
		panic(fmt.Errorf("the built-in WordNet: %w", err)) // It is embedded, and tests read it.
	}
	return newTable(c)
})

func newTable(c contents) *Table {
	return &Table{c, taxonomy.New(c.Parents[:len(c.Classes)], reach), make([]atomic.Pointer[taxonomy.Lineage], len(c.Classes))}
}

// Save writes the file that Referent embeds.
func (t *Table) Save(w io.Writer) error { return tableFile.Write(w, t.contents) }

// index has the senses of each word, the commonest first.
type index struct {
	Words  sorted `json:"words"`
	Senses lists  `json:"senses"`
}

func (x index) find(key string) []synset {
	if i, found := slices.BinarySearch(x.Words, key); found {
		return x.Senses[i]
	}
	return nil
}

var plainer = strings.NewReplacer("_", " ", "-", " ", ".", "", "’", "'")

// keyOf makes "U.S." and "US" one word, and so "vice-president" and "vice president".
func keyOf(text string) string {
	return strings.Join(strings.Fields(plainer.Replace(strings.ToLower(text))), " ")
}

// sorted and lists are stored as one string each, which is far quicker to read than JSON's arrays.
type (
	sorted []string
	lists  [][]synset
)

func (s sorted) MarshalText() ([]byte, error) { return []byte(strings.Join(s, "|")), nil }

func (s *sorted) UnmarshalText(text []byte) error {
	*s = strings.Split(string(text), "|")
	return nil
}

func (l lists) MarshalText() ([]byte, error) {
	var data []byte
	for _, list := range l {
		for _, s := range list {
			data = binary.AppendUvarint(data, uint64(s)+1)
		}
		data = append(data, 0)
	}
	return learn.Pack(data)
}

func (l *lists) UnmarshalText(text []byte) error {
	data, err := learn.Unpack(text)
	if err != nil {
		return err
	}
	*l = make(lists, 0, bytes.Count(data, []byte{0}))
	rest := make([]synset, 0, len(data)/2) // The lists share one array.
	for r := bytes.NewReader(data); r.Len() > 0; {
		number, err := binary.ReadUvarint(r)
		if err != nil {
			return err
		}
		if number > 0 {
			rest = append(rest, synset(number-1))
		} else {
			*l, rest = append(*l, slices.Clip(rest)), rest[len(rest):]
		}
	}
	return nil
}
