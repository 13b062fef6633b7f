package resolver

import (
	"cmp"
	"errors"
	"slices"

	"referent/internal/learn"
	"referent/internal/resolver/feature"
)

// networkLinker ranks in two steps. A linear sketch of every candidate makes a
// shortlist, so that a wide window costs little, and a hybrid ranks that.
type networkLinker struct {
	Sketch *learn.Linear `json:"sketch"`
	Ranker *learn.Hybrid `json:"ranker"`
}

func (l *networkLinker) check() error {
	if l.Sketch == nil || l.Sketch.Classes() != 1 {
		return errors.New("its ranker is incomplete")
	}
	return l.Ranker.Check()
}

const (
	// A shortlist has so many antecedents, and so many of one entity.
	shortlistSize, mostOfOneEntity = 12, 3
	// hopeless is the sketch's probability below which an antecedent misses the shortlist.
	hopeless = 0.001
	// unlikely antecedents are learned from, but in use cost more time than they are worth.
	unlikely = 0.01
	// sketchShare is the sketch's part in each probability. It orders the candidates that miss the shortlist.
	sketchShare = 0.02
	// temperature calibrates the ranker's probabilities. It was fitted on held-out documents.
	temperature = 1.15
)

// shortlister is the memory of a networkLinker in one discourse.
type shortlister struct {
	*learn.Chooser
	sketch learn.Scorer
	// least is the sketch's probability below which the chooser skips an antecedent.
	least float64
	// antecedents has the network's view of each mention that has been shortlisted, by place.
	antecedents map[int]*learn.Part
	anaphor     learn.Part
	linear      learn.Features
	deep        learn.Features

	// sketches has the sketch's scores, sketched its probabilities, and shortlist
	// the options of the chooser as indexes into them. The last of each is a new entity.
	sketches  []float32
	sketched  []float64
	shortlist []int
	// skipped are too unlikely for the chooser, and keep the sketch's probability.
	skipped []int
}

func (l *networkLinker) judge(d *discourse, c *choice) verdict {
	if d.shortlister == nil {
		d.shortlister = &shortlister{Chooser: l.Ranker.Chooser(), sketch: l.Sketch, least: unlikely, antecedents: map[int]*learn.Part{}}
	}
	d.shortlister.score(d, c)
	return d.shortlister.verdict(c)
}

func (r *shortlister) score(d *discourse, c *choice) {
	r.makeShortlist(d, c)
	r.Begin()
	r.encodeMention(d, &r.anaphor, c.anaphor, 0)
	listed := r.shortlist
	r.shortlist, r.skipped = r.shortlist[:0], r.skipped[:0]
	for rank, i := range listed {
		pair := c.option(i)
		if pair.Antecedent != nil && r.sketched[i] < r.least {
			r.skipped = append(r.skipped, i)
			continue
		}
		r.shortlist = append(r.shortlist, i)
		if pair.Antecedent != nil && r.antecedents[c.places[i]] == nil {
			r.antecedents[c.places[i]] = &learn.Part{}
			r.encodeMention(d, r.antecedents[c.places[i]], pair.Antecedent, 1)
		}
		row := d.describe(pair)
		row.Category("sketch", learn.Bucket(int(r.sketched[i]*50)), learn.Flag(pair.Antecedent == nil))
		row.Category("sketch rank", learn.Bucket(rank), learn.Flag(pair.Antecedent == nil))
		contexts := pair.Contexts()
		r.linear.Reset()
		r.linear.AddRow(row, contexts[1:]...)
		r.deep.Reset()
		r.deep.AddRow(row, 0)
		if pair.Antecedent == nil {
			r.Add(r.linear, r.deep, &r.anaphor)
		} else {
			r.Add(r.linear, r.deep, &r.anaphor, r.antecedents[c.places[i]])
		}
	}
}

// option returns a pair of the choice or, after the last, that of a new entity.
func (c *choice) option(i int) feature.Pair {
	if i == len(c.pairs) {
		return feature.Pair{Anaphor: c.anaphor}
	}
	return c.pairs[i]
}

func (d *discourse) sketch(pair feature.Pair, f *learn.Features) {
	f.Reset()
	pair.Sketch(f)
	for i := range d.extractors {
		if add := d.extractors[i].Sketch; add != nil {
			add(pair, f)
		}
	}
}

func (r *shortlister) makeShortlist(d *discourse, c *choice) {
	r.sketches, r.shortlist = r.sketches[:0], r.shortlist[:0]
	for i := range len(c.pairs) + 1 {
		d.sketch(c.option(i), &r.linear)
		r.sketches, r.shortlist = append(r.sketches, r.sketch.Score(r.linear)), append(r.shortlist, i)
	}
	r.sketched = learn.Softmax(r.sketches)
	// Of the hopeless ones, the nearest stays, so that there is always a choice to learn from.
	ranked := slices.DeleteFunc(r.shortlist[:len(c.pairs)], func(i int) bool { return i > 0 && r.sketched[i] < hopeless })
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Or(cmp.Compare(r.sketches[b], r.sketches[a]), a-b) })
	r.shortlist = r.shortlist[:0]
	listed := make([]int, len(d.entities))
	for _, i := range ranked {
		if count := &listed[c.pairs[i].Entity.Recency]; *count < mostOfOneEntity && len(r.shortlist) < shortlistSize {
			*count++
			r.shortlist = append(r.shortlist, i)
		}
	}
	r.shortlist = append(r.shortlist, len(c.pairs))
}

// encodeMention describes one mention as the anaphor, side 0, or as an antecedent, side 1.
func (r *shortlister) encodeMention(d *discourse, part *learn.Part, p *feature.Profile, side int) {
	r.deep.Reset()
	r.deep.AddRow(d.describe(feature.Pair{Anaphor: p}), learn.Value(1+side))
	r.Encode(part, learn.Input{Features: r.deep, Dense: p.Dense(), DenseAt: side * feature.DenseSize})
}

func (r *shortlister) verdict(c *choice) verdict {
	scores := r.Scores()
	for option, i := range r.shortlist {
		scores[option] /= temperature
		if i < len(c.pairs) && c.pairs[i].Entity.HasRelativeOf(c.anaphor) {
			scores[option] -= relativePenalty
		}
	}
	probabilities := make([]float64, len(r.sketched))
	for i, p := range r.sketched {
		probabilities[i] = sketchShare * p
	}
	rest := 1.0
	for _, i := range r.skipped {
		probabilities[i], rest = r.sketched[i], rest-r.sketched[i]
	}
	for option, p := range learn.Softmax(scores) {
		probabilities[r.shortlist[option]] += (1 - sketchShare) * rest * p
	}
	return verdictOf(probabilities)
}
