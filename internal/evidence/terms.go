// Package evidence compares the contexts of two things by the six kinds of
// feature and the topics of section 2.3.2 of the ELERFED report. A thing may be
// an entity of a document, or the person that a page is about.
package evidence

import (
	"strings"
	"unicode"

	"referent/internal/learn"
)

// Term is the hash of a word or a phrase. 0 stands for a word that says nothing
// of a subject, such as "the" or a comma.
type Term uint32

// TermOf ignores letter case and the ending of an English plural.
func TermOf(word string) Term {
	word = strings.ToLower(word)
	if stopWords[word] || !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return 0
	}
	if len(word) > 3 && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	return termOf(learn.Hash(word))
}

func termOf(hash learn.Value) Term { return max(Term(hash.With(0)>>32), 1) }

// TermsOf returns the term of each word.
func TermsOf(words []string) []Term {
	terms := make([]Term, len(words))
	for i, word := range words {
		terms[i] = TermOf(word)
	}
	return terms
}

// Chunks returns a term for each two words in a row that both say something.
// Such runs are mostly the insides of noun phrases, and need no tagger.
func Chunks(terms []Term) []Term {
	var chunks []Term
	for i := 1; i < len(terms); i++ {
		if terms[i-1] != 0 && terms[i] != 0 {
			chunks = append(chunks, termOf(learn.Value(terms[i-1]).With(0).With(learn.Value(terms[i]))))
		}
	}
	return chunks
}

var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`a about after again all also am an and any are as at be because been before being
		between both but by can could did do does doing down during each for from had has have having he her here hers herself
		him himself his how i if in into is it its itself just me more most my myself no nor not now of off on once only or other
		our ours out over own said says same she should so some such than that the their theirs them themselves then there these
		they this those through to too under until up very was we were what when where which while who whom whose why will with
		would you your yours 's ’s n't n’t 're ’re 've ’ve 'll ’ll 'd ’d 'm ’m
		的 了 是 在 和 与 及 也 就 都 而 或 被 把 对 从 为 以 于 这 那 其 之 有 不 他 她 它 我 你 们 他们 我们 一 个`) {
		set[word] = true
	}
	return set
}()
