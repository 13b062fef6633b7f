package annotation

import "errors"

// Ruling records how an adjudicator answered a question. It is a record of the
// adjudicated layer, so that undoing the answer opens the question again.
type Ruling struct {
	// ID is the question's.
	ID string `json:"id"`
	// Option is the id of the answer.
	Option string `json:"option"`
	// Question and Answer are the words that were shown, about Span.
	Question string `json:"question,omitempty"`
	Answer   string `json:"answer,omitempty"`
	Span     Span   `json:"span,omitempty"`
	// From names the layers that had this answer.
	From []string `json:"from,omitempty"`
}

// Ruling returns the ruling on a question, or nil.
func (l *Layer) Ruling(id string) *Ruling { return l.rulings[id] }

func (d *draft) rule(r *Ruling) error {
	if r == nil || r.ID == "" {
		return errors.New("the edit names no ruling")
	}
	d.putRuling(r.ID, r)
	return r.Span.check(d.textLength)
}

func (d *draft) putRuling(id string, r *Ruling) {
	remember(d.rulingsBefore, id, d.rulings[id])
	setRecord(d.rulings, id, r)
}
