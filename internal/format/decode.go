package format

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns the bytes of the file at path into text without a byte order
// mark. It goes by that mark, else by label, else takes UTF-8. Line ends stay
// as they are. The error is a *Problem.
func (in *Input) Decode(path string, data []byte, label string) (string, error) {
	declared, name := charset.Lookup(cmp.Or(label, "utf-8"))
	if declared == nil {
		return "", in.Problem(path, 0, "the encoding %q is unknown", label)
	}
	if name == "utf-8" && utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return string(bytes.TrimPrefix(data, []byte("\ufeff"))), nil // Most files, which the rest would copy twice more.
	}
	if name == "utf-8" {
		declared = encoding.Nop // Its decoder would replace the bytes that we must report.
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(declared.NewDecoder()), data)
	if err != nil {
		return "", in.Problem(path, 0, "the file is not valid %s: %v", name, err)
	}
	if unmarked, marked := bytes.CutPrefix(data, []byte("\ufeff")); marked {
		text = unmarked
	}
	if _, valid, err := transform.Bytes(encoding.UTF8Validator, text); err != nil {
		return "", in.Problem(path, lineAt(text, valid),
			"the text is not UTF-8; save it as UTF-8, or name its encoding when you import it")
	}
	if nul := bytes.IndexByte(text, 0); nul >= 0 {
		return "", in.Problem(path, lineAt(text, nul),
			"the file holds a NUL byte, so it is not text, or it is UTF-16 and its encoding must be named")
	}
	return string(text), nil
}

func lineAt(text []byte, offset int) int { return bytes.Count(text[:offset], []byte("\n")) + 1 }
