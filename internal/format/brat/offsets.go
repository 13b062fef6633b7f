package brat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"referent/annotation"
)

// counting is one way in which a tool may have counted a text.
type counting struct {
	width func(rune) int
	// lineEnd is what each line end counts, or 0 for as many characters as it has.
	lineEnd int
	// start is where the text begins: after a byte order mark, if that was counted.
	start int
}

// countings has brat's own first. Files keep their offsets when an editor or
// version control changes the line ends or the byte order mark of the text.
var countings = func() (all []counting) {
	for _, width := range []func(rune) int{func(rune) int { return 1 }, utf16.RuneLen, utf8.RuneLen} {
		for _, start := range []int{0, width('\ufeff')} {
			for lineEnd := range 3 {
				all = append(all, counting{width, lineEnd, start})
			}
		}
	}
	return all
}()

// positions gives for each offset into stored the place in the text with LF.
func (c counting) positions(stored string) []int32 {
	positions, at := make([]int32, c.start, c.start+len(stored)+1), int32(0)
	for i, r := range stored {
		width := c.width(r)
		switch {
		case r == '\r' && strings.HasPrefix(stored[i:], "\r\n"):
			continue
		case r == '\n' && i > 0 && stored[i-1] == '\r':
			width = cmp.Or(c.lineEnd, 2)
		case r == '\n' || r == '\r':
			width = cmp.Or(c.lineEnd, 1)
		}
		for range width {
			positions = append(positions, at)
		}
		at++
	}
	return append(positions, at)
}

// in returns the ranges of s in the text, or nil if one ends after it.
func (s *span) in(positions []int32) annotation.Span {
	placed := make(annotation.Span, len(s.ranges))
	for i, r := range s.ranges {
		if r.End >= len(positions) {
			return nil
		}
		placed[i] = annotation.Range{Start: int(positions[r.Start]), End: int(positions[r.End])}
	}
	return placed
}

// fits compares the text at placed with the span's own, which brat lets a file
// leave out. Tools differ in how they write white space there.
func (s *span) fits(placed annotation.Span, text annotation.Text) bool {
	rest := s.text
	if placed == nil || rest == "" {
		return placed != nil
	}
	for _, r := range placed {
		for _, character := range text[r.Start:r.End] {
			if unicode.IsSpace(character) {
				continue
			}
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
			stated, size := utf8.DecodeRuneInString(rest)
			if rest = rest[size:]; size == 0 || stated != character {
				return false
			}
		}
	}
	return strings.TrimSpace(rest) == ""
}

// place moves the spans into text, by the counting under which most of them fit.
func (r *reader) place(spans []span, stored string, text annotation.Text) error {
	var positions []int32
	var misfits []*span
	for _, c := range countings {
		tried, wrong := c.positions(stored), []*span(nil)
		for i := range spans {
			if s := &spans[i]; !s.fits(s.in(tried), text) {
				wrong = append(wrong, s)
			}
		}
		if positions == nil || len(wrong) < len(misfits) {
			positions, misfits = tried, wrong
		}
		if len(misfits) == 0 {
			break
		}
	}
	for _, s := range misfits {
		placed := s.in(positions)
		cause := fmt.Sprintf("%s ends after the text, which has %d characters", s.id, len(text))
		if placed != nil {
			found := annotation.Range{Start: placed[0].Start, End: min(placed[0].End, placed[0].Start+60)}
			cause = fmt.Sprintf("%s says %.60q, and the text there is %q", s.id, s.text, text.Slice(found))
		}
		// Real corpora have the odd slip. Many mean that the offsets are for another text.
		if placed == nil || len(misfits)*10 > len(spans) {
			return r.in.Problem(r.path, s.line, "%s; %d of %d spans do not fit, so check that the text is unchanged and belongs to this file",
				cause, len(misfits), len(spans))
		}
		r.warn(s.line, "%s; the offsets were taken", cause)
	}
	for i := range spans {
		spans[i].ranges = joined(spans[i].in(positions), text)
	}
	return nil
}

// isLineBreak holds wherever Python, and so brat, ends a line.
func isLineBreak(r rune) bool {
	return '\n' <= r && r <= '\r' || '\x1c' <= r && r <= '\x1e' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// joined puts fragments in order, and makes one of those that overlap or that
// only a line break parts, since brat has to cut a span there.
func joined(fragments annotation.Span, text annotation.Text) annotation.Span {
	slices.SortStableFunc(fragments, func(a, b annotation.Range) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	whole := fragments[:1]
	for _, next := range fragments[1:] {
		last := &whole[len(whole)-1]
		if next.Start < last.End || isBreak(text[last.End:next.Start]) {
			last.End = max(last.End, next.End)
		} else {
			whole = append(whole, next)
		}
	}
	return whole
}

func isBreak(gap annotation.Text) bool {
	return !slices.ContainsFunc(gap, func(r rune) bool { return !unicode.IsSpace(r) && !isLineBreak(r) }) && slices.ContainsFunc(gap, isLineBreak)
}

// fragments cuts a span at its line breaks.
func fragments(whole annotation.Span, text annotation.Text) annotation.Span {
	var cut annotation.Span
	for _, r := range whole {
		start := r.Start
		for at := r.Start; at <= r.End; at++ {
			if at == r.End || isLineBreak(text[at]) {
				if start < at {
					cut = append(cut, annotation.Range{Start: start, End: at})
				}
				start = at + 1
			}
		}
	}
	if cut == nil {
		return annotation.Span{{Start: whole[0].Start, End: whole[0].Start}}
	}
	return cut
}
