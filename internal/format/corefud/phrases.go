package corefud

import (
	"fmt"

	"referent/annotation"
	"referent/internal/brackets"
)

const phrasesKey = "constituency"

// takePhrases gives each sentence of doc the phrase tree in its comments.
func (t *table) takePhrases(doc *annotation.Document, warn func(*fault)) {
	for i := range t.sentences {
		s, into := &t.sentences[i], &doc.Sentences[i]
		text, found := s.comment(phrasesKey)
		if !found {
			continue
		}
		if err := checkPhrases(text, doc.Tokens[into.From:into.To]); err != nil {
			warn(faultAt(s.rows[0].line, "the %s comment of this sentence is not used: %v", phrasesKey, err))
		} else {
			into.Phrases = text
		}
	}
}

func checkPhrases(text string, tokens []annotation.Token) error {
	tree, err := brackets.Parse(text)
	if err != nil {
		return err
	}
	words := 0
	for _, token := range tokens {
		if !token.Elided {
			words++
		}
	}
	if tree.Words() != words {
		return fmt.Errorf("the sentence has %d words, and the tree has %d", words, tree.Words())
	}
	return nil
}
