package wordwise

import (
	"maps"
	"slices"
	"unicode"

	"referent/annotation"
	"referent/internal/format"
)

// audit reports how a file that was read back differs from what was written.
// Token i of back is token i of the layout.
type audit struct {
	*Layout
	original *annotation.Document
	back     *Parsed
	sameText bool
	// partners are the mentions that came back, by the ids that they had.
	partners map[annotation.MentionID]*annotation.Mention
}

func newAudit(l *Layout, original *annotation.Document, back *Parsed) *audit {
	a := &audit{Layout: l, original: original, back: back, sameText: slices.Equal(original.Text, back.Doc.Text)}
	byKey := make(map[Key]*annotation.Mention, len(back.Keys))
	for i, key := range back.Keys {
		byKey[key] = &back.Contents.Mentions[i]
	}
	a.partners = make(map[annotation.MentionID]*annotation.Mention, len(l.Mentions))
	for _, p := range l.Mentions {
		a.partners[p.ID] = byKey[p.Key]
	}
	return a
}

func (a *audit) report() {
	a.text()
	a.tokens()
	a.sentences()
	a.paragraphs()
	unseen := make(map[annotation.EntityID]*annotation.Entity, len(a.back.Contents.Entities))
	for i := range a.back.Contents.Entities {
		unseen[a.back.Contents.Entities[i].ID] = &a.back.Contents.Entities[i]
	}
	for _, p := range a.Mentions {
		now := a.partners[p.ID]
		if now == nil {
			a.Lose("mention left out", p.ID)
			continue
		}
		a.mention(p, now)
		a.readings(p.Mention, now)
		if entity := unseen[now.Entity]; entity != nil && p.Entity != "" {
			a.entity(p.ID, a.Layer.Entity(p.Entity), entity)
			delete(unseen, now.Entity)
		}
	}
	for range a.Layer.Relations() {
		a.Lose("relation left out", "")
	}
}

// differ reports a value that did not come back the same.
func (a *audit) differ(what string, at annotation.MentionID, had, has, same bool) {
	switch {
	case same:
	case !has:
		a.Lose(what+" left out", at)
	case !had:
		a.Lose(what+" added", at)
	default:
		a.Lose(what+" changed", at)
	}
}

func (a *audit) value(what string, at annotation.MentionID, was, now string) {
	a.differ(what, at, was != "", now != "", was == now)
}

func (a *audit) text() {
	a.value("language", "", a.original.Language, a.back.Doc.Language)
	a.differ("markup of a web page", "", true, false, a.original.Markup == nil)
	if a.sameText {
		return
	}
	ink := func(text annotation.Text) annotation.Text {
		return slices.DeleteFunc(slices.Clone(text), unicode.IsSpace)
	}
	a.Lose("spacing of the text changed", "")
	if !slices.Equal(ink(a.original.Text), ink(a.back.Doc.Text)) {
		a.Lose("characters of the text left out or changed", "")
	}
}

func (a *audit) tokens() {
	for i := range a.Doc.Tokens {
		was, now := &a.Doc.Tokens[i], &a.back.Doc.Tokens[i]
		a.value("word form", "", was.Form, now.Form)
		a.value("lemma", "", was.Lemma, now.Lemma)
		a.value("universal part of speech", "", was.UPOS, now.UPOS)
		a.value("part of speech", "", was.XPOS, now.XPOS)
		a.value("word's features", "", was.Features, now.Features)
		a.differ("dependency", "", true, now.Dependency != "", was.Dependency == now.Dependency && was.Parent == now.Parent)
	}
}

func (a *audit) sentences() {
	for i := range min(len(a.Doc.Sentences), len(a.back.Doc.Sentences)) {
		was, now := &a.Doc.Sentences[i], &a.back.Doc.Sentences[i]
		a.value("speaker", "", was.Speaker, now.Speaker)
		a.value("phrase tree", "", was.Phrases, now.Phrases)
	}
}

func (a *audit) paragraphs() {
	kept := map[annotation.Range]bool{}
	for _, paragraph := range a.restored(a.back.Doc.Paragraphs) {
		kept[paragraph] = true
	}
	for _, paragraph := range a.original.Paragraphs {
		if !kept[format.TrimRange(a.original.Text, paragraph)] {
			a.Lose("paragraph not kept as one", "")
		}
	}
}

