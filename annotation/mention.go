package annotation

import (
	"cmp"
	"iter"
)

// MentionID is unique among the mentions of a layer, and stays the same in
// layers that start from it.
type MentionID string

// Level is the form of a mention. It is empty when unknown.
type Level string

// The levels.
const (
	Name    Level = "name"
	Nominal Level = "nominal"
	Pronoun Level = "pronoun"
)

// Status says how far a person stands behind a mention or a relation.
type Status string

// The statuses.
const (
	// Confirmed is a person's decision, made here or imported.
	Confirmed Status = ""
	// Suggested is machine output that nobody has touched.
	Suggested Status = "suggested"
	// Amended is a suggestion whose span or attributes a person has changed
	// without yet deciding what it refers to.
	Amended Status = "amended"
)

// Attributes are values by name: those of the scheme, and any others that a
// file brought along.
type Attributes map[string]string

// Mention is an expression in the text.
type Mention struct {
	ID   MentionID `json:"id"`
	Span Span      `json:"span"`
	// Head is the head or minimal span, and the whole name in a name. It may be
	// absent, and an imported one may lie outside Span.
	Head  Span  `json:"head,omitempty"`
	Level Level `json:"level,omitempty"`
	// Entity is empty exactly when the first reading is non-referring.
	Entity EntityID `json:"entity,omitempty"`
	// Readings are ordered, and two or more are an ambiguity. None at all
	// stands for one Implied reading.
	Readings   []Reading  `json:"readings,omitempty"`
	Attributes Attributes `json:"attributes,omitempty"`
	Status     Status     `json:"status,omitempty"`
	// Confidence is the resolver's probability for a suggested link.
	Confidence float64 `json:"confidence,omitempty"`
	// Doubtful is an annotator's flag that the mention needs another look.
	Doubtful bool `json:"doubtful,omitempty"`
}

// ReadingKind says how a reading finds its referent.
type ReadingKind string

// The kinds of reading.
const (
	// Implied says nothing beyond membership of the entity, which is all that
	// formats with sets record: it means New for the entity's first mention and
	// Same for the others. Only a first reading can be Implied.
	Implied ReadingKind = ""
	// New introduces a referent.
	New ReadingKind = "new"
	// NonReferring has no referent, as "it" in "it rains".
	NonReferring ReadingKind = "non-referring"
	// Same has the referent of its one antecedent. An imported one may lack it.
	Same ReadingKind = "same"
	// Sum refers to all its antecedents together: "A and B".
	Sum ReadingKind = "sum"
	// Deixis refers to what a stretch of discourse says.
	Deixis ReadingKind = "deixis"
)

// Reading is one interpretation of a mention.
type Reading struct {
	Kind ReadingKind `json:"kind,omitempty"`
	// Antecedents belong to Same and Sum. The antecedent of a first Same reading
	// is in the mention's own entity.
	Antecedents []MentionID `json:"antecedents,omitempty"`
	// Segments belong to Deixis.
	Segments []Span `json:"segments,omitempty"`
	// Detail is the kind of a NonReferring reading, such as "expletive".
	Detail  string   `json:"detail,omitempty"`
	Bridges []Bridge `json:"bridges,omitempty"`
	// Attributes hold the values that differ between readings, such as ARRAU's
	// category_2. Those of the first reading are the mention's own.
	Attributes Attributes `json:"attributes,omitempty"`
}

// Bridge is a typed pointer to a mention of a different referent.
type Bridge struct {
	Anchor   MentionID `json:"anchor"`
	Relation string    `json:"relation,omitempty"`
}

// First returns the reading that decides the entity.
func (m *Mention) First() Reading {
	if len(m.Readings) == 0 {
		return Reading{}
	}
	return m.Readings[0]
}

// Ambiguous reports whether m has more than one reading.
func (m *Mention) Ambiguous() bool { return len(m.Readings) > 1 }

// HeadOrSpan returns the head, or the whole span when there is none.
func (m *Mention) HeadOrSpan() Span {
	if len(m.Head) > 0 {
		return m.Head
	}
	return m.Span
}

// targets yields each mention that m points to, in any way.
func (m *Mention) targets() iter.Seq[MentionID] {
	return func(yield func(MentionID) bool) {
		for _, reading := range m.Readings {
			for _, id := range reading.Antecedents {
				if !yield(id) {
					return
				}
			}
			for _, bridge := range reading.Bridges {
				if !yield(bridge.Anchor) {
					return
				}
			}
		}
	}
}

func inTextOrder(a, b *Mention) int {
	return cmp.Or(a.Span.Compare(b.Span), cmp.Compare(a.ID, b.ID))
}
