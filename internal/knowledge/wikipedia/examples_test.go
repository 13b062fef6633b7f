package wikipedia_test

import (
	"math"
	"slices"
	"testing"

	"referent/internal/knowledge/taxonomy"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/knowledge/wikipedia/wikipediatest"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

type reasoned struct{ a, b, reason string }

// checkReasons asks about each pair, and expects the same finding with the two swapped.
func checkReasons(t *testing.T, store *wikipedia.Store, ask func(a, b *wikipedia.Term) (bool, string), cases []reasoned) {
	t.Helper()
	for _, c := range cases {
		a, b := store.Look(c.a), store.Look(c.b)
		found, reason := ask(a, b)
		if swapped, _ := ask(b, a); reason != c.reason || found != (c.reason != "") || swapped != found {
			t.Errorf("%s and %s: found %v (swapped %v) with %q, want %q", c.a, c.b, found, swapped, reason, c.reason)
		}
	}
	if err := store.Err(); err != nil {
		t.Error(err)
	}
}

func alias(a, b *wikipedia.Term) (bool, string)    { r := a.Alias(b); return r.Score > 0, r.Reason() }
func redirect(a, b *wikipedia.Term) (bool, string) { r := a.Redirect(b); return r.Same, r.Reason() }
func listed(a, b *wikipedia.Term) (bool, string)   { r := a.List(b); return r.Listed, r.Reason() }
func kind(a, b *wikipedia.Term) (bool, string)     { r := a.Kind(b); return r.Is, r.Reason() }
func related(a, b *wikipedia.Term) (bool, string)  { r := a.Relatedness(b); return r.Found, r.Reason() }
func similar(a, b *wikipedia.Term) (bool, string)  { r := a.Similarity(b); return r.Found, r.Reason() }

func TestAliasesAreWeightedByHowOftenTheyLink(t *testing.T) {
	store := wikipediatest.Open(t)
	checkReasons(t, store, alias, []reasoned{
		{"Clinton", "Bill Clinton", "Clinton links to Bill Clinton"},
		{"President Clinton", "Bill Clinton", "President Clinton links to Bill Clinton"},
		{"America", "USA", "America and USA both link to United States"},
		{"the USA", "AMERICA", "the USA and AMERICA both link to United States"},
		{"British", "USA", "British and USA both link to United States, but seldom"},
		{"India", "USA", ""}, // Only a talk page says so.
		{"Atlantis", "Atlantis", ""},
	})
	for _, c := range []struct {
		a, b string
		want float64
	}{{"America", "USA", 3 / math.Hypot(3, 2)}, {"British", "USA", 1 / math.Hypot(12, 1)}, {"Clinton", "Hillary Clinton", 1 / math.Hypot(3, 1)}} {
		if got := store.Look(c.a).Alias(store.Look(c.b)).Score; !near(got, c.want) {
			t.Errorf("%s and %s score %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestRedirectsJoinOnlyNamesThatAreNotAmbiguous(t *testing.T) {
	checkReasons(t, wikipediatest.Open(t), redirect, []reasoned{
		{"Untied States", "United States", "Untied States redirects to United States"},
		{"National Basketball Association", "NBA", "NBA redirects to National Basketball Association"},
		{"William J. Clinton", "Bill Clinton", "William J. Clinton redirects to Bill Clinton"},
		{"William Clinton", "Bill Clinton", ""},
		{"Bill", "Bill Clinton", ""},
		{"Clinton", "Bill Clinton", ""},
		{"Atlantis", "Lemuria", ""},
	})
}

func TestListsSayWhatTheirItemsAre(t *testing.T) {
	checkReasons(t, wikipediatest.Open(t), listed, []reasoned{
		{"city", "Bijeljina", "Bijeljina is in the List of cities in Bosnia and Herzegovina"},
		{"city", "Mostar", "Mostar is in the List of cities in Bosnia and Herzegovina"},
		{"Frederick IX", "Dane", "Frederick IX is in the List of Danes"},
		{"Franz Mesmer", "Austrian", "Franz Mesmer is in the List of Austrians"},
		{"Mesmer", "astrologer", "Mesmer is in the List of astrologers"},
		{"Franz Mesmer", "physician", "Franz Mesmer is in the List of physicians"},
		{"Jerry Holland", "violinist", "Jerry Holland is in the List of violinists"},
		{"Jerry Holland", "fiddler", "Jerry Holland is in the List of fiddlers"},
		{"Jerry Holland", "physician", ""},
		{"Republika Srpska", "city", ""}, {"Herzegovina", "city", ""}, {"Balkans", "city", ""}, {"Cape Breton Island", "violinist", ""},
	})
}

func TestCarsAndGasolineAreRelatedButNotSimilar(t *testing.T) {
	store := wikipediatest.Open(t)
	checkReasons(t, store, related, []reasoned{
		{"John Zorn", "Fela Kuti", "John Zorn and Fela Kuti meet in the category Musicians"},
		{"car", "gasoline", "car and gasoline meet in the category Cars"},
		{"car", "Fela Kuti", ""}, {"car", "Atlantis", ""},
	})
	checkReasons(t, store, similar, []reasoned{
		{"John Zorn", "Fela Kuti", "John Zorn and Fela Kuti are both among Musicians"},
		{"FCC", "agency", "FCC and agency are both among Government agencies"},
		{"car", "gasoline", ""},
	})
	zorn := store.Look("John Zorn")
	if got := zorn.Relatedness(store.Look("Fela Kuti")); !near(got.Best, 1./6) || !near(got.Average, 1./6) {
		t.Errorf("the report has 1/6 for Zorn and Kuti, got %+v", got)
	}
	// Geldof is in Musicians, two links from Jazz composers, and in Musical activists, three links away.
	geldof := store.Look("Bob Geldof")
	if got := zorn.Relatedness(geldof); !near(got.Best, 1./5) || !near(got.Average, (1./5+1./6)/2) {
		t.Errorf("relatedness of Zorn and Geldof: %+v", got)
	}
	got := zorn.Similarity(geldof)
	if !near(got.Best[taxonomy.Rada], 1./3) || !near(got.Average[taxonomy.Rada], (1./3+1./4)/2) || !near(got.Best[taxonomy.WuPalmer], 2./4) {
		t.Errorf("similarity of Zorn and Geldof: best %v, average %v", got.Best, got.Average)
	}
}

func TestTheFCCIsAnAgency(t *testing.T) {
	checkReasons(t, wikipediatest.Open(t), kind, []reasoned{
		{"FCC", "agency", "FCC is an agency"},
		{"organization", "the FCC", "the FCC is an organization"},
		{"Clinton", "president", "Clinton is a president"},
		{"China", "country", "China is a country"},
		{"Mercury", "planet", "Mercury is a planet"},
		{"Mercury", "element", "Mercury is an element"},
		{"FCC", "company", ""}, {"FCC", "government", ""}, {"Bill Clinton", "birth", ""}, {"Bill Clinton", "article", ""}, {"gasoline", "car", ""},
	})
}

func TestAPathThatTurnsMakesModifiersIncompatible(t *testing.T) {
	store := wikipediatest.Open(t)
	for _, c := range []struct {
		reasoned
		way wikipedia.Way
	}{
		{reasoned{"India", "the United States", "India and the United States are different members of Former British colonies"}, wikipedia.Turning},
		{reasoned{"yellow", "violet", "yellow and violet are different members of Spectral colors"}, wikipedia.Turning},
		{reasoned{"FCC", "AT&T", "FCC and AT&T are different members of Organizations"}, wikipedia.Turning},
		{reasoned{"United States", "California", "California comes under United States"}, wikipedia.Straight},
		{reasoned{"USA", "American", "USA and American have one page"}, wikipedia.Straight},
		{reasoned{"India", "yellow", ""}, wikipedia.Unrelated},
		{reasoned{"Atlantis", "Lemuria", ""}, wikipedia.Unrelated},
	} {
		if got := store.Look(c.a).Kinship(store.Look(c.b)); got.Way != c.way || got.Reason() != c.reason {
			t.Errorf("%s and %s: way %d with %q, want %d with %q", c.a, c.b, got.Way, got.Reason(), c.way, c.reason)
		}
	}
}

func TestSuggestionsAreArticlesOfTheDump(t *testing.T) {
	store := wikipediatest.Open(t)
	titles := func(names ...string) (titles []string) {
		for _, suggestion := range store.Suggest(names, 5) {
			titles = append(titles, suggestion.Title)
		}
		return titles
	}
	for _, c := range []struct{ names, want []string }{
		{[]string{"Clinton"}, []string{"Bill Clinton", "Hillary Clinton"}},
		{[]string{"Clinton", "Hillary Clinton", "Atlantis"}, []string{"Hillary Clinton", "Bill Clinton"}},
		{[]string{"William Clinton"}, []string{"Bill Clinton"}},
		{[]string{"Atlantis"}, nil},
	} {
		if got := titles(c.names...); !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.names, got, c.want)
		}
	}
	got := store.Suggest([]string{"Mercury"}, 1)
	if len(got) != 1 || got[0].Address != "https://en.wikipedia.org/wiki/Mercury_%28element%29" || !slices.Equal(got[0].Categories, []string{"Chemical elements"}) {
		t.Errorf("got %+v", got)
	}
}
