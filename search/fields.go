package search

import (
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/names"
)

// fieldKind says what a field's value is compared with.
type fieldKind int

const (
	// ofWords finds the value's words in some phrase.
	ofWords fieldKind = iota
	// ofValues compares the whole value.
	ofValues
	// ofMentions takes a query that other mentions must match.
	ofMentions
)

// field is what stands before a value. The zero field is that of plain words.
type field struct {
	// name ends in "=" for an attribute.
	name string
	kind fieldKind
	// choices are all the values that it can have, if they are fixed.
	choices []string
	// reach is how many words it looks to either side.
	reach int
}

const (
	usualReach = 10
	maxReach   = 100
)

var (
	levels = []string{string(annotation.Name), string(annotation.Nominal), string(annotation.Pronoun)}
	// keywords are values of is: that need no field.
	keywords = []string{"ambiguous", "flagged"}

	fields = []field{
		{name: "name"}, {name: "nominal"}, {name: "pronoun"}, {name: "head"}, {name: "label"}, {name: "text"},
		{name: "near", reach: usualReach},
		{name: "level", kind: ofValues, choices: levels},
		{name: "is", kind: ofValues, choices: slices.Concat(keywords, []string{"suggested", "split", "deixis", "bridging", "non-referring", "singleton"})},
		{name: "link", kind: ofValues, choices: []string{"confirmed", "suggested", "rejected", "none"}},
		{name: "type", kind: ofValues}, {name: "subtype", kind: ofValues}, {name: "class", kind: ofValues},
		{name: "document", kind: ofValues}, {name: "annotator", kind: ofValues}, {name: "corpus", kind: ofValues},
		{name: "entity", kind: ofMentions},
		{name: "beside", kind: ofMentions, reach: usualReach},
	}
)

func attributeField(name string) string { return name + "=" }

func fieldOf(t token) (field, error) {
	if t.kind == attributeToken {
		return field{name: attributeField(t.text), kind: ofValues}, nil
	}
	name, reach, reaches := strings.Cut(strings.ToLower(t.text), "/")
	i := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
	if i < 0 {
		return field{}, unknownField(t, name)
	}
	f := fields[i]
	if !reaches {
		return f, nil
	}
	if f.reach == 0 {
		return f, wrong(t.place, "only near and beside take a distance")
	}
	if f.reach, _ = strconv.Atoi(reach); f.reach < 1 || f.reach > maxReach {
		return f, wrong(t.place, "a distance is a number of words from 1 to %d, as in %s/3:word", maxReach, name)
	}
	return f, nil
}

func unknownField(t token, name string) error {
	likeliest, fewest := "", 1+len(name)/3
	for _, f := range fields {
		slips := names.EditDistance(f.name, name)
		if len(name) > 2 && strings.HasPrefix(f.name, name) {
			slips = 0
		}
		if slips <= fewest {
			likeliest, fewest = f.name, slips-1
		}
	}
	if likeliest != "" {
		return wrong(t.place, "there is no field “%s”; the closest is “%s”", t.text, likeliest)
	}
	return wrong(t.place, "there is no field “%s”. An attribute is written %[1]s=value, and text with a colon goes in quotes", t.text)
}

// check reports a value that the field cannot take.
func (f field) check(t token) error {
	switch {
	case f.kind == ofWords && len(t.words()) == 0 && (t.text != "" || !t.prefix):
		return wrong(t.place, "this has no word to look for; punctuation is not searched")
	case f.kind == ofValues && t.slips != 0:
		return wrong(t.place, "~ is for words, and this value must be exact")
	case f.choices != nil && !slices.ContainsFunc(f.choices, t.matcher()):
		last := len(f.choices) - 1
		return wrong(t.place, "%s: takes %s or %s", f.name, strings.Join(f.choices[:last], ", "), f.choices[last])
	}
	return nil
}

func (p pattern) words() []string { return wordsOf(annotation.Text(p.text)) }

// matcher compares whole values, which must be caseless.
func (p pattern) matcher() func(string) bool {
	wanted := caseless(p.text)
	return func(value string) bool { return value == wanted || p.prefix && strings.HasPrefix(value, wanted) }
}
