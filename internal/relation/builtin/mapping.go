package main

import (
	"slices"
	"strings"

	"referent/internal/relation"
)

const person, organisation, place, thing = relation.Person, relation.Organisation, relation.Place, relation.Thing

type kinds []relation.Kind

// rule says which of the sets' labels mean one of ACE's, between which kinds of entity.
type rule struct {
	relation.Label
	from, to kinds
	// sources are separated by spaces. After "~", a label's subject is ACE's second argument.
	sources string
}

var (
	employment = relation.Label{Type: "ORG-AFF", Subtype: "Employment"}
	founder    = relation.Label{Type: "ORG-AFF", Subtype: "Founder"}
	student    = relation.Label{Type: "ORG-AFF", Subtype: "Student-Alum"}
	sports     = relation.Label{Type: "ORG-AFF", Subtype: "Sports-Affiliation"}
	membership = relation.Label{Type: "ORG-AFF", Subtype: "Membership"}
	resident   = relation.Label{Type: "GEN-AFF", Subtype: "Citizen-Resident-Religion-Ethnicity"}
	based      = relation.Label{Type: "GEN-AFF", Subtype: "Org-Location"}
	region     = relation.Label{Type: "PART-WHOLE", Subtype: "Geographical"}
	subsidiary = relation.Label{Type: "PART-WHOLE", Subtype: "Subsidiary"}
	family     = relation.Label{Type: "PER-SOC", Subtype: "Family"}
	located    = relation.Label{Type: "PHYS", Subtype: "Located"}
	near       = relation.Label{Type: "PHYS", Subtype: "Near"}
	owner      = relation.Label{Type: "ART", Subtype: "User-Owner-Inventor-Manufacturer"}
)

// rules has Re-DocRED's Wikidata properties, KnowledgeNet's labels in capitals,
// and re3d's. CoLocatedNear is CoLocated with the word "near".
var rules = []rule{
	{employment, kinds{person}, kinds{organisation}, "P108 P241 ~P488 EMPLOYEE_OR_MEMBER_OF ~CEO BelongsTo InChargeOf"},
	{employment, kinds{person}, kinds{place}, "~P6 ~P35"},
	{founder, kinds{person}, kinds{organisation}, "~P112 ~FOUNDED_BY"},
	{student, kinds{person}, kinds{organisation}, "P69 EDUCATED_AT"},
	{sports, kinds{person}, kinds{organisation}, "P54"},
	{membership, kinds{person}, kinds{organisation}, "P102 P463 POLITICAL_AFFILIATION"},
	{membership, kinds{place}, kinds{organisation}, "P463 BelongsTo"},
	{resident, kinds{person}, kinds{place}, "P27 P551 P19 P172 NATIONALITY PLACE_OF_RESIDENCE PLACE_OF_BIRTH HasAttrOf"},
	{based, kinds{organisation}, kinds{place}, "P159 P740 P131 P17 HEADQUARTERS CoLocated"},
	{region, kinds{place}, kinds{place}, "P131 P17 P30 P361 P706 P1376 ~P150 ~P527 ~P36 CoLocated"},
	{subsidiary, kinds{organisation}, kinds{organisation}, "P749 P361 P127 ~P355 ~P527 SUBSIDIARY_OF BelongsTo"},
	{family, kinds{person}, kinds{person}, "P22 P25 P26 P40 P3373 SPOUSE CHILD_OF"},
	{located, kinds{person}, kinds{place}, "P20 P937 CoLocated"},
	{near, kinds{place}, kinds{place}, "P206 CoLocatedNear"},
	{owner, kinds{person, organisation, place}, kinds{thing}, "~P176 ~P178 ~P127 ~P137 InChargeOf ~BelongsTo"},
	{owner, kinds{person, organisation}, kinds{place}, "~P127 ~P137"},
}

// translate returns ACE's label for one of a set's, and whether the arguments change places.
func translate(source string, subject, object relation.Kind) (label relation.Label, reversed, found bool) {
	for _, r := range rules {
		sources := strings.Fields(r.sources)
		if slices.Contains(sources, source) && slices.Contains(r.from, subject) && slices.Contains(r.to, object) {
			return r.Label, false, true
		}
		if slices.Contains(sources, "~"+source) && slices.Contains(r.from, object) && slices.Contains(r.to, subject) {
			return r.Label, true, true
		}
	}
	return label, false, false
}

func isMapped(source string) bool {
	return slices.ContainsFunc(rules, func(r rule) bool {
		return slices.Contains(strings.Fields(strings.ReplaceAll(r.sources, "~", "")), source)
	})
}
