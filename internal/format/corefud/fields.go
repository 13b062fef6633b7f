package corefud

import (
	"slices"
	"strings"

	"referent/internal/format"
)

// The fields that have a meaning of their own. The others are attributes.
const (
	fieldID       = "eid"
	fieldType     = "etype"
	fieldHead     = "head"
	fieldMinspan  = "minspan"
	fieldIdentity = "identity"
	fieldOther    = "other"
)

const (
	declarationKey     = "global.Entity"
	defaultDeclaration = "eid-etype-head-other"
)

// declaration names the fields of an opening bracket, in order.
type declaration []string

func parseDeclaration(text string) declaration {
	names := strings.Split(text, "-")
	for i, name := range names {
		switch strings.ToLower(name) {
		case "grp", fieldID:
			names[i] = fieldID
		case "entity", fieldType:
			names[i] = fieldType
		}
	}
	return names
}

// field is a declared field or an item of "other", both still escaped.
type field struct{ key, value string }

// fields are all that an opening bracket says besides the entity's id.
type fields []field

// add appends a field unless its value is empty.
func (f *fields) add(key, value string) {
	if value != "" {
		*f = append(*f, field{key, value})
	}
}

// take appends the fields of from that have one of the keys.
func (f *fields) take(from fields, keys ...string) {
	for _, item := range from {
		if slices.Contains(keys, item.key) {
			*f = append(*f, item)
		}
	}
}

func (f fields) get(key string) string {
	for _, item := range f {
		if item.key == key {
			return item.value
		}
	}
	return ""
}

// parse splits the text of an opening bracket. The label is the entity's id
// with any part number. It fails when there are more fields than declared.
func (d declaration) parse(text string) (label string, parsed fields, ok bool) {
	parsed = make(fields, 0, len(d)-1)
	for _, name := range d {
		var value string
		value, text, _ = strings.Cut(text, "-")
		switch {
		case value == "":
		case name == fieldID:
			label = value
		case name == fieldOther:
			for item := range strings.SplitSeq(value, ",") {
				if key, value, _ := strings.Cut(item, ":"); key != "" {
					parsed = append(parsed, field{key, value})
				}
			}
		default:
			parsed = append(parsed, field{name, value})
		}
	}
	return label, slices.Clip(parsed), strings.Trim(text, "-") == ""
}

// format is the reverse of parse. Without "other", it leaves out the fields
// that are not declared.
func (d declaration) format(label string, all fields) string {
	values := make([]string, len(d))
	var other []string
	for _, f := range all {
		if at := slices.Index(d, f.key); at >= 0 && f.value != "" {
			values[at] = f.value
		} else if f.value == "" {
			other = append(other, f.key)
		} else {
			other = append(other, f.key+":"+f.value)
		}
	}
	values[slices.Index(d, fieldID)] = label
	if at := slices.Index(d, fieldOther); at >= 0 {
		values[at] = strings.Join(other, ",")
	}
	return strings.TrimRight(strings.Join(values, "-"), "-")
}

// escapeValue hides what has a meaning in a field's value.
func escapeValue(text string) string { return format.Escape(text, "%-=|(),") }

// escapeName hides what has a meaning in an id, a key or an item of a list.
func escapeName(text string) string { return format.Escape(text, "%-=|(),:<[]+/") }
