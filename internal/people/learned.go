package people

import (
	"context"
	"errors"
	"slices"
	"strings"

	"referent/internal/cluster"
	"referent/internal/evidence"
	"referent/internal/firstorder"
)

var facts = evidence.Vocabulary()

// topicCount is the report's, for each name.
const topicCount = 200

// learned runs the discriminative model of section 2.3 of the report.
func learned(topics int, search firstorder.Search) clusterer {
	return func(ctx context.Context, m *Model, p *problem) ([]int, error) {
		model := m.WithTopics
		if topics == 0 {
			model = m.WithoutTopics
		}
		if model == nil {
			return nil, errors.New("this method needs a model that was trained on labelled pages")
		}
		compared, err := p.compared(ctx, topics)
		if err != nil {
			return nil, err
		}
		return model.Cluster(ctx, compared, search)
	}
}

func trainLearned(ctx context.Context, names []Labelled, topics int, seed uint64) (*firstorder.Model, error) {
	lessons := make([]firstorder.Lesson, len(names))
	for i, l := range names {
		p, err := prepare(ctx, l.Question())
		if err == nil {
			lessons[i].Problem, err = p.compared(ctx, topics)
		}
		if err != nil {
			return nil, err
		}
		key := l.keyOf(p)
		lessons[i].Same = func(a, b int) (same, known bool) {
			// A page about several people would tie them all together.
			return key[a][0] == key[b][0], len(key[a]) == 1 && len(key[b]) == 1
		}
	}
	return firstorder.Train(ctx, lessons, firstorder.Training{Seed: seed})
}

func (p *problem) compared(ctx context.Context, topics int) (firstorder.Problem, error) {
	const largestChanged = 40
	compared := firstorder.Problem{Items: len(p.readings), Vocabulary: facts, Whole: largestChanged, Together: p.known.Together, Apart: p.known.Apart}
	var documents []evidence.Document
	var items []evidence.Item
	for b, r := range p.readings {
		near := slices.DeleteFunc(slices.Clone(r.terms), func(t term) bool { return t.distance > windowReach })
		doc := evidence.NewDocument(phrased(r.title), phrased(r.terms))
		doc.Names, doc.Bold, doc.Links = bagOf(namesIn(r.terms)), bagOf(keysOf(r.bold)), bagOf(r.sites)
		documents = append(documents, doc)
		items = append(items, evidence.Item{Document: b, Window: bagOf(keysOf(near)), Nearby: bagOf(namesIn(near))})
		for a := range b {
			compared.Candidates = append(compared.Candidates, cluster.Pair{A: a, B: b})
		}
	}
	contexts, err := evidence.Weigh(ctx, documents, items, topics)
	if err != nil {
		return compared, err
	}
	compared.Compare = contexts.Compare
	return compared, nil
}

func bagOf(words []string) evidence.Bag { return evidence.Count(evidence.TermsOf(words)) }

// phrased has a 0 wherever punctuation ends a chunk.
func phrased(terms []term) []evidence.Term {
	var phrased []evidence.Term
	for _, t := range terms {
		if !t.runsOn {
			phrased = append(phrased, 0)
		}
		phrased = append(phrased, evidence.TermOf(t.key))
	}
	return phrased
}

// namesIn takes each run of capitalised words for a name, since taggers do badly on lists and menus.
func namesIn(terms []term) []string {
	var names, run []string
	for i, t := range terms {
		if t.isCapitalised() && evidence.TermOf(t.key) != 0 {
			run = append(run, t.key)
			if i+1 < len(terms) && terms[i+1].runsOn {
				continue
			}
		}
		if len(run) > 0 {
			names, run = append(names, strings.Join(run, " ")), run[:0]
		}
	}
	return names
}
