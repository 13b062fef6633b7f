package score

import (
	"slices"

	"referent/annotation"
)

// Place is where a mention and its head word stand, in units that are the same
// for all versions of a text. They are not offsets.
type Place struct {
	Span annotation.Span
	Head annotation.Range
}

// Places locates every mention of several versions of one text, in the order of
// Layer.Mentions. The texts may differ as they may in Compare.
func Places(documents []Document) ([][]Place, error) {
	if len(documents) == 0 {
		return nil, nil
	}
	versions := make([]*version, len(documents))
	for i, d := range documents {
		versions[i] = newVersion(d)
	}
	// Only a shorter text is ever shifted.
	longest := slices.MaxFunc(versions, func(a, b *version) int { return a.length() - b.length() })
	places := make([][]Place, len(versions))
	for i, v := range versions {
		if err := (pair{longest, v}).superimpose(&warnings{}); err != nil {
			return nil, err
		}
		for _, m := range v.placeMentions(true) {
			places[i] = append(places[i], Place{m.span, m.head})
		}
	}
	return places, nil
}

// placeMentions puts all the layer's mentions on the axis, in text order.
func (v *version) placeMentions(withHeads bool) []*mention {
	sources := v.layer.Mentions()
	store, mentions := make([]mention, len(sources)), make([]*mention, len(sources))
	for i, source := range sources {
		store[i] = mention{source: source, span: v.place(source.Span), group: none}
		mentions[i] = &store[i]
	}
	v.spreadZeros(mentions)
	if withHeads {
		for _, m := range mentions {
			m.head = v.placeHead(m.source, m.span)
		}
	}
	return mentions
}
