package autolink

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/alias"
	"referent/internal/cluster"
	"referent/internal/firstorder"
	"referent/internal/learn"
)

// Appraisal is what may be wrong with a grouping.
type Appraisal struct {
	// Doubts has one for each entity of the corpus. That of an entity in no group is zero.
	Doubts []Doubt
	// Missed has the likeliest first.
	Missed []MissedLink
}

// Doubt is about a member of a group.
type Doubt struct {
	// Probability is that it does not belong with the others, whatever people have decided.
	Probability float64
	// Reasons are for people to read. A sure member mostly has none.
	Reasons []string
}

// MissedLink is two groups or lone entities that may be one thing.
type MissedLink struct {
	// A and B are the positions of an entity of each: the two that are most alike.
	A, B        int
	Probability float64
	// Evidence is for people to read.
	Evidence []string
}

// Appraise weighs any grouping, in which no entity may stand twice. It looks for
// missed links among entities with names, and leaves out those that Rejected rules out.
func (m *Model) Appraise(ctx context.Context, c *Corpus, groups []Group) (Appraisal, error) {
	groupOf := make([]*Group, len(c.Entities))
	for i := range groups {
		for _, position := range groups[i].Members {
			if position < 0 || position >= len(groupOf) || groupOf[position] != nil {
				return Appraisal{}, fmt.Errorf("group %d has entity %d, which is not in the corpus or is in a group already", i, position)
			}
			groupOf[position] = &groups[i]
		}
	}
	t, err := newTask(ctx, c, func(position int) bool { return named(&c.Entities[position]) || groupOf[position] != nil })
	if err != nil {
		return Appraisal{}, err
	}
	a := &appraiser{task: t}
	a.gather(groupOf)
	across := slices.DeleteFunc(t.candidates(false), func(pair cluster.Pair) bool {
		x, y := a.of[pair.A], a.of[pair.B]
		return x == y || x.rejects(y) || y.rejects(x)
	})
	a.judge, a.namelessJudge = m.parts.Named.Judge(t.problem(across)), m.parts.All.Judge(t.problem(nil))
	var result Appraisal
	if result.Doubts, err = a.doubts(ctx); err != nil {
		return Appraisal{}, err
	}
	result.Missed, err = a.missed(ctx)
	return result, cmp.Or(err, c.Knowledge.Err())
}

type appraiser struct {
	*task
	judge, namelessJudge *firstorder.Judge
	// of has the party of each item.
	of []*party
}

// party is a group, or a lone entity.
type party struct {
	items []int
	// set has a sample to spare, for when one member is taken out.
	set             cluster.Set
	fixed, rejected map[annotation.CorpusEntityID]bool
	// byDocument has up to two members from each document.
	byDocument map[int][]int
	// offers counts its missed links so far.
	offers int
}

func (a *appraiser) gather(groupOf []*Group) {
	note := func(set *map[annotation.CorpusEntityID]bool, ids ...annotation.CorpusEntityID) {
		for _, id := range ids {
			if *set == nil && id != "" {
				*set = map[annotation.CorpusEntityID]bool{}
			}
			if id != "" {
				(*set)[id] = true
			}
		}
	}
	parties := map[*Group]*party{}
	for i, it := range a.items {
		group := groupOf[it.position]
		p := parties[group]
		if p == nil {
			if p = new(party); group != nil {
				parties[group], p.byDocument = p, map[int][]int{}
				note(&p.fixed, group.Fixed)
			}
		}
		if p.items, a.of = append(p.items, i), append(a.of, p); group != nil && len(p.byDocument[it.Document]) < 2 {
			p.byDocument[it.Document] = append(p.byDocument[it.Document], i)
		}
		note(&p.fixed, it.Fixed)
		note(&p.rejected, it.Rejected...)
	}
	for i, p := range a.of {
		if p.items[0] == i {
			p.set = cluster.SetOf(p.items, whole+1)
		}
	}
}

func (p *party) rejects(other *party) bool {
	for id := range other.fixed {
		if p.rejected[id] {
			return true
		}
	}
	return false
}

func (a *appraiser) doubts(ctx context.Context) ([]Doubt, error) {
	doubts := make([]Doubt, len(a.corpus.Entities))
	for i, p := range a.of {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(p.items) < 2 {
			continue
		}
		it, judge := &a.items[i], a.judge
		if !named(it.Entity) {
			judge = a.namelessJudge
		}
		// A member from its own document is always in the sample.
		others := slices.DeleteFunc(slices.Clone(p.byDocument[it.Document]), func(other int) bool { return other == i })
		for _, other := range p.set.Sample {
			if other != i && !slices.Contains(others, other) {
				others = append(others, other)
			}
		}
		doubt := learn.Sigmoid(-judge.Member(i, cluster.Set{Size: len(p.items) - 1, Sample: others}))
		doubts[it.position] = Doubt{doubt, a.reasons(i, others, doubt)}
	}
	return doubts, nil
}

func (a *appraiser) missed(ctx context.Context) ([]MissedLink, error) {
	// A party has its best few, and a few more where it is the best of another.
	const leastProbability, few, most = 0.01, 3, 8
	likely, err := a.judge.Likely(ctx, nil)
	if err != nil {
		return nil, err
	}
	var links []MissedLink
	seen := map[cluster.Pair]bool{}
	for _, s := range likely { // The strongest comes first.
		x, y := a.of[s.A], a.of[s.B]
		parties := cluster.Pair{A: min(x.items[0], y.items[0]), B: max(x.items[0], y.items[0])}
		if seen[parties] || areOtherTimes(&a.items[s.A], &a.items[s.B]) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		seen[parties] = true
		if probability := learn.Sigmoid(a.judge.Between(x.set, y.set, s.Value)); probability >= leastProbability {
			links = append(links, MissedLink{A: s.A, B: s.B, Probability: probability})
		}
	}
	slices.SortStableFunc(links, func(x, y MissedLink) int { return cmp.Compare(y.Probability, x.Probability) })
	var kept []MissedLink
	for _, link := range links {
		if x, y := a.of[link.A], a.of[link.B]; min(x.offers, y.offers) < few && max(x.offers, y.offers) < most {
			x.offers++
			y.offers++
			kept = append(kept, MissedLink{a.items[link.A].position, a.items[link.B].position, link.Probability, a.evidence(link.A, link.B)})
		}
	}
	return kept, nil
}

// areOtherTimes holds for Wednesday and Thursday, which training seldom met and would find alike.
func areOtherTimes(x, y *item) bool {
	return x.kind == "time" && y.kind == "time" && len(x.names) > 0 && len(y.names) > 0 && closest(x.names, y.names).Relation > alias.Synonym
}
