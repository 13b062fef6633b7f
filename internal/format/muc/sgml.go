package muc

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// piece is text, a reference to a character, or markup.
type piece struct {
	raw string
	// name is a tag's in upper case, with "/" in front if it closes. Comments and declarations have "!".
	name string
	// offset counts the bytes before it.
	offset int
}

// pieces cuts SGML into tags and the text between them. A "<" that opens no tag is text.
func pieces(sgml string) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		// The last places of the closers spare a search to the end for each stray opener.
		lastComment, lastSubset := strings.LastIndex(sgml, "-->"), strings.LastIndexByte(sgml, ']')
		text := 0
		for at := 0; at < len(sgml); {
			skipped := strings.IndexByte(sgml[at:], '<')
			if skipped < 0 {
				break
			}
			at += skipped
			name, size := markupAt(sgml[at:], at+4 <= lastComment, at < lastSubset)
			if size == 0 {
				at++
				continue
			}
			if text < at && !yield(piece{raw: sgml[text:at], offset: text}) || !yield(piece{sgml[at : at+size], name, at}) {
				return
			}
			at += size
			text = at
		}
		if text < len(sgml) {
			yield(piece{raw: sgml[text:], offset: text})
		}
	}
}

// longestTag bounds the search for the end of a tag whose quote is never closed.
const longestTag = 4096

func isNameByte(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// markupAt returns a size of 0 when rest, which starts with "<", does not start with markup.
func markupAt(rest string, commentsClose, subsetsClose bool) (name string, size int) {
	if strings.HasPrefix(rest, "<!--") && commentsClose {
		return "!", 4 + strings.Index(rest[4:], "-->") + 3
	}
	start := len(rest) - len(strings.TrimPrefix(rest[1:], "/"))
	if start == len(rest) || !isNameByte(rest[start]) && rest[1] != '!' && rest[1] != '?' {
		return "", 0
	}
	var quote byte
	for i := start; i < min(len(rest), longestTag); i++ {
		switch b := rest[i]; {
		case quote != 0:
			if b == quote {
				quote = 0
			}
		case (b == '"' || b == '\'') && strings.HasSuffix(strings.TrimRight(rest[:i], " \n"), "="):
			quote = b
		case b == '[' && rest[1] == '!' && subsetsClose: // A DOCTYPE's own declarations.
			end := i + strings.IndexByte(rest[i:], ']') + 1
			return "!", len(rest) - len(strings.TrimPrefix(strings.TrimLeft(rest[end:], " \n"), ">"))
		case b == '<':
			return "", 0
		case b == '>' && !isNameByte(rest[start]):
			return "!", i + 1
		case b == '>':
			return strings.ToUpper(rest[1 : start+strings.IndexAny(rest[start:], " \t\n/>")]), i + 1
		}
	}
	return "", 0
}

// attributes yields those of a start tag, named in upper case. Quotes are optional.
func attributes(tag string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for rest := strings.TrimSuffix(tag, ">"); ; {
			before, after, found := strings.Cut(rest, "=")
			if !found {
				return
			}
			before, after = strings.TrimRight(before, " \t\n"), strings.TrimLeft(after, " \t\n")
			name, value := before[strings.LastIndexAny(before, " \t\n")+1:], after
			if rest = ""; after != "" && (after[0] == '"' || after[0] == '\'') {
				value, rest, _ = strings.Cut(after[1:], after[:1])
			} else if end := strings.IndexAny(after, " \t\n"); end >= 0 {
				value, rest = after[:end], after[end:]
			}
			if !yield(strings.ToUpper(name), plain(value)) {
				return
			}
		}
	}
}

// longestReference has room for "&#x10FFFF;".
const longestReference = 10

var (
	reference = regexp.MustCompile(`\A&(#[0-9]+|#[xX][0-9a-fA-F]+|[a-zA-Z]+);`)
	// references has the empty string for the typesetting codes of MUC-7's newswire.
	references = map[string]string{
		"AMP": "&", "LT": "<", "GT": ">", "QUOT": `"`, "APOS": "'", "MD": "—", "LR": "", "UR": "", "QR": "", "QC": "", "QL": "", "HT": "",
	}
)

// referenceAt returns a size of 0 when text does not start with a known reference.
func referenceAt(text string) (meant string, size int) {
	match := reference.FindStringSubmatch(text[:min(len(text), longestReference)])
	if match == nil {
		return "", 0
	}
	name := strings.ToUpper(match[1])
	if meant, known := references[name]; known {
		return meant, len(match[0])
	}
	digits, base := strings.TrimPrefix(name, "#"), 10
	if hex, isHex := strings.CutPrefix(name, "#X"); isHex {
		digits, base = hex, 16
	}
	if code, err := strconv.ParseInt(digits, base, 32); err == nil && utf8.ValidRune(rune(code)) {
		return string(rune(code)), len(match[0])
	}
	return "", 0
}

// stretches yields what each part of text means, with its spelling if it is a reference.
func stretches(text string) iter.Seq2[string, string] {
	return func(yield func(meant, spelling string) bool) {
		for text != "" {
			meant, size := "", 0
			if text[0] == '&' {
				meant, size = referenceAt(text)
			}
			spelling := text[:size]
			if size == 0 {
				if size = 1 + strings.IndexByte(text[1:], '&'); size == 0 {
					size = len(text)
				}
				meant = text[:size]
			}
			if text = text[size:]; !yield(meant, spelling) {
				return
			}
		}
	}
}

func plain(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	var all strings.Builder
	for meant := range stretches(text) {
		all.WriteString(meant)
	}
	return all.String()
}

// appendRune writes the first character of text so that it is read back. An "&"
// that starts no reference stays bare, as in MUC-6, whose scorer counts characters.
func appendRune(sgml []byte, text []rune) []byte {
	switch r := text[0]; {
	case r == '<':
		return append(sgml, "&lt;"...)
	case r == '&' && startsReference(text):
		return append(sgml, "&amp;"...)
	case r == '\ufeff' || unicode.IsControl(r) && r != '\n' && r != '\t':
		return append(strconv.AppendInt(append(sgml, "&#"...), int64(r), 10), ';')
	default:
		return utf8.AppendRune(sgml, r)
	}
}

func startsReference(text []rune) bool {
	_, size := referenceAt(string(text[:min(len(text), longestReference)]))
	return size > 0
}

func escaped(value string) string {
	var sgml []byte
	for text := []rune(value); len(text) > 0; text = text[1:] {
		sgml = appendRune(sgml, text)
	}
	return valueEscaper.Replace(string(sgml))
}

var valueEscaper = strings.NewReplacer(`"`, "&quot;", ">", "&gt;")
