package corefud

import (
	"slices"
	"strconv"
	"strings"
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

func (f fields) lookup(key string) (value string, found bool) {
	for _, item := range f {
		if item.key == key {
			return item.value, true
		}
	}
	return "", false
}

func (f fields) get(key string) string {
	value, _ := f.lookup(key)
	return value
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
				key, value, _ := strings.Cut(item, ":")
				parsed = append(parsed, field{key, value})
			}
		default:
			parsed = append(parsed, field{name, value})
		}
	}
	return label, slices.Clip(parsed), strings.Trim(text, "-") == ""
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
	if strings.ToValidUTF8(plain.String(), "") != plain.String() {
		return text
	}
	return plain.String()
}
