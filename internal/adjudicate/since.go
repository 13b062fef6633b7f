package adjudicate

import (
	"slices"

	"referent/annotation"
)

// Earlier is a source as the adjudicator last took it into account.
type Earlier struct {
	// Layer is nil when the source has not changed since.
	Layer *annotation.Layer
	// Version tells it from every other state of every source.
	Version string
}

// Since returns c's questions, and one for each change that a source has made
// since it was as in earlier. A change that raises a new disagreement with the
// other sources is asked only as that.
func (c *Comparison) Since(earlier []Earlier) []*Question {
	if !slices.ContainsFunc(earlier, func(e Earlier) bool { return e.Layer != nil }) {
		return c.Questions
	}
	then := slices.Clone(c.sources)
	for s, e := range earlier {
		if e.Layer != nil {
			then[s].Layer = e.Layer
		}
	}
	known := map[string]bool{}
	for _, q := range Compare(c.doc, then).Questions {
		known[q.ID] = true
	}
	questions := slices.Clone(c.Questions)
	raised := map[subject]*Question{}
	for i, q := range c.Questions {
		if !known[q.ID] {
			questions[i] = new(*q)
			for _, s := range q.subjects() {
				raised[s] = questions[i]
			}
		}
	}
	for s, e := range earlier {
		if e.Layer == nil {
			continue
		}
		name := c.sources[s].Name
		versions := []Source{{name + ", now", c.sources[s].Layer}, {name + ", before", e.Layer}}
		for _, q := range (&Comparison{doc: c.doc, sources: versions, salt: e.Version, strict: true}).analyse().Questions {
			subjects := q.subjects()
			if i := slices.IndexFunc(subjects, func(s subject) bool { return raised[s] != nil }); i >= 0 {
				raised[subjects[i]].ChangedBy = name
			} else {
				q.ChangedBy, questions = name, append(questions, q)
			}
		}
	}
	slices.SortStableFunc(questions, inTextOrder)
	return questions
}

// subject is one thing that a question asks about one mention.
type subject struct {
	span, about string
}

func (q *Question) subjects() (subjects []subject) {
	about, spans := q.Text, q.Spans
	if q.block != nil {
		about = string(OnReference)
	}
	if q.Topic == OnSpan {
		about = string(OnSpan)
		for _, o := range q.Options {
			spans = slices.Concat(spans, o.Spans)
		}
	}
	for _, span := range spans {
		subjects = append(subjects, subject{span.String(), about})
	}
	return subjects
}
