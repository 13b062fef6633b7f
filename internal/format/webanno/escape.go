package webanno

import (
	"strconv"
	"strings"
)

// The two values that are no text.
const (
	// absent says that a row has no annotation of the layer.
	absent = "_"
	// unset says that an annotation has no value for the feature.
	unset = "*"
)

var (
	valueEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "|", `\|`, "_", `\_`, "->", `\->`, ";", `\;`, "*", `\*`,
		"\t", `\t`, "\n", `\n`, "\r", `\r`)
	textEscaper = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\r", `\r`)
	// A backslash before anything else is itself, as older files did not escape it.
	unescaper = strings.NewReplacer(`\\`, `\`, `\[`, "[", `\]`, "]", `\|`, "|", `\_`, "_", `\->`, "->", `\;`, ";", `\*`, "*",
		`\t`, "\t", `\n`, "\n", `\r`, "\r", `\f`, "\f", `\b`, "\b")
)

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return unescaper.Replace(text)
}

func valueOf(written string) string {
	if written == unset || written == absent {
		return ""
	}
	return unescape(written)
}

func written(value string) string {
	if value == "" {
		return unset
	}
	return valueEscaper.Replace(value)
}

// stack splits a cell into the annotations that it holds.
func stack(cell string) (parts []string) {
	if cell == absent || cell == "" {
		return nil
	}
	start := 0
	for i := 0; i < len(cell); i++ {
		switch cell[i] {
		case '\\':
			i++
		case '|':
			parts, start = append(parts, cell[start:i]), i+1
		}
	}
	return append(parts, cell[start:])
}

// cutNumber parts "value[7]". The number is 0 when there is none.
func cutNumber(part string) (value string, number int) {
	open := strings.LastIndexByte(part, '[')
	if open < 0 || !strings.HasSuffix(part, "]") {
		return part, 0
	}
	if number, ok := parseNumber(part[open+1 : len(part)-1]); ok { // An escaped "\]" is no digit.
		return part[:open], number
	}
	return part, 0
}

func withNumber(value string, number int) string {
	if number == 0 {
		return value
	}
	return value + "[" + strconv.Itoa(number) + "]"
}

func parseNumber(digits string) (int, bool) {
	n, err := strconv.ParseUint(digits, 10, 30)
	return int(n), err == nil
}

// parsePair reads two numbers around a separator.
func parsePair(text, separator string) (first, second int, ok bool) {
	left, right, _ := strings.Cut(text, separator)
	first, hasFirst := parseNumber(left)
	second, hasSecond := parseNumber(right)
	return first, second, hasFirst && hasSecond
}
