package patterns

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/dump"
	"referent/internal/words"
)

// maxCount keeps the sums of a table far from overflowing.
const maxCount = 1_000_000_000_000

// Load replaces the store at path by tables of instance, class and count.
func Load(ctx context.Context, path string, tables bulk.Sources, progress bulk.Progress) (Summary, error) {
	return write(ctx, path, tables, progress, func(add func(Pair, int) error) error {
		return tables.Each(ctx, progress.Of(bulk.Reading), func(table bulk.Source) error {
			return table.Rows(bulk.Layout{Columns: []string{"instance", "class", "count"}, Visit: func(cells []string) error {
				count, err := strconv.Atoi(cells[2])
				if err != nil || count < 0 || count > maxCount {
					return fmt.Errorf("the count %q is not a whole number from 0 to %s, in digits alone", cells[2], words.Number(maxCount))
				}
				if pair := (Pair{Key(cells[0]), Key(cells[1])}); count > 0 && pair.Member != "" && pair.Group != "" {
					return add(pair, count)
				}
				return nil
			}})
		})
	})
}

// ErrNoMatch says that some text gave nothing to store.
var ErrNoMatch = errors.New("no “Xs such as Y” or “Y and other Xs” was found; the patterns are English")

// Count replaces the store at path by the matches in dumps and plain texts.
func Count(ctx context.Context, path string, texts bulk.Sources, progress bulk.Progress) (Summary, error) {
	return write(ctx, path, texts, progress, func(add func(Pair, int) error) error {
		matched := false
		scan := func(text string) (err error) {
			Instances(text, func(pair Pair) { matched, err = true, cmp.Or(err, add(pair, 1)) })
			return err
		}
		err := texts.Each(ctx, progress.Of(bulk.Reading), func(source bulk.Source) error {
			if !dump.Is(source) {
				return scanText(source, scan)
			}
			return dump.Read(source, func(page *dump.Page) error {
				if page.Namespace != dump.Article {
					return nil
				}
				return scan(page.Prose())
			})
		})
		if err == nil && !matched {
			return ErrNoMatch
		}
		return err
	})
}

func scanText(source bulk.Source, scan func(string) error) error {
	var text paragraphs
	if err := source.Lines(func(line string) error { return scan(text.add(line)) }); err != nil {
		return err
	}
	return scan(text.add(""))
}

// InText finds the Instances of a plain text, whose lines may be wrapped.
func InText(text string, found func(Pair)) {
	var joined paragraphs
	for line := range strings.Lines(text) {
		Instances(joined.add(line), found)
	}
	Instances(joined.add(""), found)
}

// paragraphs joins the lines of wrapped text, so that a pattern can run over a line's end.
type paragraphs struct{ pending []byte }

// add takes a line, and returns the paragraph that it ends, if any.
func (p *paragraphs) add(line string) (paragraph string) {
	const longest = 1 << 20
	size := len(p.pending)
	for word := range strings.FieldsSeq(line) {
		p.pending = append(append(p.pending, ' '), word...)
	}
	if len(p.pending) == size || len(p.pending) > longest {
		paragraph, p.pending = string(p.pending), p.pending[:0]
	}
	return paragraph
}

var countable = regexp.MustCompile(`(?i)^[^.].*\.(txt|xml(-p\d+p\d+)?)(\.gz|\.bz2)?$`)

// Find replaces each folder among paths by the .txt and .xml files in it,
// packed or not, and counts the files that it passes over.
func Find(paths []string) (texts bulk.Sources, skipped int, err error) {
	for _, root := range paths {
		before := len(texts.Paths)
		// With a separator at its end, a link to a folder is followed. A file then fails to open.
		err := filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case entry == nil:
				texts.Paths = append(texts.Paths, root)
				return nil
			case !entry.IsDir() && countable.MatchString(entry.Name()):
				texts.Paths = append(texts.Paths, path)
			case !entry.IsDir():
				skipped++
			}
			return err
		})
		if err != nil {
			return texts, 0, err
		}
		if len(texts.Paths) == before {
			return texts, 0, fmt.Errorf("%s has no .txt or .xml files", root)
		}
	}
	return texts, skipped, nil
}
