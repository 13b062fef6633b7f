package jsonlines

import (
	"slices"
	"strings"

	"referent/internal/format"
	"referent/internal/format/wordwise"
)

const (
	keyChains    = "clusters"
	keyPredicted = "predicted_clusters"
	// keySpans is what wl-coref calls them once it has prepared or predicted a file.
	keySpans = "span_clusters"
)

var chainKeys = []format.Option{
	{Value: keyChains, Title: "the annotation"},
	{Value: keySpans, Title: "wl-coref's annotation or output"},
	{Value: keyPredicted, Title: "a system's output, as suggestions", Response: true},
}

// chains are the spans of each entity.
type chains [][][]int

const chainsShape = "a list of entities, each a list of [start, end]"

func hasNumbers(value string) bool { return strings.ContainsAny(value, "0123456789") }

// chooseChains takes the first key under which a document has mentions. It holds
// for the whole file, so that annotation and a system's output are never mixed.
func chooseChains(f *wordwise.File, documents []*document) string {
	var filled, empty []format.Option
	for _, key := range chainKeys {
		if slices.ContainsFunc(documents, func(d *document) bool { return hasNumbers(d.raw(key.Value)) }) {
			filled = append(filled, key)
		} else if slices.ContainsFunc(documents, func(d *document) bool { return d.raw(key.Value) != "" }) {
			empty = append(empty, key)
		}
	}
	if filled == nil {
		return keyChains
	}
	return f.Choose(format.Choice{Key: "jsonlines.chains", Question: "Which key holds the chains to read?", Options: append(filled, empty...)})
}

// chooseEnds reports whether a span's end is the unit after it. That is so in
// wl-coref's variant, unless a span shows otherwise.
func chooseEnds(f *wordwise.File, documents []*document) (exclusive bool) {
	var flat, endsAtStart, endsPastLast bool
	for _, d := range documents {
		flat = flat || d.isFlat()
		for _, entity := range d.chains {
			for _, span := range entity {
				if len(span) == 2 {
					endsAtStart, endsPastLast = endsAtStart || span[0] == span[1], endsPastLast || span[1] == len(d.wordAt)
				}
			}
		}
	}
	options := []format.Option{{Value: "inclusive", Title: "[3, 3] is one word"}, {Value: "exclusive", Title: "[3, 4] is one word"}}
	if !endsAtStart && (flat || endsPastLast) {
		slices.Reverse(options)
	}
	return f.Choose(format.Choice{Key: "jsonlines.ends", Question: "Does a span include its end?", Options: options}) == "exclusive"
}
