package apf

import (
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// year is what one year's DTD allows, and what it calls the parts of a relation.
type year struct {
	// scheme holds the year's types, classes and mention attributes.
	scheme       *annotation.Scheme
	mentionTypes []string
	// strict is true from 2005, when subtypes, heads and the extents of relation
	// mentions are required, and external_link and a name's NAME exist.
	strict bool

	relationAttributes, statementAttributes []annotation.Attribute
	entityArgument, mentionArgument         argument
	statementExtent                         string
}

// argument describes the elements that give a relation's two sides.
type argument struct {
	element, reference, role string
	sides                    [2]string
}

// side returns the first or second argument of parent, or nil.
func (a argument) side(parent *xmltree.Element, side int) *xmltree.Element {
	for e := range parent.Elements(a.element) {
		if strings.EqualFold(e.Attr(a.role), a.sides[side]) {
			return e
		}
	}
	return nil
}

var levels = map[string]annotation.Level{"NAM": annotation.Name, "NOM": annotation.Nominal, "PRO": annotation.Pronoun}

const lexicalConditions = "Possessive Preposition PreMod Formulaic Verbal Participial"

var ace2005 = &year{
	scheme:       builtinScheme(),
	mentionTypes: strings.Fields("NAM NOM PRO"),
	strict:       true,
	relationAttributes: []annotation.Attribute{
		choice("MODALITY", "Asserted Other"), choice("TENSE", "Past Present Future Unspecified"),
	},
	statementAttributes: []annotation.Attribute{choice("LEXICALCONDITION", lexicalConditions+" Coordination Other")},
	entityArgument:      argument{"relation_argument", "REFID", "ROLE", [2]string{"Arg-1", "Arg-2"}},
	mentionArgument:     argument{"relation_mention_argument", "REFID", "ROLE", [2]string{"Arg-1", "Arg-2"}},
	statementExtent:     "extent",
}

var ace2004 = &year{
	scheme: &annotation.Scheme{
		Types: []annotation.Type{
			kind("PER", ""),
			kind("ORG", "Government Commercial Educational Non-Profit Other"),
			kind("GPE", "Continent Nation State-or-Province County-or-District Population-Center Other"),
			kind("LOC", "Address Boundary Celestial Water-Body Land-Region-Natural Region-Local Region-Subnational "+
				"Region-National Region-International Other"),
			kind("FAC", "Building Subarea-Building Bounded-Area Conduit Path Barrier Plant Other"),
			kind("VEH", "Land Air Water Subarea-Vehicle Other"),
			kind("WEA", "Blunt Exploding Sharp Chemical Biological Shooting Projectile Nuclear Other"),
		},
		Classes: strings.Fields("SPC GEN USP NEG"),
		Attributes: []annotation.Attribute{
			choice("ROLE", "PER ORG LOC GPE FAC"),
			choice("METONYMY_MENTION", "TRUE FALSE"),
			choice("LDCTYPE", "NAM NOM BAR MWH PRO WHQ PRE HLS MSC PTV CMC APP ARC DE PCN PMM EPM EAP"),
			choice("LDCATR", "TRUE FALSE"),
			{Name: "REFERENCE", Label: "Reference", Values: []string{"LITERAL", "INTENDED"}},
			{Name: "TYPE", Label: "Premodifier", Values: []string{premodifier}},
		},
		RelationTypes: []annotation.Type{
			kind("PHYS", "Located Near Part-Whole"),
			kind("PER-SOC", "Business Family Other"),
			kind("EMP-ORG", "Employ-Executive Employ-Staff Employ-Undetermined Member-of-Group Subsidiary Partner Other"),
			kind("ART", "User-or-Owner Inventor-or-Manufacturer Other"),
			kind("OTHER-AFF", "Ethnic Ideology Other"),
			kind("GPE-AFF", "Citizen-or-Resident Based-In Other"),
			kind("DISC", ""),
			kind("METONYMY", ""),
		},
	},
	mentionTypes:        strings.Fields("NAM NOM PRO PRE"),
	statementAttributes: []annotation.Attribute{choice("LDCLEXICALCONDITION", lexicalConditions)},
	entityArgument:      argument{"rel_entity_arg", "ENTITYID", "ARGNUM", [2]string{"1", "2"}},
	mentionArgument:     argument{"rel_mention_arg", "ENTITYMENTIONID", "ARGNUM", [2]string{"1", "2"}},
	statementExtent:     "ldc_extent",
}

// premodifier is 2004's fourth mention type. It can be a name or a nominal, so
// such a mention has no level and keeps TYPE among its attributes.
const premodifier = "PRE"

func choice(name, values string) annotation.Attribute {
	return annotation.Attribute{Name: name, Values: strings.Fields(values)}
}

func kind(name, subtypes string) annotation.Type {
	return annotation.Type{Name: name, Subtypes: strings.Fields(subtypes)}
}

func builtinScheme() *annotation.Scheme {
	scheme, err := annotation.BuiltinScheme("ace2005")
	if err != nil {
		panic(err) // It is embedded.
	}
	return scheme
}

// subtypes returns those of the named type, and whether types has it.
func subtypes(types []annotation.Type, name string) ([]string, bool) {
	i := slices.IndexFunc(types, func(t annotation.Type) bool { return t.Name == name })
	if i < 0 {
		return nil, false
	}
	return types[i].Subtypes, true
}

// yearOf goes by the elements that only one year has, then by the DOCTYPE, then
// by habits of 2004. VERSION is not reliable.
func yearOf(root *xmltree.Element) *year {
	guess := ace2005
	for e := range root.Walk() {
		switch e.Name {
		case "rel_entity_arg", "event_mention_participant":
			return ace2004
		case "relation_argument", "event_mention_argument", "timex2", "value":
			return ace2005
		}
		if e.Attr("TYPE") == premodifier || e.Name == "entity" && e.Attr("TYPE") == "PER" && e.Attr("SUBTYPE") == "" {
			guess = ace2004
		}
	}
	for _, node := range root.Prolog {
		if doctype, ok := node.(xmltree.Directive); ok && strings.Contains(string(doctype), "apf.v4") {
			return ace2004
		} else if ok && strings.Contains(string(doctype), "apf.v5") {
			return ace2005
		}
	}
	if root.Child("external_resource") != nil {
		return ace2005
	}
	return guess
}

// schemeFor returns ACE 2005 with what the year and the entities add to it.
func (y *year) schemeFor(entities []annotation.Entity) *annotation.Scheme {
	scheme := builtinScheme()
	scheme.Extend(y.scheme)
	// Each type that is added is searched for, so a file cannot add any number.
	const mostTypes = 100
	for _, entity := range entities {
		if _, known := subtypes(scheme.Types, entity.Type); !known && entity.Type != "" && len(scheme.Types) < mostTypes {
			scheme.Types = append(scheme.Types, annotation.Type{Name: entity.Type})
		}
	}
	return scheme
}
