package bulk

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"referent/internal/words"
)

// MaxLine is the most bytes in a line of a text or a table.
const MaxLine = 16 << 20

// Lines visits each line of a text. An error gets the file's name and the line's number.
func (s Source) Lines(visit func(line string) error) error {
	lines := bufio.NewScanner(s)
	lines.Buffer(nil, MaxLine)
	number := 1
	// The scanner hands over what it has of a line when reading fails.
	for ; lines.Scan() && lines.Err() == nil; number++ {
		line := lines.Text()
		if !utf8.ValidString(line) || strings.Contains(line, separator) {
			return fmt.Errorf("%s:%d: the text is not UTF-8; save it as UTF-8", s.Name, number)
		}
		if err := visit(line); err != nil {
			return fmt.Errorf("%s:%d: %w", s.Name, number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: a line can have at most %s", s.Name, number, words.Size(MaxLine))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s:%d: the file is cut short here", s.Name, number)
	case err != nil:
		return fmt.Errorf("%s:%d: %w", s.Name, number, err)
	}
	return nil
}

// Layout is a kind of table.
type Layout struct {
	Columns []string
	Visit   func(cells []string) error
}

// Rows visits each row of a table that has tabs between its cells, and no
// header. The first row's width chooses the layout. Quotes mean nothing, as names have them.
func (s Source) Rows(layouts ...Layout) error {
	rows := 0
	err := s.Lines(func(line string) error {
		if line = strings.TrimRight(line, "\t "); line == "" {
			return nil
		}
		cells := strings.Split(line, "\t")
		chosen := slices.IndexFunc(layouts, func(l Layout) bool { return len(l.Columns) == len(cells) })
		if chosen < 0 {
			var wanted []string
			for _, l := range layouts {
				wanted = append(wanted, fmt.Sprintf("%d (%s)", len(l.Columns), strings.Join(l.Columns, ", ")))
			}
			return fmt.Errorf("the row has %s; it needs %s, with tabs between them", words.Count(len(cells), "cell"), strings.Join(wanted, " or "))
		}
		layouts = layouts[chosen : chosen+1]
		for i := range cells {
			if cells[i] = strings.TrimSpace(cells[i]); cells[i] == "" {
				return fmt.Errorf("the %s is empty", layouts[0].Columns[i])
			}
		}
		rows++
		return layouts[0].Visit(cells)
	})
	if err == nil && rows == 0 {
		return fmt.Errorf("%s: the file is empty", s.Name)
	}
	return err
}
