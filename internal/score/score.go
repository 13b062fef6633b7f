// Package score measures how well one annotation, the response, matches
// another, the key. docs/scoring.md defines the measures.
//
// Scoring has four steps. Documents are paired and their texts laid on one
// axis; each side's mentions are gathered into entities; the mentions of the
// two sides are aligned; and the metrics are read from a table of what each
// key entity shares with each response entity.
package score

import "referent/annotation"

// Document is a text with the layer to score.
type Document struct {
	Document *annotation.Document
	Layer    *annotation.Layer
}

// Corpus is what a response scores on all the documents of a key.
type Corpus struct {
	Total Counts
	// Documents are in the key's order. There are none across documents, where
	// the total is not a sum of parts.
	Documents []DocumentCounts
	// Warnings name what was left out or counted as empty.
	Warnings []string
}

// DocumentCounts are the counts of the key document with this name.
type DocumentCounts struct {
	Name string
	Counts
}

// Result divides the total.
func (c *Corpus) Result() *Result {
	result := c.Total.Result()
	result.Warnings = c.Warnings
	return result
}

// Compare scores response against key. Documents pair by name, and paired
// documents must have the same text apart from white space.
func Compare(key, response []Document, options Options) (*Result, error) {
	corpus, err := CountCorpus(key, response, options)
	if err != nil {
		return nil, err
	}
	return corpus.Result(), nil
}

// Count scores one document. Adding the counts of several gives what Compare
// gives for them within documents.
func Count(key, response Document, options Options) (Counts, error) {
	corpus, err := CountCorpus([]Document{key}, []Document{response}, options)
	if err != nil {
		return Counts{}, err
	}
	return corpus.Total, nil
}

// CountCorpus is Compare before division, with each document's share.
func CountCorpus(key, response []Document, options Options) (*Corpus, error) {
	if err := options.settle(); err != nil {
		return nil, err
	}
	var notes warnings
	pairs, err := pairDocuments(key, response, &notes)
	if err != nil {
		return nil, err
	}
	corpus := &Corpus{}
	if options.CrossDocument {
		if corpus.Total, err = measure(pairs, options, &notes); err != nil {
			return nil, err
		}
	} else {
		for i, p := range pairs {
			counts, err := measure(pairs[i:i+1], options, &notes)
			if err != nil {
				return nil, err
			}
			corpus.Total.Add(counts)
			corpus.Documents = append(corpus.Documents, DocumentCounts{p.key.doc.Name, counts})
		}
	}
	corpus.Warnings = notes.lines()
	return corpus, nil
}
