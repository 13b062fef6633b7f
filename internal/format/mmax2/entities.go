package mmax2

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/disjoint"
)

// entities gives each referring mention its entity: its set, else that of the
// antecedent of its first reading.
func (in *interpreter) entities(mentions []annotation.Mention) []annotation.Entity {
	groups, sets := in.group(mentions)
	members := make([][]int, len(mentions))
	var roots []int
	for i := range mentions {
		if mentions[i].First().Kind == annotation.NonReferring {
			in.keepOwnType(in.markables[i], &mentions[i], "")
			continue
		}
		root := groups.Root(i)
		if members[root] = append(members[root], i); len(members[root]) == 1 {
			roots = append(roots, root)
		}
	}
	entities := make([]annotation.Entity, len(roots))
	taken, fresh := map[string]bool{}, in.freshSets()
	for e, root := range roots {
		markables := make([]*markable, len(members[root]))
		for i, member := range members[root] {
			markables[i] = in.markables[member]
		}
		if sets[root] == "" {
			sets[root] = fresh.next()
		}
		entities[e] = in.entity(markables)
		entities[e].ID = annotation.EntityID(claim(taken, stated(markables, entityID), sets[root]))
		for _, member := range members[root] {
			mentions[member].Entity = entities[e].ID
			in.keepOwnType(in.markables[member], &mentions[member], entities[e].Type)
		}
	}
	return entities
}

// group returns the entities, and the set of each by its root. A pointer never
// joins two sets; one that would is taken out of its reading.
func (in *interpreter) group(mentions []annotation.Mention) (disjoint.Sets, []string) {
	groups, sets := disjoint.New(len(mentions)), make([]string, len(mentions))
	position, firstOfSet := make(map[annotation.MentionID]int, len(mentions)), map[string]int{}
	for i, m := range in.markables {
		position[mentions[i].ID] = i
		if set := in.setOf(m); set != "" && mentions[i].First().Kind != annotation.NonReferring {
			if first, seen := firstOfSet[set]; seen {
				groups.Join(i, first)
			} else {
				firstOfSet[set], sets[i] = i, set
			}
		}
	}
	for i := range mentions {
		id := antecedentOf(mentions[i].First())
		if id == "" {
			continue
		}
		own, other := groups.Root(i), groups.Root(position[id])
		if mentions[position[id]].First().Kind == annotation.NonReferring || own != other && sets[own] != "" && sets[other] != "" {
			in.warn(in.markables[i], "its antecedent %s is non-referring or in another set; the pointer is only carried along", id)
			mentions[i].Readings[0].Antecedents = nil
		} else {
			groups.Join(own, other)
			sets[other] = cmp.Or(sets[other], sets[own])
		}
	}
	return groups, sets
}

// antecedentOf returns the mention that a reading names as the same, or "".
func antecedentOf(r annotation.Reading) annotation.MentionID {
	if r.Kind == annotation.Same && len(r.Antecedents) > 0 {
		return r.Antecedents[0]
	}
	return ""
}

func (in *interpreter) freshSets() *counter {
	fresh := newCounter("set_")
	for _, name := range append(slices.Clip(in.Mentions), in.SetLevel) {
		for _, m := range in.markablesOf(name) {
			fresh.avoid(m.link(in.Set))
			fresh.avoid(m.get(entityID))
		}
	}
	return fresh
}

// counter makes ids whose numbers no other id has.
type counter struct {
	prefix string
	last   int
	taken  map[int]bool
}

func newCounter(prefix string) *counter { return &counter{prefix: prefix, taken: map[int]bool{}} }

func (c *counter) avoid(id string) {
	if n, ok := idNumber(id); ok {
		c.taken[n] = true
	}
}

func (c *counter) next() string {
	for c.last++; c.taken[c.last]; {
		c.last++
	}
	return c.prefix + strconv.Itoa(c.last)
}

