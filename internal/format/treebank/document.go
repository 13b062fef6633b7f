package treebank

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/annotation"
)

const paragraphBreak = "\n\n"

// The escapes of SpacesAfter and SpacesBefore, as UDPipe writes them.
var unescapeSpaces = strings.NewReplacer(`\s`, " ", `\t`, "\t", `\r`, "\r", `\n`, "\n", `\p`, "|", `\\`, `\`, `\u00A0`, "\u00a0")

// Document rebuilds the text and its segmentation. Token i is t.nodes()[i].
func (t *Table) Document() (*annotation.Document, *Fault) {
	var b textBuilder
	rows, marksParagraphs := 0, false
	for i := range t.Sentences {
		rows += len(t.Sentences[i].Rows)
		marksParagraphs = marksParagraphs || t.Sentences[i].opensParagraph()
	}
	b.Tokens = make([]annotation.Token, 0, rows)
	b.Text = make(annotation.Text, 0, rows*6)
	for i := range t.Sentences {
		s := &t.Sentences[i]
		speaker, _ := s.Comment("speaker", "speaker_id")
		if i == 0 {
			b.Language, _ = s.Comment("meta::language", "meta::lang", "language", "lang")
		}
		if i == 0 || s.opensParagraph() || !marksParagraphs && speaker != b.Sentences[i-1].Speaker {
			b.paragraphDue = true
		}
		from := len(b.Tokens)
		b.addSentence(s)
		b.Sentences = append(b.Sentences, annotation.Sentence{From: from, To: len(b.Tokens), Speaker: speaker})
		if bad := attach(s, b.Tokens[from:]); bad != nil {
			return nil, bad
		}
	}
	if b.gapStated {
		b.write(b.gap)
	}
	return &b.Document, nil
}

func (s *Sentence) opensParagraph() bool {
	_, found := s.Comment("newpar", "newpar id")
	return found
}

// textBuilder lays out a document's words one after the other.
type textBuilder struct {
	annotation.Document
	// gap is the space that is due before the next word. One that SpacesAfter
	// stated holds even at the end of a paragraph.
	gap          string
	gapStated    bool
	paragraphDue bool
}

func (b *textBuilder) write(text string) {
	for _, r := range text {
		b.Text = append(b.Text, r)
	}
}

func (b *textBuilder) addSentence(s *Sentence) {
	gaps := s.gapsInText()
	from, started := len(b.Tokens), false
	var surface annotation.Range // What is left of the current multiword token.
	wordsLeft, end := 0, len(b.Text)
	for i := range s.Rows {
		r := &s.Rows[i]
		if r.Kind == EmptyRow {
			token := r.token(annotation.Range{Start: end, End: end})
			token.Form, token.Elided = r.value(ColumnForm), true
			b.Tokens = append(b.Tokens, token)
			continue
		}
		if wordsLeft == 0 {
			gap := " "
			if len(gaps) > 0 {
				gap, gaps = gaps[0], gaps[1:]
			}
			surface, wordsLeft = b.addSurface(r, gap), max(r.Words, 1)
			if !started {
				started, end = true, surface.Start
				for j := from; j < len(b.Tokens); j++ {
					b.Tokens[j].Range = annotation.Range{Start: end, End: end}
				}
			}
		}
		if r.Kind == WordRow {
			wordsLeft--
			token := r.token(share(surface, r.Cells[ColumnForm], wordsLeft))
			if form := r.Cells[ColumnForm]; form != string(b.Text[token.Start:token.End]) {
				token.Form = form
			}
			b.Tokens = append(b.Tokens, token)
			surface.Start, end = token.End, token.End
		}
	}
}

// share gives a word as much of the surface as its form is long, but leaves a
// character for each later word. The last word takes the rest.
func share(surface annotation.Range, form string, laterWords int) annotation.Range {
	if laterWords > 0 {
		length := min(utf8.RuneCountInString(form), max(surface.Len()-laterWords, 1), surface.Len())
		surface.End = surface.Start + length
	}
	return surface
}

// addSurface writes a token as it stands in the text, after the space that is due.
func (b *textBuilder) addSurface(r *Row, usualGap string) annotation.Range {
	if mark, _ := r.Misc("NewPar"); mark == "Yes" {
		b.paragraphDue = true
	}
	if b.paragraphDue && !b.gapStated && len(b.Paragraphs) > 0 {
		b.gap = paragraphBreak
	}
	b.write(b.gap)
	if before, found := r.Misc("SpacesBefore"); found {
		b.write(unescapeSpaces.Replace(before))
	}
	start := len(b.Text)
	b.write(r.Cells[ColumnForm])
	if b.paragraphDue {
		b.Paragraphs, b.paragraphDue = append(b.Paragraphs, annotation.Range{Start: start}), false
	}
	b.Paragraphs[len(b.Paragraphs)-1].End = len(b.Text)

	if b.gap, b.gapStated = r.Misc("SpacesAfter"); b.gapStated {
		b.gap = unescapeSpaces.Replace(b.gap)
	} else if mark, _ := r.Misc("SpaceAfter"); !strings.EqualFold(mark, "No") {
		b.gap = usualGap
	}
	return annotation.Range{Start: start, End: len(b.Text)}
}

// gapsInText returns the spaces between a sentence's tokens as "# text" has
// them, or nil when it does not spell those tokens. Taggers often leave out
// SpaceAfter, which would put spaces all through Chinese.
func (s *Sentence) gapsInText() []string {
	text, _ := s.Comment("text")
	gaps := make([]string, 0, len(s.Rows))
	covered := 0
	for i := range s.Rows {
		r := &s.Rows[i]
		if r.Kind == EmptyRow {
			continue
		}
		if covered > 0 {
			covered--
			continue
		}
		rest, spelled := strings.CutPrefix(text, r.Cells[ColumnForm])
		if !spelled {
			return nil
		}
		text, covered = strings.TrimLeftFunc(rest, unicode.IsSpace), r.Words
		gaps = append(gaps, rest[:len(rest)-len(text)])
	}
	if text != "" || len(gaps) == 0 {
		return nil
	}
	return gaps[:len(gaps)-1]
}

func (r *Row) token(at annotation.Range) annotation.Token {
	return annotation.Token{
		Range: at, Lemma: r.value(ColumnLemma), UPOS: r.value(ColumnUPOS), XPOS: r.value(ColumnXPOS),
		Features: r.value(ColumnFeatures), Dependency: r.value(ColumnRelation),
	}
}

// attach sets the parents of a sentence's tokens. An empty node takes its
// first enhanced dependency on a word.
func attach(s *Sentence, tokens []annotation.Token) *Fault {
	nodes := make([]*Row, 0, len(tokens))
	words := make([]int, 0, len(tokens))
	for i := range s.Rows {
		if s.Rows[i].Kind == WordRow {
			words = append(words, len(nodes))
		}
		if s.Rows[i].Kind != MultiwordRow {
			nodes = append(nodes, &s.Rows[i])
		}
	}
	for i, r := range nodes {
		if r.Kind == EmptyRow {
			for edge := range strings.SplitSeq(r.value(ColumnDeps), "|") {
				head, relation, _ := strings.Cut(edge, ":")
				if number, err := strconv.Atoi(head); err == nil && number > 0 && number <= len(words) {
					tokens[i].Parent, tokens[i].Dependency = words[number-1]-i, relation
					break
				}
			}
			continue
		}
		head, err := strconv.Atoi(cmp.Or(r.value(ColumnHead), "0"))
		if err != nil || head < 0 || head > len(words) {
			return FaultAt(r.Line, "HEAD is %q, which is not a word of this sentence of %d words", r.Cells[ColumnHead], len(words))
		}
		if head > 0 {
			tokens[i].Parent = words[head-1] - i
		}
	}
	return nil
}
