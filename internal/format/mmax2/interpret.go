package mmax2

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
)

// interpreter says what the markables of a project mean, as they stand now.
type interpreter struct {
	*project
	roles
	doc *annotation.Document
	// markables are the mentions, and ids holds the id of each.
	markables []*markable
	ids       map[*markable]annotation.MentionID
	// twins holds the markable of SetLevel that stands for each mention.
	twins      map[*markable]*markable
	casing     *casing
	categories map[string]string
}

func interpret(p *project, r roles, doc *annotation.Document) (*interpreter, error) {
	in := &interpreter{project: p, roles: r, doc: doc, categories: map[string]string{}}
	for _, l := range p.levels {
		holdsMentions := slices.Contains(r.Mentions, l.name)
		for _, m := range l.markables {
			switch isMention := holdsMentions && m.choice(markType) != "segment"; {
			case m.fault != nil && isMention:
				return nil, p.fault(m, "%v", m.fault)
			case m.fault != nil:
				p.warn(m, "%v", m.fault)
			case isMention:
				in.markables = append(in.markables, m)
			}
		}
	}
	slices.SortStableFunc(in.markables, func(a, b *markable) int { return cmp.Compare(a.words[0].from, b.words[0].from) })
	in.ids = make(map[*markable]annotation.MentionID, len(in.markables))
	taken := make(map[string]bool, len(in.markables))
	for _, m := range in.markables {
		in.ids[m] = annotation.MentionID(claim(taken, m.get(mentionID), in.naturalID(m)))
	}
	in.matchTwins()
	return in, nil
}

// naturalID is a mention's id unless an attribute gives another.
func (in *interpreter) naturalID(m *markable) string { return m.seenFrom(in.level(in.Mentions[0])) }

// claim takes the id that a markable states or, when another has it, its own.
func claim(taken map[string]bool, stated, own string) string {
	id := stated
	if id == "" || taken[id] {
		id = own
	}
	for taken[id] {
		id += "_"
	}
	taken[id] = true
	return id
}

// matchTwins pairs mentions and the markables of SetLevel by span. Where
// several share a span, equal ids decide, and then the order of the files.
func (in *interpreter) matchTwins() {
	in.twins = map[*markable]*markable{}
	twins := in.level(in.SetLevel)
	if twins == nil {
		return
	}
	paired := map[*markable]bool{}
	for _, m := range in.markables {
		if twin := twins.byID[m.id]; twin != nil && !paired[twin] && slices.Equal(twin.words, m.words) {
			in.twins[m], paired[twin] = twin, true
		}
	}
	waiting := map[string][]*markable{}
	for _, m := range in.markables {
		if span := in.words.formatSpan(m.words); in.twins[m] == nil {
			waiting[span] = append(waiting[span], m)
		}
	}
	for _, twin := range twins.markables {
		if span := in.words.formatSpan(twin.words); paired[twin] {
			continue
		} else if queue := waiting[span]; len(queue) > 0 {
			in.twins[queue[0]], waiting[span] = twin, queue[1:]
		} else {
			in.warn(twin, "no markable of the level %q has its span, so it is only carried along", in.Mentions[0])
		}
	}
}

func (in *interpreter) setOf(m *markable) string {
	if in.SetLevel == "" {
		return m.link(in.Set)
	}
	if twin := in.twins[m]; twin != nil {
		return twin.link(in.Set)
	}
	return ""
}

// contents returns the layer's records, with Mentions in the order of in.markables.
func (in *interpreter) contents() annotation.Contents {
	mentions := make([]annotation.Mention, len(in.markables))
	for i, m := range in.markables {
		head := in.head(m)
		mentions[i] = annotation.Mention{
			ID:         in.ids[m],
			Span:       spanOf(in.doc, m.words),
			Head:       spanOf(in.doc, head),
			Level:      in.form(m, head),
			Readings:   in.readings(m),
			Attributes: in.attributes(m, 1),
			Status:     status(m),
			Confidence: confidence(m),
			Doubtful:   m.choice(mentionDoubtful) == "yes",
		}
	}
	return annotation.Contents{Entities: in.entities(mentions), Mentions: mentions}
}

// status takes what stands on BART's response level for a machine's output, unless it says otherwise.
func status(m *markable) annotation.Status {
	switch s := annotation.Status(m.choice(mentionStatus)); {
	case s == annotation.Suggested || s == annotation.Amended:
		return s
	case s == "" && m.level.isResponse():
		return annotation.Suggested
	}
	return annotation.Confirmed
}

func confidence(m *markable) float64 {
	if stated := m.get(mentionConfidence); stated != "" {
		if probability, err := strconv.ParseFloat(stated, 64); err == nil && 0 <= probability && probability <= 1 {
			return probability
		}
	}
	return 0
}

// head goes by min_ids, else finds the head's words in the span.
func (in *interpreter) head(m *markable) []stretch {
	if ids := m.link(minIDs); ids != "" {
		head, _, err := in.words.parseSpan(ids)
		if err == nil {
			return head
		}
		in.warn(m, "its min_ids were not read: %v", err)
	}
	wanted := strings.Fields(m.get(in.HeadWords))
	if len(wanted) == 0 {
		return nil
	}
	for _, s := range m.words {
		for from := s.from; from+len(wanted) <= s.to; from++ {
			matched := 0
			for matched < len(wanted) && strings.EqualFold(in.doc.Word(from+matched), wanted[matched]) {
				matched++
			}
			if matched == len(wanted) {
				return []stretch{{from, from + matched}}
			}
		}
	}
	return nil
}

// attributes returns the plain attributes of reading n. Those of the first are
// the mention's.
func (in *interpreter) attributes(m *markable, n int) annotation.Attributes {
	var attributes annotation.Attributes
	for _, attr := range m.Attrs {
		d := m.level.scheme.lookup(attr.Name)
		if d == nil || isBlank(attr.Value) {
			continue
		}
		if name, owner := in.plainName(m.level.scheme, d); owner == n {
			if attributes == nil {
				attributes = annotation.Attributes{}
			}
			attributes[name] = cmp.Or(d.spelt(attr.Value), attr.Value)
		}
	}
	return attributes
}

func isBlank(value string) bool { return value == "" || strings.EqualFold(value, unmarked) }

// plainName returns the model's name for an attribute and the reading that it
// describes, or 0 when it is no plain attribute.
func (in *interpreter) plainName(s *scheme, d *declaration) (name string, reading int) {
	if d.isLink() || in.models(d.name) {
		return "", 0
	}
	if base, n := cutNumber(d.name); n > 1 && s.lookup(in.term(refType, n)) != nil {
		return cmp.Or(d.alias, base), n
	}
	return cmp.Or(d.alias, d.name), 1
}
