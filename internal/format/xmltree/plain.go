package xmltree

import "strings"

// Corpora are mostly plain tags and text, which this file takes straight from
// the input, several times as fast as encoding/xml. It never refuses anything:
// whatever has an escape, an odd name or a fault is left to that package.

var isNameByte, isPlainByte = func() (name, plain [256]bool) {
	for b := range 256 {
		name[b] = 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || strings.ContainsRune("_-.", rune(b))
		// 0xBF is in U+FFFE and U+FFFF, which XML forbids, and in few other characters.
		plain[b] = (b >= ' ' || b == '\t' || b == '\n') && b != '<' && b != '>' && b != '&' && b != 0xBF
	}
	return name, plain
}()

func cutName(text string) (name, rest string) {
	end := 0
	for end < len(text) && isNameByte[text[end]] {
		end++
	}
	if end > 0 && text[0] <= '9' { // A digit, "-" or "." cannot start one.
		end = 0
	}
	return text[:end], text[end:]
}

// cutPlain stops at quote too, which is 0 outside a tag.
func cutPlain(text string, quote byte) (plain, rest string) {
	end := 0
	for end < len(text) && isPlainByte[text[end]] && text[end] != quote {
		end++
	}
	return text[:end], text[end:]
}

func skipSpace(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\n' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

// takePlain takes the text or tag that input starts with, and returns its size, or 0 if it is not plain.
func (p *parser) takePlain(input string) (size int, err error) {
	if input[0] != '<' {
		text, rest := cutPlain(input, 0)
		if rest != "" && rest[0] != '<' {
			return 0, nil
		}
		return len(text), p.text(text)
	}
	if closing, closes := strings.CutPrefix(input, "</"); closes {
		name, rest := cutName(closing)
		if name == "" || !strings.HasPrefix(rest, ">") {
			return 0, nil
		}
		return len(name) + len("</>"), p.end(name)
	}
	name, rest := cutName(input[1:])
	for p.attrs = p.attrs[:0]; name != ""; {
		rest = skipSpace(rest)
		if strings.HasPrefix(rest, ">") {
			return len(input) - len(rest) + 1, p.start(name)
		}
		if strings.HasPrefix(rest, "/>") {
			if err = p.start(name); err == nil {
				err = p.end(name)
			}
			return len(input) - len(rest) + 2, err
		}
		var attr Attr
		if attr.Name, rest = cutName(rest); attr.Name == "" || !strings.HasPrefix(rest, `="`) {
			break
		}
		if attr.Value, rest = cutPlain(rest[2:], '"'); !strings.HasPrefix(rest, `"`) {
			break
		}
		p.attrs, rest = append(p.attrs, attr), rest[1:]
	}
	return 0, nil
}
