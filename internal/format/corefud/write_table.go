package corefud

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"referent/annotation"
)

var (
	escapeSpaces = strings.NewReplacer(" ", `\s`, "\t", `\t`, "\r", `\r`, "\n", `\n`, "|", `\p`, `\`, `\\`)
	oneLine      = strings.NewReplacer("\t", " ", "\r", " ", "\n", " ")
)

// tableWriter makes the rows of a document that came in another format, such
// that reading them gives the same text.
type tableWriter struct {
	doc  *annotation.Document
	lose lossFunc
	// words are the tokens' ranges without white space at their edges. A token
	// with an empty one is no word.
	words []annotation.Range
	// previous is the last word written, and end is where it ends.
	previous *row
	end      int
	// paragraphs are those that have not begun.
	paragraphs []annotation.Range
}

func tableOf(doc *annotation.Document, lose lossFunc) *table {
	w := tableWriter{doc: doc, lose: lose, words: make([]annotation.Range, len(doc.Tokens)), paragraphs: doc.Paragraphs}
	for i := range doc.Tokens {
		w.words[i] = trimRange(doc.Text, doc.Tokens[i].Range)
	}
	t := &table{}
	stem := strings.Join(strings.Fields(doc.Name), "_")
	for _, s := range doc.Sentences {
		if !slices.ContainsFunc(w.words[s.From:s.To], func(r annotation.Range) bool { return r.Len() > 0 }) {
			continue
		}
		var comments []string
		if len(t.sentences) == 0 {
			comments = []string{"# newdoc id = " + oneLine.Replace(doc.Name), "# " + declarationKey + " = " + defaultDeclaration}
			if doc.Language != "" {
				comments = append(comments, "# meta::language = "+oneLine.Replace(doc.Language))
			}
		}
		rows, text, opensParagraph := w.sentence(s)
		if opensParagraph {
			comments = append(comments, "# newpar")
		}
		comments = append(comments, "# sent_id = "+stem+"-"+strconv.Itoa(len(t.sentences)+1))
		if s.Speaker != "" {
			comments = append(comments, "# speaker = "+oneLine.Replace(s.Speaker))
		}
		t.sentences = append(t.sentences, sentence{append(comments, "# text = "+text), rows})
	}
	if w.previous != nil {
		w.previous.setMisc("SpacesAfter", escapeSpaces.Replace(string(doc.Text[w.end:])))
	}
	return t
}

func (w *tableWriter) sentence(s annotation.Sentence) (rows []row, text string, opensParagraph bool) {
	ids := make([]string, s.To-s.From)
	words, empties := 0, 0
	for i := range ids {
		if w.words[s.From+i].Len() > 0 {
			words, empties = words+1, 0
			ids[i] = strconv.Itoa(words)
		} else if w.doc.Tokens[s.From+i].Elided {
			empties++
			ids[i] = strconv.Itoa(words) + "." + strconv.Itoa(empties)
		}
	}
	rows = make([]row, 0, len(ids)) // Never outgrown, so that previous stays valid.
	var line strings.Builder
	for i, id := range ids {
		if id == "" {
			continue
		}
		token, word := &w.doc.Tokens[s.From+i], w.words[s.From+i]
		head := "0"
		if parent := i + token.Parent; parent != i && parent >= 0 && parent < len(ids) && w.words[s.From+parent].Len() > 0 {
			head = ids[parent]
		}
		rows = append(rows, tokenRow(token, id, head, word.Len() == 0))
		r := &rows[len(rows)-1]
		if r.kind == emptyRow {
			continue
		}
		form := w.doc.Text.Slice(word)
		if r.cells[columnForm] = oneLine.Replace(form); r.cells[columnForm] != form {
			w.lose("tab or line end inside a token written as a space", "")
		}
		if token.Form != "" {
			w.lose("word form written as it stands in the text", "")
		}
		if line.Len() > 0 && word.Start > w.end {
			line.WriteByte(' ')
		}
		if opens := w.follow(r, word); line.Len() == 0 {
			opensParagraph = opens
		} else if opens {
			r.setMisc("NewPar", "Yes")
		}
		line.WriteString(r.cells[columnForm])
	}
	return rows, line.String(), opensParagraph
}

func tokenRow(token *annotation.Token, id, head string, empty bool) row {
	cell := func(value string) string { return cmp.Or(oneLine.Replace(value), blank) }
	r := blankRow(wordRow, id)
	r.cells[columnLemma], r.cells[columnFeatures] = cell(token.Lemma), cell(token.Features)
	r.cells[columnUPOS], r.cells[columnXPOS] = cell(token.UPOS), cell(token.XPOS)
	if !empty {
		r.cells[columnHead], r.cells[columnRelation] = head, cell(token.Dependency)
		return r
	}
	r.kind, r.cells[columnForm] = emptyRow, cell(token.Form)
	if token.Dependency != "" {
		r.cells[columnDeps] = head + ":" + cell(token.Dependency)
	}
	return r
}

// follow records the space before a word, where it is not what a reader assumes.
func (w *tableWriter) follow(r *row, word annotation.Range) (opensParagraph bool) {
	for len(w.paragraphs) > 0 && w.paragraphs[0].Start < word.End {
		w.paragraphs, opensParagraph = w.paragraphs[1:], true
	}
	usual := " "
	if opensParagraph {
		usual = paragraphBreak
	}
	switch gap := string(w.doc.Text[w.end:word.Start]); {
	case w.previous == nil:
		r.setMisc("SpacesBefore", escapeSpaces.Replace(gap))
		opensParagraph = true
	case gap == "":
		w.previous.setMisc("SpaceAfter", "No")
		if opensParagraph {
			w.previous.cells[columnMisc] += "|SpacesAfter="
		}
	case gap != usual:
		w.previous.setMisc("SpacesAfter", escapeSpaces.Replace(gap))
	}
	w.previous, w.end = r, word.End
	return opensParagraph
}

// trimRange drops the white space at the edges of r.
func trimRange(text annotation.Text, r annotation.Range) annotation.Range {
	for r.Len() > 0 && unicode.IsSpace(text[r.End-1]) {
		r.End--
	}
	for r.Len() > 0 && unicode.IsSpace(text[r.Start]) {
		r.Start++
	}
	return r
}

func trimSpan(text annotation.Text, span annotation.Span) annotation.Span {
	trimmed := make(annotation.Span, len(span))
	for i, r := range span {
		trimmed[i] = trimRange(text, r)
	}
	return trimmed
}
