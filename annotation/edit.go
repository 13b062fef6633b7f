package annotation

import "fmt"

// Op names a kind of edit, and with it the fields of Edit that count.
type Op string

// The kinds of edit to a layer.
const (
	// OpAdd makes Mention. If its entity does not exist, it is made with Values.
	OpAdd Op = "add"
	// OpResize gives the one of Mentions a new Span.
	OpResize Op = "resize"
	// OpRemove deletes Mentions. What pointed to them moves to the nearest
	// mention of the same entity.
	OpRemove Op = "remove"
	// OpLink moves Mentions to the entity of Antecedent, or else to Entity. An
	// Entity that does not exist is made, which unlinks or splits. Suggestions
	// that point to them come along, unless Only is set.
	OpLink Op = "link"
	// OpMerge moves all mentions of Entity into the entity Into.
	OpMerge Op = "merge"
	// OpAccept confirms Mentions as they stand.
	OpAccept Op = "accept"
	// OpRead replaces the Readings of the one of Mentions. Entity is an unused
	// id, in case the first reading calls for a new entity.
	OpRead Op = "read"
	// OpDescribeMentions sets Values on Mentions.
	OpDescribeMentions Op = "describe-mentions"
	// OpDescribeEntity sets Values on Entity.
	OpDescribeEntity Op = "describe-entity"
	// OpRelate adds or replaces Relation.
	OpRelate Op = "relate"
	// OpUnrelate removes the relation with the id of Relation.
	OpUnrelate Op = "unrelate"
	// OpRule adds or replaces Ruling.
	OpRule Op = "rule"
)

// Edit is one step of annotation. Whoever makes an edit also makes the ids of
// what it creates, so that later edits can follow before this one is stored.
type Edit struct {
	Op         Op          `json:"op"`
	Mention    *Mention    `json:"mention,omitempty"`
	Mentions   []MentionID `json:"mentions,omitempty"`
	Span       Span        `json:"span,omitempty"`
	Antecedent MentionID   `json:"antecedent,omitempty"`
	Entity     EntityID    `json:"entity,omitempty"`
	Only       bool        `json:"only,omitempty"`
	Into       EntityID    `json:"into,omitempty"`
	Readings   []Reading   `json:"readings,omitempty"`
	Values     Values      `json:"values,omitzero"`
	Relation   *Relation   `json:"relation,omitempty"`
	Ruling     *Ruling     `json:"ruling,omitempty"`
}

// Values are fields to set. One that is nil stays as it is, and an empty value
// clears a field or an attribute.
type Values struct {
	Head     *Span  `json:"head,omitempty"`
	Level    *Level `json:"level,omitempty"`
	Doubtful *bool  `json:"doubtful,omitempty"`

	Name    *string `json:"name,omitempty"`
	Type    *string `json:"type,omitempty"`
	Subtype *string `json:"subtype,omitempty"`
	Class   *string `json:"class,omitempty"`

	Attributes Attributes `json:"attributes,omitempty"`
}

// Apply makes all the edits or none, and returns what they changed. The layer
// keeps parts of the edits, so the caller must leave them be.
func (l *Layer) Apply(edits ...Edit) (Change, error) {
	return l.Transact(func(apply func(Edit)) {
		for _, edit := range edits {
			apply(edit)
		}
	})
}

// Transact is Apply for edits that depend on what earlier ones did: work may
// read l between them. After an edit fails, the rest do nothing.
func (l *Layer) Transact(work func(apply func(Edit))) (Change, error) {
	return l.transact(func(d *draft) (err error) {
		work(func(edit Edit) {
			if err != nil {
				return
			}
			if err = d.apply(edit); err == nil {
				d.settle()
			}
		})
		return err
	})
}

func (d *draft) apply(e Edit) error {
	if err := d.checkSubjects(e); err != nil {
		return err
	}
	switch e.Op {
	case OpAdd:
		return d.add(e.Mention, e.Values)
	case OpResize:
		d.resize(e.Mentions[0], e.Span)
	case OpRemove:
		for _, id := range e.Mentions {
			d.putMention(id, nil)
		}
	case OpLink:
		return d.link(e.Mentions, e.Entity, e.Antecedent, e.Only)
	case OpMerge:
		return d.merge(e.Entity, e.Into)
	case OpAccept:
		for _, id := range e.Mentions {
			d.update(id, (*Mention).confirm)
		}
	case OpRead:
		return d.read(e.Mentions[0], e.Readings, e.Entity)
	case OpDescribeMentions:
		for _, id := range e.Mentions {
			d.update(id, e.Values.setOnMention)
		}
	case OpDescribeEntity:
		if d.entities[e.Entity] == nil {
			return missingEntity(e.Entity)
		}
		d.putEntity(e.Entity, e.Values.setOnEntity(*d.entities[e.Entity]))
	case OpRelate, OpUnrelate:
		return d.relate(e)
	case OpRule:
		return d.rule(e.Ruling)
	default:
		return fmt.Errorf("there is no edit %q", e.Op)
	}
	return nil
}

func (d *draft) checkSubjects(e Edit) error {
	switch e.Op {
	case OpResize, OpRead:
		if len(e.Mentions) != 1 {
			return fmt.Errorf("%s takes one mention", e.Op)
		}
	case OpRemove, OpLink, OpAccept, OpDescribeMentions:
		if len(e.Mentions) == 0 {
			return fmt.Errorf("%s takes one mention or more", e.Op)
		}
	}
	for _, id := range e.Mentions {
		if d.mentions[id] == nil {
			return missingMention(id)
		}
	}
	return nil
}

func missingMention(id MentionID) error { return fmt.Errorf("the mention %q does not exist", id) }

func missingEntity(id EntityID) error { return fmt.Errorf("the entity %q does not exist", id) }
