package mmax2

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"referent/internal/format/xmltree"
)

// removeMentions takes out the markables of mentions that the layer no longer has.
func (u *update) removeMentions() {
	gone := map[xmltree.Node]bool{}
	for _, m := range u.markables {
		if id := u.ids[m]; u.layer.Mention(id) != nil {
			u.byID[id] = m
		} else if gone[m.Element] = true; u.twins[m] != nil {
			gone[u.twins[m].Element] = true
		}
	}
	u.freshIDs = newCounter("markable_")
	for _, mention := range u.mentions {
		u.freshIDs.avoid(string(mention.ID))
	}
	for _, l := range u.levels {
		l.markables = slices.DeleteFunc(l.markables, func(m *markable) bool {
			u.freshIDs.avoid(m.id)
			if m.fault != nil {
				gone[m.Element] = true
				u.lose("markable with a faulty span left out of the level "+l.name, "")
			}
			if gone[m.Element] {
				delete(l.byID, m.id)
			}
			return gone[m.Element]
		})
		l.root.Children = slices.DeleteFunc(l.root.Children, func(node xmltree.Node) bool { return gone[node] })
	}
}

// repair mends what MMAX2 would refuse: ids of the wrong form, spaces in spans,
// and pointers to markables that do not exist.
func (u *update) repair() {
	for _, l := range u.levels {
		for _, name := range l.scheme.unknownTypes {
			u.lose(fmt.Sprintf("attribute of the unknown type %q declared as free text", name), "")
		}
		for _, m := range l.markables {
			if _, valid := idNumber(m.id); !valid {
				// The old id stays in byID, so that pointers still find the markable.
				m.id = u.freshIDs.next()
				if l.byID[m.id] = m; u.ids[m] == "" {
					u.lose("markable renumbered on the level "+l.name, "")
				}
			}
			m.Attrs[m.position("id")] = xmltree.Attr{Name: "id", Value: m.id}
			if strings.ContainsAny(m.get("span"), " \t\r\n") {
				u.place(m, m.words)
			}
		}
	}
	for _, l := range u.levels {
		for _, d := range l.scheme.list {
			if d.kind == pointerType {
				for _, m := range l.markables {
					u.repairPointer(m, d.name)
				}
			}
		}
	}
}

func (u *update) repairPointer(m *markable, name string) {
	references := m.references(name)
	var kept []string
	for _, reference := range references {
		switch target := u.resolve(m.level, reference); {
		case target == nil:
			// Where the model has the pointer, its loss was an edit or a warning on import.
			if u.ids[m] == "" || !u.isTerm(name) && name != u.Bridge && (name != u.Identity || u.carriesOtherPointer(m)) {
				u.lose("pointer to a markable that is gone left out of the level "+m.level.name, u.ids[m])
			}
		case reference == target.id || strings.HasSuffix(reference, ":"+target.id):
			kept = append(kept, reference)
		default:
			kept = append(kept, target.seenFrom(m.level))
		}
	}
	if !slices.Equal(kept, references) {
		m.set(name, cmp.Or(strings.Join(kept, ";"), noLink))
	}
}

// renameSets gives the form that MMAX2 requires to sets that are not entities.
func (u *update) renameSets() {
	for _, l := range u.levels {
		for _, d := range l.scheme.list {
			if d.kind != setType || !slices.ContainsFunc(l.markables, func(m *markable) bool { return isFaultySet(m.link(d.name)) }) {
				continue
			}
			fresh, names := u.freshSets(), map[string]string{}
			for _, m := range l.markables {
				fresh.avoid(m.link(d.name))
			}
			for _, m := range l.markables {
				set := m.link(d.name)
				if !isFaultySet(set) {
					continue
				}
				if names[set] == "" {
					names[set] = fresh.next()
					u.lose("set renumbered on the level "+l.name, "")
				}
				m.set(d.name, names[set])
			}
		}
	}
}

// markFurtherLevels keeps a level that held mentions known as one, once no
// pointer leads there.
func (u *update) markFurtherLevels() {
	if len(u.Mentions) < 2 {
		return
	}
	known := u.furtherMentionLevels(&u.roles, u.level(u.Mentions[0]))
	for _, name := range u.Mentions[1:] {
		if !slices.Contains(known, name) {
			u.level(name).scheme.declare(mentionID, freetextType)
		}
	}
}

// snapshotForTwins notes what the mentions say, where twins repeat it.
func (u *update) snapshotForTwins() map[*markable]*markable {
	if u.SetLevel == "" || u.level(u.SetLevel).scheme.lookup(reference) == nil {
		return nil
	}
	earlier := map[*markable]*markable{}
	for _, m := range u.byID {
		earlier[m] = newMarkable(&xmltree.Element{Attrs: slices.Clone(m.Attrs)}, nil)
	}
	return earlier
}

// mirrorTwins repeats on ARRAU's coref level what has changed on its phrase level.
func (u *update) mirrorTwins(earlier map[*markable]*markable) {
	if earlier == nil {
		return
	}
	for _, mention := range u.mentions {
		m := u.byID[mention.ID]
		twin, was := u.twins[m], cmp.Or(earlier[m], &markable{Element: &xmltree.Element{}})
		if twin == nil {
			continue
		}
		for _, attr := range slices.Concat(was.Attrs, m.Attrs) {
			name := strings.ToLower(attr.Name)
			if m.get(name) == was.get(name) || isStructural(name) || slices.Contains(ownAttributes, name) {
				continue
			}
			if m.level.scheme.lookup(name).kind != pointerType || m.link(name) == "" {
				u.put(twin, name, m.get(name))
				continue
			}
			targets := u.targets(m, name)
			for i, target := range targets {
				targets[i] = cmp.Or(u.twins[target], target)
			}
			u.point(twin, name, targets)
		}
	}
}
