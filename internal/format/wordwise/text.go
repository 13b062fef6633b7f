package wordwise

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
)

// Builder makes a document of words that came without their spacing. They are
// a space apart, and paragraphs a blank line.
type Builder struct {
	annotation.Document
	speaker                   string
	sentenceDue, paragraphDue bool
}

// NewBuilder has room for so many tokens.
func NewBuilder(name string, tokens int) *Builder {
	doc := annotation.Document{Name: name, Tokens: make([]annotation.Token, 0, tokens), Text: make(annotation.Text, 0, 6*tokens)}
	return &Builder{Document: doc, sentenceDue: true, paragraphDue: true}
}

// Sentence starts one at the next word, and reports whether its speaker is another.
func (b *Builder) Sentence(speaker string) (newTurn bool) {
	newTurn = speaker != b.speaker
	b.speaker, b.sentenceDue = speaker, true
	return newTurn
}

// Paragraph starts one at the next word.
func (b *Builder) Paragraph() { b.paragraphDue = true }

// Add appends a word and returns its token. An empty one is elided, so that it
// keeps its number.
func (b *Builder) Add(word string) *annotation.Token {
	if b.sentenceDue {
		b.Sentences, b.sentenceDue = append(b.Sentences, annotation.Sentence{From: len(b.Tokens), Speaker: b.speaker}), false
	}
	start := len(b.Text)
	if word = strings.TrimSpace(word); word != "" {
		if start > 0 && b.paragraphDue {
			b.Text = append(b.Text, '\n', '\n')
		} else if start > 0 {
			b.Text = append(b.Text, ' ')
		}
		if start = len(b.Text); b.paragraphDue {
			b.Paragraphs, b.paragraphDue = append(b.Paragraphs, annotation.Range{Start: start}), false
		}
		for _, r := range word {
			b.Text = append(b.Text, r)
		}
		b.Paragraphs[len(b.Paragraphs)-1].End = len(b.Text)
	}
	b.Tokens = append(b.Tokens, annotation.Token{Range: annotation.Range{Start: start, End: len(b.Text)}, Elided: word == ""})
	b.Sentences[len(b.Sentences)-1].To = len(b.Tokens)
	return &b.Tokens[len(b.Tokens)-1]
}

// Value returns a cell, or "" when it stands for no value.
func Value(cell string) string {
	if cell == "-" || cell == "_" {
		return ""
	}
	return cell
}

// Unspaced puts underscores in a value of a format that is split at white space.
func Unspaced(value string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return '_'
		}
		return r
	}, value)
}

// universalTags are those of Universal Dependencies.
var universalTags = []string{
	"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
}

// SetTags gives tokens their parts of speech from a format with one column for
// them. They are universal ones only if all can be.
func SetTags(tokens []annotation.Token, tags []string) {
	universal := !slices.ContainsFunc(tags, func(tag string) bool {
		return tag != "" && !slices.Contains(universalTags, tag)
	})
	for i, tag := range tags {
		if universal {
			tokens[i].UPOS = tag
		} else {
			tokens[i].XPOS = tag
		}
	}
}

var titlePattern = regexp.MustCompile(`(?i)^(?:\((.*)\)\s*(?:;\s*(?:part\s+0*(\d*)|_*))?|(.*?)\s*;\s*part\s+0*(\d*))$`)

// DocumentName reads a title such as "(bc/cnn_0001); part 002" as bc/cnn_0001_2.
// Part 0 adds nothing, and a placeholder gives "".
func DocumentName(title string) string {
	name, part := strings.TrimSpace(title), ""
	if match := titlePattern.FindStringSubmatch(name); match != nil {
		name, part = strings.TrimSpace(match[1]+match[3]), match[2]+match[4]
	}
	switch {
	case strings.Trim(name, "_-") == "":
		return ""
	case part == "":
		return name
	default:
		return name + "_" + part
	}
}
