package mmax2

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// firstReading returns the first reading as the project should state it.
func (u *update) firstReading(mention *annotation.Mention) annotation.Reading {
	if u.before.settled[mention.ID] && u.setOf(u.byID[mention.ID]) != "" || !u.ARRAU && u.Identity == "" {
		return mention.First()
	}
	first, pointed := mention.First(), u.pointed[mention.ID]
	if u.before.settled[mention.ID] && len(pointed.Antecedents) == 0 {
		return first
	}
	// Outside ARRAU, having no pointer is how a mention says that it is new.
	if !u.ARRAU && pointed.Kind == annotation.New && u.byID[mention.ID].choice("type") != "pleonastic" {
		pointed.Kind = annotation.Implied
	}
	return pointed
}

func (u *update) wantedReadings(mention *annotation.Mention) []annotation.Reading {
	wanted := []annotation.Reading{u.firstReading(mention)}
	if mention.First().Kind == annotation.New && wanted[0].Kind == annotation.Same {
		u.lose("new mention pointed to an earlier one of its entity", mention.ID)
	}
	if len(wanted[0].Attributes) > 0 {
		u.lose("attributes of a first reading left out", mention.ID)
	}
	if wanted[0].Attributes = nil; mention.Ambiguous() {
		wanted = append(wanted, mention.Readings[1:]...)
	}
	for i, reading := range wanted {
		wanted[i].Segments = slices.Clone(reading.Segments)
		for j, segment := range reading.Segments {
			wanted[i].Segments[j] = spanOf(u.doc, u.snap(segment, "stretch of discourse", mention.ID))
		}
	}
	return wanted
}

// statedReadings returns at least one reading. It overlooks an antecedent that
// an import would overlook, as it did the first time.
func (u *update) statedReadings(m *markable) []annotation.Reading {
	have := u.readings(m)
	if have == nil {
		return []annotation.Reading{{}}
	}
	own, other := u.ids[m], antecedentOf(have[0])
	if u.before.settled[own] && u.before.settled[other] && u.layer.Mention(own).Entity != u.layer.Mention(other).Entity {
		have[0].Antecedents = nil
	}
	return have
}

func sameReferent(a, b annotation.Reading) bool {
	return a.Kind == b.Kind && a.Detail == b.Detail && slices.Equal(a.Antecedents, b.Antecedents) &&
		slices.EqualFunc(a.Segments, b.Segments, slices.Equal)
}

func sameReading(a, b annotation.Reading) bool {
	return sameReferent(a, b) && slices.Equal(a.Bridges, b.Bridges) && maps.Equal(a.Attributes, b.Attributes)
}

func (u *update) writeReadings(m *markable, mention *annotation.Mention) {
	wanted, have := u.wantedReadings(mention), u.statedReadings(m)
	if slices.EqualFunc(have, wanted, sameReading) {
		return
	}
	if len(have) > 1 && u.laterKind(m, len(have)) == "" {
		// Several targets of one pointer made readings, which no number reaches.
		u.dropReadingsAfter(m, 0)
		u.clearOwn(m, u.Identity)
		have = u.statedReadings(m)
	}
	if u.writeOwnAlternatives(m, wanted) {
		return
	}
	for i, reading := range wanted {
		n, isAdded := i+1, i >= len(have)
		if isAdded || !sameReferent(have[i], reading) {
			u.writeReferent(m, n, reading)
		}
		if n == 1 {
			have[0] = u.statedReadings(m)[0] // The referent may have taken the bridge's pointer.
		} else {
			u.writeAttributes(m, n, reading.Attributes)
		}
		if isAdded || !slices.Equal(have[i].Bridges, reading.Bridges) {
			u.writeBridges(m, n, reading.Bridges)
		}
	}
	if len(have) != len(wanted) {
		u.dropReadingsAfter(m, len(wanted))
	}
	u.keepApplicable(m)
}

func (u *update) dropReadingsAfter(m *markable, count int) {
	gate := u.term(ambiguity, 1)
	m.Attrs = slices.DeleteFunc(m.Attrs, func(attr xmltree.Attr) bool {
		name := strings.ToLower(attr.Name)
		_, n := cutNumber(name)
		if d := m.level.scheme.lookup(name); d != nil && !u.isTerm(name) {
			_, n = u.plainName(m.level.scheme, d)
			return n > max(count, 1)
		}
		return u.isTerm(name) && name != gate && n > count
	})
	if count > 1 {
		u.choose(m, gate, "ambiguous")
	} else if m.choice(gate) == "ambiguous" {
		u.choose(m, gate, "unambiguous")
	}
}

