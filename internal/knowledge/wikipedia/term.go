package wikipedia

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"referent/internal/knowledge/dump"
	"referent/internal/knowledge/noun"
	"referent/internal/knowledge/taxonomy"
)

// Term is what a store knows of a phrase. Comparing two reads no entry, until a reason is asked for.
// The zero Term is unknown.
type Term struct {
	store  *Store
	phrase string
	// key and head find the term as the subject of a list and as the head of a category.
	key  string
	head int32

	// page is the title that the phrase leads to by itself.
	page string
	// targets are in the order of their titles, and norm is the length of their weights.
	targets []target
	norm    float64
	// senses has the likeliest first.
	senses []*sense
	// lists are those that have the phrase itself, with or without an article.
	lists []list
}

type target struct {
	title  string
	weight float64
}

type list struct{ title, subject string }

// A term is read as one of the pages that it links to only if that has a fair share.
const (
	mostSenses  = 4
	leastWeight = 0.05
)

// Look finds a whole name, or the lemma of a noun. It never returns nil.
func (s *Store) Look(phrase string) *Term {
	if t, cached := s.terms.Get(phrase); cached {
		return t
	}
	phrase = strings.Clone(phrase) // It may be part of a whole document.
	name := dump.Spaced(phrase)
	facts := s.facts(strings.ToLower(name))
	if first, rest, _ := strings.Cut(name, " "); facts == nil && rest != "" && strings.EqualFold(first, "the") && s.site.IsEnglish() {
		name, facts = rest, s.facts(strings.ToLower(rest))
	}
	t := &Term{store: s, phrase: phrase, key: strings.ToLower(name)}
	if s.site.IsEnglish() {
		t.key = noun.Key(name)
	}
	t.head = headOf(t.key)
	t.read(name, facts)
	t.findSenses(name)
	slices.SortFunc(t.targets, func(a, b target) int { return cmp.Compare(a.title, b.title) })
	s.terms.Add(phrase, t)
	return t
}

// Known reports whether the store has anything on the phrase.
func (t *Term) Known() bool { return len(t.targets)+len(t.senses)+len(t.lists) > 0 }

// Page returns the title of the phrase's likeliest article or category, or "".
func (t *Term) Page() string {
	if len(t.senses) == 0 {
		return ""
	}
	return t.senses[0].title
}

// read keeps "US" from "us" where both are known, and otherwise takes any case.
func (t *Term) read(name string, facts []fact) {
	title := t.store.site.Title(name)
	exact := slices.ContainsFunc(facts, func(f fact) bool { return f.kind == linksTo && f.spelling == name })
	weights, total := map[string]float64{}, 0.0
	for _, f := range facts {
		switch {
		case f.kind == linksTo:
			if !exact || f.spelling == name {
				weights[f.value] += float64(f.count)
				total += float64(f.count)
			}
		case exact && f.spelling != name && f.spelling != title:
		case f.kind == isListed:
			t.lists = append(t.lists, t.store.listOf(f))
		case t.page == "" || f.spelling == title:
			t.page = cmp.Or(f.redirect(), f.spelling)
		}
	}
	delete(weights, "")
	for title, weight := range weights {
		t.targets = append(t.targets, target{title, weight / total})
	}
	slices.SortFunc(t.targets, func(a, b target) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.title, b.title)) })
	for _, target := range t.targets {
		t.norm = math.Hypot(t.norm, target.weight)
		// A part of a dump has links to pages that it lacks.
		if t.page == "" && strings.EqualFold(target.title, name) {
			t.page = target.title
		}
	}
}

func (f fact) redirect() string {
	if f.kind == isRedirect {
		return f.value
	}
	return ""
}

func (s *Store) listOf(f fact) list { return list{f.value, listSubject(s.site, f.value)} }

func (t *Term) findSenses(name string) {
	titles := []string{t.page}
	for _, target := range t.targets {
		if target.weight >= leastWeight && target.title != t.page {
			titles = append(titles, target.title)
		}
	}
	for _, title := range titles {
		if len(t.senses) == mostSenses {
			break
		}
		if sense := t.store.article(title); sense != nil && len(sense.categories)+len(sense.lists) > 0 {
			t.senses = append(t.senses, sense)
		}
	}
	if len(t.senses) > 0 && len(t.senses[0].categories) > 0 {
		return
	}
	// With no article to go by, "compiler" stands for the category "Compilers".
	if namesakes := t.store.categoriesNamed(name); len(namesakes) > 0 {
		sense := t.store.newSense(t.store.nameOf(namesakes[0]), namesakes, namesakes)
		if len(t.senses) > 0 {
			sense.lists = t.senses[0].lists
		}
		t.senses = slices.Insert(t.senses, 0, sense)
	}
}

// sense is an article, or a category that stands for one.
type sense struct {
	title  string
	isPage bool
	// inDump is false for a page that is only linked to.
	inDump bool
	// qualifier is the head of "planet" in "Mercury (planet)".
	qualifier  int32
	categories []taxonomy.Concept
	// namesakes are the categories that have its name.
	namesakes []taxonomy.Concept
	lists     []list
	// related and kinds climb the whole graph and the taxonomy.
	related, kinds func() []taxonomy.Lineage
}

func (s *Store) newSense(title string, categories, namesakes []taxonomy.Concept) *sense {
	return &sense{
		title: title, categories: categories, namesakes: namesakes,
		qualifier: headOf(noun.Key(noun.Head(strings.Trim(title[len(withoutQualifier(title)):], " ()")))),
		related:   sync.OnceValue(func() []taxonomy.Lineage { return s.lineagesIn(s.graphs().network, categories) }),
		kinds:     sync.OnceValue(func() []taxonomy.Lineage { return s.lineagesIn(s.graphs().taxonomy, categories) }),
	}
}

// article returns nil for a disambiguation page.
func (s *Store) article(title string) *sense {
	if title == "" {
		return nil
	}
	var categories []taxonomy.Concept
	var lists []list
	inDump := false
	for _, f := range s.facts(strings.ToLower(title)) {
		switch {
		case f.spelling != title:
		case f.kind == isDisambiguation:
			return nil
		case f.kind == isArticle && len(categories) == 0: // Two files may both have the page.
			categories, inDump = s.concepts(f.value), true
		case f.kind == isListed:
			lists = append(lists, s.listOf(f))
		}
	}
	found := s.newSense(title, categories, s.categoriesNamed(title))
	found.isPage, found.inDump, found.lists = true, inDump, lists
	return found
}

func (s *Store) categoriesNamed(name string) (categories []taxonomy.Concept) {
	if s.summary.Categories == 0 {
		return nil
	}
	for _, f := range s.facts(categoryKey(name)) {
		categories = append(categories, s.concepts(f.value)...)
	}
	return categories
}

var noSense = &sense{related: func() []taxonomy.Lineage { return nil }, kinds: func() []taxonomy.Lineage { return nil }}

// senseBeside settles an ambiguous phrase by the one that it is compared with,
// as WikiRelate! does: beside "planet", "Mercury" is the planet.
func (t *Term) senseBeside(other *Term) *sense {
	if len(t.senses) == 0 {
		return noSense
	}
	if other.head != 0 && len(t.senses) > 1 {
		heads := t.store.graphs().heads
		for _, s := range t.senses {
			if s.qualifier == other.head || slices.ContainsFunc(s.categories, func(c taxonomy.Concept) bool { return heads[c] == other.head }) {
				return s
			}
		}
	}
	return t.senses[0]
}
