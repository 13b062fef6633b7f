package score

import (
	"slices"

	"referent/annotation"
)

// spanSet holds mentions with distinct spans, for the measures that match exactly.
type spanSet []*mention

func newSpanSet(mentions []*mention, wanted func(*mention) bool) spanSet {
	var set spanSet
	for _, m := range mentions {
		if wanted(m) {
			set = append(set, m)
		}
	}
	slices.SortStableFunc(set, Exact.compare)
	return slices.CompactFunc(set, func(a, b *mention) bool { return Exact.compare(a, b) == 0 })
}

// find returns the member with m's span, or nil.
func (s spanSet) find(m *mention) *mention {
	if at, found := slices.BinarySearchFunc(s, m, Exact.compare); found {
		return s[at]
	}
	return nil
}

func nonReferring(keys, responses []*mention) tally {
	wanted := func(m *mention) bool { return m.source.First().Kind == annotation.NonReferring }
	key, response := newSpanSet(keys, wanted), newSpanSet(responses, wanted)
	var shared float64
	for _, m := range response {
		if key.find(m) != nil {
			shared++
		}
	}
	return sharedOf(shared, float64(len(key)), float64(len(response)))
}

// bridgingCounts need the same anaphor; the same anchor too; and an anchor in
// the same key entity.
type bridgingCounts struct{ recognition, mention, entity tally }

func (c *bridgingCounts) add(other bridgingCounts) {
	c.recognition.add(other.recognition)
	c.mention.add(other.mention)
	c.entity.add(other.entity)
}

// countBridging takes one anchor for each anaphor, the first.
func countBridging(keys, responses []*mention) bridgingCounts {
	bridges := func(m *mention) bool { return len(m.source.First().Bridges) > 0 }
	key, response := newSpanSet(keys, bridges), newSpanSet(responses, bridges)
	var anaphors, anchors, entities float64
	if len(key) > 0 && len(response) > 0 {
		keyByID, responseByID := mentionsByID(keys), mentionsByID(responses)
		referring := newSpanSet(keys, func(m *mention) bool { return m.group != none })
		for _, r := range response {
			k := key.find(r)
			if k == nil {
				continue
			}
			anaphors++
			wanted, given := keyByID[k.source.First().Bridges[0].Anchor], responseByID[r.source.First().Bridges[0].Anchor]
			if Exact.compare(wanted, given) == 0 {
				anchors, entities = anchors+1, entities+1
			} else if inKey := referring.find(given); inKey != nil && inKey.group == wanted.group {
				entities++
			}
		}
	}
	of := func(shared float64) tally { return sharedOf(shared, float64(len(key)), float64(len(response))) }
	return bridgingCounts{of(anaphors), of(anchors), of(entities)}
}
