package autolink

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/annotation"
	"referent/internal/alias"
	"referent/internal/evidence"
	"referent/internal/language"
)

// Reading is what linking keeps of one document and one of its layers.
type Reading struct {
	entities []Entity
	traits   []traits
	document evidence.Document
	// language is the primary tag, or empty if it is not known.
	language string
	// lowerCase are the words that it writes without a capital.
	lowerCase evidence.Bag
}

// traits are what a document says of an entity, beyond its names and type.
type traits struct {
	window, nearby evidence.Bag
	// wording has the words of its mentions that are not in its names, and heads the head words of its nominals.
	wording, heads evidence.Bag
	// prefix is a word such as "northern" that stands before every mention of its name.
	prefix string
	// qualifiers are other names and numbers that do.
	qualifiers evidence.Bag
	// after is a name that follows its own and a comma, as Ohio does in "Paris, Ohio".
	after evidence.Term
	// head is the first of those, as written.
	head      string
	relations []relation
	mentions  int32
	// sentences are those of its first and last mention.
	sentences [2]int32
	pronouns  pronouns
}

// relation is one that an entity has with a named one.
type relation struct {
	kind, other string
	outgoing    bool
}

// pronouns has a bit for each kind that refers to an entity.
type pronouns uint8

const (
	masculine pronouns = 1 << iota
	feminine
	neuter
	plural
)

var pronounKinds = map[string]pronouns{
	"he": masculine, "him": masculine, "his": masculine, "himself": masculine, "他": masculine,
	"she": feminine, "her": feminine, "hers": feminine, "herself": feminine, "她": feminine,
	"it": neuter, "its": neuter, "itself": neuter, "它": neuter,
	"they": plural, "them": plural, "their": plural, "themselves": plural, "他们": plural,
}

// Read gathers the evidence about each entity of a layer. It needs tokens but
// no tags, and ignores identifiers and the document's name. Several may run at once.
func Read(doc *annotation.Document, layer *annotation.Layer) *Reading {
	r := reader{doc: doc, layer: layer, terms: make([]evidence.Term, len(doc.Tokens)), positions: map[annotation.EntityID]int{}}
	var lowerCase []evidence.Term
	for i := range doc.Tokens {
		word := doc.Word(i)
		r.terms[i] = evidence.TermOf(word)
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) {
			lowerCase = append(lowerCase, r.terms[i])
		}
	}
	for i, e := range layer.Entities() {
		r.positions[e.ID] = i
		r.entities = append(r.entities, Entity{ID: e.ID, Type: e.Type, Subtype: e.Subtype, Names: layer.Names(doc.Text, e.ID)})
	}
	r.findNames()
	reading := &Reading{entities: r.entities, traits: make([]traits, len(r.entities)), lowerCase: evidence.Count(lowerCase)}
	for i, e := range r.entities {
		reading.traits[i] = r.traitsOf(e)
	}
	if doc.Language != "" {
		reading.language = language.Primary(doc.Language)
	}
	r.addRelations(reading.traits)
	reading.document = evidence.NewDocument(r.title(), r.terms)
	reading.document.Names = evidence.Count(r.names)
	return reading
}

type reader struct {
	doc       *annotation.Document
	layer     *annotation.Layer
	entities  []Entity
	positions map[annotation.EntityID]int
	// terms has one for each token, and names one at each token where a name starts.
	terms, names []evidence.Term
}

func nameTerm(name string) evidence.Term { return evidence.TermOf("=" + name) }

