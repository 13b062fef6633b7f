package search

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
)

var views = []View{Mentions, Entities, Documents, CorpusEntities}

func annotate(t *rapid.T, id int64, text annotation.Text, layer *annotation.Layer) *annotated {
	source := Source{Layer: 10 + id, Current: true}
	for _, state := range []annotation.LinkState{annotation.LinkConfirmed, annotation.LinkSuggested, annotation.LinkRejected} {
		for _, e := range layer.Entities() {
			if n := rapid.IntRange(0, 7).Draw(t, "link"); n < 3 {
				source.Links = append(source.Links, Link{e.ID, state, annotation.CorpusEntityID(fmt.Sprint("c", n)), []string{"Ada", "the engine", "北京"}[n]})
			}
		}
	}
	return &annotated{Document{1, id, fmt.Sprintf("text (%d)", id), []Source{source}}, text, layer}
}

func renew(t *testing.T, x *Index, corpus []*annotated) {
	batch := x.NewBatch()
	for _, a := range corpus {
		check(t, batch.Renew(a.Document, a.text))
		check(t, batch.Put(a.ID, a.Sources[0], a.text, a.layer.Contents()))
	}
	check(t, batch.Commit(1))
}

func result(t interface{ Fatalf(string, ...any) }, x *Index, query string, view View) *Result {
	r, err := x.Find(Request{Project: 1, Query: query, View: view})
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	return r
}

// examine compares a drawn query's rows with the reference's, each facet's count
// with the narrowed query's, and a page with its part of all rows. It returns how
// many mentions matched.
func examine(t *rapid.T, x *Index, corpus []*annotated) int {
	vocabulary := []string{"ada"}
	for _, a := range corpus {
		vocabulary = append(vocabulary, wordsOf(a.text)...)
	}
	q := drawQuestion(t, vocabulary, 2)
	want := q.answers(corpus)
	for _, view := range views {
		r, got := result(t, x, q.text, view), map[string]int{}
		for row := range r.Rows(Best, 0, 0) {
			e := row.Examples[0]
			got[rowName(view, e.Key, e.Mention, e.Link)] = row.Mentions
		}
		if !maps.Equal(got, want[view]) || r.Total() != len(got) {
			t.Fatalf("%s as %s:\n got %v in %d rows\nwant %v", q.text, view, got, r.Total(), want[view])
		}
	}
	view := rapid.SampledFrom(views).Draw(t, "view")
	r := result(t, x, q.text, view)
	for _, facet := range r.Facets([]string{"comment", "ROLE"}) {
		value := rapid.SampledFrom(facet.Values).Draw(t, "facet")
		if narrowed := Narrow(q.text, value.Condition); result(t, x, narrowed, view).Total() != value.Count {
			t.Fatalf("%s as %s does not have the %d rows that its facet says", narrowed, view, value.Count)
		}
	}
	order := rapid.SampledFrom([]Order{Best, ByLeft, ByMention, ByRight}).Draw(t, "order")
	all, offset := slices.Collect(r.Rows(order, 0, 0)), rapid.IntRange(0, r.Total()).Draw(t, "offset")
	if page := slices.Collect(r.Rows(order, offset, 2)); fmt.Sprint(page) != fmt.Sprint(all[offset:min(offset+2, len(all))]) {
		t.Fatalf("%s as %s: the page from %d is %v of %v", q.text, view, offset, page, all)
	}
	return len(want[Mentions])
}

func TestQueriesMeanWhatTheReferenceSaysOfAnyLayers(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "index")
	x := open(t, path, "db", 0)
	asked, answered := 0, 0
	annotationtest.Check(t, func(draw *rapid.T) {
		var corpus []*annotated
		for id := range int64(3) {
			doc := annotationtest.Document(draw)
			corpus = append(corpus, annotate(draw, 3-id, doc.Text, annotationtest.Layer(draw, doc)))
		}
		renew(t, x, corpus)
		for range 10 {
			asked, answered = asked+1, answered+min(examine(draw, x, corpus), 1)
		}
	})
	if answered < asked/3 {
		t.Errorf("only %d of %d queries matched anything", answered, asked)
	}
	everything := func() (all []any) {
		for _, view := range views[:3] {
			r := result(t, x, "", view)
			all = append(all, slices.Collect(r.Rows(ByLeft, 0, 0)), r.Facets([]string{"comment"}))
		}
		return all
	}
	before := everything()
	check(t, x.Close())
	x = open(t, path, "db", 1)
	if after := everything(); !reflect.DeepEqual(after, before) {
		t.Errorf("opened again, the index has\n%v\ninstead of\n%v", after, before)
	}
	check(t, x.Close())
}

func TestQueriesMeanWhatTheReferenceSaysOfNews(t *testing.T) {
	t.Parallel()
	x := open(t, filepath.Join(t.TempDir(), "index"), "db", 0)
	defer func() { check(t, x.Close()) }()
	var corpus []*annotated
	for story := range annotationtest.News(1, 1) {
		corpus = append(corpus, rapid.Custom(func(t *rapid.T) *annotated { return annotate(t, 2, story.Document.Text, story.Layer) }).Example(1))
	}
	renew(t, x, corpus)
	annotationtest.Check(t, func(t *rapid.T) { examine(t, x, corpus) })
}

func TestWhatQueriesFindAndInWhichOrder(t *testing.T) {
	t.Parallel()
	x := open(t, filepath.Join(t.TempDir(), "index"), "db", 0)
	defer func() { check(t, x.Close()) }()
	put(t, x, 1, 1, "zola PER: *Émile Zola, he, who, the writer, who", "band PER: *The Who", "us GPE: *the U.S.", "clinton PER: *Clinton’s",
		"bank ORG: *中国人民银行, 该银行", "street LOC: *ΟΔΟΣ Straße", "word: an ambiguous or flagged word", "time: 10:30", "sum: $5")
	put(t, x, 2, 2, "foreign PER: *Émile Zola")
	for query, want := range map[string]string{
		"EMILE": "zola", "e\u0301mile": "zola", "he": "zola", "who": "band zola", "name:who": "band",
		"us": "us", "U.S.": "us", "clinton": "clinton", "Clinton's": "clinton", "οδός strasse": "street",
		"人民银行": "bank", "name：（银行）": "bank", "行银": "", "中国 银行": "bank", "“émile zola”": "zola", `"zola émile"`: "",
		`"ambiguous" "or"`: "word", "ambiguous": "", "10:30": "time", "$": "sum",
		"zola writer": "", "entity:zola writer": "zola", "emi*": "zola", `"emile zo"*`: "zola", `"emi zola"*`: "",
		"clinotn~1": "clinton", "klimton~": "clinton", "klimton~1": "", "hi~": "", "type:PER -name:*": "zola",
	} {
		var got []string
		for row := range result(t, x, query, Entities).Rows(Best, 0, 0) {
			got = append(got, string(row.Examples[0].Entity))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}

	put(t, x, 1, 1, "a: z, b", "b: x", "c: y, a")
	for order, want := range map[Order]string{Best: "zbxya", ByMention: "abxyz", ByLeft: "zxyab", ByRight: "ayzbx"} {
		var got []byte
		for row := range result(t, x, "", Mentions).Rows(order, 0, 0) {
			got = append(got, "z. b. x. y. a"[row.Examples[0].Extent.Start])
		}
		if string(got) != want {
			t.Errorf("the order %q gives %s, want %s", order, got, want)
		}
	}
}
