// Package adjudicate turns the differences between layers of one text into
// plain questions, and answers to them into edits. docs/adjudication.md
// describes the method.
//
// Mentions are aligned by their place into markables. Markables that every
// layer keeps together form a block, and a block that the layers put in
// different company is one question. Questions depend on the compared layers
// alone, so the result can be edited freely while they are answered.
package adjudicate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"referent/annotation"
)

// Source is one of the compared layers. It must not change afterwards.
type Source struct {
	Name  string
	Layer *annotation.Layer
}

// Topic is what a question is about.
type Topic string

// The topics.
const (
	// OnMention asks whether some words are a mention at all.
	OnMention Topic = "mention"
	OnSpan    Topic = "span"
	// OnChain asks whether two chains are one.
	OnChain Topic = "chain"
	// OnReference asks what a mention refers to.
	OnReference Topic = "reference"
	OnAttribute Topic = "attribute"
	OnBridging  Topic = "bridging"
	OnRelation  Topic = "relation"
)

// The answers that are not among a question's options.
const (
	// Both keeps the options as the readings of an ambiguity.
	Both = "both"
	// AsItStands changes nothing, as after an edit by hand.
	AsItStands = "stands"
)

// Question is one disagreement.
type Question struct {
	// ID stays the same for as long as the disagreement does.
	ID    string `json:"id"`
	Topic Topic  `json:"topic" enum:"mention,span,chain,reference,attribute,bridging,relation"`
	Text  string `json:"text"`
	// Spans are the mentions that it is about, in text order.
	Spans    []annotation.Span `json:"spans"`
	Options  []*Option         `json:"options"`
	Majority string            `json:"majority,omitempty" doc:"The option that more layers have than any other."`
	// Ambiguable is set when Both is an answer.
	Ambiguable bool   `json:"ambiguable,omitempty" doc:"Whether the answer 'both' can be given."`
	ChangedBy  string `json:"changedBy,omitempty" doc:"Set when it is about a change that this source made after adjudication began."`

	comparison *Comparison
	// provisional is what the proposal holds until the question is answered.
	provisional *Option
	// block is set for a question on what mentions refer to.
	block *block
}

// Option is what one or more layers say.
type Option struct {
	ID   string   `json:"id"`
	Text string   `json:"text"`
	From []string `json:"from" doc:"The layers that say so."`
	// Spans are where the text shows this answer, such as at an antecedent.
	Spans []annotation.Span `json:"spans,omitempty"`

	// inQuestion is Text as it reads inside the question.
	inQuestion string
	// source is the position of the first layer that says so.
	source int
	apply  func(*result)
}

// Comparison holds what some layers of a text agree and disagree on. It is safe
// for concurrent use.
type Comparison struct {
	// Questions are in text order.
	Questions []*Question

	doc     *annotation.Document
	sources []Source
	// salt tells its questions from those of other comparisons of the same text.
	salt string
	// strict counts a missing value as an answer. Otherwise it is an abstention.
	strict bool

	markables []*markable
	// markableOf finds, for each source, the markable of a mention.
	markableOf []map[annotation.MentionID]*markable
	// blocks come with the best antecedents first.
	blocks []*block
	// roots holds, for each source, the first block of each entity.
	roots     []map[annotation.EntityID]*block
	relations []*Question
}

// Compare finds the questions that one or more layers of doc raise.
func Compare(doc *annotation.Document, sources []Source) *Comparison {
	return (&Comparison{doc: doc, sources: sources}).analyse()
}

func (c *Comparison) analyse() *Comparison {
	c.align()
	c.formBlocks()
	c.relations = c.relationQuestions()
	var all []*Question
	for _, b := range c.blocks {
		b.question = c.referenceQuestion(b)
		all = append(all, b.question)
	}
	for _, m := range c.markables {
		all = append(all, c.mentionQuestions(m)...)
	}
	for _, b := range c.blocks {
		all = append(all, c.entityQuestions(b)...)
	}
	taken := map[string]bool{}
	for _, q := range append(all, c.relations...) {
		if len(q.Options) > 1 {
			// Only mentions that are marked twice on the same words can share an id.
			for q.ID = q.identity(); taken[q.ID]; {
				q.ID = digest(q.ID)
			}
			taken[q.ID] = true
			c.Questions = append(c.Questions, q)
		}
	}
	slices.SortStableFunc(c.Questions, inTextOrder)
	return c
}

func inTextOrder(a, b *Question) int { return a.Spans[0].Compare(b.Spans[0]) }

// vote counts a source's answer, which meaning tells from the others. It
// returns the option when that is new, for the caller to complete.
func (q *Question) vote(source int, meaning string) *Option {
	name := q.comparison.sources[source].Name
	if i := slices.IndexFunc(q.Options, func(o *Option) bool { return o.ID == digest(meaning) }); i >= 0 {
		q.Options[i].From = append(q.Options[i].From, name)
		return nil
	}
	option := &Option{ID: digest(meaning), From: []string{name}, source: source}
	q.Options = append(q.Options, option)
	return option
}

// tally finds the majority. Among equals, the proposal takes the option that
// loses least if nobody looks at it, as caution ranks them.
func (q *Question) tally(caution func(*Option) int) *Question {
	tied := false
	for _, o := range q.Options {
		switch best := q.provisional; {
		case best == nil || len(o.From) > len(best.From):
			q.provisional, tied = o, false
		case len(o.From) == len(best.From):
			if tied = true; caution != nil && caution(o) > caution(best) {
				q.provisional = o
			}
		}
	}
	if q.provisional != nil && !tied {
		q.Majority = q.provisional.ID
	}
	return q
}

// identity leaves out who says what, so that a further layer that takes a side
// does not ask the question again.
func (q *Question) identity() string {
	options := make([]string, len(q.Options))
	for i, o := range q.Options {
		options[i] = o.ID
	}
	slices.Sort(options)
	return digest(fmt.Sprint(q.comparison.salt, q.Spans, options))
}

func digest(meaning string) string {
	sum := sha256.Sum256([]byte(meaning))
	return hex.EncodeToString(sum[:8])
}

func (q *Question) option(id string) *Option {
	if i := slices.IndexFunc(q.Options, func(o *Option) bool { return o.ID == id }); i >= 0 {
		return q.Options[i]
	}
	return nil
}

// words gives the words of a span, cut in the middle when they are many.
func (c *Comparison) words(span annotation.Span) string {
	const longest, kept = 60, 26
	phrase := []rune(c.doc.Text.Phrase(span))
	switch {
	case len(phrase) == 0:
		return "∅"
	case len(phrase) <= longest:
		return string(phrase)
	}
	start, end := string(phrase[:kept]), string(phrase[len(phrase)-kept:])
	if space := strings.LastIndex(start, " "); space > 0 {
		start = start[:space]
	}
	return start + " … " + end[strings.Index(end, " ")+1:]
}

func (c *Comparison) quoted(span annotation.Span) string { return "“" + c.words(span) + "”" }
