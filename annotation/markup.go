package annotation

import "fmt"

// Markup is what a web page says about stretches of its text. It is evidence
// of who and what the page is about, and no part of any layer.
type Markup struct {
	// Title is empty when the page has none.
	Title Range `json:"title"`
	// Bold has bold text and headings. It is in text order, as Links is, and
	// the ranges of either do not overlap.
	Bold  []Range     `json:"bold,omitempty"`
	Links []Hyperlink `json:"links,omitempty"`
}

// Hyperlink is a link from a page. Its range is empty when it has no words.
type Hyperlink struct {
	Range
	// Address is as the page gives it, and may be relative.
	Address string `json:"address"`
}

func (m *Markup) check(textLength int) error {
	if m == nil {
		return nil
	}
	links := make(Span, len(m.Links))
	for i, link := range m.Links {
		links[i] = link.Range
	}
	for _, ranges := range []Span{{m.Title}, m.Bold, links} {
		if err := ranges.check(textLength); err != nil {
			return fmt.Errorf("markup: %w", err)
		}
	}
	return nil
}
