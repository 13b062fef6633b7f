// Package treebank reads and writes the ten columns of CoNLL-U, on which CorefUD
// and Universal Anaphora both build.
package treebank

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The columns of CoNLL-U.
const (
	ColumnID = iota
	ColumnForm
	ColumnLemma
	ColumnUPOS
	ColumnXPOS
	ColumnFeatures
	ColumnHead
	ColumnRelation
	ColumnDeps
	ColumnMisc
	ColumnCount
)

// blank stands in a column that has no value.
const blank = "_"

// Table is one document as CoNLL-U has it, with nothing interpreted.
type Table struct {
	Sentences []Sentence
	// trailer is the comments after the last sentence.
	trailer []string
}

// Sentence is rows with the comments before them.
type Sentence struct {
	Comments []string
	Rows     []Row
}

// RowKind is what the id of a row says that it is.
type RowKind uint8

// The kinds of row.
const (
	WordRow RowKind = iota
	MultiwordRow
	EmptyRow
)

// Row is a word, a multiword token or an empty node. Words and empty nodes are
// the nodes that mentions consist of, and each is one token of the document.
type Row struct {
	Cells [ColumnCount]string
	Kind  RowKind
	// Words is the number of words in a multiword token.
	Words int
	Line  int
}

// Fault is what is wrong at a line of a file.
type Fault struct {
	Line  int
	Cause string
}

// FaultAt formats the cause as fmt.Sprintf does.
func FaultAt(line int, cause string, args ...any) *Fault {
	return &Fault{line, fmt.Sprintf(cause, args...)}
}

// ParseTable reads a document whose first line has the given number.
func ParseTable(text string, line int) (*Table, *Fault) {
	t := &Table{}
	rows := make([]Row, 0, strings.Count(text, "\t")/(ColumnCount-1))
	var comments []string
	var ids numbering
	endSentence := func() *Fault {
		if len(rows) == 0 {
			return nil
		}
		if ids.word < ids.multiwordEnd {
			return FaultAt(rows[len(rows)-1].Line, "the sentence ends inside a multiword token, before word %d", ids.multiwordEnd)
		}
		t.Sentences = append(t.Sentences, Sentence{comments, rows[:len(rows):len(rows)]})
		rows, comments, ids = rows[len(rows):], nil, numbering{}
		return nil
	}
	for content := range strings.SplitSeq(text, "\n") {
		if trimmed := strings.TrimSpace(content); trimmed == "" || trimmed[0] == '#' {
			if bad := endSentence(); bad != nil {
				return nil, bad
			}
			if trimmed != "" {
				comments = append(comments, strings.TrimLeft(content, " \t"))
			}
		} else {
			rows = append(rows, Row{Line: line})
			r := &rows[len(rows)-1]
			if bad := r.split(strings.Trim(content, " \t")); bad != nil {
				return nil, bad
			}
			if bad := ids.admit(r); bad != nil {
				return nil, bad
			}
		}
		line++
	}
	if bad := endSentence(); bad != nil {
		return nil, bad
	}
	t.trailer = comments
	return t, nil
}

func (r *Row) split(content string) *Fault {
	if found := strings.Count(content, "\t") + 1; found != ColumnCount {
		return FaultAt(r.Line, "a CoNLL-U line has %d columns with tabs between them, and this one has %d", ColumnCount, found)
	}
	for i := range r.Cells {
		r.Cells[i], content, _ = strings.Cut(content, "\t")
	}
	if r.Cells[ColumnForm] == "" {
		return FaultAt(r.Line, "the FORM column is empty")
	}
	return nil
}

// numbering is how far the ids of a sentence have come.
type numbering struct{ word, empty, multiwordEnd int }

