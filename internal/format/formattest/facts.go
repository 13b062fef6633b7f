package formattest

import (
	"fmt"
	"slices"
	"unicode"

	"referent/annotation"
	"referent/internal/format"
)

// Aspect is one way in which what was read can differ from what was written.
// Ids are none, since few formats keep them.
type Aspect string

// Aspects of a mention. A loss must name the mention.
const (
	// Mention is whether it is there at all.
	Mention    Aspect = "mention"
	Span       Aspect = "span"
	Head       Aspect = "head"
	Level      Aspect = "level"
	Attributes Aspect = "attributes"
	// Status includes the confidence.
	Status   Aspect = "status"
	Doubtful Aspect = "doubtful"
	// NonReferring includes its kind. This and the next four are of the first reading.
	NonReferring Aspect = "non-referring"
	// Antecedent is the one that a Same reading names. A reader may add one.
	Antecedent      Aspect = "antecedent"
	Sum             Aspect = "sum"
	Deixis          Aspect = "deixis"
	Bridges         Aspect = "bridges"
	FurtherReadings Aspect = "further readings"
)

// Aspects of an entity. A loss names one of its mentions, or none.
const (
	// Chain is which mentions it has.
	Chain            Aspect = "chain"
	Type             Aspect = "type"
	Subtype          Aspect = "subtype"
	Class            Aspect = "class"
	Name             Aspect = "name"
	EntityAttributes Aspect = "entity attributes"
	Identifiers      Aspect = "identifiers"
)

// Aspects of a document.
const (
	// Characters are those that are not white space, and Spacing is the rest.
	Characters Aspect = "characters"
	Spacing    Aspect = "spacing"
	Language   Aspect = "language"
	Tokens     Aspect = "tokens"
	// Tags are all fields of tokens but their ranges.
	Tags       Aspect = "tags"
	Sentences  Aspect = "sentences"
	Paragraphs Aspect = "paragraphs"
	Speakers   Aspect = "speakers"
	Phrases    Aspect = "phrases"
	Relations  Aspect = "relations"
	Statements Aspect = "statements"
)

// facts are sets of statements, which are equal on both sides when nothing changed.
type facts map[Aspect][]string

func (f facts) add(aspect Aspect, value string) {
	if value != "" {
		f[aspect] = append(f[aspect], value)
	}
}

func (f facts) addAttributes(aspect Aspect, attributes annotation.Attributes) {
	for name, value := range attributes {
		f.add(aspect, name+"="+value)
	}
}

// side is an item as written or as read.
type side struct {
	format.Item
	// ink counts the characters before each offset that are not white space. It
	// places ranges where the texts differ in spacing.
	ink      []int
	sameText bool
	// common gives a mention's id in the written layer, and "" when the other side lacks it.
	common map[annotation.MentionID]annotation.MentionID
}

func newSide(item, other format.Item) *side {
	text := item.Document.Text
	s := &side{Item: item, ink: make([]int, len(text)+1), sameText: slices.Equal(text, other.Document.Text)}
	for i, r := range text {
		if s.ink[i+1] = s.ink[i]; !unicode.IsSpace(r) {
			s.ink[i+1]++
		}
	}
	s.common = map[annotation.MentionID]annotation.MentionID{}
	return s
}

func (s *side) inked(r annotation.Range) string {
	return fmt.Sprintf("%d-%d", s.ink[r.Start], s.ink[r.End])
}

func (s *side) place(span annotation.Span) (place string) {
	if s.sameText {
		return span.String()
	}
	for _, r := range span {
		place += s.inked(r)
		if text := s.Document.Text; r.Len() > 0 && (unicode.IsSpace(text[r.Start]) || unicode.IsSpace(text[r.End-1])) {
			place += " with space"
		}
		place += ","
	}
	return place
}

