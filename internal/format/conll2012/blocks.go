package conll2012

import (
	"iter"
	"regexp"
	"strings"

	"referent/internal/format"
	"referent/internal/format/wordwise"
)

const endLine = "#end document\n"

// block is one document or part.
type block struct {
	// line is that of the header.
	line int
	// text runs from the header to the end line, both of which it always has.
	text, title string
}

var (
	headerPattern = regexp.MustCompile(`^#[ \t]*(?i:begin[ \t]+document)\b(.*)`)
	endPattern    = regexp.MustCompile(`^#[ \t]*(?i:end[ \t]+document)\b[^#]*`)
)

// blocks cuts a file at its headers. One that has none is a single document.
func blocks(f *wordwise.File) iter.Seq2[block, *format.Problem] {
	return func(yield func(block, *format.Problem) bool) {
		var open *block
		var start, offset, line, stray int
		headed := false
		// finish yields what has come since the last header or end line.
		finish := func(end string) bool {
			b, strayAt := open, stray
			open, stray = nil, 0
			if b == nil {
				return strayAt == 0 || yield(block{}, wordwise.Fault(strayAt, "the rows from here on stand outside #begin document … #end document"))
			}
			if end == "" {
				end = endLine
				f.Warn(b.line, "the document that starts here has no #end document, so it may be cut short")
			}
			b.text = withLineEnd(strings.TrimLeft(f.Text[start:offset], " \t")) + withLineEnd(end)
			return yield(*b, nil)
		}
		for content := range strings.Lines(f.Text) {
			line++
			next, rest := offset+len(content), strings.TrimLeft(content, " \t")
			if strings.HasPrefix(rest, "#") {
				// Where files without a last line end were joined, a header follows on the line.
				if end := endPattern.FindString(rest); end != "" {
					if !finish(end) {
						return
					}
					rest = rest[len(end):]
				}
				if header := headerPattern.FindStringSubmatch(rest); header != nil {
					if !finish("") {
						return
					}
					open, start, headed = &block{line: line, title: header[1]}, next-len(rest), true
				}
			} else if open == nil && stray == 0 && strings.TrimSpace(rest) != "" {
				stray = line
			}
			offset = next
		}
		if !headed && stray > 0 {
			yield(block{text: "#begin document (" + f.Stem + "); part 000\n" + withLineEnd(f.Text) + endLine, title: f.Stem}, nil)
		} else {
			finish("")
		}
	}
}

func withLineEnd(text string) string { return strings.TrimSuffix(text, "\n") + "\n" }
