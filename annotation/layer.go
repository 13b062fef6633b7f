package annotation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Layer is one owner's annotation of one document. It is valid at all times,
// and changes only through edits.
//
// The records that it returns are shared and must not be changed. An edit
// replaces records and never alters one, so they stay safe to read.
type Layer struct {
	textLength int
	mentions   map[MentionID]*Mention
	entities   map[EntityID]*Entity
	relations  map[RelationID]*Relation
	rulings    map[string]*Ruling

	// These indexes keep the cost of an edit apart from the size of the layer.
	ordered   []*Mention
	members   index[EntityID, MentionID]
	pointers  index[MentionID, MentionID]
	relatedBy index[MentionID, RelationID]
}

// Contents are a layer's records, for building, storing and sending one.
type Contents struct {
	Mentions  []Mention  `json:"mentions"`
	Entities  []Entity   `json:"entities"`
	Relations []Relation `json:"relations"`
	Rulings   []Ruling   `json:"rulings,omitempty"`
}

// NewLayer checks contents and makes them a layer over a text of textLength
// code points. The layer keeps the records, so the caller must leave them be.
func NewLayer(textLength int, contents Contents) (*Layer, error) {
	l := &Layer{
		textLength: textLength,
		mentions:   make(map[MentionID]*Mention, len(contents.Mentions)),
		entities:   make(map[EntityID]*Entity, len(contents.Entities)),
		relations:  make(map[RelationID]*Relation, len(contents.Relations)),
		rulings:    make(map[string]*Ruling, len(contents.Rulings)),
		members:    index[EntityID, MentionID]{},
		pointers:   index[MentionID, MentionID]{},
		relatedBy:  index[MentionID, RelationID]{},
	}
	for i := range contents.Entities {
		entity := &contents.Entities[i]
		if l.entities[entity.ID] != nil {
			return nil, fmt.Errorf("two entities have the id %q", entity.ID)
		}
		l.setEntity(entity.ID, entity)
	}
	for i := range contents.Mentions {
		mention := &contents.Mentions[i]
		if l.mentions[mention.ID] != nil {
			return nil, fmt.Errorf("two mentions have the id %q", mention.ID)
		}
		l.indexMention(mention.ID, mention)
		l.ordered = append(l.ordered, mention)
	}
	slices.SortFunc(l.ordered, inTextOrder)
	for i := range contents.Relations {
		relation := &contents.Relations[i]
		if l.relations[relation.ID] != nil {
			return nil, fmt.Errorf("two relations have the id %q", relation.ID)
		}
		l.setRelation(relation.ID, relation)
	}
	for i := range contents.Rulings {
		l.rulings[contents.Rulings[i].ID] = &contents.Rulings[i]
	}
	if err := l.checkContents(contents); err != nil {
		return nil, err
	}
	return l, nil
}

// Contents returns copies of the records, in the order of Mentions, Entities
// and Relations. The slices and maps inside the copies are still shared.
func (l *Layer) Contents() Contents {
	contents := Contents{Mentions: copies(l.Mentions()), Entities: copies(l.Entities()), Relations: copies(l.Relations())}
	for _, id := range slices.Sorted(maps.Keys(l.rulings)) {
		contents.Rulings = append(contents.Rulings, *l.rulings[id])
	}
	return contents
}

func copies[T any](records []*T) []T {
	values := make([]T, len(records))
	for i, record := range records {
		values[i] = *record
	}
	return values
}

// Mention returns the mention with this id, or nil.
func (l *Layer) Mention(id MentionID) *Mention { return l.mentions[id] }

// Entity returns the entity with this id, or nil.
func (l *Layer) Entity(id EntityID) *Entity { return l.entities[id] }

// Mentions returns all mentions in text order, in a slice of the caller's own.
func (l *Layer) Mentions() []*Mention { return slices.Clone(l.ordered) }

// Entities returns all entities in the order of their first mentions.
func (l *Layer) Entities() []*Entity {
	entities := make([]*Entity, 0, len(l.entities))
	seen := make(map[EntityID]bool, len(l.entities))
	for _, m := range l.ordered {
		if m.Entity != "" && !seen[m.Entity] {
			seen[m.Entity] = true
			entities = append(entities, l.entities[m.Entity])
		}
	}
	return entities
}

// Relations returns all relations in the order of their ids.
func (l *Layer) Relations() []*Relation {
	return slices.SortedFunc(maps.Values(l.relations), func(a, b *Relation) int { return cmp.Compare(a.ID, b.ID) })
}

// Size counts the mentions of an entity.
func (l *Layer) Size(id EntityID) int { return len(l.members[id]) }

// Members returns the mentions of an entity in text order.
func (l *Layer) Members(id EntityID) []*Mention {
	members := make([]*Mention, 0, len(l.members[id]))
	for member := range l.members[id] {
		members = append(members, l.mentions[member])
	}
	slices.SortFunc(members, inTextOrder)
	return members
}

func (l *Layer) setMention(id MentionID, m *Mention) {
	old := l.mentions[id]
	l.indexMention(id, m)
	if old != nil {
		at, _ := slices.BinarySearchFunc(l.ordered, old, inTextOrder)
		if m != nil && inTextOrder(old, m) == 0 {
			l.ordered[at] = m
			return
		}
		l.ordered = slices.Delete(l.ordered, at, at+1)
	}
	if m != nil {
		at, _ := slices.BinarySearchFunc(l.ordered, m, inTextOrder)
		l.ordered = slices.Insert(l.ordered, at, m)
	}
}

func (l *Layer) indexMention(id MentionID, m *Mention) {
	if old := l.mentions[id]; old != nil {
		l.members.remove(old.Entity, id)
		for target := range old.targets() {
			l.pointers.remove(target, id)
		}
	}
	setRecord(l.mentions, id, m)
	if m == nil {
		return
	}
	if m.Entity != "" {
		l.members.add(m.Entity, id)
	}
	for target := range m.targets() {
		l.pointers.add(target, id)
	}
}

func (l *Layer) setEntity(id EntityID, e *Entity) { setRecord(l.entities, id, e) }

func (l *Layer) setRelation(id RelationID, r *Relation) {
	if old := l.relations[id]; old != nil {
		for _, target := range old.targets() {
			l.relatedBy.remove(target, id)
		}
	}
	setRecord(l.relations, id, r)
	if r == nil {
		return
	}
	for _, target := range r.targets() {
		l.relatedBy.add(target, id)
	}
}

// setRecord stores record under id; nil removes it.
func setRecord[K comparable, T any](records map[K]*T, id K, record *T) {
	if record == nil {
		delete(records, id)
	} else {
		records[id] = record
	}
}

// index maps a key to a set of ids.
type index[K comparable, V cmp.Ordered] map[K]map[V]struct{}

func (x index[K, V]) add(key K, id V) {
	if x[key] == nil {
		x[key] = map[V]struct{}{}
	}
	x[key][id] = struct{}{}
}

func (x index[K, V]) remove(key K, id V) {
	delete(x[key], id)
	if len(x[key]) == 0 {
		delete(x, key)
	}
}

func (x index[K, V]) sorted(key K) []V { return slices.Sorted(maps.Keys(x[key])) }
