package adjudicate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/words"
)

// furtherReadings lists what a mention says beyond being in its entity or in none.
func furtherReadings(m *annotation.Mention) []annotation.Reading {
	if kind := m.First().Kind; kind == annotation.Sum || kind == annotation.Deixis {
		return m.Readings
	}
	return m.Readings[min(1, len(m.Readings)):]
}

// referenceQuestion asks whether a block is marked, and what it refers to.
func (c *Comparison) referenceQuestion(b *block) *Question {
	q := &Question{Topic: OnReference, Spans: b.spans(), comparison: c, block: b}
	for s := range c.sources {
		answer := c.referenceIn(b, s)
		if o := q.vote(s, answer.meaning); o != nil {
			o.Text, o.Spans, o.inQuestion = answer.text, answer.spans, cmp.Or(answer.quoted, answer.text)
			o.apply = func(r *result) { r.refer(b, s) }
		}
	}
	q.tally(func(o *Option) int {
		switch {
		case b.members[0].mentions[o.source] == nil:
			return 0
		case b.entities[o.source] != "" && b.anchors[o.source] == nil:
			return 2 // A wrong link does more harm than a missing one.
		default:
			return 1
		}
	})
	if len(q.Options) > 1 {
		q.Ambiguable = len(q.marking()) > 1
		c.phrase(q)
	}
	return q
}

// marking lists the options under which the block is marked.
func (q *Question) marking() []*Option {
	return slices.DeleteFunc(slices.Clone(q.Options), func(o *Option) bool { return q.block.members[0].mentions[o.source] == nil })
}

// statement is something that a source says, to compare and to show.
type statement struct {
	meaning, text string
	spans         []annotation.Span
	// quoted is text as it reads inside a question, where that differs.
	quoted string
}

func joined(statements []statement, conjunction string) (whole statement) {
	var meanings, texts, quoted []string
	for _, s := range statements {
		quoted = append(quoted, cmp.Or(s.quoted, s.text))
		meanings, texts, whole.spans = append(meanings, s.meaning), append(texts, s.text), append(whole.spans, s.spans...)
	}
	whole.meaning, whole.text = strings.Join(meanings, conjunction), strings.Join(texts, conjunction)
	whole.quoted = strings.Join(quoted, conjunction)
	return whole
}

func inAnyOrder(statements []statement) []statement {
	slices.SortStableFunc(statements, func(a, b statement) int { return strings.Compare(a.meaning, b.meaning) })
	return slices.CompactFunc(statements, func(a, b statement) bool { return a.meaning == b.meaning })
}

var (
	unmarked     = statement{meaning: "unmarked", text: "not a mention"}
	fresh        = statement{meaning: "new", text: "something new"}
	nonReferring = statement{meaning: "non-referring", text: "non-referring"}
)

func (c *Comparison) referenceIn(b *block, source int) statement {
	m := b.members[0].mentions[source]
	if m == nil {
		return unmarked
	}
	first := fresh
	if m.Entity == "" {
		first = nonReferring
	} else if anchor := b.anchors[source]; anchor != nil {
		first = c.pointingTo(anchor, m.Span)
	} else if len(b.members) == 1 && len(b.dependents) > 0 {
		// It is not new to this source when the source has an earlier mention of it.
		if opening := c.sources[source].Layer.Members(m.Entity)[0]; opening != m {
			first = statement{fresh.meaning, c.words(opening.Span), []annotation.Span{opening.Span}, c.quoted(opening.Span)}
		}
	}
	var further []statement
	for _, reading := range furtherReadings(m) {
		further = append(further, c.reading(source, m, reading))
	}
	if len(further) > 0 && len(further) == len(m.Readings) {
		// A sum or a stretch of discourse says more than the chain that it starts.
		first, further = statement{first.meaning + further[0].meaning, further[0].text, further[0].spans, further[0].quoted}, further[1:]
	}
	return joined(append([]statement{first}, inAnyOrder(further)...), " or ")
}

func (c *Comparison) pointingTo(b *block, from annotation.Span) statement {
	to := statement{meaning: b.key(), text: c.label(b), spans: []annotation.Span{b.before(from)[0].shown.Span}}
	if b.telling.Level != annotation.Name || strings.Count(to.text, " ") > 2 {
		to.quoted = "“" + to.text + "”"
	}
	return to
}

