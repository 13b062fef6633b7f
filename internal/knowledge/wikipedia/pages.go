package wikipedia

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/dump"
	"referent/internal/knowledge/noun"
	"referent/internal/knowledge/patterns"
	"referent/internal/knowledge/taxonomy"
)

func (b *builder) readDump(source bulk.Source) error {
	empty := true
	err := dump.Read(source, func(page *dump.Page) error {
		if empty = false; b.site == nil {
			b.site, b.summary.Address = page.Site, pageAddress(page.Base)
		}
		if page.Language != b.site.Language {
			return fmt.Errorf("%s: its language is %q, and that of the files before it %q", source.Name, page.Language, b.site.Language)
		}
		b.readPage(page)
		return cmp.Or(b.titles.Err(), b.names.Err(), b.matches.Err())
	})
	if err == nil && empty {
		return fmt.Errorf("%s: the dump has no articles or categories", source.Name)
	}
	return err
}

// pageAddress gives "https://en.wikipedia.org/wiki/" for the address of that wiki's main page.
func pageAddress(base string) string {
	address, err := url.Parse(base)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || !strings.HasPrefix(address.Path, "/wiki/") {
		return ""
	}
	// Old dumps have the old scheme, and one page is to have one address.
	if strings.HasSuffix(address.Host, ".wikipedia.org") {
		address.Scheme = "https"
	}
	return address.Scheme + "://" + address.Host + "/wiki/"
}

// mostPageCategories is far past any real page, and bounds the work on one.
const mostPageCategories = 256

func (b *builder) readPage(page *dump.Page) {
	switch {
	case page.Namespace == dump.Category:
		b.readCategory(page)
	case !page.IsRedirect:
		b.readArticle(page)
	case page.Target != "" && page.Target != page.Name:
		b.titles.Add(1, page.Name, isRedirect, page.Target)
		b.titles.Add(1, page.Target, linksTo, "")
	}
}

func (b *builder) readCategory(page *dump.Page) {
	if page.IsRedirect {
		return
	}
	number := b.categories.number(page.Name)
	b.categories.upkeep[number] = strings.Contains(page.Text, "__HIDDENCAT__") || usesTemplate(page.Text, func(name string) bool {
		return name == "hidden category" || name == "hiddencat" || name == "tracking category" || name == "category redirect"
	})
	for link := range page.Links(page.Text) {
		if link.Namespace == dump.Category {
			b.categories.link(page.Name, link.Target)
		}
	}
}

func (b *builder) readArticle(page *dump.Page) {
	var categories []taxonomy.Concept
	for link := range page.Links(page.Text) {
		if link.Namespace == dump.Article {
			b.titles.Add(1, link.Target, linksTo, link.Shown)
		} else if c := b.categories.number(link.Target); len(categories) < mostPageCategories && !slices.Contains(categories, c) {
			categories = append(categories, c)
		}
	}
	if disambiguates(page) {
		b.titles.Add(1, page.Name, isDisambiguation, "")
		for item := range items(page) {
			if item.Target != "" {
				b.titles.Add(1, item.Target, linksTo, withoutQualifier(page.Name))
			}
		}
		return
	}
	b.titles.Add(1, page.Name, isArticle, formatConcepts(categories...))
	if listSubject(page.Site, page.Name) != "" {
		b.readList(page)
	}
	if page.IsEnglish() {
		vote := func(side string) func(patterns.Pair) {
			return func(pair patterns.Pair) {
				b.matches.Add(1, noun.Key(noun.Head(pair.Member)), noun.Key(noun.Head(pair.Group)), side)
			}
		}
		prose := page.Prose()
		patterns.Kinds(prose, vote(kindVote))
		patterns.Parts(prose, vote(partVote))
	}
}

// disambiguates goes by the templates of the largest wikis, as a dump does not say.
func disambiguates(page *dump.Page) bool {
	return strings.Contains(page.Text, "__DISAMBIG__") || usesTemplate(page.Text, func(name string) bool {
		switch name {
		case "disambig", "disamb", "dab", "hndis", "geodis", "begriffsklärung", "homonymie", "desambiguación", "disambigua", "消歧义", "消歧義":
			return true
		}
		return strings.HasSuffix(name, "disambiguation") && !strings.HasPrefix(name, "italic")
	})
}

func usesTemplate(text string, wanted func(name string) bool) bool {
	const longestName = 40
	for rest := range strings.SplitSeq(text, "{{") {
		if end := strings.IndexAny(rest[:min(len(rest), longestName)], "|}"); end > 0 && wanted(strings.ToLower(strings.TrimSpace(rest[:end]))) {
			return true
		}
	}
	return false
}
