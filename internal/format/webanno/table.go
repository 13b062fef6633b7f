package webanno

import (
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
)

// The starts of the lines that are no rows.
const (
	formatLine = "#FORMAT=WebAnno TSV"
	textLine   = "#Text="

	spanKind     = "#T_SP"
	chainKind    = "#T_CH"
	relationKind = "#T_RL"
)

// The starts of features that hold addresses.
const (
	basePrefix = "BT_"
	rolePrefix = "ROLE_"
)

// table is a file.
type table struct {
	version string
	layers  []*layer
	// remarks are the header's other lines.
	remarks   []string
	sentences []sentence
	// rows has each token followed by its sub-tokens.
	rows []row
	text annotation.Text
}

// layer is a line of the header.
type layer struct {
	kind, name string
	// features has a name for each column, which is "" for a span layer without any.
	features []string
	// first is the position of its first column in a row's cells.
	first int
}

type sentence struct {
	// remarks are the lines before its text, such as its id.
	remarks []string
	text    string
	// first is the position of its first row.
	first int
}

type row struct {
	address string
	// The range counts UTF-16 units while the file is parsed, and then code points.
	annotation.Range
	token string
	cells []string
	line  int
}

func (r *row) isSubToken() bool { return strings.Contains(r.address, ".") }

// base is the layer whose spans a relation layer joins.
func (l *layer) base() string {
	if l.kind != relationKind {
		return ""
	}
	return strings.TrimPrefix(l.features[len(l.features)-1], basePrefix)
}

// isSlot holds for both columns of a slot feature: its roles and its targets.
func (l *layer) isSlot(column int) bool {
	return strings.HasPrefix(l.features[column], rolePrefix) || column > 0 && strings.HasPrefix(l.features[column-1], rolePrefix)
}

// plainFeatures are the names of the columns that hold values.
func (l *layer) plainFeatures() (names []string) {
	for i, name := range l.features {
		if !l.isSlot(i) && (l.kind != relationKind || i < len(l.features)-1) {
			names = append(names, name)
		}
	}
	return names
}

// column is the position of a feature in a row's cells, or -1.
func (l *layer) column(feature string) int {
	if i := slices.Index(l.features, feature); i >= 0 {
		return l.first + i
	}
	return -1
}

// shortName is what INCEpTION shows of a layer's name.
func (l *layer) shortName() string { return l.name[strings.LastIndexByte(l.name, '.')+1:] }

func (t *table) layer(name string) *layer {
	if i := slices.IndexFunc(t.layers, func(l *layer) bool { return l.name == name }); i >= 0 {
		return t.layers[i]
	}
	return nil
}

// numberColumns places the layers side by side, and counts their columns.
func (t *table) numberColumns() (width int) {
	for _, l := range t.layers {
		l.first, width = width, width+len(l.features)
	}
	return width
}

// uses reports whether any row has something in one of the columns.
func (t *table) uses(first, count int) bool {
	return slices.ContainsFunc(t.rows, func(r row) bool {
		return slices.ContainsFunc(r.cells[first:first+count], func(cell string) bool { return cell != absent })
	})
}

func (t *table) isFilled(l *layer) bool { return t.uses(l.first, len(l.features)) }

func (t *table) rowsOf(sentence int) []row {
	if sentence+1 < len(t.sentences) {
		return t.rows[t.sentences[sentence].first:t.sentences[sentence+1].first]
	}
	return t.rows[t.sentences[sentence].first:]
}

func (t *table) bytes() []byte {
	file := make([]byte, 0, 40*len(t.rows))
	line := func(parts ...string) {
		for _, part := range parts {
			file = append(file, part...)
		}
		file = append(file, '\n')
	}
	line(formatLine, " ", t.version)
	for _, l := range t.layers {
		line(l.kind, "=", l.name, "|", strings.Join(l.features, "|"))
	}
	for _, remark := range t.remarks {
		line(remark)
	}
	line()
	offsets := utf16Offsets(t.text)
	for i, s := range t.sentences {
		line()
		for _, remark := range s.remarks {
			line(remark)
		}
		for text := range strings.SplitSeq(s.text, "\n") {
			line(textLine, textEscaper.Replace(text))
		}
		for _, r := range t.rowsOf(i) {
			file = strconv.AppendInt(append(append(file, r.address...), '\t'), int64(offsets[r.Start]), 10)
			file = strconv.AppendInt(append(file, '-'), int64(offsets[r.End]), 10)
			file = append(append(append(file, '\t'), r.token...), '\t')
			for _, cell := range r.cells {
				file = append(append(file, cell...), '\t')
			}
			line()
		}
	}
	return file
}
