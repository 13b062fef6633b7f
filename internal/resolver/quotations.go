package resolver

import (
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/nlp"
	"referent/internal/nlp/mention"
	"referent/internal/resolver/feature"
)

// dialogue is the quotations of a document. A turn is those that follow one
// another from one mouth, as in “Yes,” she said, “it is.”
type dialogue struct {
	// numbers gives for each token the number of its quotation from 1, or 0.
	numbers    []int32
	quotations []quotation
	// turns has the place in quotations where each turn starts.
	turns []int
}

// quotation runs from the token of its opening mark to that of its closing one.
type quotation struct{ first, last, turn int }

// dialogueOf takes a quotation to end with its paragraph, so that a stray mark
// cannot turn the rest of a document inside out.
func dialogueOf(doc *annotation.Document) dialogue {
	d := dialogue{numbers: make([]int32, len(doc.Tokens))}
	paragraphs, closer, newParagraph := doc.Paragraphs, "", false
	for _, s := range doc.Sentences {
		for i := s.From; i < s.To; i++ {
			for len(paragraphs) > 0 && paragraphs[0].End <= doc.Tokens[i].Start {
				paragraphs, closer, newParagraph = paragraphs[1:], "", true
			}
			opens, closes := quotationMark(doc, s, i, closer)
			if opens != "" {
				d.open(i, s, newParagraph, len(doc.Paragraphs) > 1)
				closer, newParagraph = opens, false
			}
			if closer != "" {
				d.numbers[i], d.quotations[len(d.quotations)-1].last = int32(len(d.quotations)), i
			}
			if closes {
				closer = ""
			}
		}
	}
	return d
}

// quotationMark returns the mark that will close a quotation which token i
// opens, or whether it closes the one that waits for closer.
func quotationMark(doc *annotation.Document, s annotation.Sentence, i int, closer string) (opens string, closes bool) {
	if doc.Tokens[i].Len() > 2 {
		return "", false
	}
	word := doc.Word(i)
	afterPunctuation := i > 0 && strings.ContainsAny(doc.Word(i-1), ",.;:!?—-")
	switch {
	case word == "“":
		return "”", false
	case word == "「":
		return "」", false
	case word == "``":
		return "''", false
	case word == "‘" && closer != "”" && closer != `"`:
		return "’", false
	case word == "’" || word == "'" && closer != "":
		return "", word == closer && (afterPunctuation || i > 0 && !strings.HasSuffix(doc.Word(i-1), "s"))
	case word == "'" && (i == s.From || afterPunctuation) && i < s.To-1:
		return word, false
	case word == `"` && i < s.To-1 && (closer != word || i == s.From && startsUpper(doc.Word(i+1))):
		return word, false
	}
	return "", closer != "" && (word == closer || word == "”" || word == `"`)
}

func startsUpper(word string) bool { return strings.IndexFunc(word, unicode.IsUpper) == 0 }

// open goes by paragraphs where there are any, and else by the gap that a few
// words such as "said the girl" leave.
func (d *dialogue) open(token int, s annotation.Sentence, newParagraph, hasParagraphs bool) {
	const longestTag = 14
	continues := false
	if n := len(d.quotations); n > 0 {
		previous := d.quotations[n-1]
		gap := token - previous.last - 1
		continues = !newParagraph && (hasParagraphs || gap > 0 && (previous.last >= s.From || gap <= longestTag && token == s.From))
	}
	if !continues {
		d.turns = append(d.turns, len(d.quotations))
	}
	d.quotations = append(d.quotations, quotation{token, token, len(d.turns) - 1})
}

// voicesAround returns who the text says utters the turn of a token, and the turns around it.
func (p *Prepared) voicesAround(token int) (turn int, voices feature.Voices) {
	number := p.dialogue.numbers[token]
	if number == 0 {
		return 0, voices
	}
	turn = p.dialogue.quotations[number-1].turn
	for i := range voices {
		voices[i] = p.voiceOf(turn + 1 - i)
	}
	return turn, voices
}

func (p *Prepared) voiceOf(turn int) *feature.Profile {
	const mostTried = 3
	if turn < 0 || turn >= len(p.dialogue.turns) {
		return nil
	}
	quotations := p.dialogue.quotations[p.dialogue.turns[turn]:]
	for _, q := range quotations[:min(len(quotations), mostTried)] {
		if q.turn != turn {
			break
		}
		for _, side := range [][2]int{{q.last, +1}, {q.first, -1}} {
			if voice := p.reporter(side[0], side[1]); voice != nil {
				return voice
			}
		}
	}
	return nil
}

// speechVerbs are the first letters of verbs that report speech.
var speechVerbs = strings.Fields(`said say ask repl answer cried cries exclaim whisper murmur mutter add continu return remark observ
	shout call inquir enquir demand repeat began resum explain declar told tell went interrupt interpos retort respond rejoin protest
	suggest insist sigh laugh growl thought wrote writ stat not announc admit agree pursu urg comment conclud recall argu
	说 表示 称 问 回答 告诉 指出 认为 强调 介绍 补充`)

// reporter finds the subject of a verb of speech on one side of a quotation mark.
func (p *Prepared) reporter(mark, way int) *feature.Profile {
	const reach = 10
	if way > 0 && (mark == 0 || mark+1 == len(p.doc.Tokens) || p.doc.Word(mark-1) == ".") {
		return nil
	}
	// After "Why?" the splitter may have begun a new sentence.
	sentence := p.sentenceOf(mark + max(way, 0))
	tree := p.tree(sentence)
	start, _ := slices.BinarySearchFunc(tree.Sentence, mark+way, func(w nlp.Word, token int) int { return w.Token - token })
	narrated := func(i int) bool {
		return i >= 0 && i < len(tree.Sentence) && p.dialogue.numbers[tree.At(i).Token] == 0
	}
	for i := start; narrated(i) && (i-start)*way < reach; i += way {
		w := tree.At(i)
		if w.UPOS.Name != "VERB" || !slices.ContainsFunc(speechVerbs, func(stem string) bool { return strings.HasPrefix(w.Lower.Name, stem) }) {
			continue
		}
		subject := subjectOf(tree, i, way > 0 && i == start)
		if !narrated(subject) {
			return nil
		}
		words := mention.Words{First: subject, Last: subject}
		for narrated(words.First-1) && words.First > tree.First[subject] && tree.At(words.First-1).UPOS.Name != "VERB" {
			words.First--
		}
		for narrated(words.Last+1) && tree.At(words.Last+1).UPOS.Name == "PROPN" {
			words.Last++
		}
		return p.profileOf(sentence, words)
	}
	return nil
}

// subjectOf does not trust the tree where the verb comes first, as in "said the girl".
func subjectOf(tree *nlp.Tree, verb int, inverted bool) int {
	for i := verb + 1; inverted && i <= verb+5; i++ {
		w := tree.At(i)
		if modifies := w.Parent > i && w.Parent <= i+3 && mention.IsNominal(tree.At(w.Parent)); mention.IsNominal(w) && !modifies {
			return i
		}
	}
	for steps := 0; verb != nlp.NoParent && steps < 3; verb, steps = tree.At(verb).Parent, steps+1 {
		if subject := tree.Child(verb, "nsubj"); subject != nlp.NoParent {
			return subject
		}
	}
	return nlp.NoParent
}
