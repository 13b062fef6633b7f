package mmax2

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"referent/annotation"
)

// The values of a PointerKind attribute that the model has a place for.
const (
	identKind  = "ident"
	bridgeKind = "bridge"
)

// readings joins what the project's own attributes say with what ARRAU's do.
// It is nil when neither says anything.
func (in *interpreter) readings(m *markable) []annotation.Reading {
	readings := in.arrauReadings(m, 1, in.firstKind(m))
	own := in.ownReadings(m)
	bridges := slices.Concat(own[0].Bridges, readings[0].Bridges)
	if readings[0].Kind == annotation.Implied {
		readings = own
	}
	readings[0].Bridges = bridges
	for n := 2; ; n++ {
		kind := in.laterKind(m, n)
		if kind == "" {
			break
		}
		later := in.arrauReadings(m, n, kind)
		// ARRAU's ellipsis and undefined reference have no referent in the text.
		later[0].Kind = cmp.Or(later[0].Kind, annotation.New)
		later[0].Attributes = in.attributes(m, n)
		readings = append(readings, later...)
	}
	if len(readings) == 1 && readings[0].Kind == annotation.Implied && len(bridges) == 0 {
		return nil
	}
	return readings
}

// firstKind puts the first reading in the values of ref_type_2.
func (in *interpreter) firstKind(m *markable) string {
	switch kind := m.choice(in.term(reference, 1)); {
	case kind != "old" && kind != "":
		return kind
	case m.get(in.term(refType, 1)) != "" && kind == "old":
		return m.choice(in.term(refType, 1))
	case m.link(segmentAntecedent) != "":
		return "segment"
	case kind == "old" || m.link(singleAntecedent) != "" || m.link(multipleAntecedents) != "":
		return "phrase"
	}
	return ""
}

// laterKind is "" when the markable has no reading n.
func (in *interpreter) laterKind(m *markable, n int) string {
	kind := m.choice(in.term(refType, n))
	if stated := m.choice(in.term(ambiguity, 1)); n == 2 && stated == "ambiguous" && isBlank(kind) {
		return "phrase" // The scheme's default.
	} else if stated != "" && stated != "ambiguous" || isBlank(kind) {
		return ""
	}
	return kind
}

// arrauReadings returns reading n, and one more for each further target of a
// pointer that should have one: ARRAU's first release marked ambiguity so.
func (in *interpreter) arrauReadings(m *markable, n int, kind string) []annotation.Reading {
	readings := []annotation.Reading{{}}
	switch single, multiple := numbered(singleAntecedent, n), numbered(multipleAntecedents, n); kind {
	case "new":
		readings[0].Kind = annotation.New
	case "non_referring":
		readings[0] = annotation.Reading{Kind: annotation.NonReferring, Detail: m.value(numbered(nonRefType, n))}
	case "segment":
		readings[0] = in.deixis(in.targets(m, numbered(segmentAntecedent, n)))
	case "phrase":
		shape := m.choice(numbered(phraseAntecedent, n))
		if shape == "multiple_phrases" || shape == "" && m.link(multiple) != "" {
			readings[0] = annotation.Reading{Kind: annotation.Sum, Antecedents: in.mentionIDs(m, in.targets(m, multiple))}
		} else if readings = alternatives(in.mentionIDs(m, in.targets(m, single))); len(readings) > 1 {
			in.warn(m, "%s has several targets, which were taken for alternative readings", single)
		}
	}
	if m.choice(in.term(relatedObject, n)) != "no" {
		readings[0].Bridges = in.arrauBridges(m, n)
	}
	return readings
}

func (in *interpreter) arrauBridges(m *markable, n int) []annotation.Bridge {
	bridges := in.bridges(m, numbered(relatedPhrase, n), m.value(numbered(relatedRel, n)))
	if len(bridges) < 2 {
		return bridges
	}
	if relations := strings.Split(m.get(numbered(relatedRels, n)), ";"); len(relations) == len(bridges) {
		for i, relation := range relations {
			bridges[i].Relation = unescape(relation)
		}
	}
	return bridges
}

// unescape leaves text that a person typed with a bare percent sign as it is.
func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func alternatives(antecedents []annotation.MentionID) []annotation.Reading {
	readings := []annotation.Reading{}
	for _, id := range antecedents {
		readings = append(readings, annotation.Reading{Kind: annotation.Same, Antecedents: []annotation.MentionID{id}})
	}
	if len(readings) == 0 {
		return append(readings, annotation.Reading{Kind: annotation.Same})
	}
	return readings
}

