package apf

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// charseqOf returns the offsets that an extent, head, name or anchor holds.
func charseqOf(holder *xmltree.Element) *xmltree.Element { return holder.Child("charseq", "charspan") }

// offsetsOf reads a charseq, whose END is inclusive, or a charspan, whose END is not.
func offsetsOf(charseq *xmltree.Element) (annotation.Range, error) {
	var offsets [2]int
	for i, name := range []string{"START", "END"} {
		offset, err := strconv.ParseInt(strings.TrimSpace(charseq.Attr(name)), 10, 32)
		if err != nil {
			return annotation.Range{}, fmt.Errorf("%s is %q, which is not an offset", name, charseq.Attr(name))
		}
		offsets[i] = int(offset)
	}
	start, end := offsets[0], offsets[1]
	if charseq.Name == "charseq" {
		end++
	}
	if end < start {
		return annotation.Range{}, fmt.Errorf("END %d is before START %d", offsets[1], start)
	}
	return annotation.Range{Start: start, End: end}, nil
}

// rangeOf finds a charseq in the text.
func (s *source) rangeOf(charseq *xmltree.Element) (annotation.Range, error) {
	r, err := offsetsOf(charseq)
	if err != nil {
		return r, err
	}
	if length := s.offset(len(s.text)); r.Start < 0 || r.End > length {
		return annotation.Range{}, fmt.Errorf("offsets %d to %s lie outside the source, which has %d characters without its tags",
			r.Start, strings.TrimSpace(charseq.Attr("END")), length)
	}
	return annotation.Range{Start: s.position(r.Start), End: s.position(r.End)}, nil
}

// setRange makes holder cover r, and leaves it alone when it does already.
func (s *source) setRange(holder *xmltree.Element, r annotation.Range) {
	charseq := charseqOf(holder)
	if charseq == nil {
		charseq = xmltree.New("charseq")
		holder.Append(charseq)
	} else if old, err := s.rangeOf(charseq); err == nil && old == r {
		return
	}
	charseq.Name = "charseq"
	charseq.Set("START", strconv.Itoa(s.offset(r.Start)))
	charseq.Set("END", strconv.Itoa(s.offset(r.End)-1))
	charseq.Children = []xmltree.Node{xmltree.Text(s.spelt(r))}
}

// misfit is a charseq that does not repeat the source.
type misfit struct {
	line  int
	cause string
	// unusable says that it has no range at all.
	unusable bool
}

// check compares every charseq in document with the source.
func (s *source) check(document *xmltree.Element) (misfits []misfit, checked int) {
	for e := range document.Walk() {
		if e.Name != "charseq" && e.Name != "charspan" {
			continue
		}
		checked++
		r, err := s.rangeOf(e)
		if err != nil {
			misfits = append(misfits, misfit{e.Line, err.Error(), true})
		} else if quoted := e.Text(); quoted != "" && !sameWords(quoted, s.spelt(r)) {
			cause := fmt.Sprintf("offsets %s to %s are %.60q in the source, not %.60q", e.Attr("START"), e.Attr("END"), s.spelt(r), quoted)
			misfits = append(misfits, misfit{line: e.Line, cause: cause})
		}
	}
	return misfits, checked
}

// sameWords overlooks what tools differ in: white space, and whether a
// reference in the source is quoted as it stands.
func sameWords(quoted, actual string) bool {
	plain := func(s string) string {
		return strings.Join(strings.Fields(xmltree.Clean(html.UnescapeString(s))), "")
	}
	return quoted == actual || plain(quoted) == plain(actual)
}

// fitSource scans sgm, counting its line ends in the way that suits document.
func fitSource(sgm string, document *xmltree.Element) (s *source, misfits []misfit, checked int) {
	s = scanSource(sgm, false)
	misfits, checked = s.check(document)
	if len(misfits) > 0 && s.hasCRLF {
		wide := scanSource(sgm, true)
		if fewer, _ := wide.check(document); len(fewer) < len(misfits) {
			return wide, fewer, checked
		}
	}
	return s, misfits, checked
}
