package resolver

import (
	"slices"
	"sort"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/resolver/feature"
)

// discourse is mentions in text order, each with its present entity. Resolving,
// training and the editor all see antecedents through it. It keeps memory from
// one choice to the next, so it is not for concurrent use.
type discourse struct {
	*Prepared
	mentions   []*annotation.Mention
	extractors []feature.Extractor
	profiles   map[int]*feature.Profile

	choice      choice
	entities    map[annotation.EntityID]*feature.Entity
	row         learn.Row
	options     learn.Options
	shortlister *shortlister
	// spare has the memory of the entities of earlier choices.
	spare []*feature.Entity
}

// choice is an anaphor with its possible antecedents, the nearest first.
type choice struct {
	anaphor *feature.Profile
	// places are the antecedents' places among the mentions.
	places []int
	pairs  []feature.Pair
}

func (p *Prepared) discourse(mentions []*annotation.Mention) *discourse {
	d := &discourse{Prepared: p, mentions: mentions, profiles: map[int]*feature.Profile{}, entities: map[annotation.EntityID]*feature.Entity{}}
	for _, name := range p.model.Recipe.Extractors {
		d.extractors = append(d.extractors, feature.Extractors[name])
	}
	return d
}

func (d *discourse) profileAt(place int) *feature.Profile {
	profile, known := d.profiles[place]
	if !known {
		profile = d.profile(d.mentions[place].Span)
		d.profiles[place] = profile
	}
	return profile
}

// choiceFor returns a choice that holds until the next call. Its size has a
// limit, which keeps the time for a document linear in its length.
func (d *discourse) choiceFor(anaphor int) *choice {
	c, limits := &d.choice, d.model.Recipe.Candidates
	*c = choice{anaphor: d.profileAt(anaphor), places: c.places[:0], pairs: c.pairs[:0]}
	if c.anaphor == nil {
		return c
	}
	oldest := max(anaphor-limits.Recent, 0)
	for place := anaphor - 1; place >= oldest; place-- {
		c.places = append(c.places, place)
	}
	c.places = append(c.places, d.withSameWord(c.anaphor, oldest, limits.SameWord)...)
	c.places = slices.DeleteFunc(c.places, func(place int) bool { return d.mentions[place].Entity == "" || d.profileAt(place) == nil })

	clear(d.entities)
	rivals := 0
	for _, place := range c.places {
		id, antecedent := d.mentions[place].Entity, d.profileAt(place)
		entity := d.entities[id]
		if entity == nil {
			if len(d.spare) == len(d.entities) {
				d.spare = append(d.spare, &feature.Entity{})
			}
			entity = d.spare[len(d.entities)]
			*entity = feature.Entity{Recency: len(d.entities), Members: append(entity.Members[:0], antecedent), Rivals: rivals}
			d.entities[id] = entity
			rivals += int(learn.Flag(entity.Suits(c.anaphor)))
		} else {
			entity.Members = append(entity.Members, antecedent)
		}
		c.pairs = append(c.pairs, feature.Pair{Anaphor: c.anaphor, Antecedent: antecedent, Distance: anaphor - place, Entity: entity})
	}
	return c
}

// withSameWord finds mentions before a place, however far, whose head has a word
// of the anaphor's head. It goes by the index of stems, so it parses only the
// sentences that have such a word.
func (d *discourse) withSameWord(anaphor *feature.Profile, before, limit int) []int {
	// A mention that holds a word is at most this many places before the last
	// one that starts by that word.
	const deepestNesting = 4
	if before == 0 {
		return nil
	}
	var places []int
	earlier, horizon := d.mentions[:before], d.mentions[before].Span.Extent().End
	for _, word := range slices.Compact([]int{anaphor.Head.First, anaphor.Anchor, anaphor.Head.Last}) {
		tries := limit
		for token := d.earlier[anaphor.Tree.At(word).Token]; token >= 0 && tries > 0; token = d.earlier[token] {
			r := d.doc.Tokens[token].Range
			if r.Start >= horizon {
				continue
			}
			tries--
			after := sort.Search(before, func(i int) bool { return earlier[i].Span.Extent().Start >= r.End })
			for place := max(after-deepestNesting, 0); place < after; place++ {
				if !earlier[place].Span.Extent().Overlaps(r) {
					continue
				}
				if p := d.profileAt(place); p != nil && p.Head.Range(p.Tree.Sentence).Overlaps(r) {
					places = append(places, place)
				}
			}
		}
	}
	slices.SortFunc(places, func(a, b int) int { return b - a })
	places = slices.Compact(places)
	return places[:min(len(places), limit)]
}

// describe returns a row that holds until the next call. A pair with no
// antecedent stands for a new entity.
func (d *discourse) describe(pair feature.Pair) learn.Row {
	d.row = d.row[:0]
	for _, extractor := range d.extractors {
		if pair.Antecedent != nil && extractor.Pair != nil {
			extractor.Pair(pair, &d.row)
		} else if pair.Antecedent == nil && extractor.New != nil {
			extractor.New(pair.Anaphor, &d.row)
		}
	}
	return d.row
}