// ownReadings returns at least one reading, from the attributes that the roles name.
func (in *interpreter) ownReadings(m *markable) []annotation.Reading {
	readings := []annotation.Reading{{}}
	switch kind := m.choice(in.PointerKind); {
	case m.link(in.Identity) == "":
		if m.choice("type") == "pleonastic" && in.setOf(m) == "" {
			readings[0] = annotation.Reading{Kind: annotation.NonReferring, Detail: "expletive"}
		}
	case strings.HasPrefix(kind, "bridg"):
		readings[0].Bridges = in.bridges(m, in.Identity, "")
	case in.carriesOtherPointer(m):
		in.warn(m, "its pointer of the kind %q is neither identity nor bridging, and is only carried along", kind)
	default:
		readings = in.identityReadings(m)
	}
	relation := m.value(in.BridgeRelation)
	if relation == "none" {
		relation = ""
	}
	readings[0].Bridges = append(readings[0].Bridges, in.bridges(m, in.Bridge, relation)...)
	return readings
}

func (in *interpreter) carriesOtherPointer(m *markable) bool {
	kind := m.choice(in.PointerKind)
	return m.link(in.Identity) != "" && kind != "" && kind != "none" && !strings.HasPrefix(kind, identKind) && !strings.HasPrefix(kind, "bridg")
}

func (in *interpreter) identityReadings(m *markable) []annotation.Reading {
	targets := in.targets(m, in.Identity)
	if len(targets) > 0 && !slices.ContainsFunc(targets, func(target *markable) bool { return in.ids[target] != "" }) {
		return []annotation.Reading{in.deixis(targets)}
	}
	antecedents := in.mentionIDs(m, targets)
	if len(antecedents) < 2 || m.hasValue(ambiguousHint) {
		return alternatives(antecedents)
	}
	if !m.hasValue(pluralHint) {
		in.warn(m, "%s has several targets and nothing says why; they were taken for split antecedents", in.Identity)
	}
	return []annotation.Reading{{Kind: annotation.Sum, Antecedents: antecedents}}
}

var (
	ambiguousHint = regexp.MustCompile(`(?i)^ambig(uous|.*ante.*)$`)
	pluralHint    = regexp.MustCompile(`(?i)^(split|plur|multiple|group)`)
)

func (m *markable) hasValue(pattern *regexp.Regexp) bool {
	for _, attr := range m.Attrs {
		if pattern.MatchString(attr.Value) {
			return true
		}
	}
	return false
}

// value returns an attribute as the scheme spells it, and "" when it is unmarked.
func (m *markable) value(name string) string {
	value := m.get(name)
	if isBlank(value) {
		return ""
	}
	if d := m.level.scheme.lookup(name); d != nil {
		return cmp.Or(d.spelt(value), value)
	}
	return value
}

func (in *interpreter) targets(m *markable, pointer string) []*markable {
	var targets []*markable
	for _, reference := range m.references(pointer) {
		if target := in.resolve(m.level, reference); target == nil || target.fault != nil {
			in.warn(m, "%s points to %s, which does not exist; the pointer was left out", pointer, reference)
		} else {
			targets = append(targets, target)
		}
	}
	return targets
}

func (in *interpreter) mentionIDs(m *markable, targets []*markable) []annotation.MentionID {
	var ids []annotation.MentionID
	for _, target := range targets {
		if id := in.ids[target]; id == "" || target == m {
			in.warn(m, "it points to %s, which is not another mention; the pointer is only carried along", target.seenFrom(m.level))
		} else {
			ids = append(ids, id)
		}
	}
	return ids
}

func (in *interpreter) deixis(targets []*markable) annotation.Reading {
	reading := annotation.Reading{Kind: annotation.Deixis}
	for _, target := range targets {
		reading.Segments = append(reading.Segments, spanOf(in.doc, target.words))
	}
	return reading
}

func (in *interpreter) bridges(m *markable, pointer, relation string) []annotation.Bridge {
	var bridges []annotation.Bridge
	for _, anchor := range in.mentionIDs(m, in.targets(m, pointer)) {
		bridges = append(bridges, annotation.Bridge{Anchor: anchor, Relation: relation})
	}
	return bridges
}