// admit checks that r has the id that is due, and sets its kind.
func (n *numbering) admit(r *Row) *Fault {
	id := r.Cells[ColumnID]
	if first, last, isRange := strings.Cut(id, "-"); isRange {
		end, _ := strconv.Atoi(last)
		if !spells(first, n.word+1) || end <= n.word || n.word < n.multiwordEnd {
			return FaultAt(r.Line, "the multiword token %q does not fit here, where word %d is due", id, n.word+1)
		}
		r.Kind, r.Words, n.multiwordEnd = MultiwordRow, end-n.word, end
	} else if word, empty, isEmpty := strings.Cut(id, "."); isEmpty {
		if n.empty++; !spells(word, n.word) || !spells(empty, n.empty) {
			return FaultAt(r.Line, "the empty node has the id %q where %d.%d is due", id, n.word, n.empty)
		}
		r.Kind = EmptyRow
	} else if n.word, n.empty = n.word+1, 0; !spells(id, n.word) {
		return FaultAt(r.Line, "the word has the id %q where %d is due; one blank line ends each sentence, and ids start again from 1", id, n.word)
	}
	return nil
}

func spells(digits string, number int) bool { return digits == strconv.Itoa(number) }

// value returns a cell, or "" when it is blank.
func (r *Row) value(column int) string {
	if r.Cells[column] == blank {
		return ""
	}
	return r.Cells[column]
}

// Misc returns the value of a key in the MISC column.
func (r *Row) Misc(key string) (value string, found bool) {
	if !strings.Contains(r.Cells[ColumnMisc], key) {
		return "", false
	}
	for item := range strings.SplitSeq(r.Cells[ColumnMisc], "|") {
		if name, value, _ := strings.Cut(item, "="); name == key {
			return value, true
		}
	}
	return "", false
}

// SetMisc gives a key of the MISC column a value, and "" removes it. A new key
// goes in alphabetical order.
func (r *Row) SetMisc(key, value string) {
	if old, _ := r.Misc(key); old == value {
		return
	}
	var items []string
	if misc := r.value(ColumnMisc); misc != "" {
		items = strings.Split(misc, "|")
	}
	at := slices.IndexFunc(items, func(item string) bool { return strings.HasPrefix(item, key+"=") })
	if at >= 0 {
		items = slices.Delete(items, at, at+1)
	} else if at = slices.IndexFunc(items, func(item string) bool { return item > key }); at < 0 {
		at = len(items)
	}
	if value != "" {
		items = slices.Insert(items, at, key+"="+value)
	}
	r.Cells[ColumnMisc] = cmp.Or(strings.Join(items, "|"), blank)
}

// BlankRow returns a row with nothing but its id.
func BlankRow(kind RowKind, id string) Row {
	return Row{Kind: kind, Cells: [ColumnCount]string{id, blank, blank, blank, blank, blank, blank, blank, blank, blank}}
}

// Bytes returns the table as a file.
func (t *Table) Bytes() []byte {
	var file bytes.Buffer
	writeLines := func(lines []string) {
		for _, line := range lines {
			file.WriteString(line)
			file.WriteByte('\n')
		}
	}
	for _, s := range t.Sentences {
		writeLines(s.Comments)
		for i := range s.Rows {
			for column, cell := range &s.Rows[i].Cells {
				if column > 0 {
					file.WriteByte('\t')
				}
				file.WriteString(cell)
			}
			file.WriteByte('\n')
		}
		file.WriteByte('\n')
	}
	writeLines(t.trailer)
	return file.Bytes()
}

// Nodes returns the rows that are tokens, in order.
func (t *Table) Nodes() []*Row {
	var nodes []*Row
	for _, s := range t.Sentences {
		for i := range s.Rows {
			if s.Rows[i].Kind != MultiwordRow {
				nodes = append(nodes, &s.Rows[i])
			}
		}
	}
	return nodes
}

// Comment returns the value of the first comment "# key = value" that has one
// of the keys.
func (s *Sentence) Comment(keys ...string) (value string, found bool) {
	for _, line := range s.Comments {
		if value, found = CommentValue(line, keys...); found {
			return value, true
		}
	}
	return "", false
}

// CommentValue returns the value of a line "# key = value" that has one of the keys.
func CommentValue(line string, keys ...string) (value string, found bool) {
	line, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
	if !isComment {
		return "", false
	}
	name, value, _ := strings.Cut(line, "=")
	name = strings.TrimSpace(name)
	for _, key := range keys {
		if strings.EqualFold(name, key) {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}
