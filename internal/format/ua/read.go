package ua

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"referent/internal/format"
	"referent/internal/format/treebank"
	"referent/internal/format/wordwise"
)

// section is the lines of one document.
type section struct {
	text, name string
	line       int
	// declared says that it has global.columns.
	declared bool
}

func parse(f *wordwise.File) iter.Seq2[*wordwise.Parsed, *format.Problem] {
	return func(yield func(*wordwise.Parsed, *format.Problem) bool) {
		sections, fault := splitDocuments(f.Text)
		if fault != nil {
			yield(nil, fault)
		}
		for i, s := range sections {
			if s.name == "" && len(sections) > 1 {
				s.name = f.Stem + "-" + strconv.Itoa(i+1)
			}
			if !yield(parseSection(f, s)) {
				return
			}
		}
	}
}

// splitDocuments cuts after the last row before each "# newdoc".
func splitDocuments(text string) (sections []section, fault *format.Problem) {
	current, start := section{line: 1}, 0
	afterRows, afterRowsLine, offset, line := 0, 1, 0, 0
	declared := false // Since the last row.
	for content := range strings.Lines(text) {
		offset, line = offset+len(content), line+1
		trimmed := strings.TrimSpace(content)
		if trimmed != "" && trimmed[0] != '#' {
			current.declared = current.declared || declared
			afterRows, afterRowsLine, declared = offset, line+1, false
		} else if names, found := treebank.CommentValue(trimmed, columnsKey); found {
			if declared = true; !areStandard(strings.Fields(names)) {
				return nil, wordwise.Fault(line, "the columns must start as %s does, and are %.200s", columnNames, names)
			}
		} else if name, found := treebank.CommentValue(trimmed, "newdoc", "newdoc id"); found {
			if afterRows > start {
				current.text = text[start:afterRows]
				sections = append(sections, current)
				current, start = section{line: afterRowsLine}, afterRows
			}
			current.name = name
		}
	}
	current.text = text[start:]
	return append(sections, current), nil
}

// areStandard looks at IDENTITY and what follows it, which scorers take by position.
func areStandard(names []string) bool {
	standard := strings.Fields(columnNames)
	end := min(len(names), len(standard))
	return end > treebank.ColumnCount && slices.EqualFunc(names[treebank.ColumnCount:end], standard[treebank.ColumnCount:end], strings.EqualFold)
}

func parseSection(f *wordwise.File, s section) (*wordwise.Parsed, *format.Problem) {
	sh, fault := parseSheet(f, s)
	if fault != nil {
		return nil, fault
	}
	doc, fault := sh.document(f)
	if fault != nil {
		return nil, fault
	}
	doc.Name, sh.table = cmp.Or(s.name, f.Stem), treebank.Table{}
	r := &layerReader{sheet: sh, file: f, doc: doc}
	if fault := r.read(); fault != nil {
		return nil, fault
	}
	alone := func(text string) string {
		if text = strings.TrimLeft(text, "\n"); len(text)-len(strings.TrimRight(text, "\n")) != 2 {
			text = strings.TrimRight(text, "\n") + "\n\n"
		}
		if !s.declared {
			return header + text
		}
		return text
	}
	p := &wordwise.Parsed{Line: s.line, Doc: doc, Contents: r.contents, Text: alone(s.text)}
	p.Reprint = func(l *wordwise.Layout) string { return alone(r.reprint(l)) }
	p.Keys = make([]wordwise.Key, len(r.identity))
	for i, m := range r.identity {
		p.Keys[i].Label = m.id
	}
	return p, nil
}
