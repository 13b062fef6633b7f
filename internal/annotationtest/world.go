package annotationtest

import (
	"math"
	"math/rand/v2"
	"strings"
)

// thing is what named entities of different documents refer to.
type thing struct {
	identity int
	kind     *kind
	subtype  string
	// names has the full name first.
	names   []string
	noun    string
	pronoun string
	// words tend to stand near its mentions.
	words []string
}

// kind is one of ACE's types of entity.
type kind struct {
	name            string
	subtypes, nouns []string
}

func newKind(name, subtypes, nouns string) *kind {
	return &kind{name, strings.Fields(subtypes), strings.Fields(nouns)}
}

var (
	person       = newKind("PER", "Individual Group", "minister spokesman doctor soldier teacher judge driver leader witness officer farmer writer")
	organisation = newKind("ORG", "Commercial Government Media Educational Sports", "company agency firm union court network team ministry")
	polity       = newKind("GPE", "Population-Center Nation State-or-Province", "city country town province capital")
	location     = newKind("LOC", "Region-General Water-Body Land-Region-Natural", "river valley coast region border")
	facility     = newKind("FAC", "Building-Grounds Path Airport", "bridge station harbour building airport")
	vehicle      = newKind("VEH", "Land Air Water", "ship truck plane train")
	weapon       = newKind("WEA", "Shooting Exploding", "rifle bomb missile")
	// kinds repeats each as often as it is drawn.
	kinds = []*kind{
		person, person, person, person, person, person, person, person, person, person,
		organisation, organisation, organisation, organisation, polity, polity, location, facility, vehicle, weapon,
	}

	titles = strings.Fields("President Mr. Dr. Senator Judge General Professor")
	fields = strings.Fields("Communications Energy Transport Health Trade Water Research Mining Credit Housing Shipping Arts")
	bodies = strings.Fields("Commission Agency Group Council Institute Bank Union Authority Company Society")
	onsets = strings.Fields("b br c ch d dr f g gr h j k l m n p pr r s sh st t tr v w z")
	vowels = strings.Fields("a e i o u a e i o a e ai ou ea é ö")
	codas  = []string{"", "", "", "n", "r", "l", "s", "m", "nd", "t"}
)

// topic is a subject that documents share.
type topic struct {
	words  []string
	things []*thing
}

// world is all that a corpus may speak of.
type world struct {
	*rand.Rand
	vocabulary, forenames, surnames []string
	things                          []*thing
	topics                          []topic
}

func newWorld(seed uint64, documents int) *world {
	const thingsPerDocument, documentsPerTopic = 8, 20
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.vocabulary = w.coinAll(2000+5*documents, strings.ToLower)
	w.forenames, w.surnames = w.coinAll(200+documents/3, capitalised), w.coinAll(300+6*documents, capitalised)
	w.topics = make([]topic, 2+documents/documentsPerTopic)
	for i := range w.topics {
		w.topics[i].words = w.someWords(80)
	}
	for i := range 100 + thingsPerDocument*documents {
		t, home := w.newThing(), &w.topics[i%len(w.topics)]
		w.things, home.things = append(w.things, t), append(home.things, t)
	}
	return w
}

func (w *world) newThing() *thing {
	t := w.unnamed()
	t.identity, t.words = len(w.things)+1, w.someWords(4)
	if len(w.things) > 0 && w.IntN(30) == 0 {
		namesake := anyOf(w, w.things)
		t.kind, t.subtype, t.noun, t.pronoun, t.names = namesake.kind, namesake.subtype, namesake.noun, namesake.pronoun, namesake.names
		return t
	}
	switch stem := w.coin(capitalised); t.kind {
	case person:
		forename, surname := zipf(w, w.forenames), w.surnames[w.rank(len(w.surnames), 30)]
		t.subtype = "Individual"
		t.names = []string{forename + " " + surname, surname, anyOf(w, titles) + " " + surname, forename + " " + stem[:1] + ". " + surname}
	case organisation:
		field, body := anyOf(w, fields), anyOf(w, bodies)
		t.names = []string{stem + " " + field + " " + body, stem[:1] + field[:1] + body[:1], stem + " " + field}
	case polity:
		t.names = []string{stem}
	default:
		t.names = []string{stem + " " + capitalised(t.noun), stem}
	}
	return t
}

func (w *world) unnamed() *thing {
	k := anyOf(w, kinds)
	t := &thing{kind: k, subtype: zipf(w, k.subtypes), noun: zipf(w, k.nouns), pronoun: "it"}
	if k == person {
		t.pronoun = anyOf(w, []string{"he", "he", "she", "she", "they"})
	}
	return t
}

func (w *world) someWords(count int) []string {
	words := make([]string, count)
	for i := range words {
		words[i] = anyOf(w, w.vocabulary)
	}
	return words
}

// coin makes up a word, whose first letter is ASCII.
func (w *world) coin(spell func(string) string) string {
	var word strings.Builder
	for range 2 + w.IntN(5)/4 {
		word.WriteString(anyOf(w, onsets) + anyOf(w, vowels))
	}
	return spell(word.String() + anyOf(w, codas))
}

func (w *world) coinAll(count int, spell func(string) string) []string {
	words := make([]string, count)
	for i := range words {
		words[i] = w.coin(spell)
	}
	return words
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// rank draws a number below n with a chance that falls as 1/(rank+flatness).
func (w *world) rank(n int, flatness float64) int {
	return min(int(flatness*math.Pow(1+float64(n)/flatness, w.Float64())-flatness), n-1)
}

func zipf[T any](w *world, choices []T) T { return choices[w.rank(len(choices), 2)] }

func anyOf[T any](w *world, choices []T) T { return choices[w.IntN(len(choices))] }
