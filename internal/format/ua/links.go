package ua

import (
	"slices"

	"referent/annotation"
)

// maxLinks is the most bridges, or stretches of discourse, that one anaphor may have.
const maxLinks = 100

// readSums makes the first mention of a plural the sum of the mentions that are
// marked as its elements.
func (r *layerReader) readSums() {
	if !slices.ContainsFunc(r.identity, func(m *markable) bool { return m.fields.get(keyElementOf) != "" }) {
		return
	}
	anaphors := map[string]int{}
	for i, m := range slices.Backward(r.identity) {
		if r.contents.Mentions[i].First().Kind == annotation.Implied {
			anaphors[m.entity] = i
		}
	}
	for _, m := range r.identity {
		for _, whole := range m.wholes() {
			if anaphor, found := anaphors[whole]; found && whole != m.entity {
				sum := r.reading(anaphor)
				sum.Kind, sum.Antecedents = annotation.Sum, append(sum.Antecedents, annotation.MentionID(m.id))
			} else {
				r.leaveOut(m.line, "ElementOf=%.30s is left out, since that is no other entity with a mention to stand for the set", whole)
			}
		}
	}
}

func (r *layerReader) readBridge(anaphor int, all fields, line int) {
	anchor, found := r.mentions[all.get(keyMentionAnchor)]
	if members := r.members[all.get(keyEntityAnchor)]; !found && members != nil {
		after, _ := slices.BinarySearch(members, anaphor)
		anchor, found = members[max(after-1, 0)], true
	}
	if !found || anchor == anaphor {
		r.leaveOut(line, "the bridge from %.60s is left out, since its anchor is no other mention in IDENTITY", r.contents.Mentions[anaphor].ID)
		return
	}
	reading, bridge := r.reading(anaphor), annotation.Bridge{Anchor: r.contents.Mentions[anchor].ID, Relation: all.get(keyRelation)}
	if len(reading.Bridges) == maxLinks {
		r.leaveOut(line, "a mention's bridges after the first %d are left out, which is the limit", maxLinks)
	} else if !slices.Contains(reading.Bridges, bridge) { // Each part of an anaphor repeats it.
		reading.Bridges = append(reading.Bridges, bridge)
	}
}
