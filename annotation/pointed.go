package annotation

// Pointed returns each mention's first reading with nothing left implied, for
// formats that record pointers instead of sets. Named antecedents stay, and
// further ones are added until they connect each entity. A Sum or Deixis that
// is not first in its entity can stay unconnected, since it has no room for
// another pointer.
func (l *Layer) Pointed() map[MentionID]Reading {
	readings := make(map[MentionID]Reading, len(l.mentions))
	for id, m := range l.mentions {
		readings[id] = m.First()
	}
	for id := range l.entities {
		l.connect(l.Members(id), readings)
	}
	return readings
}

func (l *Layer) connect(members []*Mention, readings map[MentionID]Reading) {
	parent := map[MentionID]MentionID{}
	var root func(MentionID) MentionID
	root = func(id MentionID) MentionID {
		if up, ok := parent[id]; ok {
			parent[id] = root(up)
			return parent[id]
		}
		return id
	}
	join := func(anaphor, antecedent MentionID) bool {
		a, b := root(anaphor), root(antecedent)
		if a != b {
			parent[a] = b
		}
		return a != b
	}
	for _, m := range members {
		if antecedent := l.antecedent(m); antecedent != nil {
			join(m.ID, antecedent.ID)
		}
	}
	for i, m := range members {
		reading := readings[m.ID]
		if reading.Kind == Sum || reading.Kind == Deixis || len(reading.Antecedents) > 0 {
			continue
		}
		for j := i - 1; j >= 0; j-- {
			if join(m.ID, members[j].ID) {
				reading.Kind, reading.Antecedents = Same, []MentionID{members[j].ID}
				break
			}
		}
		if reading.Kind == Implied {
			reading.Kind = New
		}
		readings[m.ID] = reading
	}
}
