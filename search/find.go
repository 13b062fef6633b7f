package search

// View is what a result has one row for.
type View string

// The views.
const (
	Mentions       View = "mentions"
	Entities       View = "entities"
	Documents      View = "documents"
	CorpusEntities View = "corpus-entities"
)

// Request is a query in the language of docs/search.md.
type Request struct {
	// Project, Annotator and Hidden are as in a Query.
	Project, Annotator int64
	Hidden             []int64
	Query              string
	View               View
	// Owners has the names of those who may own layers, by id.
	Owners map[int64]string
}

// Result is all that matches a request. Updates of the index leave it as it is.
type Result struct {
	scope *scope
	view  View
	// hits has those of a row together, and within them those of a document and of an entity.
	hits []hit
	// starts has where each row starts in hits, and then where the last ends.
	starts []int32
}

// hit is a matching mention, by its places in a scope and in a sheet.
type hit struct{ layer, mention int32 }

// Find fails only with a *QueryError.
func (x *Index) Find(r Request) (*Result, error) {
	query, err := parse(r.Query)
	if err != nil {
		return nil, err
	}
	s, err := newScope(x.corpus(r.Project), r, query)
	if err != nil {
		return nil, err
	}
	found, err := s.match(query)
	if err != nil {
		return nil, err
	}
	result := &Result{scope: s, view: r.View, hits: s.hits(found, r.View)}
	if r.View == CorpusEntities {
		result.gatherCorpusEntities()
	}
	result.cutRows()
	return result, nil
}

// hits leaves out the mentions that belong to no row of a view.
func (s *scope) hits(found []bool, view View) []hit {
	count := 0
	for _, matched := range found {
		if matched {
			count++
		}
	}
	hits := make([]hit, 0, count)
	for at, l := range s.layers {
		for i, matched := range l.part(found) {
			if matched && (view != Entities || l.columns[entityColumn][i] != l.nonReferring) &&
				(view != CorpusEntities || l.columns[corpusEntityColumn][i] != 0) {
				hits = append(hits, hit{int32(at), int32(i)})
			}
		}
	}
	return hits
}

func (r *Result) value(c column, h hit) id { return r.scope.layers[h.layer].columns[c][h.mention] }

// gatherCorpusEntities is a counting sort, which keeps the order within each.
func (r *Result) gatherCorpusEntities() {
	next := make([]int32, len(r.scope.corpusEntities.values)+1)
	for _, h := range r.hits {
		next[r.value(corpusEntityColumn, h)+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	gathered := make([]hit, len(r.hits))
	for _, h := range r.hits {
		at := &next[r.value(corpusEntityColumn, h)]
		gathered[*at] = h
		*at++
	}
	r.hits = gathered
}

func (r *Result) cutRows() {
	r.starts = make([]int32, 0, len(r.hits)+1)
	for i := range r.hits {
		if i == 0 || r.view == Mentions || !r.together(r.view, r.hits[i-1], r.hits[i]) {
			r.starts = append(r.starts, int32(i))
		}
	}
	r.starts = append(r.starts, int32(len(r.hits)))
}

// together reports whether two hits are of one entity, document or corpus entity.
func (r *Result) together(view View, a, b hit) bool {
	switch view {
	case Documents:
		return r.scope.layers[a.layer].document == r.scope.layers[b.layer].document
	case CorpusEntities:
		return r.value(corpusEntityColumn, a) == r.value(corpusEntityColumn, b)
	default:
		return a.layer == b.layer && r.value(entityColumn, a) == r.value(entityColumn, b)
	}
}

// Total counts the rows.
func (r *Result) Total() int { return len(r.starts) - 1 }

func (r *Result) hitsOf(row int32) []hit { return r.hits[r.starts[row]:r.starts[row+1]] }
