package score

import "slices"

// scope is documents whose entities are scored together, with their mentions
// aligned.
type scope struct {
	pairs         []pair
	key, response clustering
	table         *table
}

func newScope(pairs []pair, options Options, notes *warnings) *scope {
	keys, responses := make([]*version, len(pairs)), make([]*version, len(pairs))
	for i, p := range pairs {
		keys[i], responses[i] = p.key, p.response
	}
	s := &scope{pairs: pairs, key: gather("key", keys, options, notes), response: gather("response", responses, options, notes)}
	shared := map[[2]int]int{}
	for i, p := range pairs {
		p.align(s.key.mentions[i], s.response.mentions[i], options)
		for _, k := range s.key.mentions[i] {
			if k.twin != nil {
				shared[[2]int{k.entity, k.twin.entity}]++
			}
		}
	}
	s.table = newTable(s.key.sizes, s.response.sizes, shared)
	return s
}

func measure(pairs []pair, options Options, notes *warnings) (Counts, error) {
	s := newScope(pairs, options, notes)
	var c Counts
	c.chains, c.splits = s.countChains(options)
	if !options.AllMeasures {
		return c, nil
	}
	c.all = true
	c.clusters = countClusters(s.table)
	for i, p := range pairs {
		c.overlap.add(p.mentionOverlap(s.key.mentions[i], s.response.mentions[i]))
		c.zeros.add(zeroAnaphora(s.key.mentions[i], s.response.mentions[i]))
		c.nonReferring.add(nonReferring(s.key.placed[i], s.response.placed[i]))
		c.bridging.add(countBridging(s.key.placed[i], s.response.placed[i]))
	}
	c.ace = s.countACE()
	if !options.SplitAntecedents && slices.ContainsFunc(slices.Concat(s.key.placed, s.response.placed), hasPlural) {
		withSplits := options.forSplitAntecedents()
		_, c.splits = newScope(pairs, withSplits, &warnings{}).countChains(withSplits)
	}
	var err error
	c.deixis, err = s.countDeixis(options)
	return c, err
}

func (o Options) forSplitAntecedents() Options {
	o.SplitAntecedents, o.DropSingletons = true, false
	return o
}

// countChains scores the entities, and the sets of split antecedents on their own.
func (s *scope) countChains(options Options) (chains, splits chainCounts) {
	plurals := newPlurals(s.table, s.key.plurals, s.response.plurals)
	for i, metric := range chainMetrics {
		if i >= cheapMetrics && !options.AllMeasures {
			break
		}
		t := s.table
		if plurals != nil {
			t, splits[i] = plurals.weigh(i)
		}
		if i == mentionsMetric {
			t = s.table // A set is no mention.
		}
		chains[i] = metric(t)
	}
	return chains, splits
}
