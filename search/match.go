package search

import "slices"

// match says of each mention in the scope whether it meets a condition.
func (s *scope) match(c condition) ([]bool, error) {
	if c.operator == test {
		return s.test(c)
	}
	var found []bool
	for _, part := range c.parts {
		matches, err := s.match(part)
		switch {
		case err != nil:
			return nil, err
		case found == nil:
			found = matches
		default:
			for i, matched := range matches {
				if matched == (c.operator == anyOf) {
					found[i] = matched
				}
			}
		}
	}
	switch {
	case len(c.parts) == 0:
		return s.inLayers(func(searched) bool { return true }), nil
	case c.operator == negation:
		for i := range found {
			found[i] = !found[i]
		}
	case c.field.name == "entity":
		return s.inEntitiesOf(found), nil
	case c.field.name == "beside":
		return s.beside(found, int32(c.field.reach)), nil
	}
	return found, nil
}

func (s *scope) test(c condition) ([]bool, error) {
	if c.field.kind == ofWords {
		w, err := s.wording(c.pattern)
		if err != nil {
			return nil, wrong(c.place, "this is too long for ~")
		}
		return s.withWords(c.field, w), nil
	}
	matches := c.pattern.matcher()
	switch c.field.name {
	case "document":
		return s.inLayers(func(l searched) bool { return matches(l.document.caseless) }), nil
	case "annotator":
		return s.inLayers(func(l searched) bool { return s.owners[l.Owner] != "" && matches(caseless(s.owners[l.Owner])) }), nil
	case "corpus":
		wanted := decide(s.corpusEntities.values, func(id string) bool { return id != "" && matches(caseless(id)) })
		return s.where(func(_ *mention, e *entity) bool { return wanted[e.corpusEntity] }), nil
	default:
		tagged := s.tagged(caseless(c.field.name), matches)
		return s.where(func(m *mention, e *entity) bool { return tagged[m.tags] || tagged[e.tags] || tagged[e.linkTags] }), nil
	}
}

// tagged says of each set of tags whether it gives a field a matching value.
func (l *lexicon) tagged(field string, matches func(string) bool) []bool {
	wanted := decide(l.tags.values, func(t tag) bool {
		t = l.tags.values[t.caseless]
		return t.field == field && matches(t.value)
	})
	return decide(l.tagSets.values, func(set []id) bool { return slices.ContainsFunc(set, func(t id) bool { return wanted[t] }) })
}

func (l *lexicon) atLevel(level string) []bool {
	return l.tagged("level", pattern{text: level}.matcher())
}

func (s *scope) withWords(f field, w wording) []bool {
	switch f.name {
	case "text":
		return s.inLayers(func(l searched) bool { return w.in(l.document.words) })
	case "near":
		return s.near(w, int32(f.reach))
	}
	has := decide(s.phrases.values, w.in)
	has[0] = false // Even * needs a word.
	switch level := s.atLevel(f.name); f.name {
	case "name":
		return s.where(func(m *mention, _ *entity) bool { return level[m.tags] && (has[m.head] || len(w) == 0) })
	case "nominal", "pronoun":
		return s.where(func(m *mention, _ *entity) bool { return level[m.tags] && (has[m.phrase] || len(w) == 0) })
	case "head":
		return s.where(func(m *mention, _ *entity) bool { return has[m.head] })
	case "label":
		return s.where(func(_ *mention, e *entity) bool { return has[e.given] || has[e.corpusLabel] })
	}
	found := s.where(func(m *mention, _ *entity) bool { return has[m.phrase] || len(w) == 0 })
	// A label need not be in any text, so the most telling mention answers to it.
	for _, l := range s.layers {
		for i := range l.entities {
			if e := &l.entities[i]; has[e.given] || has[e.corpusLabel] {
				l.part(found)[e.first] = true
			}
		}
	}
	return found
}

func (s *scope) where(holds func(*mention, *entity) bool) []bool {
	found := make([]bool, s.size)
	for _, l := range s.layers {
		part := l.part(found)
		for i := range l.mentions {
			m := &l.mentions[i]
			part[i] = holds(m, &l.entities[m.entity])
		}
	}
	return found
}

func (s *scope) inLayers(holds func(searched) bool) []bool {
	found := make([]bool, s.size)
	for _, l := range s.layers {
		if holds(l) {
			fill(l.part(found))
		}
	}
	return found
}

func fill(found []bool) {
	for i := range found {
		found[i] = true
	}
}

func (s *scope) inEntitiesOf(matches []bool) []bool {
	found := make([]bool, s.size)
	for _, l := range s.layers {
		for i := range l.entities {
			if e := &l.entities[i]; e.id != "" && slices.Contains(l.part(matches)[e.first:e.end], true) {
				fill(l.part(found)[e.first:e.end])
			}
		}
	}
	return found
}
