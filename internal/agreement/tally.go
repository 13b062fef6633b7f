package agreement

// Tally is one document's agreement before division. It never changes, and holds
// on to no layer.
type Tally struct {
	Document string
	// Annotators are in the order of their names.
	Annotators []string
	// Undecided counts suggestions that their annotator has not confirmed.
	Undecided int

	everyone   *groupTally
	pairs      []*pairTally
	attributes []attributeTally
}

// groupTally counts for everyone or for a pair. The first is not the sum of the
// others, since alpha weighs an item by how many answered.
type groupTally struct {
	chains                 *[kindCount]alphaTally
	spans, heads           [kindCount]matchTally
	scored, scoredDisputed int
}

type pairTally struct {
	pair Pair
	*groupTally
	scores   scoreTally
	entities []sharedEntity
}

// Tally counts all that the figures need.
func (a *Alignment) Tally() *Tally {
	t := &Tally{Document: a.name}
	for _, s := range a.sides {
		t.Annotators = append(t.Annotators, s.Annotator)
		for _, at := range s.marks {
			if at.firmness == suggested || at.firmness == marked {
				t.Undecided++
			}
		}
	}
	chains, entities := a.chains(), a.entityLabels()
	count := func(group []int) *groupTally {
		g := &groupTally{chains: chains.tally(group), spans: a.tallyMatches(group, false), heads: a.tallyMatches(group, true)}
		g.scored, g.scoredDisputed = countScored(entities, group)
		return g
	}
	for _, pair := range a.pairs() {
		x, y := a.sides[pair[0]], a.sides[pair[1]]
		t.pairs = append(t.pairs, &pairTally{Pair{x.Annotator, y.Annotator}, count(pair), scorePair(x, y), a.sharedEntities(x, y)})
	}
	if t.everyone = t.pairs[0].groupTally; len(t.pairs) > 1 {
		t.everyone = count(a.group(Pair{}))
	}
	for _, at := range a.attributes() {
		t.attributes = append(t.attributes, a.tallyAttribute(at))
	}
	return t
}

// group returns nil for a pair that did not both annotate the document.
func (t *Tally) group(pair Pair) *groupTally {
	if pair == (Pair{}) {
		return t.everyone
	}
	for _, own := range t.pairs {
		if own.pair == pair {
			return own.groupTally
		}
	}
	return nil
}

// Sum measures some documents. CoNLL and LEA are undefined for a kind of mention,
// since they score entities.
func Sum(tallies []*Tally, selection Selection) Figures {
	return sumWith(tallyLinks(tallies, selection), tallies, selection)
}

func sumWith(links linkTallies, tallies []*Tally, selection Selection) Figures {
	var chains alphaTally
	var spans, heads matchTally
	var scored Figure
	scores := map[Pair]*scoreTally{}
	for _, t := range tallies {
		g := t.group(selection.Pair)
		if g == nil {
			continue
		}
		chains.add(&g.chains[selection.Kind])
		spans.add(g.spans[selection.Kind])
		heads.add(g.heads[selection.Kind])
		if selection.Kind != AnyKind {
			continue
		}
		scored.Items, scored.Disputed = scored.Items+g.scored, scored.Disputed+g.scoredDisputed
		for _, own := range t.pairs {
			if selection.Takes(own.pair) {
				entry(scores, own.pair).add(own.scores)
			}
		}
	}
	figures := Figures{Spans: spans.figure(), Heads: heads.figure(), CrossDocument: links.figure(selection)}
	for distance, key := range distanceKeys {
		figures[key] = chains.figure(distance)
	}
	var conll, lea []*float64
	for _, pair := range sortedPairs(scores) {
		conll, lea = append(conll, scores[pair].conll()), append(lea, scores[pair].lea())
	}
	figures[CoNLL] = Figure{mean(conll), scored.Items, scored.Disputed}
	figures[LEA] = Figure{mean(lea), scored.Items, scored.Disputed}
	return figures
}