// restored returns where a span that came back lies in the original text.
func (a *audit) restored(span annotation.Span) annotation.Span {
	if a.sameText {
		return span
	}
	moved := make(annotation.Span, len(span))
	for i, r := range span {
		if from, to := a.back.Doc.TokensIn(r); from < to {
			moved[i] = format.RangeOf(a.Doc, from, to-1)
		}
	}
	return moved
}

func (a *audit) mention(was *Placed, now *annotation.Mention) {
	if !slices.Equal(was.Span, a.restored(now.Span)) {
		a.Lose(was.Moved, was.ID)
	}
	a.differ("head", was.ID, len(was.Head) > 0, len(now.Head) > 0, slices.Equal(was.Head, a.restored(now.Head)))
	a.value("level", was.ID, string(was.Level), string(now.Level))
	a.differ("attributes of a mention", was.ID, len(was.Attributes) > 0, len(now.Attributes) > 0, maps.Equal(was.Attributes, now.Attributes))
	a.differ("status as a suggestion", was.ID, was.Status != annotation.Confirmed, now.Status != annotation.Confirmed,
		was.Status == now.Status && was.Confidence == now.Confidence)
	a.differ("mark of doubt", was.ID, was.Doubtful, now.Doubtful, was.Doubtful == now.Doubtful)
}

func (a *audit) entity(at annotation.MentionID, was, now *annotation.Entity) {
	a.value("entity's type", at, was.Type, now.Type)
	a.value("entity's subtype", at, was.Subtype, now.Subtype)
	a.value("entity's class", at, was.Class, now.Class)
	a.value("entity's name", at, was.Name, now.Name)
	a.differ("entity's attributes", at, true, len(now.Attributes) > 0, maps.Equal(was.Attributes, now.Attributes))
	a.differ("entity's cross-document identifiers", at, len(was.Identifiers) > 0, len(now.Identifiers) > 0, sameItems(was.Identifiers, now.Identifiers))
}

func (a *audit) readings(m, partner *annotation.Mention) {
	was, now := m.First(), partner.First()
	for range len(m.Readings) - 1 {
		a.Lose("further reading left out", m.ID)
	}
	if was.Kind == annotation.Same && len(was.Antecedents) > 0 {
		a.Lose("choice of antecedent within the entity left out", m.ID)
	}
	if was.Kind == annotation.NonReferring {
		a.value("kind of non-referring mention", m.ID, was.Detail, now.Detail)
	}
	if had, has := was.Kind == annotation.Sum, now.Kind == annotation.Sum; had || has {
		a.differ("split antecedents", m.ID, had, has, had == has && sameItems(mapped(was.Antecedents, a.partnerID), now.Antecedents))
	}
	if had, has := was.Kind == annotation.Deixis, now.Kind == annotation.Deixis; had || has {
		segments := mapped(mapped(now.Segments, a.restored), annotation.Span.String)
		a.differ("discourse deixis", m.ID, had, has, had == has && sameItems(mapped(was.Segments, annotation.Span.String), segments))
	}
	bridges := mapped(was.Bridges, func(b annotation.Bridge) annotation.Bridge {
		return annotation.Bridge{Anchor: a.partnerID(b.Anchor), Relation: b.Relation}
	})
	a.differ("bridging", m.ID, len(was.Bridges) > 0, len(now.Bridges) > 0, sameItems(bridges, now.Bridges))
}

func (a *audit) partnerID(id annotation.MentionID) annotation.MentionID {
	if partner := a.partners[id]; partner != nil {
		return partner.ID
	}
	return ""
}

func mapped[From, To any](values []From, change func(From) To) (changed []To) {
	for _, value := range values {
		changed = append(changed, change(value))
	}
	return changed
}

// sameItems ignores their order.
func sameItems[T comparable](a, b []T) bool {
	if len(a) != len(b) || len(a) == 0 {
		return len(a) == len(b)
	}
	counts := map[T]int{}
	for _, item := range a {
		counts[item]++
	}
	return !slices.ContainsFunc(b, func(item T) bool {
		counts[item]--
		return counts[item] < 0
	})
}
