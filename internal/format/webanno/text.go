package webanno

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"referent/annotation"
	"referent/internal/format"
)

// maxPadding bounds the white space that offsets can call for, which costs a file nothing.
const maxPadding = 1_000_000

// padding stands for the text between two sentences, which a file lacks. Room
// for a blank line is taken for one.
func padding(length int, first bool) annotation.Text {
	gap := annotation.Text(strings.Repeat(" ", length))
	if length >= 2 && !first {
		gap[0], gap[1] = '\n', '\n'
	}
	return gap
}

func utf16Offsets(text annotation.Text) []int32 {
	offsets := make([]int32, len(text)+1)
	for i, r := range text {
		offsets[i+1] = offsets[i] + int32(utf16.RuneLen(r))
	}
	return offsets
}

// assembleText joins the sentences, and makes the rows count code points.
func (t *table) assembleText() (line int, err error) {
	units, padded := 0, 0
	for i := range t.sentences {
		s, rows := &t.sentences[i], t.rowsOf(i)
		gap := rows[0].Start - units
		if padded += gap; gap < 0 {
			return rows[0].line, fmt.Errorf("the sentence starts at %d, and the one before it ends at %d", rows[0].Start, units)
		} else if padded > maxPadding {
			return rows[0].line, fmt.Errorf("the offsets leave more than the limit of %d characters between sentences", maxPadding)
		}
		t.text = append(t.text, padding(gap, i == 0)...)
		text, positions, misfit := fitText(unescape(s.text), rows)
		if misfit != nil { // Older files leave backslashes as they are.
			if text, positions, _ = fitText(s.text, rows); text == nil {
				return misfit.line, fmt.Errorf("the token %.40q is not at %d-%d in its sentence's %s line, or not after the token before it",
					misfit.token, misfit.Start, misfit.End, textLine)
			}
		}
		start := rows[0].Start
		for j := range rows {
			r := &rows[j]
			r.Start, r.End = len(t.text)+positions[r.Start-start], len(t.text)+positions[r.End-start]
		}
		s.text, t.text, units = string(text), append(t.text, text...), start+len(positions)-1
	}
	return 0, nil
}

// fitText returns a sentence's text with the position in it of each UTF-16
// unit, or else the first row that does not fit.
func fitText(stated string, rows []row) (text annotation.Text, positions []int, misfit *row) {
	text = annotation.Text(stated)
	positions = make([]int, 0, len(text)+1)
	for i, r := range text {
		for range utf16.RuneLen(r) {
			positions = append(positions, i)
		}
	}
	positions = append(positions, len(text))
	start, end := rows[0].Start, rows[0].Start
	for i := range rows {
		r := &rows[i]
		if r.Start < start || r.End-start >= len(positions) || !r.isSubToken() && r.Start < end {
			return nil, nil, r
		}
		if r.isSubToken() {
			continue
		}
		if found := string(text[positions[r.Start-start]:positions[r.End-start]]); found != r.token && found != unescape(r.token) {
			return nil, nil, r
		}
		end = r.End
	}
	if last := positions[end-start]; strings.TrimSpace(string(text[last:])) != "" { // Tokens are missing, or a sub-token stands for one.
		return text, positions, nil
	}
	for _, r := range rows {
		end = max(end, r.End)
	}
	// White space after the last token may be an editor's, and reach into the next sentence.
	return text[:positions[end-start]:positions[end-start]], positions[:end-start+1], nil
}

// document has a paragraph wherever there is room for a blank line between sentences.
func (t *table) document(name string) *annotation.Document {
	doc := &annotation.Document{Name: name, Text: t.text, Tokens: make([]annotation.Token, 0, len(t.rows))}
	for i := range t.sentences {
		from := len(doc.Tokens)
		for _, r := range t.rowsOf(i) {
			if !r.isSubToken() {
				doc.Tokens = append(doc.Tokens, annotation.Token{Range: r.Range})
			}
		}
		doc.Sentences = append(doc.Sentences, annotation.Sentence{From: from, To: len(doc.Tokens)})
		covered := doc.SentenceRange(i)
		if last := len(doc.Paragraphs) - 1; last >= 0 && covered.Start-doc.Paragraphs[last].End < 2 {
			doc.Paragraphs[last].End = covered.End
		} else {
			doc.Paragraphs = append(doc.Paragraphs, covered)
		}
	}
	return doc
}

// tableOf lays out a document from another format. Its offsets stay as they are.
func tableOf(doc *annotation.Document, lose func(what string)) *table {
	t := &table{version: "3.3", rows: make([]row, 0, len(doc.Tokens))}
	text := slices.Clone(doc.Text)
	for i := range text {
		if text[i] == 0 {
			text[i] = unicode.ReplacementChar
		}
	}
	for _, s := range doc.Sentences {
		first := len(t.rows)
		for _, token := range doc.Tokens[s.From:s.To] {
			r := format.TrimRange(text, token.Range)
			if r.Len() == 0 {
				lose("token without text left out")
				continue
			}
			address := fmt.Sprint(len(t.sentences)+1, "-", len(t.rows)-first+1)
			t.rows = append(t.rows, row{address: address, Range: r, token: valueEscaper.Replace(text.Slice(r))})
		}
		if len(t.rows) > first {
			start, end := t.rows[first].Start, t.rows[len(t.rows)-1].End
			t.text = append(append(t.text, padding(start-len(t.text), first == 0)...), text[start:end]...)
			t.sentences = append(t.sentences, sentence{text: string(text[start:end]), first: first})
		}
	}
	if !slices.Equal(t.text, doc.Text) {
		ink := func(text annotation.Text) string { return strings.Join(strings.Fields(string(text)), "") }
		what := ""
		if ink(t.text) != ink(doc.Text) {
			what = "text outside sentences left out, or a NUL written as U+FFFD"
		}
		lose(cmp.Or(what, "white space between sentences kept only as its length"))
	}
	return t
}
