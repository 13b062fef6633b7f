package agreement

import (
	"slices"

	"referent/annotation"
	"referent/internal/disjoint"
)

// sharedEntity is an entity that two annotators both have, and that one of them
// at least gave an identifier.
type sharedEntity struct {
	// at is the most telling of the mentions that they share.
	at          Markable
	identifiers [2][]annotation.Identifier
}

// sharedEntities pairs the entities of which each is the other's best match. A
// disagreement within the document is then not counted again across documents.
func (a *Alignment) sharedEntities(x, y *side) []sharedEntity {
	identified := func(e entity) bool { return len(e.Identifiers) > 0 }
	if a.options.WithinDocuments || !slices.ContainsFunc(x.entities, identified) && !slices.ContainsFunc(y.entities, identified) {
		return nil
	}
	type cell struct {
		entities [2]int
		items    []int
	}
	var cells []cell
	position := map[[2]int]int{}
	for item := range a.kinds {
		entities := [2]int{x.marks[item].entity, y.marks[item].entity}
		if slices.Contains(entities[:], nowhere) {
			continue
		}
		if _, seen := position[entities]; !seen {
			position[entities], cells = len(cells), append(cells, cell{entities: entities})
		}
		c := &cells[position[entities]]
		c.items = append(c.items, item)
	}
	slices.SortStableFunc(cells, func(p, q cell) int { return len(q.items) - len(p.items) })
	var shared []sharedEntity
	metX, metY := make([]bool, len(x.entities)), make([]bool, len(y.entities))
	for _, c := range cells {
		inX, inY := c.entities[0], c.entities[1]
		if !metX[inX] && !metY[inY] && (identified(x.entities[inX]) || identified(y.entities[inY])) {
			shared = append(shared, sharedEntity{
				a.mention(a.telling(c.items)), [2][]annotation.Identifier{x.entities[inX].Identifiers, y.entities[inY].Identifiers},
			})
		}
		metX[inX], metY[inY] = true, true
	}
	return shared
}

// corpusLinks is how two annotators join the entities that they share. Each pair
// is measured apart, since nobody can link to a document that they did not have.
type corpusLinks struct {
	pair     Pair
	entities []*sharedEntity
	*labelling
}

func linksOf(tallies []*Tally, selection Selection) []corpusLinks {
	entities := map[Pair][]*sharedEntity{}
	for _, t := range tallies {
		for _, own := range t.pairs {
			if selection.Takes(own.pair) {
				for i := range own.entities {
					entities[own.pair] = append(entities[own.pair], &own.entities[i])
				}
			}
		}
	}
	var links []corpusLinks
	for _, pair := range sortedPairs(entities) {
		links = append(links, corpusLinks{pair, entities[pair], labelLinks(entities[pair])})
	}
	return links
}

// labelLinks labels each entity with those that it is joined to. Entities that
// neither annotator links to another document get no label, or their number
// would drown the rest.
func labelLinks(entities []*sharedEntity) *labelling {
	l := &labelling{rule: Exclusive.rule()}
	crosses := make([]bool, len(entities))
	for annotator := range 2 {
		labels := make([]label, len(entities))
		for _, members := range joined(entities, annotator) {
			own := l.label(members)
			// Entities come by document, so the ends tell.
			several := entities[members[0]].at.Document != entities[members[len(members)-1]].at.Document
			for _, i := range members {
				labels[i], crosses[i] = own, crosses[i] || several
			}
		}
		l.of = append(l.of, labels)
	}
	for i, e := range entities {
		if l.kinds = append(l.kinds, e.at.Kind); !crosses[i] {
			l.of[0][i], l.of[1][i] = noLabel, noLabel
		}
	}
	l.findOverlaps(len(entities))
	return l
}

// joined divides entities into those to which an annotator gave one identifier.
func joined(entities []*sharedEntity, annotator int) [][]int {
	groups, bearer := disjoint.New(len(entities)), map[annotation.Identifier]int{}
	for i, e := range entities {
		for _, identifier := range e.identifiers[annotator] {
			if other, seen := bearer[identifier]; seen {
				groups.Join(i, other)
			}
			bearer[identifier] = i
		}
	}
	members := make([][]int, len(entities))
	for i := range entities {
		members[groups.Root(i)] = append(members[groups.Root(i)], i)
	}
	return slices.DeleteFunc(members, func(group []int) bool { return group == nil })
}

// linkTallies hold each pair's alpha on links, by kind of mention.
type linkTallies map[Pair]*[kindCount]alphaTally

func tallyLinks(tallies []*Tally, selection Selection) linkTallies {
	counted := linkTallies{}
	for _, links := range linksOf(tallies, selection) {
		counted[links.pair] = links.tally([]int{0, 1})
	}
	return counted
}

// figure pools the pairs, each weighed by its number of decisions.
func (counted linkTallies) figure(selection Selection) Figure {
	var figure Figure
	var observed, expected float64
	for _, pair := range sortedPairs(counted) {
		if !selection.Takes(pair) {
			continue
		}
		t := &counted[pair][selection.Kind]
		o, e := t.disagreement(masi)
		observed, expected = observed+o*float64(t.items), expected+e*float64(t.items)
		figure.Items, figure.Disputed = figure.Items+t.items, figure.Disputed+t.disputed
	}
	figure.Value = alpha(observed, expected)
	return figure
}
