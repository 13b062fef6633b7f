package adjudicate

import (
	"errors"
	"fmt"

	"referent/annotation"
)

// Answer settles a question.
type Answer struct {
	Question string `json:"question"`
	Option   string `json:"option" doc:"The id of an option; 'both' to keep the options as an ambiguity; 'stands' to leave the layer as it is."`
}

// ErrGone says that the sources have changed, and no longer raise a question.
var ErrGone = errors.New("the annotation behind that question has changed since it was asked")

// Settle applies answers to the adjudicated layer, and records them in it as
// rulings: all of them, or none.
func Settle(layer *annotation.Layer, questions []*Question, answers []Answer) (annotation.Change, error) {
	byID := make(map[string]*Question, len(questions))
	for _, q := range questions {
		byID[q.ID] = q
	}
	rulings := make([]*annotation.Ruling, len(answers))
	for i, answer := range answers {
		q := byID[answer.Question]
		if q == nil {
			return annotation.Change{}, ErrGone
		}
		if rulings[i] = q.ruling(answer.Option); rulings[i] == nil {
			return annotation.Change{}, fmt.Errorf("%q is not an answer to the question %q", answer.Option, q.Text)
		}
	}
	return layer.Transact(func(apply func(annotation.Edit)) {
		var r *result
		for _, ruling := range rulings {
			q := byID[ruling.ID]
			if r == nil || r.Comparison != q.comparison {
				r = q.comparison.resultIn(layer, apply)
			}
			apply(annotation.Edit{Op: annotation.OpRule, Ruling: ruling})
			if o := q.option(ruling.Option); o != nil {
				o.apply(r)
			} else if ruling.Option == Both {
				r.keepBoth(q)
			}
		}
	})
}

// ruling returns nil for an answer that q does not take.
func (q *Question) ruling(option string) *annotation.Ruling {
	ruling := &annotation.Ruling{ID: q.ID, Option: option, Question: q.Text, Span: q.Spans[0]}
	switch o := q.option(option); {
	case o != nil:
		ruling.Answer, ruling.From = o.Text, o.From
	case option == Both && q.Ambiguable:
		ruling.Answer = "Both, as an ambiguity"
		for _, o := range q.marking() {
			ruling.From = append(ruling.From, o.From...)
		}
	case option == AsItStands:
		ruling.Answer = "As it stands"
	default:
		return nil
	}
	return ruling
}
