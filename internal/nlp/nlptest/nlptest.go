// Package nlptest builds analysed sentences for tests.
package nlptest

import (
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/nlp"
)

// Sentence reads words of the form text/UPOS/XPOS/parent/dependency, where
// parents count from 1 and a root has 0. Fields may be left off the end.
func Sentence(words string) nlp.Sentence {
	var doc annotation.Document
	for i, word := range strings.Fields(words) {
		fields := strings.Split(word+"////", "/")
		start := len(doc.Text)
		doc.Text = append(doc.Text, annotation.Text(fields[0]+" ")...)
		token := annotation.Token{
			Range: annotation.Range{Start: start, End: len(doc.Text) - 1}, UPOS: fields[1], XPOS: fields[2], Dependency: fields[4],
		}
		if parent, err := strconv.Atoi(fields[3]); err == nil && parent > 0 {
			token.Parent = parent - 1 - i
		}
		doc.Tokens = append(doc.Tokens, token)
	}
	doc.Sentences = []annotation.Sentence{{To: len(doc.Tokens)}}
	s := nlp.Bare(&doc, 0)
	s.TakeTags(&doc)
	s.TakeTree(&doc)
	return s
}
