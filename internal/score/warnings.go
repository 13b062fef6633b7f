package score

import (
	"fmt"
	"strings"
)

// warnings groups remarks by kind, so that a fault in every document of a
// corpus takes one line.
type warnings struct {
	kinds  []string
	places map[string][]string
}

func (w *warnings) add(kind, place string) {
	if w.places == nil {
		w.places = map[string][]string{}
	}
	if w.places[kind] == nil {
		w.kinds = append(w.kinds, kind)
	}
	w.places[kind] = append(w.places[kind], place)
}

func (w *warnings) lines() []string {
	const shown = 5
	lines := make([]string, len(w.kinds))
	for i, kind := range w.kinds {
		places := w.places[kind]
		lines[i] = kind + ": " + strings.Join(places[:min(shown, len(places))], ", ")
		if len(places) > shown {
			lines[i] += fmt.Sprintf(" and %d more", len(places)-shown)
		}
	}
	return lines
}