func longest(names []string) string {
	return slices.MaxFunc(names, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
}

// findNames gives each name mention its entity's longest name.
func (r *reader) findNames() {
	r.names = make([]evidence.Term, len(r.terms))
	for _, e := range r.entities {
		if len(e.Names) == 0 {
			continue
		}
		term := nameTerm(longest(e.Names))
		for _, m := range r.layer.Members(e.ID) {
			if from, to := r.doc.TokensIn(m.HeadOrSpan().Extent()); m.Level == annotation.Name && from < to {
				r.names[from] = term
			}
		}
	}
}

// title is the start of the text, where news has its headline.
func (r *reader) title() []evidence.Term {
	const words = 25
	return r.terms[:min(len(r.terms), words)]
}

func (r *reader) traitsOf(e Entity) traits {
	const mostMentions, reach, nameReach, mostWording = 8, 12, 25, 12
	members := r.layer.Members(e.ID)
	sentence := func(m *annotation.Mention) int32 { return int32(r.doc.SentenceAt(m.Span.Extent().Start)) }
	t := traits{mentions: int32(len(members)), sentences: [2]int32{sentence(members[0]), sentence(members[len(members)-1])}}
	var window, nearby, wording, heads []evidence.Term
	read := 0
	for _, m := range members {
		head := r.doc.HeadToken(m)
		if head < 0 {
			continue
		}
		word := r.doc.Word(head)
		kind := pronounKinds[strings.ToLower(word)]
		t.pronouns |= kind
		if read++; read > mostMentions {
			continue
		}
		from, to := r.doc.TokensIn(m.HeadOrSpan().Extent())
		if m.Level != annotation.Name {
			from, to = head, head+1
		}
		window = append(append(window, r.terms[max(from-reach, 0):from]...), r.terms[to:min(to+reach, len(r.terms))]...)
		nearby = append(nearby, r.names[max(from-nameReach, 0):min(to+nameReach, len(r.terms))]...)
		if kind != 0 || m.Level == annotation.Pronoun {
			continue
		}
		start, end := r.doc.TokensIn(m.Span.Extent())
		for i := start; i < min(end, start+mostWording); i++ {
			if m.Level != annotation.Name || i < from || i >= to {
				wording = append(wording, r.terms[i])
			}
		}
		if m.Level != annotation.Name {
			heads, t.head = append(heads, r.terms[head]), cmp.Or(t.head, word)
		}
	}
	if len(e.Names) > 0 {
		r.qualify(&t, members[:min(len(members), mostMentions)])
		own := nameTerm(longest(e.Names))
		nearby = slices.DeleteFunc(nearby, func(term evidence.Term) bool { return term == own })
	}
	t.window, t.nearby, t.wording, t.heads = evidence.Count(window), evidence.Count(nearby), evidence.Count(wording), evidence.Count(heads)
	return t
}

// qualify notes what sets an entity apart from others of its name.
func (r *reader) qualify(t *traits, members []*annotation.Mention) {
	var qualifiers []evidence.Term
	bare, prefixes := false, map[string]bool{}
	for _, m := range members {
		if m.Level != annotation.Name {
			continue
		}
		start, _ := r.doc.TokensIn(m.Span.Extent())
		from, to := r.doc.TokensIn(m.HeadOrSpan().Extent())
		if t.prefix = ""; from > start && alias.IsQualifier(strings.ToLower(r.doc.Word(from-1))) {
			t.prefix, from = r.doc.Word(from-1), from-1
		}
		prefixes[strings.ToLower(t.prefix)] = true
		before := len(qualifiers)
		for i := max(start, from-3); i < from; i++ {
			word := r.doc.Word(i)
			if first, _ := utf8.DecodeRuneInString(word); r.terms[i] != 0 && (unicode.IsUpper(first) || unicode.IsDigit(first)) {
				qualifiers = append(qualifiers, r.terms[i])
			}
		}
		bare = bare || len(qualifiers) == before
		if to+1 < len(r.names) && r.doc.Word(to) == "," {
			t.after = cmp.Or(t.after, r.names[to+1])
		}
	}
	if len(prefixes) > 1 {
		t.prefix = ""
	}
	if !bare {
		t.qualifiers = evidence.Count(qualifiers)
	}
}

func (r *reader) addRelations(all []traits) {
	const mostForEach = 8
	add := func(own, other int, kind string, outgoing bool) {
		if names := r.entities[other].Names; len(names) > 0 && len(all[own].relations) < mostForEach {
			all[own].relations = append(all[own].relations, relation{kind, longest(names), outgoing})
		}
	}
	for _, stated := range r.layer.Relations() {
		from, fromRefers := r.positions[r.layer.Mention(stated.From).Entity]
		to, toRefers := r.positions[r.layer.Mention(stated.To).Entity]
		if fromRefers && toRefers && from != to {
			add(from, to, stated.Type, true)
			add(to, from, stated.Type, false)
		}
	}
}
