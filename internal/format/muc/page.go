package muc

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
)

// maxDepth is how deep mentions may nest.
const maxDepth = 100

// page is one document: its text, and everything that stands between the characters.
type page struct {
	name   string
	text   annotation.Text
	corefs []coref
	// markup is all but the annotation, in order.
	markup []markup
	// spellings has the references by the position of their character.
	spellings map[int]string
	// entityTags counts the tags of the named-entity task.
	entityTags int
}

type coref struct {
	annotation.Range
	tag  string
	line int
}

type markup struct {
	at  int
	raw string
	// parts says that no paragraph goes on across it.
	parts bool
}

// fault is at a line that counts from the start of what was scanned.
type fault struct {
	line  int
	cause string
}

var (
	entityTags = []string{"ENAMEX", "TIMEX", "NUMEX"}
	inlineTags = []string{"!", "S", "B", "I", "EM", "A", "SPAN"}
)

// scan reads one document whose line ends are LF.
func scan(sgml string, line int) (*page, *fault) {
	p := &page{text: make(annotation.Text, 0, len(sgml)/2), spellings: map[int]string{}}
	head, body, foot := p.cutFrame(sgml)
	p.addFrame(head)
	line += strings.Count(head, "\n")
	var open []int
	previous := ""
	for part := range pieces(body) {
		switch name := strings.TrimPrefix(part.name, "/"); {
		case part.name == "":
			p.addText(part.raw)
		case part.name == "COREF" && len(open) == maxDepth:
			return nil, &fault{line, fmt.Sprintf("mentions nest deeper than the limit of %d; a </COREF> may be missing", maxDepth)}
		case part.name == "COREF":
			open, p.corefs = append(open, len(p.corefs)), append(p.corefs, coref{annotation.Range{Start: len(p.text)}, part.raw, line})
		case name == "COREF" && len(open) == 0:
			return nil, &fault{line, "</COREF> closes nothing"}
		case name == "COREF":
			p.corefs[open[len(open)-1]].End, open = len(p.text), open[:len(open)-1]
		case part.name == "/DOC" && part.offset+len(part.raw) < len(body):
			return nil, &fault{line, "</DOC> closes nothing"}
		case slices.Contains(entityTags, name):
			if name == part.name {
				p.entityTags++
			}
		default:
			p.markup = append(p.markup, markup{len(p.text), part.raw, !slices.Contains(inlineTags, name)})
		}
		p.noteName(previous, part)
		line, previous = line+strings.Count(part.raw, "\n"), part.name
	}
	if len(open) > 0 {
		return nil, &fault{p.corefs[open[0]].line, "this <COREF> is never closed"}
	}
	p.addFrame(foot)
	return p, nil
}

// The frame of a document whose header is only its name.
const (
	frameStart = "<DOC>\n<DOCNO> "
	frameBody  = " </DOCNO>\n<TXT>\n"
	frameEnd   = "\n</TXT>\n</DOC>"
)

var (
	bareHead = regexp.MustCompile(`\A<DOC>\s*<DOCNO>([^<]*)</DOCNO>\s*<TXT>[ \t]*\n`)
	bareFoot = regexp.MustCompile(`\A\n</TXT>\s*</DOC>\z`)
)

// cutFrame parts a document in that frame, whose text is then only its body.
// Any other header can hold mentions, and is text.
func (p *page) cutFrame(sgml string) (head, body, foot string) {
	match, end := bareHead.FindStringSubmatch(sgml), strings.LastIndex(sgml, "\n</TXT>")
	if match == nil || end < len(match[0]) || !bareFoot.MatchString(sgml[end:]) {
		return "", sgml, ""
	}
	p.name = strings.TrimSpace(plain(match[1]))
	return match[0], sgml[len(match[0]):end], sgml[end:]
}

func (p *page) addFrame(part string) {
	if part != "" {
		p.markup = append(p.markup, markup{len(p.text), part, true})
	}
}

func (p *page) noteName(previous string, part piece) {
	switch {
	case p.name != "":
	case part.name == "" && (previous == "DOCNO" || previous == "DOCID"):
		p.name = strings.TrimSuffix(strings.TrimSpace(plain(part.raw)), ".")
	case part.name == "DOC":
		for name, value := range attributes(part.raw) {
			if name == "DOCNO" || name == "ID" {
				p.name = cmp.Or(p.name, strings.TrimSpace(value))
			}
		}
	}
}

func (p *page) addText(text string) {
	for meant, spelling := range stretches(text) {
		if meant == "" {
			p.markup = append(p.markup, markup{at: len(p.text), raw: spelling})
		} else if spelling != "" {
			p.spellings[len(p.text)] = spelling
		}
		for _, r := range meant {
			p.text = append(p.text, r)
		}
	}
}

// paragraphs parts the text at blank lines and at the tags of blocks.
func (p *page) paragraphs() (found []annotation.Range) {
	lineEnds, rest := 2, p.markup
	for i, r := range p.text {
		for ; len(rest) > 0 && rest[0].at <= i; rest = rest[1:] {
			if rest[0].parts {
				lineEnds = 2
			}
		}
		if r == '\n' {
			lineEnds++
		}
		if unicode.IsSpace(r) {
			continue
		}
		if lineEnds >= 2 {
			found = append(found, annotation.Range{Start: i})
		}
		found[len(found)-1].End, lineEnds = i+1, 0
	}
	return found
}
