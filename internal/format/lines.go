package format

import (
	"strings"
)

// ReadLines returns the text of a file with LF for every line end, for formats
// whose offsets do not count them. The error is a *Problem.
func (in *Input) ReadLines(path, encoding string) (string, error) {
	data, err := in.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, err := in.Decode(path, data, encoding)
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return strings.ReplaceAll(text, "\n\ufeff", "\n"), err // Files that were joined keep their byte order marks.
}
