package search

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
)

// QueryError says where a query goes wrong, and why.
type QueryError struct {
	// Place is in code points of the query.
	Place annotation.Range
	Cause string
}

func (e *QueryError) Error() string {
	return fmt.Sprintf("at character %d of the query: %s", e.Place.Start+1, e.Cause)
}

func wrong(place annotation.Range, cause string, args ...any) *QueryError {
	return &QueryError{place, fmt.Sprintf(cause, args...)}
}

type tokenKind int

const (
	endToken tokenKind = iota
	openToken
	closeToken
	andToken
	orToken
	notToken
	// fieldToken is "name:", and attributeToken "name=".
	fieldToken
	attributeToken
	valueToken
)

type token struct {
	kind   tokenKind
	place  annotation.Range
	quoted bool
	pattern
}

// pattern is a value, and how loosely it matches.
type pattern struct {
	text   string
	prefix bool
	// slips is how many letters of each word may be wrong.
	slips int
}

// byLength allows more slips in a longer word.
const byLength = -1

// Word processors and Chinese keyboards give the other forms.
const (
	openers = "(（"
	closers = ")）"
	quotes  = `"“”„`
	colons  = ":："
)

var operators = map[string]tokenKind{"and": andToken, "or": orToken, "not": notToken}

type lexer struct {
	text annotation.Text
	at   int
}

func lex(text annotation.Text) ([]token, error) {
	l := lexer{text: text}
	var tokens []token
	for {
		for l.at < len(text) && unicode.IsSpace(text[l.at]) {
			l.at++
		}
		start := l.at
		t, err := l.next()
		if err != nil {
			return nil, err
		}
		t.place = l.since(start)
		if tokens = append(tokens, t); t.kind == endToken {
			return tokens, nil
		}
	}
}

func (l *lexer) since(start int) annotation.Range { return annotation.Range{Start: start, End: l.at} }

func (l *lexer) sees(characters string) bool {
	return l.at < len(l.text) && strings.ContainsRune(characters, l.text[l.at])
}

func (l *lexer) take(characters string) bool {
	seen := l.sees(characters)
	if seen {
		l.at++
	}
	return seen
}

func (l *lexer) atGap() bool {
	return l.at == len(l.text) || unicode.IsSpace(l.text[l.at]) || l.sees(openers+closers+quotes)
}

func (l *lexer) next() (t token, err error) {
	start := l.at
	switch {
	case l.at == len(l.text):
		return token{kind: endToken}, nil
	case l.take(openers):
		return token{kind: openToken}, nil
	case l.take(closers):
		return token{kind: closeToken}, nil
	case l.take("-"):
		if l.at == len(l.text) || unicode.IsSpace(l.text[l.at]) {
			return t, wrong(l.since(start), "a minus stands right before what to leave out, as in -type:PER")
		}
		return token{kind: notToken}, nil
	case l.take(quotes):
		t.quoted = true
		if t.text, err = l.quotation(); err != nil {
			return t, err
		}
	default:
		// The colon of "10:30" ends no field.
		for !l.atGap() && !l.sees("*~=") && (!l.sees(colons) || !unicode.IsLetter(l.text[start])) {
			l.at++
		}
		t.text = l.text.Slice(l.since(start))
	}
	switch {
	case !t.quoted && l.take(colons):
		t.kind = fieldToken
	case l.take("="):
		if t.kind = attributeToken; t.text == "" {
			err = wrong(l.since(start), "= follows an attribute's name with no space, as in gender=female")
		}
	default:
		t.kind, err = valueToken, l.looseness(&t.pattern)
		if operator, ok := operators[strings.ToLower(t.text)]; ok && t.bare() {
			t.kind = operator
		}
	}
	return t, err
}

// bare is set for a word that may be one of the language's own.
func (t token) bare() bool { return !t.quoted && !t.prefix && t.slips == 0 }

func (l *lexer) quotation() (string, error) {
	start := l.at - 1
	var text strings.Builder
	for !l.take(quotes) {
		if l.take(`\`); l.at == len(l.text) {
			return "", wrong(l.since(start), "this quotation mark is never closed")
		}
		text.WriteRune(l.text[l.at])
		l.at++
	}
	return text.String(), nil
}

func (l *lexer) looseness(p *pattern) error {
	start := l.at
	for l.sees("*~") || l.at > start && !l.atGap() {
		l.at++
	}
	switch suffix := l.text.Slice(l.since(start)); suffix {
	case "":
	case "*":
		p.prefix = true
	case "~":
		p.slips = byLength
	case "~1", "~2":
		p.slips = int(suffix[1] - '0')
	default:
		if suffix[0] == '*' {
			return wrong(l.since(start), "* stands only at the end of a word, as in presid*")
		}
		return wrong(l.since(start), "a word ends in ~, ~1 or ~2 to allow for wrong letters")
	}
	return nil
}

// quote writes a value so that a query reads it as it stands.
func quote(value string) string {
	_, operator := operators[strings.ToLower(value)]
	special := strings.ContainsFunc(value, unicode.IsSpace) || strings.ContainsAny(value, openers+closers+quotes+colons+`*~=\`)
	if value != "" && value[0] != '-' && !special && !operator && !slices.Contains(keywords, strings.ToLower(value)) {
		return value
	}
	var quoted strings.Builder
	for _, r := range value {
		if strings.ContainsRune(quotes+`\`, r) {
			quoted.WriteByte('\\')
		}
		quoted.WriteRune(r)
	}
	return `"` + quoted.String() + `"`
}
