package search

import "slices"

// scope is the layers that a query is put to. Their mentions are numbered in order.
type scope struct {
	*corpus
	layers []searched
	size   int
	// owners are the names of those whose layers may be asked for.
	owners map[int64]string
	// asked are the owners whom the query names.
	asked map[int64]bool
}

type searched struct {
	*sheet
	document *document
	// offset is the number of its first mention.
	offset int
}

// layersFor lists a layer of each document, and the layers of some owners too.
func (c *corpus) layersFor(annotator int64, hidden []int64, owners map[int64]bool) (layers []searched, size int) {
	for _, d := range c.documents {
		if slices.Contains(hidden, d.id) {
			continue
		}
		for _, s := range d.sheets {
			if s.foundBy(annotator) || owners[s.Owner] {
				layers = append(layers, searched{s, d, size})
				size += len(s.mentions)
			}
		}
	}
	return layers, size
}

func newScope(c *corpus, r Request, query condition) (*scope, error) {
	s := &scope{corpus: c, owners: map[int64]string{}, asked: map[int64]bool{}}
	for id, name := range r.Owners {
		if r.Annotator == 0 || r.Annotator == id {
			s.owners[id] = name
		}
	}
	err := s.ask(query, true, r.Annotator != 0)
	s.layers, s.size = c.layersFor(r.Annotator, r.Hidden, s.asked)
	return s, err
}

// ask notes the annotators that a condition names, unless it only leaves them out.
func (s *scope) ask(c condition, wanted, private bool) error {
	if c.operator == test && c.field.name == "annotator" {
		matches, known := c.pattern.matcher(), false
		for id, name := range s.owners {
			if matches(caseless(name)) {
				known, s.asked[id] = true, s.asked[id] || wanted
			}
		}
		if private && !known {
			return wrong(c.place, "in this project annotators search only their own annotation")
		}
	}
	for _, part := range c.parts {
		if err := s.ask(part, wanted != (c.operator == negation), private); err != nil {
			return err
		}
	}
	return nil
}

// part returns a layer's part of what is known about each mention.
func (l searched) part(all []bool) []bool { return all[l.offset : l.offset+len(l.mentions)] }
