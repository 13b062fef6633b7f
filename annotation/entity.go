package annotation

// EntityID is unique among the entities of a layer.
type EntityID string

// Entity is what a set of mentions refers to. Its mentions name it, and it
// exists as long as one does.
type Entity struct {
	ID EntityID `json:"id"`
	// Name is a label that a person gave; see Layer.Label.
	Name       string     `json:"name,omitempty"`
	Type       string     `json:"type,omitempty"`
	Subtype    string     `json:"subtype,omitempty"`
	Class      string     `json:"class,omitempty"`
	Attributes Attributes `json:"attributes,omitempty"`
	// Identifiers are cross-document identity as files carry it. Importing turns
	// them into links to corpus entities, and exporting turns links into them.
	Identifiers []Identifier `json:"identifiers,omitempty"`
}

// Identifier names a thing in some resource. Equal identifiers mean the same
// thing in any document.
type Identifier struct {
	Resource string `json:"resource"`
	ID       string `json:"id"`
}

// Resources with a meaning of their own.
const (
	// Wikipedia identifiers are page titles, with underscores and no escapes.
	Wikipedia = "Wikipedia"
	// OwnResource identifiers stand for corpus entities that have no other.
	OwnResource = "Referent"
)

// RelationID is unique among the relations of a layer.
type RelationID string

// Relation joins two entities. It names each by one of its mentions, so that
// it follows merges and splits.
type Relation struct {
	ID      RelationID `json:"id"`
	Type    string     `json:"type"`
	Subtype string     `json:"subtype,omitempty"`
	From    MentionID  `json:"from"`
	To      MentionID  `json:"to"`
	// Statements are the places where the text says so.
	Statements []Statement `json:"statements,omitempty"`
	Attributes Attributes  `json:"attributes,omitempty"`
	Status     Status      `json:"status,omitempty"`
}

// Statement is a relation as stated between two mentions.
type Statement struct {
	ID         string     `json:"id"`
	From       MentionID  `json:"from"`
	To         MentionID  `json:"to"`
	Extent     Span       `json:"extent,omitempty"`
	Attributes Attributes `json:"attributes,omitempty"`
}

func (r *Relation) targets() []MentionID {
	ids := []MentionID{r.From, r.To}
	for _, statement := range r.Statements {
		ids = append(ids, statement.From, statement.To)
	}
	return ids
}
