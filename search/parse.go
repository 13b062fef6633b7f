package search

import (
	"slices"
	"strings"

	"referent/annotation"
)

// These bound what a query costs.
const (
	maxLength      = 1000
	maxDepth       = 12
	maxConditions  = 32
	maxWords       = 64
	maxFuzzyWords  = 6
	maxFuzzyLength = 40
)

type operator int

const (
	// test compares a field with a pattern.
	test operator = iota
	// allOf holds for every mention when it has no parts.
	allOf
	anyOf
	negation
	// related holds where its field leads to a mention that matches its one part.
	related
)

// condition is a query, or a part of one.
type condition struct {
	operator operator
	field    field
	pattern  pattern
	parts    []condition
	place    annotation.Range
}

// parser reads this grammar, in which a field applies to each value in its unit:
//
//	choice = series {"or" series}
//	series = unit {["and"] unit}
//	unit   = "not" unit | "-" unit | "(" choice ")" | field unit | value
type parser struct {
	text                          annotation.Text
	tokens                        []token
	at                            int
	conditions, words, fuzzyWords int
}

func parse(query string) (condition, error) {
	text := annotation.Text(query)
	if len(text) > maxLength {
		return condition{}, wrong(annotation.Range{Start: maxLength, End: len(text)}, "a query has at most %d characters", maxLength)
	}
	tokens, err := lex(text)
	if err != nil || len(tokens) == 1 {
		return condition{operator: allOf}, err
	}
	p := parser{text: text, tokens: tokens}
	c, err := p.choice(field{}, 0)
	if err == nil && p.peek().kind == closeToken {
		err = p.missing()
	}
	return c, err
}

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) take(kind tokenKind) bool {
	taken := p.peek().kind == kind
	if taken {
		p.at++
	}
	return taken
}

func (p *parser) choice(f field, depth int) (condition, error) {
	return joined(anyOf, func() (condition, error) { return p.series(f, depth) }, func() bool { return p.take(orToken) })
}

func (p *parser) series(f field, depth int) (condition, error) {
	return joined(allOf, func() (condition, error) { return p.unit(f, depth) }, func() bool {
		return p.take(andToken) || !slices.Contains([]tokenKind{endToken, closeToken, orToken}, p.peek().kind)
	})
}

func joined(by operator, next func() (condition, error), more func() bool) (condition, error) {
	whole := condition{operator: by}
	for ok := true; ok; ok = more() {
		part, err := next()
		if err != nil {
			return whole, err
		}
		whole.parts = append(whole.parts, part)
	}
	if len(whole.parts) == 1 {
		return whole.parts[0], nil
	}
	return whole, nil
}

func (p *parser) unit(f field, depth int) (condition, error) {
	t := p.peek()
	switch {
	case depth > maxDepth:
		return condition{}, wrong(t.place, "conditions nest at most %d deep", maxDepth)
	case p.take(valueToken):
		return p.value(f, t)
	case p.take(notToken):
		part, err := p.unit(f, depth+1)
		return condition{operator: negation, parts: []condition{part}}, err
	case p.take(openToken):
		inner, err := p.choice(f, depth+1)
		if err == nil && !p.take(closeToken) {
			err = wrong(t.place, "this bracket is never closed")
		}
		return inner, err
	case p.take(fieldToken) || p.take(attributeToken):
		if f.name != "" {
			return condition{}, wrong(t.place, "a value belongs here, not another field. Text with a colon or = goes in quotes")
		}
		return p.within(t, depth+1)
	default:
		return condition{}, p.missing()
	}
}

// within reads what follows a field.
func (p *parser) within(t token, depth int) (condition, error) {
	f, err := fieldOf(t)
	if err != nil {
		return condition{}, err
	}
	if f.kind == ofMentions {
		if err := p.spend(t.place); err != nil {
			return condition{}, err
		}
		part, err := p.unit(field{}, depth)
		return condition{operator: related, field: f, parts: []condition{part}}, err
	}
	c, err := p.unit(f, depth)
	if c.operator != test && slices.Contains(levels, f.name) {
		// So that pronoun:(not it) finds only pronouns.
		c = condition{operator: allOf, parts: []condition{{field: field{name: "level", kind: ofValues}, pattern: pattern{text: f.name}}, c}}
	}
	return c, err
}

func (p *parser) value(f field, t token) (condition, error) {
	if f.name == "" && t.bare() && slices.Contains(keywords, strings.ToLower(t.text)) {
		f = field{name: "is", kind: ofValues}
	}
	if err := f.check(t); err != nil {
		return condition{}, err
	}
	if f.kind == ofWords {
		words := t.words()
		if p.words += len(words); t.slips != 0 {
			p.fuzzyWords += len(words)
			if t.place.Len() > maxFuzzyLength {
				return condition{}, wrong(t.place, "~ is for at most %d characters", maxFuzzyLength)
			}
		}
	}
	return condition{field: f, pattern: t.pattern, place: t.place}, p.spend(t.place)
}

// spend counts one more condition, and reports the first limit that is passed.
func (p *parser) spend(place annotation.Range) error {
	switch p.conditions++; {
	case p.conditions > maxConditions:
		return wrong(place, "a query has at most %d conditions", maxConditions)
	case p.words > maxWords:
		return wrong(place, "a query has at most %d words", maxWords)
	case p.fuzzyWords > maxFuzzyWords:
		return wrong(place, "a query has at most %d words with ~", maxFuzzyWords)
	}
	return nil
}

// missing explains why the next token cannot stand where it does.
func (p *parser) missing() error {
	t, before := p.peek(), token{kind: endToken}
	if p.at > 0 {
		before = p.tokens[p.at-1]
	}
	written := p.text.Slice(t.place)
	switch {
	case t.kind == andToken || t.kind == orToken:
		return wrong(t.place, `“%s” joins two conditions. To find the word itself, write "%[1]s"`, written)
	case before.kind == fieldToken || before.kind == attributeToken:
		return wrong(before.place, "a value must follow “%s”", p.text.Slice(before.place))
	case before.kind == andToken || before.kind == orToken || before.kind == notToken:
		return wrong(before.place, `a condition must follow “%s”. To find a word such as this, put it in quotes`, p.text.Slice(before.place))
	case before.kind == openToken && t.kind == closeToken:
		return wrong(annotation.Range{Start: before.place.Start, End: t.place.End}, "these brackets are empty")
	case before.kind == openToken:
		return wrong(before.place, "this bracket is never closed")
	default:
		return wrong(t.place, "this bracket closes none")
	}
}

// Narrow returns a query for what matches both a query and one more condition.
func Narrow(query, by string) string {
	query = strings.TrimSpace(query)
	// Brackets are needed only if the condition would join the last choice.
	if c, err := parse(query + " " + by); err == nil && c.operator == anyOf {
		query = "(" + query + ")"
	}
	return strings.TrimSpace(query + " " + by)
}
