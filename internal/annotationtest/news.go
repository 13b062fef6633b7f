package annotationtest

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"referent/annotation"
)

// TenTimesACE is how many stories have ten times the entities and mentions of
// ACE 2005: 180,000 and 550,000.
const TenTimesACE = 6000

// Story is a made-up document, annotated in the scheme of ACE 2005.
type Story struct {
	Document *annotation.Document
	Layer    *annotation.Layer
	// Identity is equal for named entities that are one thing, in any story.
	// Entities without a name have none.
	Identity map[annotation.EntityID]int
}

// News yields a corpus for benchmarks, the same for the same arguments. Names
// and words follow Zipf's law. A thing goes by several names, acronyms among
// them, and some have namesakes. Each story has 30 entities, 12 of them named,
// and draws most of those and many of its words from one topic.
func News(seed uint64, stories int) iter.Seq[Story] {
	return func(yield func(Story) bool) {
		w := newWorld(seed, stories)
		for i := range stories {
			if !yield(w.story(fmt.Sprintf("news-%05d", i+1))) {
				return
			}
		}
	}
}

var functionWords = strings.Fields("of to in and said with for on was at by from has after")

// reporter writes one story.
type reporter struct {
	*world
	topic    topic
	doc      *annotation.Document
	contents annotation.Contents
}

func (w *world) story(name string) Story {
	r := &reporter{world: w, topic: anyOf(w, w.topics), doc: &annotation.Document{Name: name, Language: "en"}}
	story := Story{Document: r.doc, Identity: map[annotation.EntityID]int{}}
	cast := r.cast()
	// turns has the place in the cast of each mention's entity.
	var turns []int
	for i, t := range cast {
		id := annotation.EntityID(fmt.Sprint("e", i+1))
		r.contents.Entities = append(r.contents.Entities, annotation.Entity{ID: id, Type: t.kind.name, Subtype: t.subtype, Class: "SPC"})
		if t.identity != 0 {
			story.Identity[id] = t.identity
		}
		turns = append(turns, i)
	}
	for range 52 + w.IntN(21) {
		turns = append(turns, w.rank(len(cast), 2))
	}
	w.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	introduced := make([]bool, len(cast))
	for sentence := range slices.Chunk(turns, 3) {
		from := len(r.doc.Tokens)
		for _, i := range sentence {
			r.mention(cast[i], r.contents.Entities[i].ID, !introduced[i])
			r.context(cast[i])
			introduced[i] = true
		}
		r.write(".")
		r.doc.Sentences = append(r.doc.Sentences, annotation.Sentence{From: from, To: len(r.doc.Tokens)})
	}
	r.doc.Paragraphs = []annotation.Range{{End: len(r.doc.Text)}}
	var err error
	if story.Layer, err = annotation.NewLayer(len(r.doc.Text), r.contents); err != nil {
		panic(err) // A fault of this generator, whatever its arguments.
	}
	return story
}

// cast lists the named things first, and they get the most mentions.
func (r *reporter) cast() (cast []*thing) {
	const entities, named = 30, 12
	for len(cast) < named {
		t := zipf(r.world, r.topic.things)
		if r.IntN(5) < 2 {
			t = zipf(r.world, r.things)
		}
		if !slices.Contains(cast, t) {
			cast = append(cast, t)
		}
	}
	for len(cast) < entities {
		cast = append(cast, r.unnamed())
	}
	return cast
}

func (r *reporter) mention(t *thing, entity annotation.EntityID, first bool) {
	m := annotation.Mention{ID: annotation.MentionID(fmt.Sprint("m", len(r.contents.Mentions)+1)), Entity: entity}
	var extent, head annotation.Range
	switch form := r.IntN(10); {
	case t.names != nil && (first || form < 4):
		name := t.names[0]
		if !first || form < 3 {
			name = anyOf(r.world, t.names)
		}
		m.Level, extent = annotation.Name, r.write(name)
		head = extent
	case first || form < 6:
		m.Level, extent = annotation.Nominal, r.write("the")
		if r.IntN(2) == 0 {
			r.write(zipf(r.world, r.topic.words))
		}
		head = r.write(t.noun)
		extent.End = head.End
	default:
		m.Level, extent = annotation.Pronoun, r.write(t.pronoun)
		head = extent
	}
	m.Span, m.Head = annotation.Span{extent}, annotation.Span{head}
	if t.kind == polity {
		m.Attributes = annotation.Attributes{"ROLE": zipf(r.world, []string{"GPE", "LOC", "ORG", "PER"})}
	}
	if m.Doubtful = r.IntN(200) == 0; !first && m.Level == annotation.Pronoun && r.IntN(30) == 0 {
		other := anyOf(r.world, r.contents.Mentions)
		m.Readings = []annotation.Reading{{}, {Kind: annotation.Same, Antecedents: []annotation.MentionID{other.ID}}}
	}
	r.contents.Mentions = append(r.contents.Mentions, m)
}

func (r *reporter) context(t *thing) {
	for range 2 + r.IntN(4) {
		switch source := r.IntN(10); {
		case source < 1 && t.words != nil:
			r.write(anyOf(r.world, t.words))
		case source < 4:
			r.write(zipf(r.world, r.topic.words))
		case source < 7:
			r.write(zipf(r.world, r.vocabulary))
		default:
			r.write(zipf(r.world, functionWords))
		}
	}
}

// write adds a token for each word, and returns where they stand.
func (r *reporter) write(words string) annotation.Range {
	doc, from := r.doc, len(r.doc.Tokens)
	for word := range strings.FieldsSeq(words) {
		if len(doc.Text) > 0 && word != "." {
			doc.Text = append(doc.Text, ' ')
		}
		start := len(doc.Text)
		doc.Text = append(doc.Text, []rune(word)...)
		doc.Tokens = append(doc.Tokens, annotation.Token{Range: annotation.Range{Start: start, End: len(doc.Text)}})
	}
	return annotation.Range{Start: doc.Tokens[from].Start, End: len(doc.Text)}
}
