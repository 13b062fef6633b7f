package brat

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format/marks"
)

// annFile is the lines of an .ann file, by kind.
type annFile struct {
	spans                         []span
	relations, sets, events       []entry
	attributes, references, notes []entry
}

// entry is a line: its id, the words of its data, of which the first is its
// type, and the text after them.
type entry struct {
	line     int
	id, text string
	words    []string
}

type span struct {
	line           int
	id, kind, text string
	// ranges count as the file does until place has run.
	ranges annotation.Span
}

// shapes show what each kind of line looks like.
var shapes = map[byte]string{
	'T': "T1<tab>Person 0 4<tab>John", 'R': "R1<tab>Coreference Arg1:T2 Arg2:T1", '*': "*<tab>Equiv T1 T2",
	'E': "E1<tab>Attack:T3 Target:T1", 'A': "A1<tab>Number T1 plural", 'M': "M1<tab>Negation E1",
	'N': "N1<tab>Reference T1 Wikipedia:64488<tab>Name", '#': "#1<tab>AnnotatorNotes T1<tab>text",
}

func (r *reader) parse() (*annFile, error) {
	f := &annFile{}
	if r.path == "" {
		return f, nil
	}
	decoded, err := r.in.ReadLines(r.path, r.options.Encoding)
	if err != nil {
		return nil, err
	}
	f.spans = make([]span, 0, min(strings.Count(decoded, "\nT"), len(decoded)/len("T1\tA 0 0\n")))
	number, lineOf := 0, make(map[string]int, cap(f.spans))
	odd := tally{}
	for line := range strings.SplitSeq(decoded, "\n") {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		id, rest, _ := strings.Cut(strings.TrimLeft(line, " \t"), "\t")
		data, text, _ := strings.Cut(rest, "\t")
		e := entry{line: number, id: strings.TrimSpace(id), text: text, words: strings.Fields(data)}
		switch earlier := lineOf[e.id]; {
		case !f.add(e):
			if isSpanID(e.id) { // Other lines would lose their target.
				return nil, r.in.Problem(r.path, number, "the line is not a span of the form %s", shapes['T'])
			}
			odd.add(number)
			odd.example = cmp.Or(odd.example, shapes[strings.TrimSpace(line)[0]], shapes['T'])
		case earlier > 0:
			return nil, r.in.Problem(r.path, number, "the id %s is also that of line %d", e.id, earlier)
		case strings.ContainsAny(e.id[:1], "TRE"):
			lineOf[e.id] = number
		}
	}
	if odd.count > 0 && len(lineOf) == 0 {
		return nil, r.in.Problem(r.path, odd.line, "no line has one of brat's forms, such as %s", odd.example)
	}
	r.leftOut(odd, "line", fmt.Sprintf("without one of brat's forms, such as %s", odd.example))
	return f, nil
}

func isSpanID(id string) bool { return len(id) > 1 && id[0] == 'T' && '0' <= id[1] && id[1] <= '9' }

// add reports whether e has the shape that its id calls for.
func (f *annFile) add(e entry) bool {
	if e.id == "" || len(e.words) == 0 {
		return false
	}
	pairs := func(words []string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(word, ":") })
	}
	switch kind, n := e.id[0], len(e.words); {
	case kind == 'T':
		ranges, ok := parseRanges(strings.Join(e.words[1:], " "))
		if ok {
			f.spans = append(f.spans, span{line: e.line, id: e.id, kind: e.words[0], text: e.text, ranges: ranges})
		}
		return ok
	case kind == 'R' && n == 3 && pairs(e.words[1:]):
		f.relations = append(f.relations, e)
	case kind == '*' && n > 1:
		f.sets = append(f.sets, e)
	case kind == 'E' && pairs(e.words):
		f.events = append(f.events, e)
	case (kind == 'A' || kind == 'M') && n > 1:
		e.text = cmp.Or(strings.Join(e.words[2:], " "), marks.Flag)
		f.attributes = append(f.attributes, e)
	case kind == 'N' && n == 3 && pairs(e.words[2:]):
		f.references = append(f.references, e)
	case kind == '#' && n == 2:
		f.notes = append(f.notes, e)
	default:
		return false
	}
	return true
}

func parseRanges(text string) (ranges annotation.Span, ok bool) {
	for fragment := range strings.SplitSeq(text, ";") {
		from, to, _ := strings.Cut(strings.TrimSpace(fragment), " ")
		start, startErr := strconv.ParseUint(from, 10, 30)
		end, endErr := strconv.ParseUint(to, 10, 30)
		if startErr != nil || endErr != nil || end < start {
			return nil, false
		}
		ranges = append(ranges, annotation.Range{Start: int(start), End: int(end)})
	}
	return ranges, true
}
