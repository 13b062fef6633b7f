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
	// SuggestedResource identifiers name nothing. Each says that another
	// identifier of its entity is only a suggestion; see Identifier.Doubt.
	SuggestedResource = "Referent-suggested"
)

// Doubt returns the identifier that marks i as only suggested. It travels in
// any format that holds identifiers, and i stays as other tools expect it.
func (i Identifier) Doubt() Identifier {
	return Identifier{Resource: SuggestedResource, ID: i.Resource + ":" + i.ID}
}
