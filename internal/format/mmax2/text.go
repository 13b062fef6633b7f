package mmax2

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// maxOffsetGap is the most spaces that the offsets of two words can put between them.
const maxOffsetGap = 16

// document builds the text, with one token for each word.
func (p *project) document(r roles) *annotation.Document {
	doc := &annotation.Document{Language: p.words.root.Attr("language"), Tokens: make([]annotation.Token, len(p.words.list))}
	const usualLength = 7 // Of a word with its space.
	doc.Text = make(annotation.Text, 0, usualLength*len(doc.Tokens))
	var paragraphs []stretch
	doc.Sentences, paragraphs = p.segment(r)
	write := func(s string) {
		for _, character := range s {
			doc.Text = append(doc.Text, character)
		}
	}
	for i, gap := range p.words.gaps(paragraphs) {
		write(gap)
		word, token := p.words.list[i], &doc.Tokens[i]
		token.Start = len(doc.Text)
		write(surface(word))
		token.End = len(doc.Text)
		if len(word.Attrs) > 1 {
			p.words.readTags(i, token)
		}
	}
	write(p.words.root.Attr(spaceAfter))
	for _, r := range spanOf(doc, paragraphs) {
		if r.Len() > 0 {
			doc.Paragraphs = append(doc.Paragraphs, r)
		}
	}
	return doc
}

func surface(word *xmltree.Element) string {
	if text, differs := word.Lookup(sourceText); differs {
		return text
	}
	return textOf(word)
}

// tag is a field of a token that is an attribute of its word.
type tag struct {
	name  string
	value *string
}

func tagsOf(t *annotation.Token) [5]tag {
	return [...]tag{{"lemma", &t.Lemma}, {"upos", &t.UPOS}, {"xpos", &t.XPOS}, {"features", &t.Features}, {"dependency", &t.Dependency}}
}

func (w *words) readTags(i int, token *annotation.Token) {
	word := w.list[i]
	for _, t := range tagsOf(token) {
		*t.value = word.Attr(t.name)
	}
	if text, differs := word.Lookup(sourceText); differs && textOf(word) != emptyWord && textOf(word) != strings.TrimSpace(text) {
		token.Form = textOf(word)
	}
	token.Elided = word.Attr("elided") == "yes" && token.Len() == 0
	if governor, ok := w.position(word.Attr("governor")); ok {
		token.Parent = governor - i
	}
}

// gaps returns what stands before each word: what the word says, else as many
// spaces as the offsets leave room for, else what a typesetter would put.
func (w *words) gaps(paragraphs []stretch) []string {
	gaps := make([]string, len(w.list))
	var setter typesetter
	end := 0
	for i, word := range w.list {
		text := surface(word)
		opens := len(paragraphs) > 0 && paragraphs[0].from == i
		if opens {
			paragraphs, setter = paragraphs[1:], typesetter{}
		}
		if gaps[i] = setter.gapBefore(text); opens && i > 0 {
			gaps[i] = "\n\n"
		}
		start := offset(word, "start")
		if start >= 0 && end >= 0 && start >= end {
			gaps[i] = strings.Repeat(" ", min(start-end, maxOffsetGap))
		}
		if end = offset(word, "end"); start >= 0 && end-start == utf8.RuneCountInString(text)-1 {
			end++ // This project's offsets include the end.
		}
		if stated, ok := word.Lookup(spaceBefore); ok {
			gaps[i] = stated
		}
	}
	return gaps
}

// offset returns -1 when the word has none.
func offset(word *xmltree.Element, name string) int {
	if value := word.Attr(name); value != "" {
		if n, err := strconv.Atoi(value); err == nil {
			return max(n, -1)
		}
	}
	return -1
}

// typesetter spaces the words of one paragraph.
type typesetter struct {
	wantsSpace bool
	// closingQuote is the mark that ends the open quotation.
	closingQuote string
}

var (
	clitics  = []string{"'s", "'ll", "'re", "'ve", "'d", "'m", "n't", "'t"}
	elisions = []string{"j'", "l'", "d'", "c'", "n'", "m'", "s'", "t'", "qu'", "jusqu'", "lorsqu'", "puisqu'"}
)

