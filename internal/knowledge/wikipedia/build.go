package wikipedia

import (
	"cmp"
	"context"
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

// build replaces the store at path by what gather tells the builder.
func build(ctx context.Context, path string, files []string, progress bulk.Progress, gather func(*builder) error) (Summary, error) {
	b := &builder{categories: newCategories(), summary: Summary{Files: files, Made: time.Now().UTC().Truncate(time.Second)}}
	err := bulk.Write(ctx, path, format, func(w *bulk.Writer) (any, error) {
		b.titles, b.names, b.matches = w.NewTally(), w.NewTally(), w.NewTally()
		if err := gather(b); err != nil {
			return nil, err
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
	return b.titles.Each(ctx, progress.Of("Following redirects"), func(fields []string, count int64) error {
		kind, value := fields[1], fields[2]
		if fields[0] != title {
			if title, page = fields[0], fields[0]; kind == isRedirect {
				page = value
				b.summary.Redirects++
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
