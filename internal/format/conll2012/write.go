package conll2012

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"referent/internal/format"
	"referent/internal/format/wordwise"
)

func number(p *wordwise.Placed) string { return p.Number }

// printDocument writes twelve columns, which is the fewest that e2e-coref takes,
// with tabs, which the scorer needs.
func printDocument(l *wordwise.Layout) string {
	doc, id := l.Doc, cellOf(strings.ReplaceAll(l.Doc.Name, "#", "_"))
	chains, names := chainCells(l, number, false, "-"), nameCells(l)
	l.Lose("missing part number written as 000", "")
	var file strings.Builder
	file.Grow(len(doc.Tokens) * (len(id) + 40))
	file.WriteString("#begin document (" + doc.Name + "); part 000\n")
	for _, s := range doc.Sentences {
		speaker, leaves := cellOf(s.Speaker), leavesOf(s.Phrases, s.To-s.From)
		if leaves == nil {
			leaves = slices.Repeat([]leaf{{fragment: "*"}}, s.To-s.From)
			l.Lose("missing phrase tree written as *", "")
		}
		for i := s.From; i < s.To; i++ {
			token, leaf := &doc.Tokens[i], leaves[i-s.From]
			tag := cmp.Or(token.XPOS, leaf.tag, token.UPOS)
			if tag == "" {
				tag = noTag
				l.Lose("missing part of speech written as "+noTag, "")
			}
			for _, cell := range [...]string{
				id, "0", strconv.Itoa(i - s.From), doc.Text.Slice(token.Range), cellOf(tag), leaf.fragment,
				cellOf(token.Lemma), "-", "-", speaker, names[i],
			} {
				file.WriteString(cell)
				file.WriteByte('\t')
			}
			file.WriteString(chains[i])
			file.WriteByte('\n')
		}
		file.WriteByte('\n')
	}
	file.WriteString(endLine)
	return file.String()
}

func cellOf(value string) string { return cmp.Or(wordwise.Unspaced(value), "-") }

func nameCells(l *wordwise.Layout) []string {
	cells := slices.Repeat([]string{"*"}, len(l.Doc.Tokens))
	for _, name := range l.Names() {
		if name.First == name.Last {
			cells[name.First] = "(" + name.Label + ")"
		} else {
			cells[name.First], cells[name.Last] = "("+name.Label+"*", "*)"
		}
	}
	return cells
}

// reprint replaces the coreference column, in the style of the one that was read.
func (r reader) reprint(l *wordwise.Layout, read []wordwise.Mark) string {
	label, empty := number, "-"
	typed := slices.ContainsFunc(read, func(m wordwise.Mark) bool { return m.Type != "" })
	if typed {
		label = func(p *wordwise.Placed) string { return typedLabel(l, p) }
	}
	if at := slices.IndexFunc(r.rows, func(row row) bool { return isEmpty(r.cell(&row, r.dialect.chains(&row))) }); at >= 0 {
		empty = r.cell(&r.rows[at], r.dialect.chains(&r.rows[at]))
	}
	var file strings.Builder
	file.Grow(len(r.text))
	copied := 0
	for i, text := range chainCells(l, label, typed, empty) {
		row := &r.rows[i]
		old := row.cells[r.dialect.chains(row)]
		file.WriteString(r.text[copied:old.From])
		file.WriteString(text)
		copied = int(old.To)
	}
	file.WriteString(r.text[copied:])
	return file.String()
}

// typedLabel is GUM's: the type, the number and the title in Wikipedia.
func typedLabel(l *wordwise.Layout, p *wordwise.Placed) string {
	const special = "%-|()"
	entity, label := l.Layer.Entity(p.Entity), p.Number
	if entity.Type != "" && !isNumber(entity.Type) {
		label = format.Escape(entity.Type, special) + "-" + label
	}
	if page := wordwise.Page(entity); page != "" {
		label += "-" + format.Escape(page, special)
	}
	return label
}
