package wikipedia

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/dump"
	"referent/internal/knowledge/taxonomy"
)

// builder sorts facts twice on disk: by the title that they are about, which
// brings each link to its target's redirect, and then by the name that finds them.
type builder struct {
	site       *dump.Site
	summary    Summary
	categories *categories
	// titles has a title, a kind of fact and a value; a title's redirect sorts before its links.
	titles *bulk.Tally
	// names has a key, a spelling, a kind of fact and a value.
	names *bulk.Tally
	// matches has the heads that a pattern joined, and its vote.
	matches *bulk.Tally
}

// Input is what a store is made of.
type Input struct {
	// Sources are the files of a dump, and tables of aliases or categories.
	bulk.Sources
	// Language is the code of the Wikipedia that tables come from, if no dump says. The default is English.
	Language string
}

// Build replaces the store at path. After an error the store is as it was.
func Build(ctx context.Context, path string, in Input, progress bulk.Progress) (Summary, error) {
	if err := CheckLanguage(in.Language); err != nil {
		return Summary{}, err
	}
	b := &builder{categories: newCategories(), summary: Summary{Files: in.Names(), Made: time.Now().UTC().Truncate(time.Second)}}
	err := bulk.Write(ctx, path, format, func(w *bulk.Writer) (any, error) {
		b.titles, b.names, b.matches = w.NewTally(), w.NewTally(), w.NewTally()
		if err := in.Each(ctx, progress.Of(bulk.Reading), func(source bulk.Source) error {
			if dump.Is(source) || strings.Contains(strings.ToLower(filepath.Base(source.Name)), ".xml") {
				return b.readDump(source)
			}
			return b.readTable(source)
		}); err != nil {
			return nil, err
		}
		if b.site == nil {
			b.site = &dump.Site{Language: cmp.Or(in.Language, "en")}
			b.summary.Address = "https://" + b.site.Language + ".wikipedia.org/wiki/"
		}
		b.summary.Language, b.summary.CaseSensitive = b.site.Language, b.site.CaseSensitive
		d := newDeriver(b.categories, b.site.IsEnglish())
		if err := b.followRedirects(ctx, d, progress); err != nil {
			return nil, err
		}
		if err := d.byPatterns(ctx, b.matches, progress); err != nil {
			return nil, err
		}
		d.byInference()
		if err := b.writeCategories(w, d); err != nil {
			return nil, err
		}
		return &b.summary, b.writeNames(ctx, w, progress)
	})
	return b.summary, err
}

func (b *builder) add(name, kind, value string, count int64) {
	b.names.Add(count, strings.ToLower(name), name, kind, value)
}

// followRedirects moves the facts from titles to names. Like MediaWiki, it follows one redirect and no more.
func (b *builder) followRedirects(ctx context.Context, d *deriver, progress bulk.Progress) error {
	var title, page string
	return b.titles.Each(ctx, progress.Of(bulk.Sorting), func(fields []string, count int64) error {
		kind, value := fields[1], fields[2]
		if fields[0] != title {
			title, page = fields[0], fields[0]
			switch kind {
			case isRedirect:
				page = value
				b.summary.Redirects++
			case isInTable:
				kind = isArticle
			}
			// Every string is taken to link to its own article.
			b.add(title, linksTo, page, 1)
			if kind == isArticle {
				b.summary.Articles++
				if bare := withoutQualifier(title); bare != title {
					b.add(bare, linksTo, page, 1)
				}
			}
		}
		switch kind {
		case isArticle:
			categories := slices.DeleteFunc(parseConcepts(value), func(c taxonomy.Concept) bool { return b.categories.upkeep[c] })
			d.byConnectivity(title, categories)
			b.add(title, kind, formatConcepts(categories[:min(len(categories), mostCategories)]...), 1)
		case isDisambiguation, isRedirect:
			b.add(title, kind, value, 1)
		case linksTo:
			if value != "" {
				b.add(value, kind, page, count)
			}
		case isListed:
			b.add(page, kind, value, 1)
		}
		return b.names.Err()
	})
}

// withoutQualifier gives "Mercury" for "Mercury (planet)".
func withoutQualifier(title string) string {
	if start := strings.LastIndex(title, " ("); start > 0 && strings.HasSuffix(title, ")") {
		return title[:start]
	}
	return title
}

func (b *builder) writeCategories(w *bulk.Writer, d *deriver) error {
	graphs, pruned := d.finish()
	b.summary.CategoryLinks, b.summary.IsA = len(graphs.network.parents), len(graphs.taxonomy.parents)
	b.summary.Found, b.summary.Pruned = d.found, pruned
	for c := range taxonomy.Concept(b.categories.size()) {
		if b.categories.upkeep[c] {
			continue
		}
		name := b.categories.name(c)
		b.summary.Categories++
		b.names.Add(1, categoryKey(name), "", isCategory, formatConcepts(c))
		if err := cmp.Or(w.Append(nameKey(c), name), b.names.Err()); err != nil {
			return err
		}
	}
	b.categories = nil
	return graphs.write(w)
}
