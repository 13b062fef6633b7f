package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape writes white space, control characters and those in special as percent
// escapes.
func Escape(text, special string) string {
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

// Unescape undoes percent escapes. A percent sign that starts none is itself.
func Unescape(text string) string {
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
