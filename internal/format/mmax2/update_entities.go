package mmax2

import (
	"cmp"
	"maps"
	"slices"

	"referent/annotation"
	"referent/internal/disjoint"
)

// membership is what a project said of entities when it came in.
type membership struct {
	// settled holds the mentions whose entity has the same id and members as it
	// had then, or that are non-referring as they were.
	settled map[annotation.MentionID]bool
	types   map[annotation.EntityID]string
}

func compareMembership(was annotation.Contents, layer *annotation.Layer) membership {
	before := membership{map[annotation.MentionID]bool{}, map[annotation.EntityID]string{}}
	members := map[annotation.EntityID][]annotation.MentionID{}
	for _, m := range was.Mentions {
		members[m.Entity] = append(members[m.Entity], m.ID)
	}
	for _, id := range members[""] {
		before.settled[id] = layer.Mention(id) != nil && layer.Mention(id).Entity == ""
	}
	for _, e := range was.Entities {
		before.types[e.ID] = e.Type
		left := func(id annotation.MentionID) bool {
			return layer.Mention(id) == nil || layer.Mention(id).Entity != e.ID
		}
		if ids := members[e.ID]; len(ids) == len(layer.Members(e.ID)) && !slices.ContainsFunc(ids, left) {
			for _, id := range ids {
				before.settled[id] = true
			}
		}
	}
	return before
}

func (u *update) writeEntities() {
	u.pointed = u.layer.Pointed()
	members := map[annotation.EntityID][]*annotation.Mention{}
	var entities []*annotation.Entity
	hasSets, fresh, taken := u.Set != "", u.freshSets(), map[string]bool{}
	for _, mention := range u.mentions {
		m := u.byID[mention.ID]
		if mention.Entity == "" {
			if u.writeProperties(&annotation.Entity{}, []*annotation.Mention{mention}); !u.before.settled[mention.ID] {
				u.writeSet(m, "", "")
			}
			continue
		}
		if members[mention.Entity] == nil {
			entities = append(entities, u.layer.Entity(mention.Entity))
			fresh.avoid(string(mention.Entity))
		}
		members[mention.Entity] = append(members[mention.Entity], mention)
		if u.before.settled[mention.ID] {
			taken[u.setOf(m)] = true
		}
	}
	for _, e := range entities {
		u.writeProperties(e, members[e.ID])
		settled := u.before.settled[members[e.ID][0].ID] && !slices.ContainsFunc(members[e.ID], u.hasFaultySet)
		if settled && u.connected(members[e.ID], true) {
			continue
		}
		set := ""
		if hasSets || !u.connected(members[e.ID], false) {
			set = string(e.ID)
			if _, valid := idNumber(set); !valid || taken[set] {
				set = fresh.next()
			}
		}
		for _, mention := range members[e.ID] {
			u.writeSet(u.byID[mention.ID], set, e.ID)
		}
	}
}

func (u *update) hasFaultySet(mention *annotation.Mention) bool {
	return isFaultySet(u.setOf(u.byID[mention.ID]))
}

func isFaultySet(set string) bool {
	_, valid := idNumber(set)
	return set != "" && !valid
}

// connected reports whether pointers will hold an entity together, alone or
// with the set that its members have now.
func (u *update) connected(members []*annotation.Mention, withSet bool) bool {
	position := make(map[annotation.MentionID]int, len(members))
	for i, m := range members {
		position[m.ID] = i
	}
	groups, count := disjoint.New(len(members)), len(members)
	join := func(i, j int) {
		if groups.Join(i, j) {
			count--
		}
	}
	inSet := func(m *annotation.Mention) bool { return withSet && u.setOf(u.byID[m.ID]) != "" }
	firstInSet := slices.IndexFunc(members, inSet)
	for i, m := range members {
		if id := antecedentOf(u.firstReading(m)); id != "" {
			join(i, position[id])
		}
		if inSet(m) {
			join(i, firstInSet)
		}
	}
	return count == 1
}

// writeSet puts a mention in a set, or with "" in none.
func (u *update) writeSet(m *markable, set string, id annotation.EntityID) {
	holder := m
	if u.SetLevel != "" {
		if u.twins[m] == nil {
			u.twins[m] = u.addMarkable(u.level(u.SetLevel), m.id)
			u.place(u.twins[m], m.words)
		}
		holder = u.twins[m]
	}
	if m.unset(entityID); set == "" && holder.link(u.Set) == "" {
		return
	}
	u.Set = cmp.Or(u.Set, corefSet)
	holder.level.scheme.declare(u.Set, setType)
	if holder.set(u.Set, cmp.Or(set, noLink)); set != "" && set != string(id) {
		u.put(m, entityID, string(id))
	}
}

// writeProperties repeats an entity's properties on each member, so that they
// outlive the deletion of any one in MMAX2.
func (u *update) writeProperties(e *annotation.Entity, mentions []*annotation.Mention) {
	settled := u.before.settled[mentions[0].ID]
	members := make([]*markable, len(mentions))
	for i, mention := range mentions {
		m := u.byID[mention.ID]
		members[i] = m
		have, wanted := u.ownType(m), cmp.Or(mention.Attributes[u.Type], u.categoryOf(e.Type))
		agrees := have == e.Type || have == "" && settled && u.before.types[e.ID] == e.Type
		if have != wanted && (!agrees || mention.Attributes[u.Type] != "") {
			u.put(m, u.Type, wanted)
		}
	}
	if have := u.entity(members); settled && (e.ID == "" || sameProperties(&have, e)) {
		return
	}
	var attributes, identifiers [][2]string
	for _, name := range slices.Sorted(maps.Keys(e.Attributes)) {
		attributes = append(attributes, [2]string{name, e.Attributes[name]})
	}
	for _, identifier := range e.Identifiers {
		identifiers = append(identifiers, [2]string{identifier.Resource, identifier.ID})
	}
	values := [][2]string{
		{entityType, ""}, {entityName, e.Name}, {entitySubtype, e.Subtype}, {entityClass, e.Class},
		{entityAttributes, formatPairs(attributes, "=")}, {entityIdentifiers, formatPairs(identifiers, ":")},
	}
	for _, m := range members {
		for _, value := range values {
			u.put(m, value[0], value[1])
		}
	}
	if e.ID != "" && u.entityType(members) != e.Type {
		for _, m := range members {
			u.put(m, entityType, cmp.Or(e.Type, withheld))
		}
	}
}

func sameProperties(a, b *annotation.Entity) bool {
	return a.Name == b.Name && a.Type == b.Type && a.Subtype == b.Subtype && a.Class == b.Class &&
		maps.Equal(a.Attributes, b.Attributes) && slices.Equal(a.Identifiers, b.Identifiers)
}
