package wordwise

import (
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// Placed is a mention with its words.
type Placed struct {
	*annotation.Mention
	// Runs have words between them. There is one unless the format holds gaps.
	Runs []Run
	// Number is that of its entity. A non-referring mention has one of its own.
	Number string
	// Key is what the parser will call it. A printer that writes other labels sets it.
	Key Key
	// Moved is the loss to report if its span comes back changed.
	Moved string
}

// place fills l.Mentions, each as near to its span as the format allows.
func (c Capacity) place(l *Layout) {
	zerosTaken := map[int]int{}
	for _, m := range l.Layer.Mentions() {
		if m.Entity == "" && !c.NonReferring {
			l.Lose("non-referring mention left out", m.ID)
			continue
		}
		p := &Placed{Mention: m}
		if p.findRuns(l.Doc, zerosTaken); len(p.Runs) == 0 {
			l.Lose("mention without words left out", m.ID)
			continue
		}
		if len(p.Runs) > 1 && !c.Gaps {
			head := l.Doc.HeadToken(m)
			at := max(slices.IndexFunc(p.Runs, func(r Run) bool { return r.First <= head && head <= r.Last }), 0)
			p.Runs, p.Moved = p.Runs[at:at+1], "discontinuous mention cut to the part with its head"
		}
		l.Mentions = append(l.Mentions, p)
	}
	l.sort()
	if !c.Crossing {
		l.untangle()
	}
	l.number()
	if !c.Gaps {
		l.dropRepeats()
	}
}

func (p *Placed) findRuns(doc *annotation.Document, zerosTaken map[int]int) {
	span := format.TrimSpan(doc.Text, p.Span)
	p.Moved = "mention fitted to whole words"
	if !slices.Equal(span, p.Span) {
		p.Moved = "white space trimmed from the edge of a mention"
	}
	if p.Runs = RunsOf(doc, span); len(p.Runs) > 0 {
		if len(p.Runs) < len(span) {
			p.Moved = "parts of a mention with no word between them joined"
		}
		return
	}
	// Where several elided words share a place, their mentions take them in order.
	if from, to := doc.TokensIn(span[0]); from < to {
		zero := min(from+zerosTaken[from], to-1)
		zerosTaken[from]++
		p.Runs = []Run{{zero, zero}}
	}
}

// RunsOf returns the words that span touches.
func RunsOf(doc *annotation.Document, span annotation.Span) (runs []Run) {
	for _, r := range span {
		if from, to := doc.TokensIn(r); r.Len() > 0 && from < to {
			runs = append(runs, Run{from, to - 1})
		}
	}
	return JoinRuns(doc, runs)
}

// JoinRuns makes one of the runs that have no word between them. They are in
// order, and are overwritten.
func JoinRuns(doc *annotation.Document, runs []Run) []Run {
	if len(runs) < 2 {
		return runs
	}
	joined := runs[:1]
	for _, r := range runs[1:] {
		if last := &joined[len(joined)-1]; r.First <= last.Last || !hasWords(doc.Tokens[last.Last+1:r.First]) {
			last.Last = max(last.Last, r.Last)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

func (l *Layout) sort() {
	slices.SortStableFunc(l.Mentions, func(a, b *Placed) int { return a.Runs[0].Compare(b.Runs[0]) })
}

// untangle shrinks a mention to its head where it crosses another of its
// entity, since their closing brackets look the same.
func (l *Layout) untangle() {
	open := map[annotation.EntityID][]Run{}
	for _, p := range l.Mentions {
		run, around := p.Runs[0], open[p.Entity]
		for len(around) > 0 && around[len(around)-1].Last < run.First {
			around = around[:len(around)-1]
		}
		if len(around) > 0 && around[len(around)-1].Last < run.Last {
			head := min(max(l.Doc.HeadToken(p.Mention), run.First), run.Last)
			p.Runs, p.Moved = []Run{{head, head}}, "mention that crosses another of its entity cut to its head"
		} else {
			around = append(around, run)
		}
		open[p.Entity] = around
	}
	l.sort()
}

// number keeps the numbers that entities have in their ids, as those from these
// formats do, and gives the others the lowest that are free.
func (l *Layout) number() {
	numbers, taken := map[annotation.EntityID]string{}, map[string]bool{}
	for _, p := range l.Mentions {
		digits, numbered := strings.CutPrefix(string(p.Entity), "e")
		if n, err := strconv.ParseUint(digits, 10, 31); numbered && err == nil && strconv.FormatUint(n, 10) == digits {
			numbers[p.Entity], taken[digits] = digits, true
		}
	}
	last := 0
	for _, p := range l.Mentions {
		for p.Number = numbers[p.Entity]; p.Number == ""; {
			if last++; !taken[strconv.Itoa(last)] {
				p.Number = strconv.Itoa(last)
			}
		}
		if p.Key = (Key{p.Number, p.Runs[0]}); p.Entity != "" {
			numbers[p.Entity] = p.Number
		}
	}
}

// dropRepeats leaves an entity one mention of the same words, as scorers and
// trainers expect.
func (l *Layout) dropRepeats() {
	seen := make(map[Key]bool, len(l.Mentions))
	l.Mentions = slices.DeleteFunc(l.Mentions, func(p *Placed) bool {
		repeated := seen[p.Key]
		if seen[p.Key] = true; repeated {
			l.Lose("mention of the same words as another of its entity left out", p.ID)
		}
		return repeated
	})
}