func (s *side) documentFacts() facts {
	doc, f := s.Document, facts{}
	f.add(Characters, string(slices.DeleteFunc(slices.Clone(doc.Text), unicode.IsSpace)))
	f.add(Spacing, string(doc.Text))
	f.add(Language, doc.Language)
	for i, token := range doc.Tokens {
		place, parent := s.inked(token.Range), s.inked(doc.Tokens[i+token.Parent].Range)
		f.add(Tokens, place)
		if token.Range, token.Parent = (annotation.Range{}), 0; token != (annotation.Token{}) {
			f.add(Tags, fmt.Sprintf("%s %v under %s", place, token, parent))
		}
	}
	for i, sentence := range doc.Sentences {
		r := doc.SentenceRange(i)
		f.add(Sentences, s.inked(r))
		if sentence.Speaker != "" {
			for at := s.ink[r.Start]; at < s.ink[r.End]; at++ {
				f.add(Speakers, fmt.Sprint(at, " ", sentence.Speaker))
			}
		}
		f.add(Phrases, sentence.Phrases)
	}
	for _, paragraph := range doc.Paragraphs {
		f.add(Paragraphs, s.inked(paragraph))
	}
	return f
}

// ownFacts are those that no other mention bears on.
func (s *side) ownFacts(m *annotation.Mention) facts {
	f := facts{}
	f.add(Span, s.place(m.Span))
	f.add(Head, s.place(m.Head))
	f.add(Level, string(m.Level))
	f.addAttributes(Attributes, m.Attributes)
	if m.Status != annotation.Confirmed || m.Confidence != 0 {
		f.add(Status, fmt.Sprint(m.Status, " ", m.Confidence))
	}
	if m.Doubtful {
		f.add(Doubtful, "yes")
	}
	switch first := m.First(); first.Kind {
	case annotation.NonReferring:
		f.add(NonReferring, "kind "+first.Detail)
	case annotation.Deixis:
		f.add(Deixis, fmt.Sprint("segments ", s.places(first.Segments)))
	}
	return f
}

func (s *side) places(spans []annotation.Span) []string {
	places := make([]string, len(spans))
	for i, span := range spans {
		places[i] = s.place(span)
	}
	return slices.Sorted(slices.Values(places))
}

// gone stands for a mention that the other side lacks.
const gone = "(gone)"

func (s *side) names(ids ...annotation.MentionID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		if names[i] = string(s.common[id]); names[i] == "" {
			names[i] = gone
		}
	}
	return slices.Sorted(slices.Values(names))
}

func (s *side) bridges(reading annotation.Reading) (bridges []string) {
	for _, bridge := range reading.Bridges {
		bridges = append(bridges, fmt.Sprint(s.names(bridge.Anchor), bridge.Relation))
	}
	return slices.Sorted(slices.Values(bridges))
}

func (s *side) pointerFacts(m *annotation.Mention) facts {
	f, first := facts{}, m.First()
	if first.Kind == annotation.Sum {
		f[Sum] = append(s.names(first.Antecedents...), "sum")
	} else {
		f[Antecedent] = s.names(first.Antecedents...)
	}
	f[Bridges] = s.bridges(first)
	for i, r := range m.Readings {
		if i > 0 {
			f.add(FurtherReadings, fmt.Sprint(i, r.Kind, s.names(r.Antecedents...), s.places(r.Segments), r.Detail, s.bridges(r), r.Attributes))
		}
	}
	return f
}

// chain names the mentions of m's entity that both sides have.
func (s *side) chain(m *annotation.Mention) []string {
	ids := []annotation.MentionID{m.ID}
	for _, member := range s.Layer.Members(m.Entity) {
		ids = append(ids, member.ID)
	}
	return slices.DeleteFunc(slices.Compact(s.names(ids...)), func(name string) bool { return name == gone })
}

func (s *side) entityFacts(m *annotation.Mention) facts {
	f := facts{}
	if e := s.Layer.Entity(m.Entity); e != nil {
		f.add(Type, e.Type)
		f.add(Subtype, e.Subtype)
		f.add(Class, e.Class)
		f.add(Name, e.Name)
		f.addAttributes(EntityAttributes, e.Attributes)
		for _, identifier := range e.Identifiers {
			f.add(Identifiers, fmt.Sprint(identifier))
		}
	}
	return f
}

func (s *side) relationFacts() facts {
	f := facts{}
	for _, r := range s.Layer.Relations() {
		f.add(Relations, fmt.Sprint(r.Type, "/", r.Subtype, s.chain(s.Layer.Mention(r.From)), s.chain(s.Layer.Mention(r.To)), r.Attributes, r.Status))
		for _, statement := range r.Statements {
			f.add(Statements, fmt.Sprint(s.names(statement.From), s.names(statement.To), s.place(statement.Extent), statement.Attributes))
		}
	}
	return f
}
