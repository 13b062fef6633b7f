package search

import (
	"context"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/search/query"
)

// maxTerms bounds the cost of a query. Later words are ignored.
const maxTerms = 16

// Query asks for entities of one project. Empty fields ask for nothing.
type Query struct {
	Project int64
	// Annotator, when set, searches the layers that this user works on instead
	// of the current ones.
	Annotator int64
	// Words must all be in an entity's mentions, whatever their case and accents.
	// The last may be the start of a word. Matches in names come first.
	Words string
	// AnyWord asks instead for any of the words in a name or a head, to find
	// what might be the same thing under another name.
	AnyWord bool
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
	filters := bleve.NewConjunctionQuery(keyword("project", decimal(q.Project)))
	for field, value := range map[string]string{"type": q.Type, "subtype": q.Subtype} {
		if value != "" {
			filters.AddQuery(keyword(field, value))
		}
	}
	whole := bleve.NewBooleanQuery()
	whole.AddMust(filters)
	whole.AddFilter(shownTo(q.Annotator))
	for _, document := range append([]int64{q.NotIn}, q.Hidden...) {
		if document != 0 {
			whole.AddMustNot(keyword("document", decimal(document)))
		}
	}
	order := []string{"-weight", "_id"}
	if strings.TrimSpace(q.Words) != "" {
		whole.AddMust(x.words(q))
		order = append([]string{"-_score"}, order...)
	}
	request := bleve.NewSearchRequestOptions(whole, max(q.Limit, 0), max(q.Offset, 0), false)
	request.SortBy(order)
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

func shownTo(annotator int64) query.Query {
	if annotator == 0 {
		return keyword("shownTo", current)
	}
	id := decimal(annotator)
	unreplaced := query.NewBooleanQuery([]query.Query{keyword("shownTo", starting)}, nil, []query.Query{keyword("notTo", id)})
	return bleve.NewDisjunctionQuery(keyword("shownTo", id), unreplaced)
}

func (x *Index) words(q Query) query.Query {
	tokens := x.index.Mapping().AnalyzerNamed(analyzerName).Analyze([]byte(withoutAccents(q.Words)))
	tokens = tokens[:min(len(tokens), maxTerms)]
	if len(tokens) == 0 {
		return bleve.NewMatchNoneQuery()
	}
	var terms []query.Query
	for i, token := range tokens {
		term := string(token.Term)
		others := bleve.NewDisjunctionQuery(boosted("heads", term, 3))
		if !q.AnyWord {
			others.AddQuery(boosted("words", term, 1))
			// A shorter start would expand to much of the vocabulary.
			if i == len(tokens)-1 && len(term) >= 3 {
				others.AddQuery(prefix("names", term, 2), prefix("heads", term, 0.5), prefix("words", term, 0.2))
			}
		}
		// Only the names score in an entity that they match: its other mentions
		// would rank a long chain below a passing mention.
		unnamed := query.NewBooleanQuery([]query.Query{others}, nil, []query.Query{keyword("names", term)})
		terms = append(terms, bleve.NewDisjunctionQuery(boosted("names", term, 100), unnamed))
	}
	if q.AnyWord {
		return bleve.NewDisjunctionQuery(terms...)
	}
	return bleve.NewConjunctionQuery(terms...)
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
