package corefud

import (
	"slices"
	"sort"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
)

// The keys of the MISC column that hold coreference.
const (
	keyEntity   = "Entity"
	keyBridge   = "Bridge"
	keySplit    = "SplitAnte"
	keyOldSplit = "Split"
)

// link is one item of Bridge or SplitAnte, such as "e3<e9:part".
type link struct {
	split                         bool
	antecedent, anaphor, relation string
}

func (l link) String() string {
	if l.relation == "" {
		return l.antecedent + "<" + l.anaphor
	}
	return l.antecedent + "<" + l.anaphor + ":" + l.relation
}

// links returns what a row says in Bridge and SplitAnte.
func linksOf(r *treebank.Row) ([]link, *treebank.Fault) {
	var links []link
	for _, key := range [...]string{keyBridge, keySplit, keyOldSplit} {
		value, _ := r.Misc(key)
		if value == "" || key == keyOldSplit && !strings.Contains(value, "<") {
			continue // Treebanks use Split for other things too.
		}
		if strings.Count(value, ",") >= maxAtOnce {
			return nil, treebank.FaultAt(r.Line, "%s has more than %d links, which is the limit", key, maxAtOnce)
		}
		for item := range strings.SplitSeq(value, ",") {
			antecedent, rest, _ := strings.Cut(item, "<")
			anaphor, relation, _ := strings.Cut(rest, ":")
			if antecedent == "" || anaphor == "" {
				return nil, treebank.FaultAt(r.Line, "%q in %s is not a link such as e1<e2", item, key)
			}
			links = append(links, link{key != keyBridge, antecedent, anaphor, relation})
		}
	}
	return links, nil
}

// chains finds mentions by their entities, which is how links name them.
type chains struct {
	// mentions are in the order in which they open, and members index them.
	mentions []*bracketed
	members  map[string][]int
}

func newChains(mentions []*bracketed) chains {
	c := chains{mentions, map[string][]int{}}
	for i, m := range mentions {
		c.members[m.entity] = append(c.members[m.entity], i)
	}
	return c
}

// joins reports whether l names two different entities that have mentions.
func (c chains) joins(l link) bool {
	return l.anaphor != l.antecedent && c.members[l.anaphor] != nil && c.members[l.antecedent] != nil
}

// follow adds a link that stands on node to the reading of its anaphor.
func (c chains) follow(l link, node int, readings map[int]annotation.Reading, id func(int) annotation.MentionID) {
	anaphors, antecedents := c.members[l.anaphor], c.members[l.antecedent]
	at := sort.Search(len(anaphors), func(i int) bool { return c.mentions[anaphors[i]].first() >= node })
	if at == len(anaphors) || at > 0 && c.mentions[anaphors[at]].first() > node {
		at--
	}
	anaphor := anaphors[at]
	target := id(c.nearest(antecedents, anaphor))
	reading := readings[anaphor]
	if l.split {
		reading.Kind, reading.Antecedents = annotation.Sum, append(reading.Antecedents, target)
	} else {
		reading.Bridges = append(reading.Bridges, annotation.Bridge{Anchor: target, Relation: format.Unescape(l.relation)})
	}
	readings[anaphor] = reading
}

// nearest prefers a candidate inside the anaphor, as in "[[Ann] and [Bo]]",
// then the last that ends before it, then one around it, then the next.
func (c chains) nearest(candidates []int, anaphor int) int {
	after, _ := slices.BinarySearch(candidates, anaphor)
	if after < len(candidates) && c.mentions[candidates[after]].last() <= c.mentions[anaphor].last() {
		return candidates[after]
	}
	for _, candidate := range slices.Backward(candidates[:after]) {
		if c.mentions[candidate].last() < c.mentions[anaphor].first() {
			return candidate
		}
	}
	return candidates[max(after-1, 0)]
}
