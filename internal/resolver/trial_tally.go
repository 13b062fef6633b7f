package resolver

import (
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/resolver/feature"
	"referent/internal/resolver/pairwise"
)

// Tally counts the links that were made, those of the key, and those in both.
type Tally struct{ Made, Wanted, Right int }

// Add adds the counts of other.
func (t *Tally) Add(other Tally) {
	t.Made, t.Wanted, t.Right = t.Made+other.Made, t.Wanted+other.Wanted, t.Right+other.Right
}

// tallyPronouns takes any mention of a pronoun's true entity as its antecedent.
func (doc heldOut) tallyPronouns(response *annotation.Layer) (tally Tally) {
	counts := func(m *annotation.Mention) bool {
		p := doc.profile(m.Span)
		return p != nil && p.IsThirdPerson()
	}
	truth, begun := map[string]annotation.EntityID{}, map[annotation.EntityID]bool{}
	for _, m := range doc.key.Mentions() {
		if m.Entity != "" && begun[m.Entity] && counts(m) {
			tally.Wanted++
		}
		truth[m.Span.String()], begun[m.Entity] = m.Entity, true
	}
	for _, m := range response.Mentions() {
		if antecedents := m.First().Antecedents; len(antecedents) > 0 && counts(m) {
			tally.Made++
			if entity := truth[m.Span.String()]; entity != "" && entity == truth[response.Mention(antecedents[0]).Span.String()] {
				tally.Right++
			}
		}
	}
	return tally
}

// tallyOtherHeads takes any mention of a nominal's true entity as its antecedent.
func (doc heldOut) tallyOtherHeads(response *annotation.Layer) Tally {
	truth, wanted := map[string]annotation.EntityID{}, map[string]bool{}
	for _, m := range doc.key.Mentions() {
		truth[m.Span.String()] = m.Entity
	}
	for _, m := range doc.withOtherHeads(doc.key) {
		wanted[m.Span.String()] = true
	}
	tally := Tally{Wanted: len(wanted)}
	for _, m := range doc.withOtherHeads(response) {
		tally.Made++
		antecedents, span := m.First().Antecedents, m.Span.String()
		if len(antecedents) > 0 && wanted[span] && truth[span] == truth[response.Mention(antecedents[0]).Span.String()] {
			tally.Right++
		}
	}
	return tally
}

func (doc heldOut) tallyListed() (tally Tally) {
	const listed = 3
	d := doc.discourse(doc.key.Mentions())
	for _, m := range doc.withOtherHeads(doc.key) {
		candidates := d.candidates(slices.Index(d.mentions, m), listed)
		found := slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Entity == m.Entity })
		tally.Add(Tally{1, 1, int(learn.Flag(found))})
	}
	return tally
}

func (doc heldOut) withOtherHeads(layer *annotation.Layer) (nominals []*annotation.Mention) {
	for _, entity := range layer.Entities() {
		heads := map[learn.Value]bool{}
		for _, m := range layer.Members(entity.ID) {
			if p := doc.profile(m.Span); p != nil {
				if len(heads) > 0 && !heads[p.HeadStem()] && p.IsFreeNominal() {
					nominals = append(nominals, m)
				}
				heads[p.HeadStem()] = true
			}
		}
	}
	return nominals
}

// RunOnNames trains a classifier on pairs of true mentions that are names, and
// tallies its answers in each dev document. With onlyUnlike, it leaves out the
// pairs that are spelled alike.
func (t *Trial) RunOnNames(ctx context.Context, spec pairwise.Spec, onlyUnlike bool) ([]Tally, error) {
	if err := spec.CheckFor(pairwise.Learners); err != nil {
		return nil, err
	}
	trainer := pairwise.NewTrainer(spec, t.seed)
	for _, l := range t.lessons {
		l.eachNamePair(onlyUnlike, trainer.Add)
	}
	classifier, err := trainer.Train(t.session(ctx))
	if err != nil {
		return nil, err
	}
	judge, tallies := classifier.Judge(), make([]Tally, len(t.dev))
	for i, doc := range t.dev {
		l := lesson{discourse: doc.discourse(doc.key.Mentions())}
		for _, m := range l.mentions {
			l.truth = append(l.truth, m.Entity)
		}
		l.eachNamePair(onlyUnlike, func(p feature.Pair, corefer bool) {
			made, wanted := int(learn.Flag(judge(p) > likelierThanNot)), int(learn.Flag(corefer))
			tallies[i].Add(Tally{made, wanted, made * wanted})
		})
	}
	return tallies, ctx.Err()
}

// eachNamePair pairs a name with at most the thousand names before it.
func (l lesson) eachNamePair(onlyUnlike bool, visit func(p feature.Pair, corefer bool)) {
	const mostEarlier = 1000
	var earlier []int
	for place := range l.mentions {
		name := l.profileAt(place)
		if name == nil || !name.IsName() || l.truth[place] == "" {
			continue
		}
		for _, other := range slices.Backward(earlier[max(len(earlier)-mostEarlier, 0):]) {
			if antecedent := l.profileAt(other); !onlyUnlike || !name.HasNameOf(antecedent) {
				visit(feature.Pair{Anaphor: name, Antecedent: antecedent, Distance: place - other, Entity: &feature.Entity{}}, l.corefer(place, other))
			}
		}
		earlier = append(earlier, place)
	}
}
