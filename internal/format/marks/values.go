package marks

import (
	"cmp"
	"maps"
	"strings"

	"referent/annotation"
)

// Flag is the value of an attribute that is only there or not.
const Flag = "true"

// These values stand for fields of the model. Files outlive releases, so names
// may be added but never changed.
const (
	// Level is the mention's: name, nominal or pronoun.
	Level = "Level"
	// EntityName is the label of the mention's entity.
	EntityName = "EntityName"
	// NonReferring is the kind of such a mention, or Flag.
	NonReferring = "NonReferring"

	doubtful      = "Doubtful"
	status        = "Status"
	entitySubtype = "EntitySubtype"
	entityClass   = "EntityClass"
	subtype       = "Subtype"
)

func unflagged(value string) string {
	if value == Flag {
		return ""
	}
	return value
}

// valuesOf has the entity's values only for its first mention, which is then e.
func valuesOf(m *annotation.Mention, e *annotation.Entity) annotation.Attributes {
	values := with(with(maps.Clone(m.Attributes), Level, string(m.Level)), status, string(m.Status))
	if m.Doubtful {
		values = with(values, doubtful, Flag)
	}
	if first := m.First(); first.Kind == annotation.NonReferring {
		values = with(values, NonReferring, cmp.Or(first.Detail, Flag))
	}
	if e != nil {
		values = with(with(with(values, EntityName, e.Name), entitySubtype, e.Subtype), entityClass, e.Class)
	}
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	return values
}

// take removes and returns a value if it is one of those allowed.
func take[V ~string](values annotation.Attributes, name string, allowed ...V) V {
	for _, value := range allowed {
		if strings.EqualFold(values[name], string(value)) {
			delete(values, name)
			return value
		}
	}
	return ""
}

func liftMentionValues(m *annotation.Mention) {
	m.Level = take(m.Attributes, Level, annotation.Name, annotation.Nominal, annotation.Pronoun)
	m.Status = take(m.Attributes, status, annotation.Suggested, annotation.Amended)
	m.Doubtful = take(m.Attributes, doubtful, Flag) != ""
	if len(m.Attributes) == 0 {
		m.Attributes = nil
	}
}

// liftEntityValues leaves a mention the values that an earlier one contradicts.
func liftEntityValues(e *annotation.Entity, values annotation.Attributes) {
	lift := func(field *string, name string) {
		*field = cmp.Or(*field, values[name])
		take(values, name, *field)
	}
	lift(&e.Name, EntityName)
	lift(&e.Subtype, entitySubtype)
	lift(&e.Class, entityClass)
}

func valuesOfRelation(r *annotation.Relation) annotation.Attributes {
	values := with(with(maps.Clone(r.Attributes), subtype, r.Subtype), status, string(r.Status))
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	return values
}

func liftRelationValues(r *annotation.Relation) {
	r.Subtype = take(r.Attributes, subtype, r.Attributes[subtype])
	r.Status = take(r.Attributes, status, annotation.Suggested)
	if len(r.Attributes) == 0 {
		r.Attributes = nil
	}
}
