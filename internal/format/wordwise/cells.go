package wordwise

// Cell is where a value stands in a text, so that a writer can replace it and
// keep all else. No file is too long for 32 bits.
type Cell struct{ From, To int32 }

// In returns the value.
func (c Cell) In(text string) string { return text[c.From:c.To] }

// AppendCells splits a line that starts at offset: at each tab if tabbed, and
// else at each run of tabs and spaces.
func AppendCells(cells []Cell, line string, offset int, tabbed bool) []Cell {
	for from := 0; from <= len(line); {
		to := from
		for to < len(line) && line[to] != '\t' && (tabbed || line[to] != ' ') {
			to++
		}
		next := to + 1
		for from < to && line[from] == ' ' {
			from++
		}
		for from < to && line[to-1] == ' ' {
			to--
		}
		if tabbed || from < to {
			cells = append(cells, Cell{int32(offset + from), int32(offset + to)})
		}
		from = next
	}
	return cells
}
