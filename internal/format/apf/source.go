package apf

import (
	"fmt"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// source is an .sgm file without its tags. APF offsets index it, except that a
// few characters of the text can count as several there.
type source struct {
	text       annotation.Text
	paragraphs []annotation.Range
	// escapes are those characters, in text order.
	escapes []spelling
	// hasCRLF says that there are two ways to count the file.
	hasCRLF bool
}

// spelling is a character of the text that takes several APF offsets.
type spelling struct {
	at, offset int
	as         string
}

// generatedStart opens the sources in which references stand for characters.
// In all others, "&amp;" is five characters of the text.
const generatedStart = `<DOC GENERATOR="Referent"`

var (
	reference = regexp.MustCompile(`^&(?:lt|amp|#([0-9]{1,5}));`)
	// blockTag matches the tags of the ACE genres that set text apart.
	blockTag = regexp.MustCompile(`(?i)^</?(DOC|DOCID|DOCNO|DOCTYPE|DATE_?TIME|END_?TIME|HEADER|BODY|SLUG|HEADLINE|` +
		`DATELINE|TEXT|P|TURN|SPEAKER|POST|POSTER|POSTDATE|SUBJECT|QUOTE|ANNOTATION|TRAILER|FOOTER)[\s/>]`)
)

// scanSource gives every line end as LF. With wideLineEnds, a CRLF takes two
// offsets, as it does for tools that ran on such a copy.
func scanSource(sgm string, wideLineEnds bool) *source {
	s := &source{text: make(annotation.Text, 0, utf8.RuneCountInString(sgm)), hasCRLF: strings.Contains(sgm, "\r\n")}
	generated := strings.HasPrefix(strings.TrimSpace(sgm), generatedStart)
	lastTagEnd := strings.LastIndexByte(sgm, '>')
	blockStart := 0
	for i := 0; i < len(sgm); {
		r, size := utf8.DecodeRuneInString(sgm[i:])
		switch {
		case r == '<' && i < lastTagEnd:
			tag := sgm[i : i+strings.IndexByte(sgm[i:], '>')+1]
			if blockTag.MatchString(tag) {
				s.addParagraphs(blockStart)
				blockStart = len(s.text)
			}
			i += len(tag)
			continue
		case strings.HasPrefix(sgm[i:], "\r\n"):
			r, size = '\n', 2
			if wideLineEnds {
				s.spell("\r\n")
			}
		case r == '\r':
			r = '\n'
		case r == '&' && generated:
			if match := reference.FindStringSubmatch(sgm[i:min(i+8, len(sgm))]); match != nil {
				r, size = referenced(match), len(match[0])
				s.spell(match[0])
			}
		}
		s.text = append(s.text, r)
		i += size
	}
	s.addParagraphs(blockStart)
	return s
}

func referenced(match []string) rune {
	if code, err := strconv.Atoi(match[1]); err == nil {
		return rune(code)
	}
	if match[0] == "&lt;" {
		return '<'
	}
	return '&'
}

// spell records how the next character of the text is written.
func (s *source) spell(as string) {
	s.escapes = append(s.escapes, spelling{at: len(s.text), offset: s.offset(len(s.text)), as: as})
}

// addParagraphs cuts the text from start to its present end at blank lines.
func (s *source) addParagraphs(start int) {
	lineEnds := 2
	for i := start; i < len(s.text); i++ {
		switch r := s.text[i]; {
		case r == '\n':
			lineEnds++
		case unicode.IsSpace(r):
		case lineEnds >= 2:
			s.paragraphs, lineEnds = append(s.paragraphs, annotation.Range{Start: i, End: i + 1}), 0
		default:
			s.paragraphs[len(s.paragraphs)-1].End, lineEnds = i+1, 0
		}
	}
}

func (s *source) escapesBefore(position int) int {
	return sort.Search(len(s.escapes), func(i int) bool { return s.escapes[i].at >= position })
}

// offset turns a position in the text into an APF offset.
func (s *source) offset(position int) int {
	n := s.escapesBefore(position)
	if n == 0 {
		return position
	}
	last := s.escapes[n-1]
	return last.offset + len(last.as) + position - last.at - 1
}

// position is the inverse of offset. It rounds up inside an escape.
func (s *source) position(offset int) int {
	n := sort.Search(len(s.escapes), func(i int) bool { return s.escapes[i].offset >= offset })
	if n == 0 {
		return offset
	}
	last := s.escapes[n-1]
	return last.at + 1 + max(offset-last.offset-len(last.as), 0)
}

// spelt returns r as other tools see it in the source.
func (s *source) spelt(r annotation.Range) string {
	var out strings.Builder
	for _, escape := range s.escapes[s.escapesBefore(r.Start):s.escapesBefore(r.End)] {
		out.WriteString(s.text.Slice(annotation.Range{Start: r.Start, End: escape.at}))
		out.WriteString(escape.as)
		r.Start = escape.at + 1
	}
	out.WriteString(s.text.Slice(r))
	return out.String()
}

// generateSource marks up a document from another format. It adds no character
// outside a tag and escapes only what it must, so that offsets rarely shift.
func generateSource(doc *annotation.Document) string {
	var out strings.Builder
	written := 0
	writeUpTo := func(end int, tag string) {
		for ; written < end; written++ {
			switch r := doc.Text[written]; {
			case r == '<':
				out.WriteString("&lt;")
			case r == '&' && reference.MatchString(string(doc.Text[written:min(written+8, len(doc.Text))])):
				out.WriteString("&amp;")
			case r == '\r' || xmltree.Clean(string(r)) != string(r):
				fmt.Fprintf(&out, "&#%d;", r)
			default:
				out.WriteRune(r)
			}
		}
		out.WriteString(tag)
	}
	writeUpTo(0, generatedStart+"><BODY><TEXT>")
	for _, paragraph := range doc.Paragraphs {
		writeUpTo(paragraph.Start, "<P>")
		writeUpTo(paragraph.End, "</P>")
	}
	writeUpTo(len(doc.Text), "</TEXT></BODY></DOC>")
	return out.String()
}
