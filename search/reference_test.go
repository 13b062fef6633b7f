package search

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"referent/annotation"
)

// This file states the language's meaning a second time, on the model itself and
// as plainly as it can be put. It shares only the splitting of words with the index.

// annotated is a layer as it was given to the index.
type annotated struct {
	Document
	text  annotation.Text
	layer *annotation.Layer
}

// said is one mention, with all that can be asked about it.
type said struct {
	*annotated
	*annotation.Mention
}

// question is a query's text with its meaning.
type question struct {
	text  string
	holds func(said) bool
}

func (s said) entity() annotation.Entity {
	if e := s.layer.Entity(s.Entity); e != nil {
		return *e
	}
	return annotation.Entity{}
}

func (s said) link() Link {
	for _, link := range s.Sources[0].Links {
		if link.Entity == s.Entity && link.State != annotation.LinkRejected {
			return link
		}
	}
	return Link{State: "none"}
}

func (s said) others(holds func(said) bool) bool {
	return slices.ContainsFunc(s.layer.Mentions(), func(m *annotation.Mention) bool { return holds(said{s.annotated, m}) })
}

// around counts the words that lie wholly before the mention, and those that do not lie wholly after it.
func (s said) around() (from, to int) {
	for _, word := range locateWords(s.text) {
		if word.End <= s.Span.Extent().Start {
			from++
		}
		if word.Start < s.Span.Extent().End {
			to++
		}
	}
	return from, max(from, to)
}

// slipsBetween is the optimal string alignment distance.
func slipsBetween(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		for j := range len(b) + 1 {
			best := i + j
			if i > 0 && j > 0 {
				best = min(d[i-1][j], d[i][j-1], d[i-1][j-1]) + 1
				if a[i-1] == b[j-1] {
					best = d[i-1][j-1]
				} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					best = min(best, d[i-2][j-2]+1)
				}
			}
			d[i] = append(d[i], best)
		}
	}
	return d[len(a)][len(b)]
}

// drawWords returns a phrase as a query writes it, and a test for it in some words.
func drawWords(t *rapid.T, vocabulary []string) (string, func([]string) bool, int) {
	at := rapid.IntRange(0, len(vocabulary)-1).Draw(t, "word")
	wanted := slices.Clone(vocabulary[at:min(at+rapid.SampledFrom([]int{1, 1, 1, 2}).Draw(t, "length"), len(vocabulary))])
	last := len(wanted) - 1
	suffix := rapid.SampledFrom([]string{"", "", "", "", "*", "~1"}).Draw(t, "suffix")
	if letters := []rune(wanted[last]); suffix != "" && inWord(letters[0]) {
		wanted[last] = string(letters[:max(len(letters)-1, 1)])
	}
	return `"` + strings.ToUpper(strings.Join(wanted, " ")) + `"` + suffix, func(words []string) bool {
		for start := range len(words) - last {
			fit := true
			for i, want := range wanted {
				word := words[start+i]
				fit = fit && (word == want || suffix == "*" && i == last && strings.HasPrefix(word, want) ||
					suffix == "~1" && slipsBetween([]rune(word), []rune(want)) <= 1)
			}
			if fit {
				return true
			}
		}
		return false
	}, len(wanted)
}

func drawAboutWords(t *rapid.T, vocabulary []string) question {
	written, in, length := drawWords(t, vocabulary)
	has := func(phrase string) bool { return in(wordsOf(annotation.Text(phrase))) }
	spans := func(s said) bool { return has(s.text.Phrase(s.Span)) }
	heads := func(s said) bool { return has(s.text.Phrase(s.HeadOrSpan())) }
	labelled := func(s said) bool { return has(s.entity().Name) || has(s.link().Label) }
	reach := rapid.IntRange(1, 4).Draw(t, "reach")
	return rapid.SampledFrom([]question{
		{written, func(s said) bool { return spans(s) || labelled(s) && s.layer.Telling(s.Entity)[0] == s.Mention }},
		{"name:" + written, func(s said) bool { return s.Level == annotation.Name && heads(s) }},
		{"nominal:" + written, func(s said) bool { return s.Level == annotation.Nominal && spans(s) }},
		{"pronoun:(not " + written + ")", func(s said) bool { return s.Level == annotation.Pronoun && !spans(s) }},
		{"head:" + written, heads},
		{"label:" + written, labelled},
		{"text:" + written, func(s said) bool { return has(string(s.text)) }},
		{fmt.Sprintf("near/%d:%s", reach, written), func(s said) bool {
			from, to := s.around()
			words, width := wordsOf(s.text), reach+length-1
			return in(words[max(from-width, 0):from]) || in(words[to:min(to+width, len(words))])
		}},
	}).Draw(t, "field")
}

func reads(holds func(annotation.Reading) bool) func(said) bool {
	return func(s said) bool { return slices.ContainsFunc(s.Readings, holds) }
}

