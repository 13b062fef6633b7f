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
			join(c.operator, found, matches)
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

// join changes and returns found.
func join(by operator, found, others []bool) []bool {
	decisive := by == anyOf
	for i, matched := range others {
		if matched == decisive {
			found[i] = matched
		}
	}
	return found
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
		return s.lookUp(corpusEntityColumn, decide(s.corpusEntities.values, func(id string) bool { return id != "" && matches(caseless(id)) })), nil
	default:
		return s.lookUp(tagsColumn, s.tagged(caseless(c.field.name), matches)), nil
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
		return s.inLayers(func(l searched) bool { return w.next(l.document.words, 0) >= 0 })
	case "near":
		return s.near(w, int32(f.reach))
	}
	has := s.phrasesWith(w)
	switch f.name {
	case "name":
		return join(allOf, s.lookUp(tagsColumn, s.atLevel(f.name)), s.lookUp(headColumn, has))
	case "nominal", "pronoun":
		return join(allOf, s.lookUp(tagsColumn, s.atLevel(f.name)), s.lookUp(phraseColumn, has))
	case "head":
		return s.lookUp(headColumn, has)
	case "label":
		return s.inEntitiesOf(s.labelled(has))
	default:
		// A label need not be in any text, so the most telling mention answers to it.
		return join(anyOf, s.lookUp(phraseColumn, has), s.labelled(has))
	}
}

// labelled finds the most telling mentions of the entities that have some labels.
func (s *scope) labelled(phrases []bool) []bool {
	phrases = slices.Clone(phrases)
	phrases[0] = false
	return join(anyOf, s.lookUp(givenColumn, phrases), s.lookUp(corpusLabelColumn, phrases))
}

func (s *scope) lookUp(c column, wanted []bool) []bool {
	found := make([]bool, s.size)
	for _, l := range s.layers {
		part := l.part(found)
		for i, value := range l.columns[c] {
			part[i] = wanted[value]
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
		part := l.part(found)
		for i, matched := range l.part(matches) {
			if matched && !part[i] && l.columns[entityColumn][i] != l.nonReferring {
				e := &l.entities[l.columns[entityColumn][i]]
				fill(part[e.first:e.end])
			}
		}
	}
	return found
}
