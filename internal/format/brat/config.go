package brat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"referent/internal/format/marks"
)

// config gathers what annotation.conf must declare for the documents of an export.
type config struct {
	types, relations map[string]bool
	attributes       map[string]*attribute
}

type attribute struct{ holders, values map[string]bool }

func newConfig() *config {
	return &config{types: map[string]bool{untyped: true}, relations: map[string]bool{}, attributes: map[string]*attribute{}}
}

func (c *config) addValue(name, holder, value string) {
	if c.attributes[name] == nil {
		c.attributes[name] = &attribute{map[string]bool{}, map[string]bool{}}
	}
	c.attributes[name].holders[holder], c.attributes[name].values[value] = true, true
}

func sorted[V any](set map[string]V) []string { return slices.Sorted(maps.Keys(set)) }

func (c *config) bytes() []byte {
	// Relations come first, since a reader looks at the start of the file for coreference.
	file := []byte("[relations]\n")
	delete(c.relations, identityType)
	for _, name := range append([]string{identityType}, sorted(c.relations)...) {
		file = fmt.Appendf(file, "%s\tArg1:<ENTITY>, Arg2:<ENTITY>\n", name)
	}
	file = append(file, "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n"...)
	file = fmt.Appendf(file, "\n[entities]\n%s\n\n[events]\n\n[attributes]\n", strings.Join(sorted(c.types), "\n"))
	for _, name := range sorted(c.attributes) {
		a := c.attributes[name]
		file = fmt.Appendf(file, "%s\tArg:%s", name, strings.Join(sorted(a.holders), "|"))
		if len(a.values) > 1 || !a.values[marks.Flag] {
			file = fmt.Appendf(file, ", Value:%s", strings.Join(sorted(a.values), "|"))
		}
		file = append(file, '\n')
	}
	return file
}