var aboutValues = []question{
	{"type:per", func(s said) bool { return s.entity().Type == "PER" }},
	{"type:p*", func(s said) bool { return strings.HasPrefix(strings.ToLower(s.entity().Type), "p") }},
	{"type:(place OR ORG)", func(s said) bool { return s.entity().Type == "place" || s.entity().Type == "ORG" }},
	{"subtype:Individual", func(s said) bool { return s.entity().Subtype == "Individual" }},
	{"class:SPC", func(s said) bool { return s.entity().Class == "SPC" }},
	{"level:pronoun", func(s said) bool { return s.Level == annotation.Pronoun }},
	{"name:*", func(s said) bool { return s.Level == annotation.Name }},
	{"comment=*", func(s said) bool { return s.Attributes["comment"] != "" }},
	{"role=loc", func(s said) bool { return s.Attributes["ROLE"] == "LOC" }},
	{"ambiguous", func(s said) bool { return len(s.Readings) > 1 }},
	{"Flagged", func(s said) bool { return s.Doubtful }},
	{"is:suggested", func(s said) bool { return s.Status != annotation.Confirmed }},
	{"is:singleton", func(s said) bool { return s.layer.Size(s.Entity) == 1 }},
	{"is:non-referring", func(s said) bool { return s.Entity == "" }},
	{"is:split", reads(func(r annotation.Reading) bool { return r.Kind == annotation.Sum })},
	{"is:deixis", reads(func(r annotation.Reading) bool { return r.Kind == annotation.Deixis })},
	{"is:bridging", reads(func(r annotation.Reading) bool { return len(r.Bridges) > 0 })},
	{"link:confirmed", func(s said) bool { return s.link().State == annotation.LinkConfirmed }},
	{"link:suggested", func(s said) bool { return s.link().State == annotation.LinkSuggested }},
	{"link:none", func(s said) bool { return s.Entity != "" && s.link().State == "none" }},
	{"link:rejected", func(s said) bool {
		return slices.ContainsFunc(s.Sources[0].Links, func(l Link) bool { return l.Entity == s.Entity && l.State == annotation.LinkRejected })
	}},
	{"corpus:c1", func(s said) bool { return s.link().CorpusEntity == "c1" }},
	{`document:"Text (2)"`, func(s said) bool { return s.Document.ID == 2 }},
}

func drawQuestion(t *rapid.T, vocabulary []string, depth int) question {
	kind := rapid.IntRange(0, 8).Draw(t, "kind")
	if depth == 0 || kind < 2 {
		if rapid.Bool().Draw(t, "words") {
			return drawAboutWords(t, vocabulary)
		}
		return rapid.SampledFrom(aboutValues).Draw(t, "value")
	}
	a, b := drawQuestion(t, vocabulary, depth-1), drawQuestion(t, vocabulary, 0)
	reach := rapid.IntRange(1, 4).Draw(t, "reach")
	return []question{
		{fmt.Sprintf("(%s) %s", a.text, b.text), func(s said) bool { return a.holds(s) && b.holds(s) }},
		{fmt.Sprintf("%s or %s", a.text, b.text), func(s said) bool { return a.holds(s) || b.holds(s) }},
		{fmt.Sprintf("%s or level:name AND -%s", a.text, b.text), func(s said) bool {
			return a.holds(s) || s.Level == annotation.Name && !b.holds(s)
		}},
		{fmt.Sprintf("not (%s)", a.text), func(s said) bool { return !a.holds(s) }},
		{fmt.Sprintf("entity:(%s)", a.text), func(s said) bool {
			return s.Entity != "" && s.others(func(o said) bool { return o.Entity == s.Entity && a.holds(o) })
		}},
		{fmt.Sprintf("beside/%d:(%s)", reach, a.text), func(s said) bool {
			from, to := s.around()
			return s.others(func(o said) bool {
				otherFrom, otherTo := o.around()
				return o.Entity != s.Entity && max(otherFrom-to, from-otherTo) < reach && a.holds(o)
			})
		}},
		a,
	}[kind-2]
}

// rowName names the row of a view that a mention is in, or is empty.
func rowName(view View, key Key, mention annotation.MentionID, link Link) string {
	switch {
	case view == Mentions:
		return fmt.Sprint(key.Document, " ", mention)
	case view == Documents:
		return fmt.Sprint(key.Document)
	case view == Entities && key.Entity != "":
		return fmt.Sprint(key.Document, " ", key.Entity)
	case view == CorpusEntities:
		return string(link.CorpusEntity)
	}
	return ""
}

// answers counts the matching mentions of each row, in each view.
func (q question) answers(corpus []*annotated) map[View]map[string]int {
	rows := map[View]map[string]int{Mentions: {}, Entities: {}, Documents: {}, CorpusEntities: {}}
	for _, a := range corpus {
		for _, m := range a.layer.Mentions() {
			if s := (said{a, m}); q.holds(s) {
				for view, counts := range rows {
					counts[rowName(view, Key{Document: a.ID, Entity: m.Entity}, m.ID, s.link())]++
					delete(counts, "")
				}
			}
		}
	}
	return rows
}
