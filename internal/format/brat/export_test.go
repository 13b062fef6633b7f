package brat

import "referent/internal/format"

// CountLines adds to counts the spans, discontinuous spans, relations, sets,
// events, attributes, references and notes of a file.
func CountLines(in *format.Input, path string, counts *[8]int) error {
	f, err := (&reader{in: in, path: path}).parse()
	if err != nil {
		return err
	}
	for _, s := range f.spans {
		if counts[0]++; len(s.ranges) > 1 {
			counts[1]++
		}
	}
	for i, lines := range [][]entry{f.relations, f.sets, f.events, f.attributes, f.references, f.notes} {
		counts[2+i] += len(lines)
	}
	return nil
}
