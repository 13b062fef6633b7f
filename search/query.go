package search

import (
	"context"
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"

	"referent/annotation"
)

// maxTerms bounds the cost of a query. Later words are ignored.
const maxTerms = 16

// Query asks for the best entities of one project. Empty fields ask for nothing.
type Query struct {
	Project int64
	// Annotator, when set, searches the layers that this user works on instead
	// of the current ones.
	Annotator int64
	// Words must all be in an entity's mentions, whatever their case and accents.
	// The last may be the start of a word. Matches in names come first.
	Words string
	// AnyWord asks instead for what might be the same thing under another name:
	// a few hundred entities at most, which share a word or an acronym with Words.
	// Those in documents that resemble NotIn rank higher.
	AnyWord bool
	// Like is an entity of NotIn. With AnyWord, all its mentions take the place
	// of Words, if the searcher's layer has it.
	Like    annotation.EntityID
	Type    string
	Subtype string
	// NotIn is a document to leave out.
	NotIn int64
	// Hidden are documents that the searcher must learn nothing of.
	Hidden        []int64
	Offset, Limit int
}

// Search returns a page of the matching entities, and how many match in all.
func (x *Index) Search(ctx context.Context, q Query) (keys []Key, total int, err error) {
	q.Offset, q.Limit = max(q.Offset, 0), max(q.Limit, 0)
	typed := strings.TrimSpace(q.Words) != ""
	switch {
	case q.AnyWord && (typed || q.Like != ""):
		keys, err = x.candidates(ctx, q)
		keys, total = keys[min(q.Offset, len(keys)):min(q.Offset+q.Limit, len(keys))], len(keys)
	case typed:
		keys, total, err = x.keys(ctx, q.request(allWords(q.Words), "-_score", "-weight", "_id"))
	default:
		return x.keys(ctx, q.request(shownTo(q), "-weight", "_id"))
	}
	if err != nil || !typed || q.Offset > 0 || total >= q.Limit {
		return keys, total, err
	}
	more := x.labelled(q, keys)
	more = more[:min(len(more), q.Limit-total)]
	return append(keys, more...), total + len(more), nil
}

func (q Query) request(scored query.Query, order ...string) *bleve.SearchRequest {
	request := bleve.NewSearchRequestOptions(q.restrict(scored), q.Limit, q.Offset, false)
	request.SortBy(order)
	return request
}

// labelled finds a member of a few corpus entities whose labels have the words,
// since a label need not be in any text. It passes over those with a member in found.
func (x *Index) labelled(q Query, found []Key) (keys []Key) {
	const few = 5
	asked := []string{Condition("label", strings.Join(firstWords(q.Words), " ")) + "*"}
	for field, value := range map[string]string{"type": q.Type, "subtype": q.Subtype} {
		if value != "" {
			asked = append(asked, Condition(field, value))
		}
	}
	r, err := x.Find(Request{
		Project: q.Project, Annotator: q.Annotator, Hidden: append([]int64{q.NotIn}, q.Hidden...), Query: strings.Join(asked, " "), View: CorpusEntities,
	})
	if err != nil || len(firstWords(q.Words)) == 0 {
		return nil // Words that make no query are in no label.
	}
	for _, row := range r.first(min(few, r.Total()), Best) {
		hits := r.hitsOf(row)
		if !slices.ContainsFunc(hits, func(h hit) bool { return slices.Contains(found, r.key(h)) }) {
			keys = append(keys, r.key(hits[0]))
		}
	}
	return keys
}

func (x *Index) keys(ctx context.Context, request *bleve.SearchRequest) (keys []Key, total int, err error) {
	found, err := x.index.SearchInContext(ctx, request)
	if err != nil {
		return nil, 0, err
	}
	for _, hit := range found.Hits {
		key, err := parseKey(hit.ID)
		if err != nil {
			return nil, 0, err
		}
		keys = append(keys, key)
	}
	return keys, int(found.Total), nil
}

// restrict adds to what is scored the conditions that are not.
func (q Query) restrict(scored query.Query) query.Query {
	filters := bleve.NewConjunctionQuery(shownTo(q))
	for field, value := range map[string]string{"type": q.Type, "subtype": q.Subtype} {
		if value != "" {
			filters.AddQuery(keyword(field, value))
		}
	}
	whole := bleve.NewBooleanQuery()
	whole.AddMust(scored)
	whole.AddFilter(filters)
	for _, document := range append([]int64{q.NotIn}, q.Hidden...) {
		if document != 0 {
			whole.AddMustNot(keyword("document", decimal(document)))
		}
	}
	return whole
}

func shownTo(q Query) query.Query {
	if q.Annotator == 0 {
		return keyword("shownTo", audience(q.Project, current))
	}
	who := audience(q.Project, decimal(q.Annotator))
	unreplaced := query.NewBooleanQuery([]query.Query{keyword("shownTo", audience(q.Project, starting))}, nil, []query.Query{keyword("notTo", who)})
	return bleve.NewDisjunctionQuery(keyword("shownTo", who), unreplaced)
}

func firstWords(typed string) []string {
	words := wordsOf(annotation.Text(typed))
	return words[:min(len(words), maxTerms)]
}

func allWords(typed string) query.Query {
	words := firstWords(typed)
	if len(words) == 0 {
		return bleve.NewMatchNoneQuery()
	}
	all := bleve.NewConjunctionQuery()
	for i, word := range words {
		others := bleve.NewDisjunctionQuery(boosted("heads", word, 3), boosted("words", word, 1))
		// A shorter start would expand to much of the vocabulary.
		if i == len(words)-1 && len(word) >= 3 {
			others.AddQuery(prefix("names", word, 2), prefix("heads", word, 0.5), prefix("words", word, 0.2))
		}
		// Only the names score in an entity that they match: its other mentions
		// would rank a long chain below a passing mention.
		unnamed := query.NewBooleanQuery([]query.Query{others}, nil, []query.Query{keyword("names", word)})
		all.AddQuery(bleve.NewDisjunctionQuery(boosted("names", word, 100), unnamed))
	}
	return all
}

func keyword(field, value string) query.Query { return boosted(field, value, 1) }

func boosted(field, term string, boost float64) query.Query {
	q := bleve.NewTermQuery(term)
	q.SetField(field)
	q.SetBoost(boost)
	return q
}

func prefix(field, start string, boost float64) query.Query {
	q := bleve.NewPrefixQuery(start)
	q.SetField(field)
	q.SetBoost(boost)
	return q
}
