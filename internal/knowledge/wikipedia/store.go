// Package wikipedia builds a store from a Wikipedia dump, and answers from it
// the questions of chapter 4 of the ELERFED report. docs/wikipedia.md describes both.
package wikipedia

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/dump"
	"referent/internal/knowledge/noun"
	"referent/internal/knowledge/taxonomy"
)

var format = bulk.Format{Name: "Wikipedia store", ID: 0x52465750, Version: 1}

// Summary describes a store.
type Summary struct {
	Files    []string  `json:"files"`
	Made     time.Time `json:"made"`
	Language string    `json:"language"`
	// Address and a title make the address of a page. It is empty if the dump does not say.
	Address       string `json:"address"`
	CaseSensitive bool   `json:"caseSensitive"`

	Articles  int `json:"articles"`
	Redirects int `json:"redirects"`
	// Aliases are pairs of a name and a page that it links to.
	Aliases    int `json:"aliases"`
	Lists      int `json:"lists"`
	Categories int `json:"categories"`
	// CategoryLinks lead from a category to a parent, and IsA are those that the taxonomy keeps.
	CategoryLinks int `json:"categoryLinks"`
	IsA           int `json:"isA"`
	// Found counts the is-a links that each kind of heuristic found, before pruning.
	Found  Found `json:"found"`
	Pruned int   `json:"pruned"`
}

// Found counts is-a links by the heuristics that found them.
type Found struct {
	Syntax       int `json:"syntax"`
	Connectivity int `json:"connectivity"`
	Patterns     int `json:"patterns"`
	Inference    int `json:"inference"`
}

// An entry's key is a name in lower case, and its value has a line for each
// fact: its kind, the name's spelling, a tab, a value, a tab and a count.
const (
	isArticle        = "a" // The value has the numbers of its categories.
	isDisambiguation = "d"
	isRedirect       = "e" // The value is its target.
	isInTable        = "f" // Only while building: an article, unless a dump says otherwise.
	linksTo          = "l" // The value is a title, or empty for all the rare ones.
	isListed         = "m" // The value is the list's title.
	isCategory       = "n" // The value is its number, and the key a categoryKey.
)

func categoryKey(name string) string { return "\x02" + noun.Key(name) }

// nameKey is the key of a category's name.
func nameKey(c taxonomy.Concept) string { return fmt.Sprintf("\x01%07x", c) }

type fact struct {
	kind, spelling, value string
	count                 int64
}

// The caches hold about 100 MB of English Wikipedia at most.
const (
	cachedTerms    = 1 << 11
	cachedLineages = 1 << 13
)

// Store is safe for concurrent use.
type Store struct {
	file    *bulk.File
	summary Summary
	site    *dump.Site
	graphs  func() *graphs

	terms    *lru.Cache[string, *Term]
	lineages *lru.Cache[lineageKey, taxonomy.Lineage]
}

// Open opens a store. The error is os.ErrNotExist if there is none.
func Open(path string) (_ *Store, err error) {
	s := &Store{}
	if s.file, err = bulk.Open(path, format, &s.summary); err != nil {
		return nil, err
	}
	s.site = &dump.Site{Language: s.summary.Language, CaseSensitive: s.summary.CaseSensitive}
	s.graphs = sync.OnceValue(func() *graphs { return readGraphs(s.file) })
	// They fail only for a size below 1.
	s.terms, _ = lru.New[string, *Term](cachedTerms)
	s.lineages, _ = lru.New[lineageKey, taxonomy.Lineage](cachedLineages)
	return s, nil
}

// Summary says what the store was made of, and what it holds.
func (s *Store) Summary() Summary { return s.summary }

// Language is a code such as "en".
func (s *Store) Language() string {
	if s.site.IsEnglish() {
		return "en"
	}
	return s.summary.Language
}

// Err returns the first fault in reading the store. What could not be read counts as unknown.
func (s *Store) Err() error { return s.file.Err() }

func (s *Store) facts(key string) (facts []fact) {
	for line := range strings.Lines(s.file.Get(key)) {
		spelling, rest, _ := strings.Cut(line[1:], "\t")
		value, number, _ := strings.Cut(rest, "\t")
		count, err := strconv.ParseInt(strings.TrimSuffix(number, "\n"), 10, 64)
		if err != nil {
			_ = s.file.Damaged(err) // Err reports it.
			return nil
		}
		facts = append(facts, fact{line[:1], spelling, value, count})
	}
	return facts
}

// concepts reads a fact's category numbers.
func (s *Store) concepts(value string) []taxonomy.Concept {
	concepts := parseConcepts(value)
	for _, c := range concepts {
		if c < 0 || int(c) >= len(s.graphs().heads) {
			_ = s.file.Damaged(errors.New("a page is in a category that it lacks")) // Err reports it.
			return nil
		}
	}
	return concepts
}

func (s *Store) nameOf(c taxonomy.Concept) string { return s.file.Get(nameKey(c)) }

func formatConcepts(concepts ...taxonomy.Concept) string {
	var text []byte
	for _, c := range concepts {
		text = append(strconv.AppendInt(text, int64(c), 36), ' ')
	}
	return string(text)
}

// parseConcepts gives -1 for what is no number.
func parseConcepts(text string) (concepts []taxonomy.Concept) {
	for field := range strings.FieldsSeq(text) {
		c, err := strconv.ParseInt(field, 36, 32)
		if err != nil {
			c = -1
		}
		concepts = append(concepts, taxonomy.Concept(c))
	}
	return concepts
}
