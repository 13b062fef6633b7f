package learn

// Row is an instance as a table of attributes. All rows of one task have the
// same attributes in the same order, so any learner can take them.
type Row []Cell

// Cell is one attribute of an instance.
type Cell struct {
	Name, Value Value
	// Ordered marks a count, as opposed to a category.
	Ordered bool
}

// Category adds an attribute whose value is the combination of values.
func (r *Row) Category(name string, values ...Value) {
	combined := values[0]
	for _, value := range values[1:] {
		combined = combined.With(0).With(value)
	}
	*r = append(*r, Cell{Name: Hash(name), Value: combined})
}

// Flag adds an attribute that is true or false.
func (r *Row) Flag(name string, value bool) { r.Category(name, Flag(value)) }

// Count adds an attribute that is a number from 0 up.
func (r *Row) Count(name string, n int) {
	*r = append(*r, Cell{Name: Hash(name), Value: Value(max(n, 0)), Ordered: true})
}

// AddRow adds each attribute of row once in each context. Contexts let a linear
// model weigh the same evidence differently for different kinds of instance.
func (f *Features) AddRow(row Row, contexts ...Value) {
	for _, cell := range row {
		if cell.Ordered {
			cell.Value = Bucket(int(cell.Value))
		}
		attribute := cell.Name.With(cell.Value)
		for _, context := range contexts {
			f.add(attribute.With(context))
		}
	}
}
