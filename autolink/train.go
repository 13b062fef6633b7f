package autolink

import (
	"context"
	"fmt"
	"math"
	"slices"

	"referent/annotation"
	"referent/internal/alias"
	"referent/internal/cluster"
	"referent/internal/firstorder"
	"referent/internal/words"
)

// TrainOptions are those of Train. The zero value is the usual choice.
type TrainOptions struct {
	// Base is the model to start from. Nil stands for Builtin.
	Base *Model
	// Fresh ignores the weights of Base, which takes thousands of decisions.
	Fresh bool
	// All trains the classifier of LinkOptions.All instead. The other one stays that of Base.
	All bool
	// Also are further corpora to learn from, each with corpus entities of its own.
	Also []*Corpus
	Seed uint64
	// Progress, when set, hears how far training is.
	Progress func(done, total int)
}

// TooFewDecisions is the error for a corpus that cannot teach anything.
type TooFewDecisions struct {
	// Same and Different count the decided pairs among those that the linker compares.
	Same, Different int
}

const leastSame, leastDifferent = 10, 3

func (e *TooFewDecisions) Error() string {
	return fmt.Sprintf("there is too little to learn from: among entities with like names, it needs %d pairs that are confirmed as the same and %d known to differ, and has %s and %s",
		leastSame, leastDifferent, words.Number(e.Same), words.Number(e.Different))
}

// Train learns from people's decisions. Two entities are the same when both
// are confirmed in one corpus entity. They differ when they are confirmed in two,
// or when one is rejected from the other's. The weights leave those of the base
// only as far as the decisions demand.
func Train(ctx context.Context, c *Corpus, o TrainOptions) (*Model, error) {
	lessons, _, err := lessonsOf(ctx, append([]*Corpus{c}, o.Also...), o.All)
	if err != nil {
		return nil, err
	}
	return o.train(ctx, lessons)
}

// hunches are where fresh training starts, in log-odds. They were set by hand,
// for facts that the open corpora show too seldom to learn.
var hunches = map[firstorder.Fact]float32{
	sameName: 4, closestNames[alias.Synonym]: 3, closestNames[alias.FullerName]: 4, closestNames[alias.Acronym]: 4,
	closestNames[alias.Abbreviation]: 2, closestNames[alias.Classified]: 1, closestNames[alias.Spelling]: 1, partialName: 1,
	closestNames[alias.OtherForename]: -2, synonymNames: 2, distinctNames: -1, qualifiedName: -2, renumberedName: -1.5,
	onlyGeneric: -1, titleName: -1, otherAfter: -1, otherSubtype: -0.5, sameRelation: 1, knownInstance: 1,
	closestNames[alias.Derived]: 1.5, lesserName: 1,
}

func (o TrainOptions) base() (*Model, error) {
	if o.Base != nil {
		return o.Base, nil
	}
	return Builtin()
}

func (o TrainOptions) train(ctx context.Context, lessons []firstorder.Lesson) (*Model, error) {
	// A shipped weight stands for much evidence, and a weight of 0 for none.
	const fromBase, fromNothing = 60, 8
	base, err := o.base()
	if err != nil {
		return nil, err
	}
	m, training := *base, firstorder.Training{Base: firstorder.Untrained(vocabulary, hunches), Stiffness: fromNothing, Seed: o.Seed, Progress: o.Progress}
	part := m.parts.of(o.All)
	if !o.Fresh {
		// Each decision settles many pairs, which are not that many pieces of evidence.
		pairs, entities := 0, 0
		for _, lesson := range lessons {
			pairs, entities = pairs+len(lesson.Candidates), entities+lesson.Items
		}
		training.Base, training.Stiffness = *part, fromBase*max(3, float64(pairs)/float64(entities))
	}
	if *part, err = firstorder.Train(ctx, lessons, training); err != nil {
		return nil, err
	}
	return &m, nil
}

func lessonsOf(ctx context.Context, corpora []*Corpus, all bool) (lessons []firstorder.Lesson, tasks []*task, err error) {
	var counts TooFewDecisions
	for _, c := range corpora {
		t, err := newTask(ctx, c, func(position int) bool {
			e := &c.Entities[position]
			return (all || named(e)) && (e.confirmedIn() != "" || len(e.Rejected) > 0)
		})
		if err != nil {
			return nil, nil, err
		}
		lesson := firstorder.Lesson{Problem: t.problem(t.candidates(all)), Same: t.decided}
		lesson.Weight = t.novelty(lesson.Candidates)
		for _, pair := range lesson.Candidates {
			if same, known := t.decided(pair.A, pair.B); same {
				counts.Same++
			} else if known {
				counts.Different++
			}
		}
		if err := c.Knowledge.Err(); err != nil {
			return nil, nil, err
		}
		lessons, tasks = append(lessons, lesson), append(tasks, t)
	}
	if counts.Same < leastSame || counts.Different < leastDifferent {
		return nil, nil, &counts
	}
	return lessons, tasks, nil
}

// novelty counts a pair for less the more often its two names are paired, so
// that one name in every document does not drown the rest.
func (t *task) novelty(candidates []cluster.Pair) func(a, b int) float64 {
	pairing := func(a, b int) uint64 { return t.items[a].wordingKey() + t.items[b].wordingKey() }
	counts := map[uint64]int{}
	for _, pair := range candidates {
		counts[pairing(pair.A, pair.B)]++
	}
	return func(a, b int) float64 { return 1 / math.Sqrt(float64(max(counts[pairing(a, b)], 1))) }
}

func (it *item) wordingKey() uint64 {
	if len(it.names) > 0 {
		return key(it.names[0].Core, 0)
	}
	return key(it.head, 1)
}

func (e *Entity) confirmedIn() annotation.CorpusEntityID {
	if e.Confirmed {
		return e.Fixed
	}
	return ""
}

func (t *task) decided(a, b int) (same, known bool) {
	x, y := t.items[a].confirmedIn(), t.items[b].confirmedIn()
	if x != "" && y != "" {
		return x == y, true
	}
	return false, y != "" && slices.Contains(t.items[a].Rejected, y) || x != "" && slices.Contains(t.items[b].Rejected, x)
}
