package shelf

import (
	"fmt"
	"strings"
	"time"

	"referent/internal/knowledge/dump"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/words"
)

// ID names a source in commands and routes.
type ID string

// The sources.
const (
	WordNetID   ID = "wordnet"
	WikipediaID ID = "wikipedia"
	PatternsID  ID = "patterns"
	OwnID       ID = "project"
)

// SourceStatus says whether a source is present, and what it holds.
type SourceStatus struct {
	ID      ID     `json:"id" enum:"wordnet,wikipedia,patterns,project"`
	Name    string `json:"name"`
	Present bool   `json:"present"`
	Problem string `json:"problem,omitempty" doc:"Why a store that is there cannot be read."`

	Holds    string    `json:"holds,omitempty"`
	Language string    `json:"language,omitempty"`
	Files    []string  `json:"files,omitempty"`
	Made     time.Time `json:"made,omitzero"`
	// Notes are sentences.
	Notes []string `json:"notes,omitempty"`
}

// Origin names the first few files.
func (s SourceStatus) Origin() string {
	const shown = 3
	if len(s.Files) > shown {
		return strings.Join(s.Files[:shown], ", ") + " and " + words.Number(len(s.Files)-shown) + " more"
	}
	return strings.Join(s.Files, ", ")
}

// Status describes the sources that all projects share.
func (s Stock) Status() []SourceStatus {
	encyclopedia := SourceStatus{ID: WikipediaID, Name: "Wikipedia", Problem: message(s.wikipediaErr)}
	if s.Wikipedia != nil {
		summary := s.Wikipedia.Summary()
		encyclopedia.Present, encyclopedia.Holds, encyclopedia.Notes = true, wikipediaHolds(summary), wikipediaNotes(summary)
		encyclopedia.Language, encyclopedia.Files, encyclopedia.Made = summary.Language, summary.Files, summary.Made
	}
	counts := SourceStatus{ID: PatternsID, Name: "Pattern counts", Problem: message(s.patternsErr)}
	if s.Patterns != nil {
		counts.describe(s.Patterns.Summary())
	}
	return []SourceStatus{
		{ID: WordNetID, Name: "WordNet", Present: true, Language: "en", Holds: "the nouns and adjectives of WordNet 3.0, built in"},
		encyclopedia, counts,
	}
}

// OwnStatus describes a project's own counts.
func (s Stock) OwnStatus() SourceStatus {
	status := SourceStatus{ID: OwnID, Name: "This project's pattern counts"}
	if s.Own != nil {
		status.describe(s.Own.Summary)
		status.Holds += " in " + words.Count(s.Own.Documents, "document")
	}
	return status
}

func (s *SourceStatus) describe(summary patterns.Summary) {
	s.Present, s.Holds, s.Language, s.Files, s.Made = true, patternsHold(summary), "en", summary.Files, summary.Made
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func patternsHold(s patterns.Summary) string {
	return words.Count(s.Pairs, "pair") + " from " + words.Count(s.Matches, "match")
}

func wikipediaHolds(s wikipedia.Summary) string {
	return fmt.Sprintf("%s, %s, %s, %s and %s", words.Count(s.Articles, "article"), words.Count(s.Redirects, "redirect"),
		words.Count(s.Aliases, "alias"), words.Count(s.Lists, "list"), words.Count(s.Categories, "category"))
}

func wikipediaNotes(s wikipedia.Summary) []string {
	if s.CategoryLinks == 0 {
		return []string{"It has no links between categories, so only articles that share a category are related, and none are similar."}
	}
	found := s.Found
	notes := []string{fmt.Sprintf("Of %s between categories, %s mean “is a” by their names, %s by their articles, %s by patterns and %s by inference. The taxonomy keeps %s, without the %s that PageRank puts highest.",
		words.Count(s.CategoryLinks, "link"), words.Number(found.Syntax), words.Number(found.Connectivity), words.Number(found.Patterns),
		words.Number(found.Inference), words.Number(s.IsA), words.Count(s.Pruned, "category"))}
	if !(&dump.Site{Language: s.Language}).IsEnglish() {
		notes = append(notes, "Names, patterns and inference need English, and so does “X is a Y”.")
	}
	return notes
}
