package demo

import (
	"errors"
	"fmt"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// story is a file with its markup taken apart. A line is a paragraph, and one
// that starts with "@Name: " is that speaker's turn. Brackets nest, and each
// holds a tag, a space and the words:
//
//	[ilse:person Mayor {Ilse Varnholt}]  an entity's first mention gives its type; {a name}
//	[ilse the <mayor>]                   <the head of a nominal>
//	[ilse she]                           a pronoun has no marked head
//	[:object a <rope>]                   an entity with one mention needs no label
//	[ilse,or=petra she]                  ambiguous between two entities
//	[both:person,sum=ilse+petra they]    a split antecedent
//	[:object,part=ferry the <engine>]    bridging, by any relation of the scheme
//	[~late The ferry was late]           a stretch of discourse, and no mention
//	[:abstract,deixis=late That]         discourse deixis
//	[!expletive It]                      non-referring, of any kind in the scheme
type story struct {
	file       string
	text       annotation.Text
	paragraphs []annotation.Range
	// speakers has an entry for each paragraph.
	speakers []string
	// brackets are in the order in which they open.
	brackets []*bracket
}

type bracket struct {
	line        int
	tag         string
	words, head annotation.Range
	level       annotation.Level
}

func parse(file, markup string) (*story, error) {
	s := &story{file: file}
	for i, line := range strings.Split(markup, "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if err := s.addParagraph(line, i+1); err != nil {
			return nil, s.problem(i+1, err)
		}
	}
	s.text = append(s.text, '\n')
	return s, nil
}

func (s *story) problem(line int, cause error) error {
	return &format.Problem{File: s.file, Line: line, Cause: cause.Error()}
}

func (s *story) addParagraph(markup string, line int) error {
	var speaker string
	if turn, spoken := strings.CutPrefix(markup, "@"); spoken {
		if speaker, markup, spoken = strings.Cut(turn, ": "); !spoken {
			return errors.New(`a turn starts with "@Name: "`)
		}
	}
	if len(s.paragraphs) > 0 {
		s.text = append(s.text, '\n', '\n')
	}
	start := len(s.text)
	if err := s.addWords(markup, line); err != nil {
		return err
	}
	s.paragraphs = append(s.paragraphs, annotation.Range{Start: start, End: len(s.text)})
	s.speakers = append(s.speakers, speaker)
	return nil
}

const marks = "[]{}<>"

func (s *story) addWords(markup string, line int) error {
	var open []*bracket
	for {
		at := strings.IndexAny(markup, marks)
		if at < 0 {
			break
		}
		s.text = append(s.text, []rune(markup[:at])...)
		mark, rest := markup[at], markup[at+1:]
		var err error
		switch last := len(open) - 1; {
		case mark == '[':
			b := &bracket{line: line, level: annotation.Pronoun, words: annotation.Range{Start: len(s.text)}}
			if b.tag, rest, _ = strings.Cut(rest, " "); b.tag == "" || strings.ContainsAny(b.tag, marks) {
				err = errors.New("a bracket starts with a tag and a space")
			}
			open, s.brackets = append(open, b), append(s.brackets, b)
		case last < 0:
			err = fmt.Errorf("%q stands outside any bracket", mark)
		case mark == ']':
			open[last].words.End = len(s.text)
			open = open[:last]
		default:
			rest, err = s.addHead(open[last], mark, rest)
		}
		if err != nil {
			return err
		}
		markup = rest
	}
	if len(open) > 0 {
		return fmt.Errorf("the bracket tagged %q is never closed", open[len(open)-1].tag)
	}
	s.text = append(s.text, []rune(markup)...)
	return nil
}

// addHead reads the head that mark opens, and returns the markup after it.
func (s *story) addHead(b *bracket, mark byte, markup string) (string, error) {
	end := strings.IndexAny(markup, marks)
	if end <= 0 || b.level != annotation.Pronoun {
		return "", fmt.Errorf("the bracket tagged %q has an empty head, or two heads", b.tag)
	}
	switch string([]byte{mark, markup[end]}) {
	case "{}":
		b.level = annotation.Name
	case "<>":
		b.level = annotation.Nominal
	default:
		return "", fmt.Errorf("the head in the bracket tagged %q is neither {a name} nor <a noun>", b.tag)
	}
	b.head.Start = len(s.text)
	s.text = append(s.text, []rune(markup[:end])...)
	b.head.End = len(s.text)
	return markup[end+1:], nil
}