func (c *Comparison) reading(source int, m *annotation.Mention, reading annotation.Reading) statement {
	var parts []statement
	for _, antecedent := range reading.Antecedents {
		parts = append(parts, c.pointingTo(c.referent(source, antecedent), m.Span))
	}
	for _, segment := range reading.Segments {
		parts = append(parts, statement{meaning: "passage " + segment.String(), text: "the passage " + c.quoted(segment), spans: []annotation.Span{segment}})
	}
	switch {
	case len(parts) > 0:
		return joined(inAnyOrder(parts), " and ")
	case reading.Kind == annotation.NonReferring:
		return nonReferring
	case reading.Kind == annotation.New:
		return fresh
	default:
		return statement{meaning: string(reading.Kind), text: "something unnamed"}
	}
}

// phrase gives a question on reference its words.
func (c *Comparison) phrase(q *Question) {
	b := q.block
	c.tellApart(q.Options)
	linked := slices.IndexFunc(q.Options, func(o *Option) bool { return b.anchors[o.source] != nil })
	switch {
	case !b.members[0].complete():
		phraseExistence(q, c.label(b), c.quoted(q.Spans[0]))
	case len(q.Options) == 2 && linked >= 0 && q.Options[linked].ID == digest(b.anchors[q.Options[linked].source].key()) &&
		q.Options[1-linked].ID == digest(fresh.meaning) && (len(b.members) > 1 || tellingness(b.telling) > 0):
		one, two := q.Options[linked], q.Options[1-linked]
		q.Topic, q.Text = OnChain, fmt.Sprintf("One entity or two: “%s” and “%s”?", one.Text, c.label(b))
		if one.Text == c.label(b) {
			q.Text = fmt.Sprintf("One entity or two: “%s” in sentences %d and %d?", one.Text, c.sentence(one.Spans[0]), c.sentence(q.Spans[0]))
		}
		one.Text, two.Text, q.Options = "One entity", "Two entities", []*Option{one, two}
	default:
		q.Text = c.either(q)
	}
}

// either asks which option holds. "Is" reads well only before names.
func (c *Comparison) either(q *Question) string {
	var options []string
	separator := " or "
	for _, o := range q.Options {
		if options = append(options, o.inQuestion); strings.Contains(o.Text, " or ") || strings.Contains(o.Text, " and ") {
			separator = ", or "
		}
	}
	choice := strings.Join(options, separator)
	one, several := "Is this %s %s?", "Are these %d mentions (“%s”) %s?"
	if strings.Contains(choice, "“") {
		one, several = "Does %s refer to %s?", "Do these %d mentions (“%s”) refer to %s?"
		choice = strings.ReplaceAll(choice, nonReferring.text, "nothing")
	}
	if len(q.Spans) > 1 {
		return fmt.Sprintf(several, len(q.Spans), c.label(q.block), choice)
	}
	return fmt.Sprintf(one, c.quoted(q.Spans[0]), choice)
}

func phraseExistence(q *Question, label, quoted string) {
	q.Topic, q.Text = OnMention, fmt.Sprintf("Is %s a mention?", quoted)
	if len(q.Spans) > 1 {
		q.Text = fmt.Sprintf("Is “%s” an entity, with its %s?", label, words.Count(len(q.Spans), "mention"))
	}
	for _, o := range q.Options {
		switch {
		case o.ID == digest(unmarked.meaning):
			o.Text = "No"
		case o.ID == digest(nonReferring.meaning):
			o.Text = "Yes, but non-referring"
		case len(q.Spans) > 1 && o.ID == digest(fresh.meaning):
			o.Text = "Yes"
		default:
			o.Text = "Yes, and it is " + o.inQuestion
		}
	}
	q.putNoLast()
}

// putNoLast gives yes the same key in every question.
func (q *Question) putNoLast() {
	if i := slices.IndexFunc(q.Options, func(o *Option) bool { return o.Text == "No" }); i >= 0 {
		no := q.Options[i]
		q.Options = append(slices.Delete(q.Options, i, i+1), no)
	}
}

// tellApart adds their places to options that would read the same.
func (c *Comparison) tellApart(options []*Option) {
	uses := map[string]int{}
	for _, o := range options {
		uses[o.Text]++
	}
	for _, o := range options {
		if uses[o.Text] > 1 && len(o.Spans) > 0 {
			place := fmt.Sprintf(" (sentence %d)", c.sentence(o.Spans[0]))
			o.Text, o.inQuestion = o.Text+place, o.inQuestion+place
		}
	}
}

func (c *Comparison) sentence(span annotation.Span) int { return 1 + c.doc.SentenceAt(span[0].Start) }
