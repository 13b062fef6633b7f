package ua

import (
	"slices"

	"referent/annotation"
	"referent/internal/format"
)

// deixisChain is an entity of DISCOURSE_DEIXIS.
type deixisChain struct {
	// segments are its markables until the anaphors are taken out.
	segments []*markable
	anaphors []int
	// elements are the chains that say, with ElementOf, that it refers to them all.
	elements  []*deixisChain
	isElement bool
}

var loneAnaphors = format.Choice{
	Key:      "ua.deixis",
	Question: "What becomes of discourse deixis whose anaphor is not in IDENTITY?",
	Options: []format.Option{
		{Value: "skip", Title: "it is left out, so that the mentions are those of IDENTITY"},
		{Value: "add", Title: "the later markables of its chain become mentions"},
	},
}

func (r *layerReader) readDeixis(markables []*markable) {
	if len(markables) == 0 {
		return
	}
	bySpan := map[string]int{}
	for i := range slices.Backward(r.contents.Mentions) {
		if m := &r.contents.Mentions[i]; m.Entity != "" {
			bySpan[m.Span.String()] = i
		}
	}
	chains := r.deixisChains(markables)
	for _, c := range chains {
		r.takeAnaphors(c, bySpan)
	}
	for _, c := range chains {
		if len(c.anaphors) == 0 && !c.isElement {
			r.leaveOut(c.segments[0].line, "the discourse deixis of %.60s is left out, since it has no anaphor in IDENTITY", c.segments[0].id)
		}
		if len(c.anaphors) > 0 {
			r.pointToSegments(c)
		}
	}
}

func (r *layerReader) deixisChains(markables []*markable) (chains []*deixisChain) {
	byEntity := map[string]*deixisChain{}
	for _, m := range markables {
		if byEntity[m.entity] == nil {
			byEntity[m.entity] = &deixisChain{}
			chains = append(chains, byEntity[m.entity])
		}
		byEntity[m.entity].segments = append(byEntity[m.entity].segments, m)
	}
	for _, m := range markables {
		for _, whole := range m.wholes() {
			if c, element := byEntity[whole], byEntity[m.entity]; c != nil && c != element {
				c.elements, element.isElement = append(c.elements, element), true
			} else {
				r.leaveOut(m.line, "ElementOf=%.30s is left out, since that is no other entity of DISCOURSE_DEIXIS", whole)
			}
		}
	}
	return chains
}

// takeAnaphors finds the markables that are mentions too: by their ids if it
// can, and else by their words. The first is then always a segment, unless the
// chain has its segments elsewhere.
func (r *layerReader) takeAnaphors(c *deixisChain, bySpan map[string]int) {
	take := func(kept int, mentionOf func(*markable) (int, bool)) {
		rest := slices.DeleteFunc(c.segments[kept:], func(m *markable) bool {
			at, found := mentionOf(m)
			if found {
				c.anaphors = append(c.anaphors, at)
			}
			return found
		})
		c.segments = c.segments[:kept+len(rest)]
	}
	take(0, func(m *markable) (int, bool) {
		at, found := r.mentions[m.id]
		return at, found && r.contents.Mentions[at].Entity != "" && slices.Equal(r.contents.Mentions[at].Span, m.span(r.doc))
	})
	if len(c.anaphors) > 0 {
		return
	}
	isMention := func(m *markable) (int, bool) {
		at, found := bySpan[m.span(r.doc).String()]
		return at, found
	}
	kept := 1
	if len(c.elements) > 0 {
		kept = 0
	}
	if take(kept, isMention); len(c.anaphors) > 0 || len(c.segments) == kept {
		return
	}
	if r.file.Choose(loneAnaphors) == "add" {
		take(kept, func(m *markable) (int, bool) { return r.addAnaphor(m), true })
	} else if len(c.segments) > 1 {
		take(0, isMention) // An anaphor may come before what it refers to.
	}
}

func (r *layerReader) addAnaphor(m *markable) (mention int) {
	alone := markable{id: m.id, fields: fields{{keyMin, m.fields.get(keyMin)}}, runs: m.runs, line: m.line}
	for {
		alone.entity = alone.id
		if _, taken := r.mentions[alone.id]; !taken && r.members[alone.entity] == nil {
			break
		}
		alone.id += "_dd"
	}
	r.identity = append(r.identity, &alone)
	r.addMention(&alone)
	return len(r.identity) - 1
}

func (r *layerReader) pointToSegments(c *deixisChain) {
	line := r.identity[c.anaphors[0]].line
	var segments []annotation.Span
	for _, part := range append([]*deixisChain{c}, c.elements...) {
		for _, m := range part.segments {
			if len(segments) == maxLinks {
				r.leaveOut(line, "an anaphor's stretches of discourse after the first %d are left out, which is the limit", maxLinks)
				break
			}
			segments = append(segments, m.span(r.doc))
		}
	}
	for _, anaphor := range c.anaphors {
		if reading := r.reading(anaphor); reading.Kind == annotation.Implied {
			reading.Kind, reading.Segments = annotation.Deixis, segments
		} else {
			r.leaveOut(r.identity[anaphor].line, "the second discourse deixis of %.60s is left out", r.identity[anaphor].id)
		}
	}
}
