package wordwise

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// Mark is a mention in a format that has only chains.
type Mark struct {
	// Key has the entity's number for its label.
	Key
	// Type and Page, a title in Wikipedia, are the entity's and may be empty.
	Type, Page string
	Status     annotation.Status
}

// EntityID returns the id of the entity that a file calls label.
func EntityID(label string) annotation.EntityID { return annotation.EntityID("e" + label) }

// Compare gives the order in which runs open: the earlier, then the longer.
func (r Run) Compare(other Run) int {
	return cmp.Or(cmp.Compare(r.First, other.First), cmp.Compare(other.Last, r.Last))
}

// SetChains gives p its annotation. A mention that is one of the named entities
// is a name, and gives its entity a type. The result counts the other names.
func (p *Parsed) SetChains(marks []Mark, names map[Run]string) (unusedNames int) {
	slices.SortStableFunc(marks, func(a, b Mark) int { return a.Compare(b.Run) })
	p.Keys, p.Contents.Mentions = make([]Key, len(marks)), make([]annotation.Mention, len(marks))
	positions, used := map[string]int{}, map[Run]bool{}
	for i, mark := range marks {
		at, seen := positions[mark.Label]
		if !seen {
			at, positions[mark.Label] = len(p.Contents.Entities), len(p.Contents.Entities)
			p.Contents.Entities = append(p.Contents.Entities, annotation.Entity{ID: EntityID(mark.Label)})
		}
		entity, m := &p.Contents.Entities[at], &p.Contents.Mentions[i]
		m.ID, m.Entity, m.Status = annotation.MentionID("m"+strconv.Itoa(i+1)), entity.ID, mark.Status
		m.Span, p.Keys[i] = annotation.Span{format.RangeOf(p.Doc, mark.First, mark.Last)}, mark.Key
		if label, named := names[mark.Run]; named {
			m.Level, used[mark.Run] = annotation.Name, true
			mark.Type = cmp.Or(mark.Type, typesOfNames[strings.ToUpper(label)], strings.ToLower(label))
		}
		entity.Type = cmp.Or(entity.Type, mark.Type)
		AddPage(entity, mark.Page)
	}
	return len(names) - len(used)
}

// typesOfNames has the plain scheme's types for OntoNotes' labels, where they
// differ in more than letter case.
var typesOfNames = map[string]string{
	"PER": "person", "ORG": "organization", "GPE": "place", "LOC": "place", "FAC": "place", "DATE": "time", "PRODUCT": "object",
}

// Name is a named entity with OntoNotes' label.
type Name struct {
	Run
	Label string
}

// Names returns the outermost name mentions whose types OntoNotes has a label for.
func (l *Layout) Names() (names []Name) {
	for _, p := range l.Mentions {
		if p.Level != annotation.Name || len(names) > 0 && p.Runs[0].First <= names[len(names)-1].Last {
			continue
		}
		switch label := annotation.ACEType(l.Layer.Entity(p.Entity).Type); label {
		case "PER":
			names = append(names, Name{p.Runs[0], "PERSON"})
		case "ORG", "GPE", "LOC", "FAC":
			names = append(names, Name{p.Runs[0], label})
		}
	}
	return names
}

// AddPage links an entity to a title in Wikipedia, which may be empty. It stops
// one past the limit, at which the document is refused.
func AddPage(entity *annotation.Entity, title string) {
	page := annotation.Identifier{Resource: annotation.Wikipedia, ID: title}
	if title != "" && len(entity.Identifiers) <= maxPages && !slices.Contains(entity.Identifiers, page) {
		entity.Identifiers = append(entity.Identifiers, page)
	}
}

// Page returns an entity's title in Wikipedia. One that is only suggested is
// none, since these formats would make it certain.
func Page(entity *annotation.Entity) string {
	for _, identifier := range entity.Identifiers {
		if identifier.Resource == annotation.Wikipedia && !slices.Contains(entity.Identifiers, identifier.Doubt()) {
			return identifier.ID
		}
	}
	return ""
}
