// Package score measures how well one annotation, the response, matches
// another, the key. docs/scoring.md defines the measures.
//
// Scoring has four steps. Documents are paired and their texts laid on one
// axis; each side's mentions are gathered into entities; the mentions of the
// two sides are aligned; and the metrics are read from a table of what each
// key entity shares with each response entity.
package score

import (
	"cmp"
	"fmt"
	"slices"

	"referent/annotation"
)

// Document is a text with the layer to score.
type Document struct {
	Document *annotation.Document
	Layer    *annotation.Layer
}

// Match says when a key mention and a response mention count as the same.
type Match string

// The ways to match.
const (
	// Exact needs the same characters.
	Exact Match = "exact"
	// Partial also takes a response that lies inside the key and holds its head.
	Partial Match = "partial"
	// Head needs the same head word, whatever the spans.
	Head Match = "head"
)

// Options choose what is measured. The zero value is exact matching within
// documents, with singletons.
type Options struct {
	Match Match
	// DropSingletons removes entities of one mention from each side before
	// mentions are aligned.
	DropSingletons bool
	// CrossDocument joins the entities of a side that share an identifier.
	CrossDocument bool
}

// Metric is one measure. Each figure is from 0 to 1.
type Metric struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Result holds the measures, micro-averaged over documents.
type Result struct {
	Mentions Metric `json:"mentions"`
	MUC      Metric `json:"muc"`
	BCubed   Metric `json:"bcubed"`
	CEAFe    Metric `json:"ceafe"`
	LEA      Metric `json:"lea"`
	// CoNLL is the mean of the F1 of MUC, BCubed and CEAFe.
	CoNLL float64 `json:"conll"`
	// Warnings name what was left out or counted as empty.
	Warnings []string `json:"warnings"`
}

// Compare scores response against key. Documents pair by name, and paired
// documents must have the same text apart from white space.
func Compare(key, response []Document, options Options) (*Result, error) {
	var notes warnings
	sum, err := count(key, response, options, &notes)
	if err != nil {
		return nil, err
	}
	result := sum.Result()
	result.Warnings = notes.lines()
	return result, nil
}

// Count scores one document. Adding the counts of several gives what Compare
// gives for them within documents.
func Count(key, response Document, options Options) (Counts, error) {
	return count([]Document{key}, []Document{response}, options, &warnings{})
}

func count(key, response []Document, options Options, notes *warnings) (Counts, error) {
	options.Match = cmp.Or(options.Match, Exact)
	if !slices.Contains([]Match{Exact, Partial, Head}, options.Match) {
		return Counts{}, fmt.Errorf("there is no way to match called %q; choose exact, partial or head", options.Match)
	}
	pairs, err := pairDocuments(key, response, notes)
	if err != nil {
		return Counts{}, err
	}
	together := 1
	if options.CrossDocument {
		together = len(pairs)
	}
	var sum Counts
	for scope := range slices.Chunk(pairs, together) {
		sum.Add(countTable(tabulate(scope, options, notes)))
	}
	return sum, nil
}

// tabulate makes the table of documents whose entities are scored together.
func tabulate(scope []pair, options Options, notes *warnings) *table {
	keys, responses := make([]*version, len(scope)), make([]*version, len(scope))
	for i, p := range scope {
		keys[i], responses[i] = p.key, p.response
	}
	key := gather("key", keys, options, notes)
	response := gather("response", responses, options, notes)
	shared := map[[2]int]int{}
	for i, p := range scope {
		for k, r := range align(key.mentions[i], response.mentions[i], p.key, options.Match) {
			shared[[2]int{k.entity, r.entity}]++
		}
	}
	return newTable(key.sizes, response.sizes, shared)
}
