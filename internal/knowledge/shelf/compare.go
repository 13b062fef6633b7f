package shelf

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"referent/internal/knowledge"
	"referent/internal/knowledge/noun"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/taxonomy"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/words"
)

// MaxPhrase is the most characters in a phrase to compare.
const MaxPhrase = 200

// SourceAnswers is all that one source says of two phrases.
type SourceAnswers struct {
	Source  knowledge.Source `json:"source"`
	Present bool             `json:"present"`
	Unknown []string         `json:"unknown,omitempty" doc:"Those of the phrases that it does not have."`
	Answers []FeatureAnswer  `json:"answers,omitempty"`
}

// Title is the source's name with a capital.
func (s SourceAnswers) Title() string {
	return strings.TrimSuffix(words.Sentence(string(s.Source)), ".")
}

// Remark says why a source has little to say, or is empty.
func (s SourceAnswers) Remark() string {
	switch {
	case !s.Present:
		return "absent"
	case len(s.Unknown) > 0:
		return "has no entry for “" + strings.Join(s.Unknown, "” or “") + "”"
	}
	return ""
}

// FeatureAnswer is what one feature finds.
type FeatureAnswer struct {
	Feature string   `json:"feature"`
	Found   bool     `json:"found"`
	Score   *float64 `json:"score,omitempty" doc:"With several senses, the best. Absent for a yes or no."`
	Average *float64 `json:"average,omitempty"`
	Reason  string   `json:"reason,omitempty"`
}

// Value gives "yes", "0.83" or "0.50, on average 0.25".
func (a FeatureAnswer) Value() string {
	switch {
	case !a.Found:
		return "no"
	case a.Score == nil:
		return "yes"
	case a.Average == nil:
		return fmt.Sprintf("%.2f", *a.Score)
	}
	return fmt.Sprintf("%.2f, on average %.2f", *a.Score, *a.Average)
}

// CheckPhrases refuses what Compare cannot take.
func CheckPhrases(phrases ...string) error {
	for _, phrase := range phrases {
		if strings.TrimSpace(phrase) == "" || utf8.RuneCountInString(phrase) > MaxPhrase {
			return fmt.Errorf("give two phrases, each of 1 to %d characters", MaxPhrase)
		}
	}
	return nil
}

// typed takes a phrase with a capital for a name, and any other for a noun.
func typed(text string) knowledge.Phrase {
	phrase := knowledge.Phrase{Text: strings.Join(strings.Fields(text), " ")}
	for _, article := range []string{"the ", "a ", "an "} {
		phrase.Text = strings.TrimPrefix(phrase.Text, article)
	}
	if noun.IsCapitalised(phrase.Text) {
		phrase.Form = knowledge.Name
	}
	return phrase
}

// Compare asks every source about two names or nouns.
func (s Stock) Compare(first, second string) []SourceAnswers {
	sources := s.Sources()
	a, b := sources.Look(typed(first)), sources.Look(typed(second))
	unknown := func(knows func(*knowledge.Term) bool) (phrases []string) {
		for _, term := range []*knowledge.Term{a, b} {
			if !knows(term) {
				phrases = append(phrases, term.Text)
			}
		}
		return phrases
	}
	lexicon := SourceAnswers{Source: knowledge.WordNet, Present: true, Unknown: unknown(func(t *knowledge.Term) bool { return t.Words.Known() })}
	if lexicon.Unknown == nil {
		lexicon.Answers = askWordNet(a, b)
	}
	encyclopedia := SourceAnswers{Source: knowledge.Wikipedia, Present: s.Wikipedia != nil}
	if encyclopedia.Present {
		encyclopedia.Unknown = unknown(func(t *knowledge.Term) bool { return t.Article().Known() })
		encyclopedia.Answers = askWikipedia(a.Article(), b.Article())
	}
	counts := SourceAnswers{Source: knowledge.Patterns, Present: len(sources.Patterns) > 0}
	if counts.Present {
		counts.Answers = []FeatureAnswer{askPatterns(sources.Patterns, a.Text, b.Text)}
	}
	return []SourceAnswers{lexicon, encyclopedia, counts}
}

func askWordNet(a, b *knowledge.Term) []FeatureAnswer {
	relation := FeatureAnswer{Feature: "relation"}
	for _, reason := range knowledge.Reasons(a, b) {
		if reason.Source == knowledge.WordNet {
			relation.Found, relation.Reason = true, reason.Text
		}
	}
	first, second := a.Words.Class(), b.Words.Class()
	class := FeatureAnswer{Feature: "same class", Found: first == second, Reason: fmt.Sprintf("%s: %s; %s: %s", a.Text, first, b.Text, second)}
	best, average := a.Words.Similarity(b.Words)
	return append([]FeatureAnswer{relation, class}, similarities(best, average, "")...)
}

func similarities(best, average taxonomy.Scores, reason string) (answers []FeatureAnswer) {
	if best[taxonomy.Rada] == 0 {
		return []FeatureAnswer{{Feature: "similarity"}}
	}
	for measure := range best {
		answers = append(answers, FeatureAnswer{"similarity by " + taxonomy.Measure(measure).String(), true, &best[measure], &average[measure], reason})
		reason = ""
	}
	return answers
}

func askWikipedia(a, b *wikipedia.Term) []FeatureAnswer {
	alias, redirect, list, kind := a.Alias(b), a.Redirect(b), a.List(b), a.Kind(b)
	related, similar, kinship := a.Relatedness(b), a.Similarity(b), a.Kinship(b)
	answers := append([]FeatureAnswer{
		{Feature: "alias", Found: alias.Score > 0, Score: &alias.Score, Reason: alias.Reason()},
		{Feature: "redirect", Found: redirect.Same, Reason: redirect.Reason()},
		{Feature: "list", Found: list.Listed, Reason: list.Reason()},
		{Feature: "is a", Found: kind.Is, Reason: kind.Reason()},
		{"relatedness", related.Found, &related.Best, &related.Average, related.Reason()},
	}, similarities(similar.Best, similar.Average, similar.Reason())...)
	return append(answers, FeatureAnswer{Feature: "clash as modifiers", Found: kinship.Way == wikipedia.Turning, Reason: kinship.Reason()})
}

func askPatterns(counts patterns.Counts, a, b string) FeatureAnswer {
	evidence := counts.Instance(a, b)
	if back := counts.Instance(b, a); back.Count > evidence.Count {
		evidence = back
	}
	answer := FeatureAnswer{Feature: "instance", Found: evidence.Holds}
	if evidence.Count > 0 {
		answer.Reason = fmt.Sprintf("%s, with %.1f bits of mutual information (%.1f are needed)",
			cmp.Or(evidence.Reason(), "they match no more than their frequencies explain"), evidence.Information, patterns.Threshold)
	}
	return answer
}