func (t *typesetter) gapBefore(word string) string {
	if word == "" {
		return ""
	}
	before, after := t.wantsSpace, true
	first, _ := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(word)
	switch {
	case word == t.closingQuote:
		before, t.closingQuote = false, ""
	case word == `"` || word == "„":
		after, t.closingQuote = false, strings.Replace(word, "„", "“", 1)
	case strings.Trim(word, ",.;:!?)]}%”’…") == "" || word == "''":
		before = false
	case strings.Trim(word, "([{“‘`$£¿¡") == "":
		after = false
	case strings.ContainsAny(word, "'’"):
		plain := strings.ToLower(strings.ReplaceAll(word, "’", "'"))
		before, after = before && !slices.Contains(clitics, plain), !slices.Contains(elisions, plain)
	case first >= 0x3000:
		before, after = before && !isUnspaced(first), !isUnspaced(last)
	}
	if t.wantsSpace = after; before {
		return " "
	}
	return ""
}

func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || strings.ContainsRune("，。、！？；：「」（）", r)
}

// segment divides the words into sentences and paragraphs. Without a level for
// paragraphs, each change of speaker starts one.
func (p *project) segment(r roles) (sentences []annotation.Sentence, paragraphs []stretch) {
	turns := p.partition(r.Paragraphs)
	turn := 0
	for _, piece := range p.partition(r.Sentences) {
		for from := piece.from; from < piece.to; {
			for turns[turn].to <= from {
				turn++
			}
			to := piece.to
			if !piece.marked {
				to = p.words.sentenceEnd(from, min(to, turns[turn].to))
			}
			speaker := cmp.Or(piece.speaker, turns[turn].speaker)
			sentences, from = append(sentences, annotation.Sentence{From: from, To: to, Speaker: speaker}), to
		}
	}
	if r.Paragraphs != "" {
		for _, t := range turns {
			paragraphs = append(paragraphs, t.stretch)
		}
		return sentences, paragraphs
	}
	for i, s := range sentences {
		if i == 0 || s.Speaker != sentences[i-1].Speaker {
			paragraphs = append(paragraphs, stretch{from: s.From})
		}
		paragraphs[len(paragraphs)-1].to = s.To
	}
	return sentences, paragraphs
}

// piece is the words of a markable, or those between two.
type piece struct {
	stretch
	marked  bool
	speaker string
}

// partition covers the words with the markables of a level. Of two that
// overlap, the earlier or longer one keeps its words.
func (p *project) partition(level string) []piece {
	var marked []piece
	for _, m := range p.markablesOf(level) {
		if len(m.words) > 0 {
			speaker := cmp.Or(m.get("speaker"), m.get("participant"), m.get("who"))
			marked = append(marked, piece{stretch{m.words[0].from, m.words[len(m.words)-1].to}, true, speaker})
		}
	}
	slices.SortStableFunc(marked, func(a, b piece) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(b.to, a.to)) })
	var pieces []piece
	covered := 0
	for _, next := range append(marked, piece{stretch: stretch{len(p.words.list), len(p.words.list)}}) {
		if next.from > covered {
			pieces, covered = append(pieces, piece{stretch: stretch{covered, next.from}}), next.from
		}
		if next.to > covered {
			next.from = covered
			pieces, covered = append(pieces, next), next.to
		}
	}
	return pieces
}

// sentenceEnd goes by the words' "sent" attribute, else by final punctuation.
func (w *words) sentenceEnd(from, limit int) int {
	sentence := w.list[from].Attr("sent")
	ended, quotes := false, 0
	for i := from; i < limit; i++ {
		text := surface(w.list[i])
		final := text != "" && strings.Trim(text, ".!?。！？") == ""
		closes := final || strings.Trim(text, ")]”’'»") == "" || text == `"` && quotes%2 == 1
		if w.list[i].Attr("sent") != sentence || sentence == "" && ended && !closes {
			return i
		}
		if ended = ended || final; text == `"` {
			quotes++
		}
	}
	return limit
}
