package wikipedia

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// SuggestedArticle is an article that some names may mean.
type SuggestedArticle struct {
	Title string `json:"title"`
	// Address is empty if the dump did not say where its wiki is.
	Address string `json:"address"`
	// Share is the mean, over the names that the store knows, of the share of their links that lead here.
	Share float64 `json:"share"`
	// Categories are its first few, to tell it from its namesakes.
	Categories []string `json:"categories"`
}

// Suggest returns at most limit articles for the names of one entity, the likeliest first.
func (s *Store) Suggest(names []string, limit int) []SuggestedArticle {
	const leastShare, shownCategories = 0.01, 3
	shares, known := map[string]float64{}, 0.0
	for _, name := range names {
		targets := s.Look(name).targets
		for _, target := range targets {
			shares[target.title] += target.weight
		}
		known += float64(min(1, len(targets)))
	}
	suggestions := []SuggestedArticle{}
	for _, title := range slices.SortedFunc(maps.Keys(shares), func(a, b string) int { return cmp.Or(cmp.Compare(shares[b], shares[a]), cmp.Compare(a, b)) }) {
		if len(suggestions) == limit || shares[title]/known < leastShare {
			break
		}
		article := s.article(title)
		if article == nil || !article.inDump {
			continue
		}
		suggestion := SuggestedArticle{Title: title, Address: s.addressOf(title), Share: shares[title] / known, Categories: []string{}}
		for _, c := range article.categories[:min(len(article.categories), shownCategories)] {
			suggestion.Categories = append(suggestion.Categories, s.nameOf(c))
		}
		suggestions = append(suggestions, suggestion)
	}
	return suggestions
}

func (s *Store) addressOf(title string) string {
	if s.summary.Address == "" {
		return ""
	}
	return s.summary.Address + strings.TrimPrefix((&url.URL{Path: "/" + strings.ReplaceAll(title, " ", "_")}).EscapedPath(), "/")
}
