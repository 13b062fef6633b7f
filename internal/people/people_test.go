package people

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/cluster"
	"referent/internal/score"
)

// invented has pages about people who each have words of their own, in turn.
func invented(seed uint64, pages, people, length int) Labelled {
	random := rand.New(rand.NewPCG(seed, 0))
	l := Labelled{Name: must(ParseName("Ann Lee"))}
	for i := range pages {
		person := fmt.Sprint("p", i%people)
		text := []string{"Ann Lee"}
		for range length {
			text = append(text, []string{"the", "of", "and"}[random.IntN(3)], fmt.Sprint(person, "w", random.IntN(length/2)))
		}
		l.Pages = append(l.Pages, Page{Text: strings.Join(text, " "), Links: []Link{{"https://" + person + ".example/", person}}})
		l.People = append(l.People, []string{person})
	}
	return l
}

func sorted(t *testing.T, q Question) (groups [][]int) {
	t.Helper()
	for _, group := range must(Builtin().Sort(t.Context(), q, Methods[0])) {
		groups = append(groups, group.Pages)
	}
	return groups
}

func TestEveryMethodSortsPlainPages(t *testing.T) {
	training := []Labelled{invented(1, 12, 3, 16), invented(2, 12, 4, 16), invented(3, 10, 2, 16)}
	var file, again bytes.Buffer
	for _, into := range []*bytes.Buffer{&file, &again} {
		if err := must(Train(t.Context(), training, 1, func(int, int) {})).Save(into); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(file.Bytes(), again.Bytes()) {
		t.Error("the same seed gave another model")
	}
	model, l := must(Load(&file)), invented(4, 9, 3, 16)
	for _, method := range Methods {
		// One group scores 0.5 here, and so does each page alone.
		if got := score.ExtendedBCubed(l.People, must(model.Answer(t.Context(), l, method))); got.F1 < 0.8 {
			t.Errorf("%s scores %+v", method.Name, got)
		}
		if _, err := Builtin().Sort(t.Context(), l.Question(), method); (err != nil) != method.NeedsTraining {
			t.Errorf("%s without training: %v", method.Name, err)
		}
	}
}

func TestTellingWordsAreRareAndAsWritten(t *testing.T) {
	groups := must(Builtin().Sort(t.Context(), Question{Name: must(ParseName("Ann Lee")), Pages: []Page{
		{Text: "Ann Lee is at the Belfry with a saxophone"}, {Text: "Ann Lee is with the glacier and the glaciers"}, {Text: "At the Belfry is Ann Lee"},
	}}, Methods[0]))
	if want := []Group{{[]int{0, 2}, []string{"Belfry", "saxophone"}}, {[]int{1}, []string{"glaciers"}}}; !reflect.DeepEqual(groups, want) {
		t.Errorf("got %v", groups)
	}
}

func TestWhatTipsADoubtfulPair(t *testing.T) {
	filler := func(prefix string) (text string) {
		for i := range 60 {
			text += fmt.Sprint(" ", prefix, i)
		}
		return text
	}
	link := []Link{{Address: "http://www.club.example/a"}}
	for name, c := range map[string]struct {
		a, b     Page
		together bool
	}{
		"nothing":         {Page{Text: "Ann Lee"}, Page{Text: "Ann Lee"}, false},
		"a word":          {Page{Text: "Ann Lee bebop"}, Page{Text: "Ann B. Lee bebop"}, true},
		"other initials":  {Page{Text: "Ann C. Lee bebop"}, Page{Text: "Ann B. Lee bebop"}, false},
		"a site":          {Page{Text: "Ann Lee", Links: link}, Page{Text: "Ann Lee", Links: []Link{{Address: "https://CLUB.example/b"}}}, true},
		"a relative link": {Page{Text: "Ann Lee", Links: []Link{{Address: "a"}}}, Page{Text: "Ann Lee", Links: []Link{{Address: "a"}}}, false},
		"bold text":       {Page{Text: "Ann Lee", Bold: []string{"bebop"}}, Page{Text: "Ann Lee", Bold: []string{"Bebop"}}, true},
	} {
		c.a.Text, c.b.Text = c.a.Text+filler("a"), c.b.Text+filler("b")
		if got := sorted(t, Question{Name: must(ParseName("Ann Lee")), Pages: []Page{c.a, c.b}}); (len(got) == 1) != c.together {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestKeepsWhatIsKnown(t *testing.T) {
	q := invented(1, 4, 2, 10).Question()
	q.Together, q.Apart = []cluster.Pair{{A: 0, B: 1}}, []cluster.Pair{{A: 2, B: 0}}
	if got := sorted(t, q); !reflect.DeepEqual(got, [][]int{{0, 1, 3}, {2}}) {
		t.Errorf("got %v", got)
	}
}

func TestGroupsCoverThePagesWhateverTheirOrder(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"Ann Lee", "Lee", "bebop", "glacier", "the", "张伟", "\n\n", "7", "Zed"})
	texts := rapid.SliceOfNDistinct(rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(p []string) string { return strings.Join(p, " ") }), 0, 6, rapid.ID)
	rapid.Check(t, func(t *rapid.T) {
		method := must(MethodNamed(rapid.SampledFrom([]string{"context", "baseline", "self-stopping-links"}).Draw(t, "method")))
		grouped := func(texts []string) (groups [][]string) {
			q := Question{Name: must(ParseName("Ann Lee"))}
			for _, text := range texts {
				q.Pages = append(q.Pages, Page{Text: text})
			}
			for _, group := range must(Builtin().Sort(t.Context(), q, method)) {
				var members []string
				for _, page := range group.Pages {
					members = append(members, texts[page])
				}
				groups = append(groups, slices.Sorted(slices.Values(members)))
			}
			return slices.SortedFunc(slices.Values(groups), slices.Compare)
		}
		given := texts.Draw(t, "texts")
		want := grouped(given)
		if all := slices.Sorted(slices.Values(slices.Concat(want...))); !slices.Equal(all, slices.Sorted(slices.Values(given))) {
			t.Fatalf("the groups hold %q", all)
		}
		if got := grouped(rapid.Permutation(given).Draw(t, "order")); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, and before %q", got, want)
		}
	})
}