func (u *update) clearOwn(m *markable, pointer string) {
	if m.link(pointer) == "" || pointer == u.Identity && u.carriesOtherPointer(m) {
		return
	}
	if m.set(pointer, noLink); pointer == u.Identity {
		m.unset(u.PointerKind)
	} else {
		m.unset(u.BridgeRelation)
	}
}

// pointOwn writes one of the project's own pointers, if the markable can have it.
func (u *update) pointOwn(m *markable, pointer, kind string, targets []annotation.MentionID) bool {
	if pointer == "" || u.ARRAU || pointer == u.Identity && u.carriesOtherPointer(m) || !u.enable(m, pointer) {
		return false
	}
	if u.point(m, pointer, u.markablesFor(targets)); pointer == u.Identity {
		u.put(m, u.PointerKind, kind)
	}
	return true
}

// enable makes an attribute apply, since MMAX2 drops one that does not. It may
// choose a value where the markable has the default, but overrules nobody.
func (u *update) enable(m *markable, name string) bool {
	s := m.level.scheme
	conditions := s.conditions()[s.lookup(name)]
	holds := func(c condition) bool {
		return !c.attribute.nominal() || strings.EqualFold(m.get(c.attribute.name), c.value)
	}
	if len(conditions) == 0 || slices.ContainsFunc(conditions, holds) {
		return true
	}
	c := conditions[0]
	if have := m.get(c.attribute.name); have != "" && !strings.EqualFold(have, c.attribute.values[0]) {
		return false
	}
	u.put(m, c.attribute.name, c.value)
	return true
}

// writeOwnAlternatives uses one pointer with several targets, where the
// markable's attributes say that these are alternatives.
func (u *update) writeOwnAlternatives(m *markable, wanted []annotation.Reading) bool {
	var antecedents []annotation.MentionID
	for _, reading := range wanted {
		antecedents = append(antecedents, reading.Antecedents...)
	}
	if len(wanted) < 2 || !slices.EqualFunc(wanted, alternatives(antecedents), sameReading) ||
		m.get(u.term(ambiguity, 1)) != "" || !m.hasValue(ambiguousHint) || !u.pointOwn(m, u.Identity, identKind, antecedents) {
		return false
	}
	u.dropReadingsAfter(m, 0)
	u.clearOwn(m, u.Bridge)
	return true
}

func (u *update) writeReferent(m *markable, n int, reading annotation.Reading) {
	for _, name := range []string{reference, nonRefType, refType, phraseAntecedent, singleAntecedent, multipleAntecedents, segmentAntecedent} {
		m.unset(u.term(name, n))
	}
	if n == 1 {
		if !strings.HasPrefix(m.choice(u.PointerKind), "bridg") {
			u.clearOwn(m, u.Identity)
		}
		isPlural := reading.Kind == annotation.Sum && len(reading.Antecedents) > 1 && m.hasValue(pluralHint) && !m.hasValue(ambiguousHint)
		if reading.Kind == annotation.Implied ||
			(antecedentOf(reading) != "" || isPlural) && u.pointOwn(m, u.Identity, identKind, reading.Antecedents) {
			return
		}
	}
	u.declareReading(m.level.scheme, n)
	state := func(kind string, isOld bool) {
		if n == 1 && isOld {
			u.choose(m, u.term(reference, 1), "old")
		}
		if n == 1 && !isOld {
			u.choose(m, u.term(reference, 1), kind)
		} else {
			u.choose(m, u.term(refType, n), kind)
		}
	}
	switch reading.Kind {
	case annotation.New, annotation.Implied:
		state("new", false)
	case annotation.NonReferring:
		state("non_referring", false)
		u.put(m, numbered(nonRefType, n), reading.Detail)
	case annotation.Same:
		state("phrase", true)
		u.choose(m, numbered(phraseAntecedent, n), "single_phrase")
		u.point(m, numbered(singleAntecedent, n), u.markablesFor(reading.Antecedents))
	case annotation.Sum:
		state("phrase", true)
		u.choose(m, numbered(phraseAntecedent, n), "multiple_phrases")
		u.point(m, numbered(multipleAntecedents, n), u.markablesFor(reading.Antecedents))
	case annotation.Deixis:
		state("segment", true)
		var targets []*markable
		for _, segment := range reading.Segments {
			targets = append(targets, u.segmentMarkable(stretchesOf(u.doc, segment)))
		}
		u.point(m, numbered(segmentAntecedent, n), targets)
	}
}

