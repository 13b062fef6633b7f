package mmax2

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

// update brings a project into line with a layer. Each step reads what a
// markable says and writes only where the layer differs, so that everything
// else stays exactly as it was.
type update struct {
	*interpreter
	folder *folder
	layer  *annotation.Layer
	// offered is the scheme that the layer follows, or nil.
	offered *annotation.Scheme
	lose    func(what string, mention annotation.MentionID)
	// isNew is set when the document came in another format.
	isNew bool

	mentions []*annotation.Mention
	byID     map[annotation.MentionID]*markable
	// before is what the project said of entities when it came in.
	before   membership
	pointed  map[annotation.MentionID]annotation.Reading
	segments map[string]*markable
	freshIDs *counter
	declared map[declaredReading]bool
}

// newUpdate starts from a new project when in is nil.
func newUpdate(item format.Item, in *interpreter, f *folder, lose func(string, annotation.MentionID)) *update {
	u := &update{
		interpreter: in, folder: f, layer: item.Layer, offered: item.Scheme, lose: lose, isNew: in == nil,
		mentions: item.Layer.Mentions(), declared: map[declaredReading]bool{},
	}
	u.byID = make(map[annotation.MentionID]*markable, len(u.mentions))
	if u.isNew {
		u.interpreter = blankProject(item.Document)
		u.ids = make(map[*markable]annotation.MentionID, len(u.mentions))
	}
	u.before = compareMembership(u.contents(), u.layer)
	f.adopt(u.project)
	clear(u.categories)
	return u
}

func (u *update) apply() {
	u.removeMentions()
	u.repair()
	u.writeWords()
	if u.isNew || len(u.Mentions) == 0 && len(u.mentions) > 0 {
		u.addMentionLevel()
	}
	earlier := u.snapshotForTwins()
	u.placeMentions()
	for _, mention := range u.mentions {
		u.describe(u.byID[mention.ID], mention)
	}
	u.writeEntities()
	for _, mention := range u.mentions {
		u.writeReadings(u.byID[mention.ID], mention)
	}
	u.mirrorTwins(earlier)
	u.renameSets()
	u.markFurtherLevels()
	for range u.layer.Relations() {
		u.lose("relation between entities left out", "")
	}
}

func (u *update) placeMentions() {
	for _, mention := range u.mentions {
		m := u.byID[mention.ID]
		if m == nil {
			m = u.addMarkable(u.level(u.Mentions[0]), string(mention.ID))
			u.byID[mention.ID], u.ids[m] = m, mention.ID
			if m.level.scheme.lookup(markType) != nil {
				u.choose(m, markType, "phrase")
			}
		}
		if !slices.Equal(spanOf(u.doc, m.words), mention.Span) {
			u.place(m, u.snap(mention.Span, "mention", mention.ID))
			if twin := u.twins[m]; twin != nil {
				u.place(twin, m.words)
			}
		}
		if id := string(mention.ID); cmp.Or(m.get(mentionID), u.naturalID(m)) != id {
			u.put(m, mentionID, id)
		}
	}
}

// addMarkable gives the markable the wished id if MMAX2 can take it.
func (u *update) addMarkable(l *level, id string) *markable {
	if _, valid := idNumber(id); !valid || l.byID[id] != nil {
		id = u.freshIDs.next()
	}
	m := newMarkable(xmltree.New("markable", "id", id, "span", "", "mmax_level", l.name), l)
	const usualAttributes = 15
	m.id, m.Attrs = id, slices.Grow(m.Attrs, usualAttributes)
	l.root.Append(m.Element)
	l.markables, l.byID[id] = append(l.markables, m), m
	return m
}

func (u *update) place(m *markable, words []stretch) {
	m.words = words
	m.set("span", u.words.formatSpan(words))
}

// snap returns the words of a span, and reports when they cover something else.
func (u *update) snap(span annotation.Span, what string, id annotation.MentionID) []stretch {
	words := stretchesOf(u.doc, span)
	if !slices.Equal(spanOf(u.doc, words), span) {
		u.lose(what+" moved to the edges of its words", id)
	}
	return words
}

