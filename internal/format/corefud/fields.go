package corefud

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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
func escapeValue(text string) string { return escape(text, "%-=|(),") }

// escapeName hides what has a meaning in an id, a key or an item of a list.
func escapeName(text string) string { return escape(text, "%-=|(),:<[]+/") }

func escape(text, special string) string {
	hidden := func(r rune) bool {
		return strings.ContainsRune(special, r) || unicode.IsSpace(r) || unicode.IsControl(r)
	}
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var escaped []byte
	for _, r := range text {
		if !hidden(r) {
			escaped = utf8.AppendRune(escaped, r)
			continue
		}
		for _, code := range []byte(string(r)) {
			escaped = fmt.Appendf(escaped, "%%%02X", code)
		}
	}
	return string(escaped)
}

// unescape undoes percent escapes. A percent sign that starts none is itself.
func unescape(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				plain.WriteByte(byte(code))
				i += 2
				continue
			}
		}
		plain.WriteByte(text[i])
	}
	if !utf8.ValidString(plain.String()) {
		return text
	}
	return plain.String()
}
