package marks

import (
	"maps"
	"slices"

	"referent/annotation"
	"referent/internal/format"
)

// Lose counts one loss in the document being written. The mention may be empty.
type Lose func(what string, mention annotation.MentionID)

// LossesOf returns the Lose that adds to losses for one document.
func LossesOf(losses *format.Losses, document string) Lose {
	return func(what string, mention annotation.MentionID) { losses.Add(document, what, mention) }
}

// Report names all that a reader of g would not get back of layer, apart from
// the spans and the mentions that the writer changed or left out itself.
func (g *Graph) Report(layer *annotation.Layer, lose Lose) {
	back := g.contents()
	entities := make(map[annotation.EntityID]*annotation.Entity, len(back.Entities))
	for i := range back.Entities {
		entities[back.Entities[i].ID] = &back.Entities[i]
	}
	for i := range back.Mentions {
		read := &back.Mentions[i]
		m := layer.Mention(read.ID)
		at := reporter(func(what string) { lose(what, m.ID) })
		at.mention(m, read)
		if e := entities[read.Entity]; e != nil && m.Entity != "" {
			at.entity(layer.Entity(m.Entity), e)
			delete(entities, read.Entity)
		}
	}
	relations := map[annotation.RelationID]*annotation.Relation{}
	for i := range back.Relations {
		relations[back.Relations[i].ID] = &back.Relations[i]
	}
	for _, r := range layer.Relations() {
		reporter(func(what string) { lose(what, r.From) }).relation(r, relations[r.ID])
	}
}

// reporter counts losses at one mention.
type reporter func(what string)

func (lose reporter) when(applies bool, what string) {
	if applies {
		lose(what)
	}
}

func (lose reporter) value(name, written, read string) {
	switch {
	case written == read:
	case read == "":
		lose(name + " left out")
	default:
		lose(name + " changed")
	}
}

func (lose reporter) attributes(kind string, written, read annotation.Attributes) {
	if maps.Equal(written, read) {
		return
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(written)), maps.Keys(read))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		_, had := written[name]
		if _, has := read[name]; had && !has {
			lose(kind + " " + name + " left out")
		} else {
			lose.value(kind+" "+name, written[name], read[name])
		}
	}
}

func (lose reporter) mention(m, read *annotation.Mention) {
	if len(read.Head) == 0 {
		lose.when(len(m.Head) > 0, "head left out")
	} else {
		lose.when(!slices.Equal(m.Head, read.Head), "head changed")
	}
	lose.value("level", string(m.Level), string(read.Level))
	lose.attributes("attribute", m.Attributes, read.Attributes)
	if m.Status != read.Status {
		lose("suggestion written like a confirmed mention")
	} else {
		lose.when(m.Confidence != 0, "confidence left out")
	}
	lose.when(m.Doubtful != read.Doubtful, "flag of doubt left out")
	lose.when(m.Ambiguous(), "second reading left out")

	first, readFirst := m.First(), read.First()
	pointsAlike := first.Kind == readFirst.Kind && slices.Equal(first.Antecedents, readFirst.Antecedents)
	switch first.Kind {
	case annotation.Same:
		lose.when(len(first.Antecedents) > 0 && !pointsAlike, "choice of antecedent left out; the chain is kept")
	case annotation.Sum:
		lose.when(!pointsAlike, "split antecedent left out")
	case annotation.Deixis:
		lose("discourse deixis left out")
	case annotation.NonReferring:
		lose.value("kind of a non-referring mention", first.Detail, readFirst.Detail)
	}
	if len(readFirst.Bridges) < len(first.Bridges) {
		lose("bridging link left out")
	} else {
		lose.when(!slices.Equal(first.Bridges, readFirst.Bridges), "bridging relation changed")
	}
}

func (lose reporter) entity(e, read *annotation.Entity) {
	lose.value("entity type", e.Type, read.Type)
	lose.value("entity subtype", e.Subtype, read.Subtype)
	lose.value("entity class", e.Class, read.Class)
	lose.value("entity label", e.Name, read.Name)
	lose.attributes("entity attribute", e.Attributes, read.Attributes)
	lose.when(!slices.Equal(e.Identifiers, read.Identifiers), "cross-document link left out")
}

func (lose reporter) relation(r, read *annotation.Relation) {
	if read == nil {
		lose("relation left out")
		return
	}
	lose.value("relation type", r.Type, read.Type)
	lose.value("relation subtype", r.Subtype, read.Subtype)
	lose.value("relation status", string(r.Status), string(read.Status))
	lose.attributes("relation attribute", r.Attributes, read.Attributes)
	for i, s := range r.Statements {
		if i > 0 || s.From != read.From || s.To != read.To {
			lose("statement of a relation left out")
		} else {
			lose.when(len(s.Extent)+len(s.Attributes) > 0, "statement of a relation written without its extent and attributes")
		}
	}
}

// ReportText names what none of these formats says of a text. Paragraphs are
// those that a reader would find.
func ReportText(doc *annotation.Document, paragraphs []annotation.Range, lose Lose) {
	at := reporter(func(what string) { lose(what, "") })
	at.when(doc.Language != "", "language left out")
	at.when(!slices.Equal(doc.Paragraphs, paragraphs), "division into paragraphs changed")
	at.when(slices.ContainsFunc(doc.Tokens, func(t annotation.Token) bool { return t != annotation.Token{Range: t.Range} }) ||
		slices.ContainsFunc(doc.Sentences, func(s annotation.Sentence) bool { return s.Phrases != "" }),
		"text written without its tags and trees")
	for _, sentence := range doc.Sentences {
		at.when(sentence.Speaker != "", "speaker of a sentence left out")
	}
}
