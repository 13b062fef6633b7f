package apf

import (
	"strconv"
	"strings"
	"unicode"

	"referent/internal/format/xmltree"
)

// ids hands out XML ids, which share one space in a file and must be names.
type ids struct {
	taken map[string]bool
	// reserved ids go only to those who ask for them as they are.
	reserved map[string]bool
	suffixes map[string]int
}

func newIDs(root *xmltree.Element, wanted []string) *ids {
	s := &ids{taken: map[string]bool{}, reserved: map[string]bool{}, suffixes: map[string]int{}}
	for e := range root.Walk() {
		s.taken[e.Attr("ID")] = true
	}
	for e := range root.Elements("external_resource") {
		s.taken[e.Attr("NAME")] = true
	}
	for _, id := range wanted {
		s.reserved[id] = true
	}
	return s
}

// take returns wanted if it can be an id, and else a free one that is like it.
func (s *ids) take(wanted string) string {
	base := xmlName(wanted)
	id := base
	for s.taken[id] || id != wanted && s.reserved[id] {
		s.suffixes[base]++
		id = base + "_" + strconv.Itoa(s.suffixes[base])
	}
	s.taken[id] = true
	return id
}

func xmlName(text string) string {
	name := strings.Map(func(r rune) rune {
		// The three letters between ASCII and U+00C0 are not allowed in names.
		isLetter := unicode.IsLetter(r) && (r <= unicode.MaxASCII || r >= 0xC0)
		if isLetter || strings.ContainsRune("0123456789-.", r) {
			return r
		}
		return '_'
	}, text)
	if name == "" || strings.ContainsAny(name[:1], "0123456789-.") {
		return "_" + name
	}
	return name
}