func (u *update) writeBridges(m *markable, n int, bridges []annotation.Bridge) {
	for _, name := range []string{relatedPhrase, relatedRel, relatedRels} {
		m.unset(numbered(name, n))
	}
	gate := u.term(relatedObject, n)
	if m.get(gate) != "" {
		u.choose(m, gate, "no")
	}
	if n == 1 && u.writeOwnBridges(m, bridges) || len(bridges) == 0 {
		return
	}
	var anchors []annotation.MentionID
	var relations []string
	for _, bridge := range bridges {
		anchors, relations = append(anchors, bridge.Anchor), append(relations, escape(bridge.Relation, ""))
	}
	u.declareReading(m.level.scheme, n)
	u.choose(m, gate, "yes")
	u.point(m, numbered(relatedPhrase, n), u.markablesFor(anchors))
	u.put(m, numbered(relatedRel, n), bridges[0].Relation)
	if len(slices.Compact(slices.Clone(relations))) > 1 {
		u.put(m, numbered(relatedRels, n), strings.Join(relations, ";"))
	}
}

func (u *update) writeOwnBridges(m *markable, bridges []annotation.Bridge) bool {
	if u.clearOwn(m, u.Bridge); strings.HasPrefix(m.choice(u.PointerKind), "bridg") {
		u.clearOwn(m, u.Identity)
	}
	if len(bridges) != 1 {
		return false
	}
	anchor, relation := []annotation.MentionID{bridges[0].Anchor}, bridges[0].Relation
	if (relation == "" || u.BridgeRelation != "") && u.pointOwn(m, u.Bridge, "", anchor) {
		u.put(m, u.BridgeRelation, relation)
		return true
	}
	return relation == "" && u.PointerKind != "" && m.link(u.Identity) == "" && u.pointOwn(m, u.Identity, bridgeKind, anchor)
}

func (u *update) markablesFor(ids []annotation.MentionID) []*markable {
	markables := make([]*markable, len(ids))
	for i, id := range ids {
		markables[i] = u.byID[id]
	}
	return markables
}

func (u *update) point(m *markable, pointer string, targets []*markable) {
	s := m.level.scheme
	s.allowTargets(s.declare(pointer, pointerType), targets)
	references := make([]string, len(targets))
	for i, target := range targets {
		references[i] = target.seenFrom(m.level)
	}
	if len(targets) == 0 {
		references = []string{noLink}
	}
	m.set(pointer, strings.Join(references, ";"))
}

// segmentMarkable returns a markable that is no mention for a stretch of
// discourse, and adds one where the project keeps them if there is none.
func (u *update) segmentMarkable(words []stretch) *markable {
	home := u.level(u.Mentions[0])
	if u.segments == nil {
		u.segments = map[string]*markable{}
		for _, m := range slices.Concat(u.markablesOf("utterance"), u.markablesOf(unitLevel), home.markables) {
			if u.ids[m] == "" {
				u.segments[u.words.formatSpan(m.words)] = m
			}
		}
	}
	span := u.words.formatSpan(words)
	if m := u.segments[span]; m != nil {
		return m
	}
	marksSegments := home.scheme.lookup(markType) != nil
	if !marksSegments {
		home = u.folder.level(u.project, unitLevel)
	}
	m := u.addMarkable(home, "")
	if u.place(m, words); marksSegments {
		u.choose(m, markType, "segment")
	}
	u.segments[span] = m
	return m
}

type declaredReading struct {
	scheme *scheme
	n      int
}

// declareReading adds those of ARRAU's attributes for reading n that a scheme lacks.
func (u *update) declareReading(s *scheme, n int) {
	if n == 0 || u.declared[declaredReading{s, n}] {
		return
	}
	u.declared[declaredReading{s, n}] = true
	u.declareReading(s, n-1)
	for _, t := range u.terms(n) {
		if s.lookup(t.name) == nil {
			d := s.declare(t.name, t.kind, t.values...)
			for _, value := range t.when {
				s.bringIn(s.lookup(t.parent), value, d)
			}
		}
	}
}

// keepApplicable lets a markable that is neither new nor old have a bridge or a
// second reading. ARRAU's own scheme does not, and MMAX2 would drop them.
func (u *update) keepApplicable(m *markable) {
	s, status := m.level.scheme, m.choice(u.term(reference, 1))
	if status == "new" || status == "old" || s.lookup(u.term(reference, 1)) == nil {
		return
	}
	for _, gate := range [][2]string{{relatedObject, "yes"}, {ambiguity, "ambiguous"}} {
		if name := u.term(gate[0], 1); m.choice(name) == gate[1] && len(s.conditions()[s.lookup(name)]) > 0 {
			s.bringIn(s.lookup(u.term(reference, 1)), cmp.Or(status, unmarked), s.lookup(name))
		}
	}
}
