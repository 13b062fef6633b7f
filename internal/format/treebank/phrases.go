package treebank

import (
	"fmt"

	"referent/annotation"
	"referent/internal/brackets"
)

const phrasesKey = "constituency"

// PhrasesLeftOut is the loss of a tree whose sentence has had a token split.
const PhrasesLeftOut = "phrase tree that no longer fits its words left out"

// TakePhrases gives each sentence of doc the phrase tree in its comments.
func (t *Table) TakePhrases(doc *annotation.Document, warn func(*Fault)) {
	for i := range t.Sentences {
		s, into := &t.Sentences[i], &doc.Sentences[i]
		text, found := s.Comment(phrasesKey)
		if !found {
			continue
		}
		if err := CheckPhrases(text, doc.Tokens[into.From:into.To]); err != nil {
			warn(FaultAt(s.Rows[0].Line, "the %s comment of this sentence is not used: %v", phrasesKey, err))
		} else {
			into.Phrases = text
		}
	}
}

// CheckPhrases reports why text is not a tree over tokens.
func CheckPhrases(text string, tokens []annotation.Token) error {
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