// idNumber returns the number of an id of the form that MMAX2 requires:
// letters, an underscore and a Java integer.
func idNumber(id string) (int, bool) {
	prefix, digits, _ := strings.Cut(id, "_")
	isLetters := prefix != "" && !strings.ContainsFunc(prefix, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' })
	if !isLetters || digits == "" || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.ParseInt(digits, 10, 32)
	return int(n), err == nil
}

// stated returns the first value that members have for an attribute.
func stated(members []*markable, name string) string {
	for _, m := range members {
		if value := m.get(name); value != "" {
			return value
		}
	}
	return ""
}

// entity returns what the members say of their entity, apart from its id.
func (in *interpreter) entity(members []*markable) annotation.Entity {
	e := annotation.Entity{
		Name:    stated(members, entityName),
		Type:    in.entityType(members),
		Subtype: stated(members, entitySubtype),
		Class:   stated(members, entityClass),
	}
	for _, pair := range parsePairs(stated(members, entityAttributes), "=") {
		if e.Attributes == nil {
			e.Attributes = annotation.Attributes{}
		}
		e.Attributes[pair[0]] = pair[1]
	}
	for _, pair := range parsePairs(stated(members, entityIdentifiers), ":") {
		e.Identifiers = append(e.Identifiers, annotation.Identifier{Resource: pair[0], ID: pair[1]})
	}
	return e
}

// entityType is the stated type, else the one that most members have.
func (in *interpreter) entityType(members []*markable) string {
	if name := stated(members, entityType); name == withheld {
		return ""
	} else if name != "" {
		return name
	}
	commonest, votes := "", map[string]int{}
	for _, m := range members {
		if name := in.ownType(m); name != "" {
			if votes[name]++; votes[name] > votes[commonest] {
				commonest = name
			}
		}
	}
	return commonest
}

func (in *interpreter) ownType(m *markable) string {
	if name := m.value(in.Type); name != "none" {
		return name
	}
	return ""
}

// keepOwnType makes a mention's type an attribute where its entity's differs.
func (in *interpreter) keepOwnType(m *markable, mention *annotation.Mention, entityType string) {
	if own := in.ownType(m); own != "" && own != entityType && own != in.categoryOf(entityType) {
		if mention.Attributes == nil {
			mention.Attributes = annotation.Attributes{}
		}
		mention.Attributes[in.Type] = own
	}
}

// categoryOf returns the value of the Type attribute that stands for a type of
// any scheme, or "".
func (in *interpreter) categoryOf(entityType string) string {
	value, known := in.categories[entityType]
	if known || in.Type == "" || entityType == "" {
		return value
	}
	value = entityType
	if d := in.level(in.Mentions[0]).scheme.lookup(in.Type); d != nil && d.nominal() {
		value = (&annotation.Scheme{Types: typesNamed(d.values)}).Translate(entityType)
	}
	in.categories[entityType] = value
	return value
}

func typesNamed(names []string) []annotation.Type {
	var types []annotation.Type
	for _, name := range choices(names) {
		types = append(types, annotation.Type{Name: name})
	}
	return types
}

// formatPairs writes "a:b;c:d", with percent escapes wherever a character would
// be taken for a separator or could not stand in XML.
func formatPairs(pairs [][2]string, separator string) string {
	parts := make([]string, len(pairs))
	for i, pair := range pairs {
		parts[i] = escape(pair[0], separator) + separator + escape(pair[1], "")
	}
	return strings.Join(parts, ";")
}

func escape(text, special string) string {
	var escaped strings.Builder
	for _, r := range text {
		if r < ' ' || r == 0xFFFE || r == 0xFFFF || r == '%' || r == ';' || strings.ContainsRune(special, r) {
			escaped.WriteString(url.QueryEscape(string(r)))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

func parsePairs(text, separator string) [][2]string {
	var pairs [][2]string
	for part := range strings.SplitSeq(text, ";") {
		if key, value, ok := strings.Cut(part, separator); ok {
			pairs = append(pairs, [2]string{unescape(key), unescape(value)})
		}
	}
	return pairs
}
