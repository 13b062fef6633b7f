package ua

import (
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
	"referent/internal/format/wordwise"
)

// field is a key and its value, without escapes.
type field struct{ key, value string }

type fields []field

func parseFields(text string) fields {
	all := make(fields, 0, strings.Count(text, "|")+1)
	for item := range strings.SplitSeq(strings.Trim(text, "@"), "|") {
		key, value, _ := strings.Cut(item, "=")
		if strings.EqualFold(key, "MentionID") {
			key = keyMarkable
		}
		if key != "" {
			all = append(all, field{format.Unescape(key), format.Unescape(value)})
		}
	}
	return all
}

func (f field) is(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return len(key) == len(f.key) && strings.EqualFold(key, f.key) })
}

// get ignores letter case, which the proposal's own examples vary.
func (all fields) get(key string) string {
	for _, f := range all {
		if f.is(key) {
			return f.value
		}
	}
	return ""
}

// markable is all the brackets of one column that have the same id.
type markable struct {
	id, entity string
	fields     fields
	runs       []wordwise.Run
	line       int
	// opensEntity is set once it has become a mention.
	opensEntity bool
}

func (m *markable) span(doc *annotation.Document) annotation.Span {
	span := make(annotation.Span, len(m.runs))
	for i, run := range m.runs {
		span[i] = format.RangeOf(doc, run.First, run.Last)
	}
	return span
}

// wholes are the entities that m's entity is an element of.
func (m *markable) wholes() []string {
	wholes := strings.FieldsFunc(m.fields.get(keyElementOf), func(r rune) bool { return r == ',' })
	slices.Sort(wholes)
	return slices.Compact(wholes)
}

// bracketReader pairs the brackets of IDENTITY or DISCOURSE_DEIXIS.
type bracketReader struct {
	all  []*markable
	byID map[string]*markable
	open []openRun
}

type openRun struct {
	*markable
	run int
}

// markables returns those of a column in the order in which they open.
func (sh *sheet) markables(doc *annotation.Document, column int) ([]*markable, *format.Problem) {
	openers := 0
	for token := range sh.nodes {
		openers += strings.Count(sh.nodes[token].cells[column].In(sh.text), "(")
	}
	b := bracketReader{byID: make(map[string]*markable, min(openers, len(sh.nodes)))}
	for token := range sh.nodes {
		n := &sh.nodes[token]
		for rest := n.cells[column].In(sh.text); rest != ""; rest = strings.TrimLeft(rest, "@") {
			var fault *format.Problem
			if opener, opens := strings.CutPrefix(rest, "("); opens {
				end := strings.IndexAny(opener, "()")
				if end < 0 {
					end = len(opener)
				}
				fault, rest = b.begin(parseFields(opener[:end]), token, n.line), opener[end:]
			} else if name, after, closes := strings.Cut(rest, ")"); closes && !strings.Contains(name, "(") {
				fault, rest = b.end(format.Unescape(name), token, n.line), after
			} else {
				fault = wordwise.Fault(n.line, "column %d has %.60q, where _ or a bracket is due", treebank.ColumnCount+column+1, rest)
			}
			if fault != nil {
				return nil, fault
			}
		}
	}
	if len(b.open) > 0 {
		return nil, wordwise.Fault(sh.nodes[b.open[0].runs[b.open[0].run].First].line, "the markable %.60s that opens here is never closed", b.open[0].id)
	}
	for _, m := range b.all {
		m.runs = wordwise.JoinRuns(doc, m.runs)
	}
	return b.all, nil
}

func (b *bracketReader) begin(all fields, token, line int) *format.Problem {
	id, entity := all.get(keyMarkable), all.get(keyEntity)
	if id == "" {
		id = "unnamed_" + strconv.Itoa(len(b.all)+1)
	}
	m := b.byID[id]
	switch {
	case len(b.open) >= wordwise.MaxOpen:
		return wordwise.Fault(line, "more than %d markables are open here, which is the limit", wordwise.MaxOpen)
	case m == nil && entity == "":
		return wordwise.Fault(line, "the markable %.60s has no %s", id, keyEntity)
	case m == nil:
		m = &markable{id: id, entity: entity, fields: all, line: line}
		b.all, b.byID[id] = append(b.all, m), m
	case entity != "" && entity != m.entity:
		return wordwise.Fault(line, "the markable %.60s is in entity %.30s here and in %.30s on line %d", id, entity, m.entity, m.line)
	default:
		m.fields = append(m.fields, all...)
	}
	b.open, m.runs = append(b.open, openRun{m, len(m.runs)}), append(m.runs, wordwise.Run{First: token})
	return nil
}

// end closes the markable that the bracket names, or else the latest.
func (b *bracketReader) end(id string, token, line int) *format.Problem {
	for i, o := range slices.Backward(b.open) {
		if id == "" || id == o.id {
			o.runs[o.run].Last, b.open = token, slices.Delete(b.open, i, i+1)
			return nil
		}
	}
	return wordwise.Fault(line, "the bracket %.60s) closes no open markable", id)
}
