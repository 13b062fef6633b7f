package conll2012

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"referent/internal/format"
	"referent/internal/format/wordwise"
)

// bracket is one item of a coreference cell. One that neither opens nor closes
// marks a word inside a mention, as PCC does.
type bracket struct {
	label         string
	opens, closes bool
}

func isEmpty(cell string) bool { return cell == "" || cell == "-" || cell == "_" }

// bracketsOf reads items that are joined by "|", by "_" or by nothing.
func bracketsOf(cell string) iter.Seq[bracket] {
	return func(yield func(bracket) bool) {
		for rest := strings.TrimLeft(cell, "|_"); rest != ""; rest = strings.TrimLeft(rest, "|_") {
			var b bracket
			rest, b.opens = strings.CutPrefix(rest, "(")
			end := strings.IndexAny(rest, "()|")
			if end < 0 {
				end = len(rest)
			}
			if b.label = rest[:end]; isNumber(strings.TrimSuffix(b.label, "_")) {
				b.label = strings.TrimSuffix(b.label, "_")
			}
			if rest, b.closes = strings.CutPrefix(rest[end:], ")"); !yield(b) {
				return
			}
		}
	}
}

// parts reads a label such as GUM's "place-118-Ghana". One without a number is
// all entity.
func (b bracket) parts() (entityType, entity, page string) {
	for rest := b.label; rest != ""; {
		field, after, _ := strings.Cut(rest, "-")
		if isNumber(field) {
			return format.Unescape(strings.TrimSuffix(b.label[:len(b.label)-len(rest)], "-")), field, format.Unescape(after)
		}
		rest = after
	}
	return "", b.label, ""
}

func isNumbered(cell string) bool {
	for b := range bracketsOf(cell) {
		if _, entity, _ := b.parts(); !isNumber(entity) {
			return false
		}
	}
	return true
}

var touching = format.Choice{
	Key:      "conll2012.touching",
	Question: "What does a cell such as 7)|(7 mean?",
	Options: []format.Option{
		{Value: "written", Title: "one mention ends on the word and the next starts on it, as e2e-coref reads it"},
		{Value: "scorer", Title: "the word is a mention inside a longer one, as the reference scorer reads it"},
	},
}

// marks pairs the brackets of the coreference column.
func (t *table) marks(f *wordwise.File, d dialect) (marks []wordwise.Mark, fault *format.Problem) {
	open := map[string][]int{}
	for word := range t.rows {
		r := &t.rows[word]
		cell := t.cell(r, d.chains(r))
		if isEmpty(cell) {
			continue
		}
		for _, b := range inOrder(f, slices.Collect(bracketsOf(cell))) {
			entityType, entity, page := b.parts()
			switch stack := open[entity]; {
			case entity == "":
				return nil, wordwise.Fault(r.line, "a bracket in the coreference cell %.60q has no entity", cell)
			case b.opens:
				if !b.closes {
					open[entity] = append(stack, len(marks))
				}
				key := wordwise.Key{Label: entity, Run: wordwise.Run{First: word, Last: word}}
				marks = append(marks, wordwise.Mark{Key: key, Type: entityType, Page: page})
			case len(stack) == 0 && b.closes:
				return nil, wordwise.Fault(r.line, "the coreference cell %.60q closes a mention of entity %.30s, and none is open", cell, entity)
			case len(stack) == 0:
				return nil, wordwise.Fault(r.line, "the coreference cell is %.60q, where - or brackets such as (7) are due", cell)
			case b.closes:
				marks[stack[len(stack)-1]].Last, open[entity] = word, stack[:len(stack)-1]
			}
		}
	}
	unclosed := len(marks)
	for _, stack := range open {
		if len(stack) > 0 {
			unclosed = min(unclosed, stack[0])
		}
	}
	if unclosed < len(marks) {
		return nil, wordwise.Fault(t.rows[marks[unclosed].First].line, "the mention of entity %.30s that opens here is never closed", marks[unclosed].Label)
	}
	return marks, nil
}

// inOrder puts the closing brackets last where that matters and the user wants it.
func inOrder(f *wordwise.File, cell []bracket) []bracket {
	if len(cell) < 2 {
		return cell
	}
	closed := map[string]bool{}
	for _, b := range cell {
		_, entity, _ := b.parts()
		if b.opens && !b.closes && closed[entity] && f.Choose(touching) == "scorer" {
			openers := slices.DeleteFunc(slices.Clone(cell), func(b bracket) bool { return !b.opens })
			return append(openers, slices.DeleteFunc(cell, func(b bracket) bool { return b.opens })...)
		}
		closed[entity] = closed[entity] || b.closes && !b.opens
	}
	return cell
}

// chainCells returns the coreference cell of each word. Opening brackets come
// first and closing ones last, which all readers take the same way. A
// compact cell has "|" only between two labels.
func chainCells(l *wordwise.Layout, label func(*wordwise.Placed) string, compact bool, empty string) []string {
	cells, closers := make([]string, len(l.Doc.Tokens)), map[int]string{}
	join := func(a, b string) string {
		if a == "" || b == "" || compact && (strings.HasSuffix(a, ")") || strings.HasPrefix(b, "(")) {
			return a + b
		}
		return a + "|" + b
	}
	for _, p := range l.Mentions {
		if run := p.Runs[0]; run.First == run.Last {
			cells[run.First] = join(cells[run.First], "("+label(p)+")")
		} else {
			cells[run.First] = join(cells[run.First], "("+label(p))
			closers[run.Last] = join(label(p)+")", closers[run.Last])
		}
	}
	for word, cell := range cells {
		cells[word] = cmp.Or(join(cell, closers[word]), empty)
	}
	return cells
}
