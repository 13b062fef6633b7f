package words

import (
	"strings"
	"unicode"
)

// Cell keeps a spreadsheet from running a value as a formula. Some split cells
// at semicolons and tabs too, so a formula could start after one.
func Cell(value string) string {
	var text strings.Builder
	cellStart := true
	for _, c := range value {
		if cellStart && strings.ContainsRune("=+-@＝＋－＠", c) {
			text.WriteByte('\'')
		}
		text.WriteRune(c)
		cellStart = strings.ContainsRune(";\t\r\n", c) || cellStart && (unicode.IsSpace(c) || c == '"')
	}
	return text.String()
}
