package corefud

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

// standardTypes are the values of etype that the UD validator takes.
var standardTypes = annotation.Scheme{Types: []annotation.Type{
	{Name: "person"}, {Name: "place"}, {Name: "organization"}, {Name: "animal"}, {Name: "plant"}, {Name: "object"},
	{Name: "substance"}, {Name: "time"}, {Name: "number"}, {Name: "abstract"}, {Name: "event"}, {Name: "other"},
}}

// label gives each mention the id of its entity as the file will spell it. A
// non-referring mention gets one of its own.
func (w *writer) label() {
	spellings := map[annotation.EntityID]string{}
	for _, origin := range w.source.mentions {
		spellings[annotation.EntityID(format.Unescape(origin.entity))] = origin.entity
	}
	serial := 0
	for _, p := range w.mentions {
		id := p.mention.Entity
		if id == "" && p.was != nil && p.was.Entity == "" && w.layer.Entity(annotation.EntityID(format.Unescape(p.origin.entity))) == nil {
			p.entity = p.origin.entity
			continue
		}
		for taken := id == ""; taken; taken = w.layer.Entity(id) != nil || spellings[id] != "" {
			serial++
			id = annotation.EntityID("nonref" + strconv.Itoa(serial))
		}
		p.entity = cmp.Or(spellings[id], escapeName(string(id)))
	}
}

// describe fills each mention's fields, apart from those of its readings.
func (w *writer) describe() {
	intact, etypes := w.intactEntities(), map[string]string{"": ""}
	for _, origin := range w.source.mentions {
		etype := origin.fields.get(fieldType)
		etypes[format.Unescape(etype)] = etype
	}
	counts := map[string]int{}
	for _, p := range w.mentions {
		counts[p.entity]++
		p.ordinal = counts[p.entity]
		p.fields = make(fields, 0, len(w.declared))
		w.addHead(p)
		if e := w.layer.Entity(p.mention.Entity); e != nil {
			if _, known := etypes[e.Type]; !known {
				etypes[e.Type] = cmp.Or(standardTypes.Translate(e.Type), "other")
			}
			p.addEntity(e, intact[e.ID], etypes[e.Type])
		}
		p.addOwnAttributes()
		carryMention(w.doc, &p.bracketed, &p.mention)
	}
}

// intactEntities returns the source's records of the entities whose mentions
// are all where they were. Mentions may disagree on their entity's type and
// identity, and only in these can they go on doing so.
func (w *writer) intactEntities() map[annotation.EntityID]*annotation.Entity {
	intact := map[annotation.EntityID]*annotation.Entity{}
	for i := range w.source.contents.Entities {
		intact[w.source.contents.Entities[i].ID] = &w.source.contents.Entities[i]
	}
	for i := range w.source.contents.Mentions {
		was := &w.source.contents.Mentions[i]
		if now := w.byID[was.ID]; now == nil || !now.unmoved || now.mention.Entity != was.Entity {
			delete(intact, was.Entity)
		}
	}
	return intact
}

func (w *writer) addHead(p *placed) {
	nodes := p.nodes()
	if p.unmoved && slices.Equal(p.was.Head, p.mention.Head) && len(p.origin.nodes()) == len(nodes) {
		p.fields.take(p.origin.fields, fieldHead, fieldMinspan)
		return
	}
	head := strconv.Itoa(slices.Index(nodes, p.head) + 1)
	if slices.Contains(w.declared, fieldHead) || len(p.parts) > 1 { // Udapi needs the head of a discontinuous mention.
		p.fields.add(fieldHead, head)
	}
	if slices.Contains(w.declared, fieldMinspan) {
		var positions []string
		for i, node := range nodes {
			if p.mention.Head.Contains(annotation.Span{w.doc.Tokens[node].Range}) {
				positions = append(positions, strconv.Itoa(i+1))
			}
		}
		p.fields.add(fieldMinspan, cmp.Or(strings.Join(positions, ","), head))
	}
}

// addEntity describes p's entity, whose record in the source is was when it is
// intact. What only Referent reads goes on the first mention alone.
func (p *placed) addEntity(e, was *annotation.Entity, etype string) {
	stayed := was != nil && p.was != nil && p.was.Entity == e.ID
	if stayed && was.Type == e.Type {
		p.fields.take(p.origin.fields, fieldType, carriedType)
	} else if p.fields.add(fieldType, etype); p.ordinal == 1 && format.Unescape(etype) != e.Type {
		p.fields.add(carriedType, escapeValue(e.Type))
	}

	if stayed && slices.Equal(was.Identifiers, e.Identifiers) {
		p.fields.take(p.origin.fields, fieldIdentity, carriedIdentifiers)
	} else if len(e.Identifiers) > 0 {
		var page string
		if at := slices.IndexFunc(e.Identifiers, func(i annotation.Identifier) bool { return i.Resource == annotation.Wikipedia }); at >= 0 {
			page = e.Identifiers[at].ID
		}
		if p.fields.add(fieldIdentity, escapeValue(page)); p.ordinal == 1 && (page == "" || len(e.Identifiers) > 1) {
			p.fields.add(carriedIdentifiers, formatIdentifiers(e.Identifiers))
		}
	}

	if p.ordinal == 1 {
		p.fields.carryEntity(e)
	}
}

func (p *placed) addOwnAttributes() {
	for _, name := range slices.Sorted(maps.Keys(p.mention.Attributes)) {
		value, spelled := p.mention.Attributes[name], -1
		if p.was != nil && p.was.Attributes[name] == value {
			spelled = slices.IndexFunc(p.origin.fields, func(f field) bool { return format.Unescape(f.key) == name && format.Unescape(f.value) == value })
		}
		if spelled >= 0 {
			p.fields = append(p.fields, p.origin.fields[spelled])
		} else if name != "" {
			p.fields = append(p.fields, field{attributeKey(name), escapeValue(value)})
		}
	}
}
