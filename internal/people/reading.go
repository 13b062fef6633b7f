package people

import (
	"math"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// reading is a page seen from the name.
type reading struct {
	// terms are those of the title and the text.
	terms       []term
	title, bold []term
	// addresses are those of the links, sites the hosts or mailboxes that they
	// lead to, and linkWords the words on them.
	addresses, sites, linkWords []string
	// middle is the middle initial that the name most often has, or 0.
	middle rune
}

// term is a word that is no part of the name, or two Chinese characters in a row.
type term struct {
	word
	// distance counts the words to the nearest mention of the name.
	distance int
	// runsOn is set when only spaces part it from the term before.
	runsOn bool
}

// unnamed is the distance in a page that never mentions the name.
const unnamed = math.MaxInt32

func read(name Name, page Page) *reading {
	words := page.words()
	sayings := name.sayings(words)
	r := &reading{
		terms: name.terms(words, name.distances(words, sayings)), middle: usualMiddle(sayings),
		title: name.terms(split(page.Title), nil), bold: name.terms(split(strings.Join(page.Bold, "\n")), nil),
	}
	for _, link := range page.Links {
		if site := siteOf(link.Address); site != "" {
			r.addresses, r.sites = append(r.addresses, link.Address), append(r.sites, site)
			r.linkWords = append(r.linkWords, keysOf(name.terms(split(link.Text), nil))...)
		}
	}
	return r
}

func (n Name) distances(words []word, sayings []saying) []int {
	distances := slices.Repeat([]int{unnamed}, len(words))
	for _, s := range sayings {
		clear(distances[s.from:s.to])
	}
	for at := range words {
		if n.isShortAt(words, at) {
			distances[at] = 0
		}
	}
	for at := 1; at < len(words); at++ {
		distances[at] = min(distances[at]-1, distances[at-1]) + 1
	}
	for at := len(words) - 2; at >= 0; at-- {
		distances[at] = min(distances[at]-1, distances[at+1]) + 1
	}
	return distances
}

func (n Name) terms(words []word, distances []int) []term {
	terms, last := make([]term, 0, len(words)), -2
	for at, w := range words {
		if w.isHan() && at+1 < len(words) && words[at+1].isHan() && words[at+1].before == "" {
			if slices.Contains(n.keys, words[at+1].key) {
				continue
			}
			w.text, w.key = w.text+words[at+1].text, w.key+words[at+1].key
		}
		if slices.Contains(n.keys, words[at].key) {
			continue
		}
		t := term{word: w, runsOn: last == at-1 && strings.Trim(w.before, " ") == ""}
		if distances != nil {
			t.distance = distances[at]
		}
		terms, last = append(terms, t), at
	}
	return terms
}

// says is false for numbers and single letters, which pages share by chance.
func (t term) says() bool {
	return utf8.RuneCountInString(t.key) > 1 && strings.ContainsFunc(t.key, unicode.IsLetter)
}

func keysOf(terms []term) []string {
	keys := make([]string, len(terms))
	for i, t := range terms {
		keys[i] = t.key
	}
	return keys
}

func usualMiddle(sayings []saying) (usual rune) {
	counts := map[rune]int{}
	for _, s := range sayings {
		if s.middle == 0 {
			continue
		}
		if counts[s.middle]++; counts[s.middle] > counts[usual] {
			usual = s.middle
		}
	}
	return usual
}

// siteOf is empty for a relative address, which says nothing without the page's own.
func siteOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if parsed.Scheme == "mailto" {
		return strings.ToLower(parsed.Opaque)
	}
	return strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.")
}
