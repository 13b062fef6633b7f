package wikipedia

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/dump"
)

// A weight is counted in millionths.
const (
	weightScale = 1e6
	maxWeight   = 1e9
)

var languageCode = regexp.MustCompile(`^[a-z]{2,8}(-[a-z]{1,9}){0,2}$`)

// CheckLanguage refuses what cannot be an Input's Language.
func CheckLanguage(code string) error {
	if code != "" && !languageCode.MatchString(code) {
		return fmt.Errorf(`%q is not the code of a Wikipedia's language, such as "en"`, code)
	}
	return nil
}

func (b *builder) readTable(source bulk.Source) error {
	return source.Rows(
		bulk.Layout{Columns: []string{"name", "title", "weight"}, Visit: b.readAlias},
		bulk.Layout{Columns: []string{"category", "parent"}, Visit: b.readParent})
}

func (b *builder) readAlias(cells []string) error {
	weight, err := strconv.ParseFloat(cells[2], 64)
	if err != nil || !(weight >= 0 && weight <= maxWeight) {
		return fmt.Errorf("the weight %q is not a number such as 12 or 0.25, from 0 to a billion", cells[2])
	}
	title, err := titleIn(cells[1])
	if err == nil && weight > 0 {
		b.titles.Add(1, title, isInTable, "")
		b.titles.Add(int64(math.Ceil(weight*weightScale)), title, linksTo, dump.Spaced(cells[0]))
	}
	return cmp.Or(err, b.titles.Err())
}

func (b *builder) readParent(cells []string) error {
	child, childErr := titleIn(strings.TrimPrefix(cells[0], "Category:"))
	parent, parentErr := titleIn(strings.TrimPrefix(cells[1], "Category:"))
	if err := cmp.Or(childErr, parentErr); err != nil {
		return err
	}
	b.categories.link(child, parent)
	return nil
}

func titleIn(cell string) (string, error) {
	if title := new(dump.Site).Title(cell); title != "" {
		return title, nil
	}
	return "", fmt.Errorf("%.60q cannot be a title, which has at most %d bytes and none of <>[]{}|", cell, dump.MaxTitle)
}
