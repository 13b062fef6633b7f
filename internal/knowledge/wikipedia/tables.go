package wikipedia

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/dump"
)

// Tables stand in for a dump. Either kind may be missing.
type Tables struct {
	// Language is the code of the Wikipedia that they come from.
	Language string
	// Aliases have a name, a title and a weight, which may be a count or a probability.
	Aliases bulk.Sources
	// Categories have a category and a parent.
	Categories bulk.Sources
}

// A weight is counted in millionths.
const (
	weightScale = 1e6
	maxWeight   = 1e9
)

var languageCode = regexp.MustCompile(`^[a-z]{2,8}(-[a-z]{1,9}){0,2}$`)

// Check reports what is wrong with the tables' description.
func (t Tables) Check() error {
	if !languageCode.MatchString(t.Language) {
		return fmt.Errorf(`%q is not the code of a Wikipedia's language, such as "en"`, t.Language)
	}
	if len(t.Aliases.Paths)+len(t.Categories.Paths) == 0 {
		return errors.New("there is no table to load")
	}
	return nil
}

// Load replaces the store at path by one made from tables. After an error the store is as it was.
func Load(ctx context.Context, path string, tables Tables, progress bulk.Progress) (Summary, error) {
	if err := tables.Check(); err != nil {
		return Summary{}, err
	}
	return build(ctx, path, append(tables.Aliases.Names(), tables.Categories.Names()...), progress, func(b *builder) error {
		b.site, b.summary.Address = &dump.Site{Language: tables.Language}, "https://"+tables.Language+".wikipedia.org/wiki/"
		if err := tables.Aliases.Each(ctx, progress.Of("Reading aliases"), func(table bulk.Source) error {
			return table.Rows([]string{"name", "title", "weight"}, b.readAlias)
		}); err != nil {
			return err
		}
		return tables.Categories.Each(ctx, progress.Of("Reading categories"), func(table bulk.Source) error {
			return table.Rows([]string{"category", "parent"}, b.readParent)
		})
	})
}

func (b *builder) readAlias(cells []string) error {
	weight, err := strconv.ParseFloat(cells[2], 64)
	if err != nil || !(weight >= 0 && weight <= maxWeight) {
		return fmt.Errorf("the weight %q is not a number such as 12 or 0.25, from 0 to a billion", cells[2])
	}
	title, err := b.titleIn(cells[1])
	if err == nil && weight > 0 {
		b.titles.Add(1, title, isArticle, "")
		b.titles.Add(int64(math.Ceil(weight*weightScale)), title, linksTo, dump.Spaced(cells[0]))
	}
	return cmp.Or(err, b.titles.Err())
}

func (b *builder) readParent(cells []string) error {
	child, childErr := b.titleIn(strings.TrimPrefix(cells[0], "Category:"))
	parent, parentErr := b.titleIn(strings.TrimPrefix(cells[1], "Category:"))
	if err := cmp.Or(childErr, parentErr); err != nil {
		return err
	}
	b.categories.link(child, parent)
	return nil
}

func (b *builder) titleIn(cell string) (string, error) {
	if title := b.site.Title(cell); title != "" {
		return title, nil
	}
	return "", fmt.Errorf("%.60q cannot be a title, which has at most %d bytes and none of <>[]{}|", cell, dump.MaxTitle)
}
