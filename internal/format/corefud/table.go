package corefud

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
	columnID = iota
	columnForm
	columnLemma
	columnUPOS
	columnXPOS
	columnFeatures
	columnHead
	columnRelation
	columnDeps
	columnMisc
	columnCount
)

// blank stands in a column that has no value.
const blank = "_"

// table is one document as CoNLL-U has it, with nothing interpreted.
type table struct {
	sentences []sentence
	// trailer is the comments after the last sentence.
	trailer []string
}

type sentence struct {
	comments []string
	rows     []row
}

type rowKind uint8

const (
	wordRow rowKind = iota
	multiwordRow
	emptyRow
)

// row is a word, a multiword token or an empty node. Words and empty nodes are
// the nodes that mentions consist of, and each is one token of the document.
type row struct {
	cells [columnCount]string
	kind  rowKind
	// words is the number of words in a multiword token.
	words int
	line  int
}

// fault is what is wrong at a line of a file.
type fault struct {
	line  int
	cause string
}

func faultAt(line int, cause string, args ...any) *fault {
	return &fault{line, fmt.Sprintf(cause, args...)}
}

// parseTable reads a document whose first line has the given number.
func parseTable(text string, line int) (*table, *fault) {
	t := &table{}
	rows := make([]row, 0, strings.Count(text, "\t")/(columnCount-1))
	var comments []string
	var ids numbering
	endSentence := func() *fault {
		if len(rows) == 0 {
			return nil
		}
		if ids.word < ids.multiwordEnd {
			return faultAt(rows[len(rows)-1].line, "the sentence ends inside a multiword token, before word %d", ids.multiwordEnd)
		}
		t.sentences = append(t.sentences, sentence{comments, rows[:len(rows):len(rows)]})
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
			rows = append(rows, row{line: line})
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

func (r *row) split(content string) *fault {
	if found := strings.Count(content, "\t") + 1; found != columnCount {
		return faultAt(r.line, "a CoNLL-U line has %d columns with tabs between them, and this one has %d", columnCount, found)
	}
	for i := range r.cells {
		r.cells[i], content, _ = strings.Cut(content, "\t")
	}
	if r.cells[columnForm] == "" {
		return faultAt(r.line, "the FORM column is empty")
	}
	return nil
}

// numbering is how far the ids of a sentence have come.
type numbering struct{ word, empty, multiwordEnd int }

// admit checks that r has the id that is due, and sets its kind.
func (n *numbering) admit(r *row) *fault {
	id := r.cells[columnID]
	if first, last, isRange := strings.Cut(id, "-"); isRange {
		end, _ := strconv.Atoi(last)
		if !spells(first, n.word+1) || end <= n.word || n.word < n.multiwordEnd {
			return faultAt(r.line, "the multiword token %q does not fit here, where word %d is due", id, n.word+1)
		}
		r.kind, r.words, n.multiwordEnd = multiwordRow, end-n.word, end
	} else if word, empty, isEmpty := strings.Cut(id, "."); isEmpty {
		if n.empty++; !spells(word, n.word) || !spells(empty, n.empty) {
			return faultAt(r.line, "the empty node has the id %q where %d.%d is due", id, n.word, n.empty)
		}
		r.kind = emptyRow
	} else if n.word, n.empty = n.word+1, 0; !spells(id, n.word) {
		return faultAt(r.line, "the word has the id %q where %d is due; one blank line ends each sentence, and ids start again from 1", id, n.word)
	}
	return nil
}

func spells(digits string, number int) bool { return digits == strconv.Itoa(number) }

// value returns a cell, or "" when it is blank.
func (r *row) value(column int) string {
	if r.cells[column] == blank {
		return ""
	}
	return r.cells[column]
}

// misc returns the value of a key in the MISC column.
func (r *row) misc(key string) (value string, found bool) {
	if !strings.Contains(r.cells[columnMisc], key) {
		return "", false
	}
	for item := range strings.SplitSeq(r.cells[columnMisc], "|") {
		if name, value, _ := strings.Cut(item, "="); name == key {
			return value, true
		}
	}
	return "", false
}

// setMisc gives a key of the MISC column a value, and "" removes it. A new key
// goes in alphabetical order.
func (r *row) setMisc(key, value string) {
	if old, _ := r.misc(key); old == value {
		return
	}
	var items []string
	if misc := r.value(columnMisc); misc != "" {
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
	r.cells[columnMisc] = cmp.Or(strings.Join(items, "|"), blank)
}

func blankRow(kind rowKind, id string) row {
	return row{kind: kind, cells: [columnCount]string{id, blank, blank, blank, blank, blank, blank, blank, blank, blank}}
}

// bytes returns the table as a file.
func (t *table) bytes() []byte {
	var file bytes.Buffer
	writeLines := func(lines []string) {
		for _, line := range lines {
			file.WriteString(line)
			file.WriteByte('\n')
		}
	}
	for _, s := range t.sentences {
		writeLines(s.comments)
		for i := range s.rows {
			for column, cell := range &s.rows[i].cells {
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

// nodes returns the rows that are tokens, in order.
func (t *table) nodes() []*row {
	var nodes []*row
	for _, s := range t.sentences {
		for i := range s.rows {
			if s.rows[i].kind != multiwordRow {
				nodes = append(nodes, &s.rows[i])
			}
		}
	}
	return nodes
}

// comment returns the value of the first comment "# key = value" that has one
// of the keys.
func (s *sentence) comment(keys ...string) (value string, found bool) {
	for _, line := range s.comments {
		if value, found = commentValue(line, keys...); found {
			return value, true
		}
	}
	return "", false
}

func commentValue(line string, keys ...string) (value string, found bool) {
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