func TestPageOfTakesTheMarkup(t *testing.T) {
	page := PageOf(&annotation.Document{Text: annotation.Text("Café\n\nA club"), Markup: &annotation.Markup{
		Title: annotation.Range{End: 4}, Bold: []annotation.Range{{Start: 6, End: 7}},
		Links: []annotation.Hyperlink{{Range: annotation.Range{Start: 8, End: 12}, Address: "x"}},
	}})
	if want := (Page{"Café", "\n\nA club", []string{"A"}, []Link{{"x", "club"}}}); !reflect.DeepEqual(page, want) {
		t.Errorf("got %+v", page)
	}
}

func TestRefusals(t *testing.T) {
	var empty bytes.Buffer
	if err := (&Model{}).Save(&empty); err != nil {
		t.Fatal(err)
	}
	_, loadErr := Load(&empty)
	_, sortErr := Builtin().Sort(t.Context(), Question{Name: must(ParseName("A")), Pages: make([]Page, MaxPages+1)}, Methods[0])
	_, trainErr := Train(t.Context(), []Labelled{invented(1, 3, 3, 4)}, 1, func(int, int) {})
	for want, err := range map[string]error{"settings are missing": loadErr, "the limit is 2,000": sortErr, "nothing to learn": trainErr} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkSort(b *testing.B) {
	for _, pages := range []int{100, MaxPages} {
		q := invented(1, pages, pages/10, 400).Question()
		b.Run(fmt.Sprint(pages, " pages"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(Builtin().Sort(b.Context(), q, Methods[0]))
			}
		})
	}
}

func TestStrictnessGivesMoreGroups(t *testing.T) {
	q := Question{Name: must(ParseName("Ann Lee")), Pages: []Page{
		{Text: "Ann Lee of Halder dredges quays, wharves, slipways and jetties"}, {Text: "Ann Lee of Halder dredges quays, wharves, slipways and sluices"},
		{Text: "Ann Lee of Halder parried backheels, volleys, dribbles and headers"}, {Text: "Ann Lee of Halder parried backheels, volleys, dribbles and lobs"},
	}}
	for strictness, want := range map[int][][]int{0: {{0, 1, 2, 3}}, 4: {{0, 1}, {2, 3}}, MaxStrictness: {{0}, {1}, {2}, {3}}} {
		if q.Strictness = strictness; !reflect.DeepEqual(sorted(t, q), want) {
			t.Errorf("at %d the groups are %v", strictness, sorted(t, q))
		}
	}
}
