package wordwise

import (
	"fmt"
	"slices"

	"referent/internal/format"
)

// File is the text that a parser reads, with its way to the user.
type File struct {
	// Text has LF for every line end.
	Text string
	// Stem names a document that does not name itself.
	Stem string

	options format.ReadOptions
	// settled are the choices that an import made, when its source is read again.
	settled map[string]string
	// chosen are the choices made so far, and unusual those that are not the default.
	chosen, unusual map[string]string
	warnings        []*warning
}

// warning counts one kind, as a corpus can have it at every word.
type warning struct {
	kind       string
	line, more int
}

// Fault describes what is wrong at a line. The file's name is added later.
func Fault(line int, cause string, args ...any) *format.Problem {
	return &format.Problem{Line: line, Cause: fmt.Sprintf(cause, args...)}
}

// Warn reports the first warning with this cause, and counts the rest.
func (f *File) Warn(line int, cause string, args ...any) {
	if at := slices.IndexFunc(f.warnings, func(w *warning) bool { return w.kind == cause }); at >= 0 {
		f.warnings[at].more++
	} else if f.options.Warn != nil {
		f.warnings = append(f.warnings, &warning{kind: cause, line: line})
		f.options.Warn(Fault(line, cause, args...))
	}
}

func (f *File) warnOfRepeats() {
	for _, w := range f.warnings {
		if w.more > 0 {
			f.options.Warn(Fault(w.line, "the warning for this line also holds for later places in the file: %d", w.more))
		}
	}
}

// Choose returns the user's answer if this file offers it, and else the first option.
func (f *File) Choose(c format.Choice) string {
	value, settled := f.settled[c.Key]
	if !settled {
		value = f.options.Choose(c)
		if !slices.ContainsFunc(c.Options, func(o format.Option) bool { return o.Value == value }) {
			value = c.Options[0].Value
		}
	}
	if f.chosen == nil {
		f.chosen, f.unusual = map[string]string{}, map[string]string{}
	}
	if f.chosen[c.Key] = value; value != c.Options[0].Value {
		f.unusual[c.Key] = value
	}
	return value
}
