package format

import "strings"

// Glimpse returns the start of a file, for recognising it by words in ASCII
// whatever its encoding. It is empty when the file cannot be read, which is for
// a reader to report.
func (in *Input) Glimpse(path string) string {
	const enough = 32 << 10
	start, _ := in.Peek(path, enough)
	return strings.TrimLeft(strings.ReplaceAll(string(start), "\x00", ""), "\ufeff\ufffd \t\r\n") // Bytes that are not UTF-8 count as U+FFFD.
}