// describe writes what a mention says of itself.
func (u *update) describe(m *markable, mention *annotation.Mention) {
	u.writeAttributes(m, 1, mention.Attributes)
	head := u.head(m)
	if !slices.Equal(spanOf(u.doc, head), mention.Head) {
		head = u.snap(mention.Head, "head", mention.ID)
		u.put(m, minIDs, u.words.formatSpan(head))
		u.put(m, u.HeadWords, u.wordsOf(head))
	}
	if u.isNew || u.form(m, head) != mention.Level {
		u.choose(m, mentionLevel, cmp.Or(string(mention.Level), withheld), unmarked, "name", "nominal", "pronoun")
	}
	if status(m) != mention.Status {
		u.choose(m, mentionStatus, cmp.Or(string(mention.Status), "confirmed"), "confirmed", "suggested", "amended")
	}
	if confidence(m) != mention.Confidence {
		u.put(m, mentionConfidence, strconv.FormatFloat(mention.Confidence, 'g', -1, 64))
	}
	if (m.choice(mentionDoubtful) == "yes") != mention.Doubtful {
		u.choose(m, mentionDoubtful, yesOrNo(mention.Doubtful), "no", "yes")
	}
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func (u *update) wordsOf(stretches []stretch) string {
	return u.doc.Text.Phrase(spanOf(u.doc, stretches))
}

// put writes a value exactly, or removes the attribute when the value is "".
// An attribute that the scheme lacks is declared as free text.
func (u *update) put(m *markable, name, value string) {
	if name == "" || value == "" {
		m.unset(name)
		return
	}
	if xmltree.Clean(value) != value {
		u.lose("value with a control character changed", u.ids[m])
	}
	s := m.level.scheme
	s.declareValue(s.declare(name, freetextType), value)
	m.set(name, value)
}

// choose writes a fixed value in the scheme's spelling. An attribute that the
// scheme lacks is declared with values, of which the first is the default.
func (u *update) choose(m *markable, name, value string, values ...string) {
	u.put(m, name, cmp.Or(m.level.scheme.declare(name, buttonType, values...).spelt(value), value))
}

// writeAttributes writes the plain attributes of reading n.
func (u *update) writeAttributes(m *markable, n int, wanted annotation.Attributes) {
	have := u.attributes(m, n)
	for name := range have {
		if isBlank(wanted[name]) {
			m.unset(u.attributeFor(m.level.scheme, name, n))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if value := wanted[name]; value != have[name] && !isBlank(value) && (n > 1 || name != u.Type) {
			u.put(m, u.attributeFor(m.level.scheme, name, n), value)
		}
	}
}

// attributeFor returns the attribute that holds one of the model's on reading n.
// A new one has a name that MMAX2 can take and that means nothing else here.
func (u *update) attributeFor(s *scheme, name string, n int) string {
	holds := func(d *declaration) bool {
		own, reading := u.plainName(s, d)
		return own == name && reading == n
	}
	if d := s.lookup(numbered(name, n)); d != nil && holds(d) {
		return d.name
	}
	for base := safeName(name); ; base += "_" {
		full := numbered(base, n)
		if d := s.lookup(full); d != nil && holds(d) {
			return full
		} else if _, reading := cutNumber(full); d != nil || reading != n || u.models(full) || full == corefSet {
			continue
		}
		kind, values := freetextType, u.offeredValues(name)
		if len(values) > 0 {
			kind, values = listType, slices.Concat([]string{unmarked}, slices.DeleteFunc(slices.Clone(values), isBlank))
		}
		if d := s.declare(full, kind, values...); base != name {
			d.alias = name
			d.elements[0].Set(aliasKey, name)
		}
		return full
	}
}

func (u *update) offeredValues(name string) []string {
	if u.offered != nil {
		for _, attribute := range u.offered.Attributes {
			if attribute.Name == name {
				return attribute.Values
			}
		}
	}
	if name == category {
		return categories
	}
	return nil
}
