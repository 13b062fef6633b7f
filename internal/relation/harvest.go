package relation

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/nlp"
)

// What a harvest takes, by a pair's probability of stating a relation.
const (
	// sure is enough on its own.
	sure = 0.5
	// plausible is enough when the same two names have that relation elsewhere.
	plausible = 0.1
	// hopeless makes a pair a lesson in what states no relation.
	hopeless = 0.05
)

// fact is a type of relation between two names.
type fact struct{ relation, from, to string }

// fact fails unless the chains of both arguments have a name.
func (r reading) fact() (fact, bool) {
	from, to := r.from.chained.name, r.to.chained.name
	if r.Symmetric() {
		from, to = min(from, to), max(from, to)
	}
	return fact{r.Type, from, to}, from != "" && to != ""
}

// facts has the documents that state each fact, up to two.
type facts map[fact][]*annotation.Document

func (known facts) note(r reading, doc *annotation.Document) {
	if f, named := r.fact(); named && len(known[f]) < 2 && !slices.Contains(known[f], doc) {
		known[f] = append(known[f], doc)
	}
}

func (known facts) statedOutside(r reading, doc *annotation.Document) bool {
	f, _ := r.fact()
	return slices.ContainsFunc(known[f], func(other *annotation.Document) bool { return other != doc })
}

// guess is what a model makes of an unlabelled pair.
type guess struct {
	*pair
	finding
	doc *annotation.Document
}

// harvest finds further lessons in unlabelled text. Two names that one document
// relates are mostly related wherever they meet, which teaches new wordings.
func (m *Model) harvest(ctx context.Context, labelled []lesson, options TrainOptions) (harvested []lesson, err error) {
	guesses, err := m.guesses(ctx, options)
	known := facts{}
	for _, l := range labelled {
		for _, r := range l.right {
			known.note(r, l.source.Document)
		}
	}
	for _, g := range guesses {
		if g.probability >= sure {
			known.note(g.reading, g.doc)
		}
	}
	// Of the pairs that join two entities in a sentence, only the likeliest need state their relation.
	type meeting struct {
		tree     *nlp.Tree
		entities entityPair
	}
	met := map[meeting]bool{}
	for _, g := range guesses {
		key := meeting{g.tree, pairOf(g.first.Entity, g.second.Entity)}
		switch {
		case met[key]:
		case g.probability >= sure, g.probability >= plausible && known.statedOutside(g.reading, g.doc):
			met[key], harvested = true, append(harvested, lesson{pair: g.pair, right: []reading{g.reading}})
		case g.probability < hopeless:
			harvested = append(harvested, lesson{pair: g.pair})
		}
	}
	return harvested, err
}

// guesses returns the likeliest first.
func (m *Model) guesses(ctx context.Context, options TrainOptions) (guesses []guess, err error) {
	var c choice
	for i, e := range options.Unlabelled {
		options.report("harvesting", i, len(options.Unlabelled))
		pairs, err := e.pairs(ctx)
		if err != nil {
			return nil, err
		}
		for j := range pairs {
			if c.offer(m.Senses, &pairs[j], withChains, nil); len(c.readings) > 1 {
				r, probability := c.likeliest(m.Weights)
				guesses = append(guesses, guess{&pairs[j], finding{r, probability}, e.Document})
			}
		}
	}
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.probability, a.probability) })
	return guesses, nil
}
