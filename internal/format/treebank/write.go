package treebank

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

var (
	escapeSpaces = strings.NewReplacer(" ", `\s`, "\t", `\t`, "\r", `\r`, "\n", `\n`, "|", `\p`, `\`, `\\`)
	oneLine      = strings.NewReplacer("\t", " ", "\r", " ", "\n", " ")
)

// tableWriter makes the rows of a document that came in another format, such
// that reading them gives the same text.
type tableWriter struct {
	doc  *annotation.Document
	lose func(what string)
	// Words are the tokens' ranges without white space at their edges. A token
	// with an empty one is no word.
	words []annotation.Range
	// previous is the last word written, and end is where it ends.
	previous *Row
	end      int
	// paragraphs are those that have not begun.
	paragraphs []annotation.Range
}

// TableOf returns the rows of doc. The comments in header follow its name.
func TableOf(doc *annotation.Document, lose func(what string), header ...string) *Table {
	w := tableWriter{doc: doc, lose: lose, words: make([]annotation.Range, len(doc.Tokens)), paragraphs: doc.Paragraphs}
	for i := range doc.Tokens {
		w.words[i] = format.TrimRange(doc.Text, doc.Tokens[i].Range)
	}
	t := &Table{}
	stem := strings.Join(strings.Fields(doc.Name), "_")
	for _, s := range doc.Sentences {
		if !slices.ContainsFunc(w.words[s.From:s.To], func(r annotation.Range) bool { return r.Len() > 0 }) {
			continue
		}
		var comments []string
		if len(t.Sentences) == 0 {
			comments = append([]string{"# newdoc id = " + oneLine.Replace(doc.Name)}, header...)
			if doc.Language != "" {
				comments = append(comments, "# meta::language = "+oneLine.Replace(doc.Language))
			}
		}
		rows, text, opensParagraph := w.sentence(s)
		if opensParagraph {
			comments = append(comments, "# newpar")
		}
		comments = append(comments, "# sent_id = "+stem+"-"+strconv.Itoa(len(t.Sentences)+1))
		if s.Speaker != "" {
			comments = append(comments, "# speaker = "+oneLine.Replace(s.Speaker))
		}
		if s.Phrases != "" && CheckPhrases(s.Phrases, doc.Tokens[s.From:s.To]) == nil {
			comments = append(comments, "# "+phrasesKey+" = "+oneLine.Replace(s.Phrases))
		} else if s.Phrases != "" {
			lose(PhrasesLeftOut)
		}
		t.Sentences = append(t.Sentences, Sentence{append(comments, "# text = "+text), rows})
	}
	if w.previous != nil {
		w.previous.SetMisc("SpacesAfter", escapeSpaces.Replace(string(doc.Text[w.end:])))
	}
	return t
}

func (w *tableWriter) sentence(s annotation.Sentence) (rows []Row, text string, opensParagraph bool) {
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
	rows = make([]Row, 0, len(ids)) // Never outgrown, so that previous stays valid.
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
		if r.Kind == EmptyRow {
			continue
		}
		form := w.doc.Text.Slice(word)
		if r.Cells[ColumnForm] = oneLine.Replace(form); r.Cells[ColumnForm] != form {
			w.lose("tab or line end inside a token written as a space")
		}
		if token.Form != "" {
			w.lose("word form written as it stands in the text")
		}
		if line.Len() > 0 && word.Start > w.end {
			line.WriteByte(' ')
		}
		if opens := w.follow(r, word); line.Len() == 0 {
			opensParagraph = opens
		} else if opens {
			r.SetMisc("NewPar", "Yes")
		}
		line.WriteString(r.Cells[ColumnForm])
	}
	return rows, line.String(), opensParagraph
}

func tokenRow(token *annotation.Token, id, head string, empty bool) Row {
	cell := func(value string) string { return cmp.Or(oneLine.Replace(value), blank) }
	r := BlankRow(WordRow, id)
	r.Cells[ColumnLemma], r.Cells[ColumnFeatures] = cell(token.Lemma), cell(token.Features)
	r.Cells[ColumnUPOS], r.Cells[ColumnXPOS] = cell(token.UPOS), cell(token.XPOS)
	if !empty {
		r.Cells[ColumnHead], r.Cells[ColumnRelation] = head, cell(token.Dependency)
		return r
	}
	r.Kind, r.Cells[ColumnForm] = EmptyRow, cell(token.Form)
	if token.Dependency != "" {
		r.Cells[ColumnDeps] = head + ":" + cell(token.Dependency)
	}
	return r
}

// follow records the space before a word, where it is not what a reader assumes.
func (w *tableWriter) follow(r *Row, word annotation.Range) (opensParagraph bool) {
	for len(w.paragraphs) > 0 && w.paragraphs[0].Start < word.End {
		w.paragraphs, opensParagraph = w.paragraphs[1:], true
	}
	usual := " "
	if opensParagraph {
		usual = paragraphBreak
	}
	switch gap := string(w.doc.Text[w.end:word.Start]); {
	case w.previous == nil:
		r.SetMisc("SpacesBefore", escapeSpaces.Replace(gap))
		opensParagraph = true
	case gap == "":
		w.previous.SetMisc("SpaceAfter", "No")
		if opensParagraph {
			w.previous.Cells[ColumnMisc] += "|SpacesAfter="
		}
	case gap != usual:
		w.previous.SetMisc("SpacesAfter", escapeSpaces.Replace(gap))
	}
	w.previous, w.end = r, word.End
	return opensParagraph
}
