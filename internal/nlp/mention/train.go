package mention

import (
	"cmp"
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
)

var spanPlan = learn.HybridPlan{
	NetworkPlan: learn.NetworkPlan{
		Dense: anchorNumbers + parentNumbers, Hidden: []int{32},
		Rate: 0.05, Caution: 0.01, InputDropout: 0.2, UnitDropout: 0.1, Rarest: 40,
	},
	LinearRate: 0.1, LinearCaution: 0.5, LinearFloor: 0.03,
}

var typePlan = learn.NetworkPlan{
	Dense: describingNumbers, Hidden: []int{64},
	Rate: 0.02, Caution: 0.01, InputDropout: 0.3, UnitDropout: 0.2, Rarest: 8,
}

var levelPlan = learn.NetworkPlan{Hidden: []int{8}, Rate: 0.03, Caution: 0.01, InputDropout: 0.2, Rarest: 10}

const (
	spanEpochs  = 4
	spanDropout = 0.1
	labelEpochs = 6
)

// Example is a sentence, as the tagger and parser see it, with all its mentions.
type Example struct {
	Tree     *nlp.Tree
	Mentions []Annotated
}

// Annotated is a mention of a corpus. What is unknown is empty.
type Annotated struct {
	Words
	Level                annotation.Level
	Type, Subtype, Class string
	// Narrower, when set, lists the types of which Type stands for any one.
	Narrower []string
}

// Train learns a detector. It keeps the lexicon of base and, when no mention
// has a level or none has a type, that classifier too. With adapt, it starts
// from the weights of base.
func Train(session learn.Session, examples []Example, base Model, adapt bool) (*Model, error) {
	var levels, types, subtypes, classes []learn.Lesson
	for _, example := range examples {
		for _, a := range example.Mentions {
			in := base.input(example.Tree, PhraseOf(example.Tree, a.Words))
			note := func(lessons *[]learn.Lesson, known string, names ...string) {
				if known != "" {
					*lessons = append(*lessons, learn.Lesson{Input: in, Classes: names})
				}
			}
			note(&levels, string(a.Level), string(a.Level))
			note(&subtypes, a.Subtype, subtypeName(a.Type, a.Subtype))
			note(&classes, a.Class, a.Class)
			if a.Narrower != nil {
				note(&types, a.Type, a.Narrower...)
			} else {
				note(&types, a.Type, a.Type)
			}
		}
	}
	m, start := base, base
	if !adapt {
		start = Model{}
	}
	if len(types) > 0 {
		m.Subtypes, m.Classes = nil, nil // They belong to other types.
	}
	var err error
	fit := func(labeller **learn.Labeller, share int, plan learn.NetworkPlan, lessons []learn.Lesson, from *learn.Labeller) {
		if len(lessons) > 0 && err == nil {
			schedule := learn.Schedule{Session: session.Share(share, shares), Epochs: labelEpochs}.AtLeast(1000, len(lessons))
			*labeller, err = learn.FitLabeller(schedule, plan, lessons, from)
		}
	}
	fit(&m.Levels, 0, levelPlan, levels, start.Levels)
	fit(&m.Types, 1, typePlan, types, start.Types)
	fit(&m.Subtypes, 2, typePlan, subtypes, cmp.Or(start.Subtypes, m.Types))
	fit(&m.Classes, 3, typePlan, classes, cmp.Or(start.Classes, m.Types))
	if err != nil {
		return nil, err
	}
	if m.Levels == nil || m.Types == nil {
		return nil, errors.New("the mentions have no levels or no types")
	}
	m.Spans, err = trainSpans(session.Share(4, shares), examples, m.Lexicon, start.Spans)
	return &m, err
}

// shares counts the learners among which Train divides its progress.
const shares = 5

func trainSpans(session learn.Session, examples []Example, words *lexicon.Model, base *learn.Hybrid) (*learn.Hybrid, error) {
	c := chooser{Chooser: learn.NewChooser(spanPlan, session.Seed, base), words: words}
	schedule := learn.Schedule{Session: session, Epochs: spanEpochs, Dropout: spanDropout}.AtLeast(500, len(examples))
	err := schedule.Run(len(examples), func(step learn.Step) {
		c.Visit(step)
		c.Tree = examples[step.Instance].Tree
		filled := fillSlots(examples[step.Instance])
		for anchor := range c.Sentence {
			for _, s := range c.slots(anchor) {
				words, exists := filled[s]
				c.existence(s)
				c.Learn(func(option int) bool { return (option == yes) == exists })
				if exists {
					c.starts(s)
					c.Learn(func(option int) bool { return c.places[option] == words.First })
					c.ends(s)
					c.Learn(func(option int) bool { return c.places[option] == words.Last })
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return c.Model()
}

// fillSlots gives each mention to its anchor, the shorter first.
func fillSlots(example Example) map[slot]Words {
	mentions := slices.Clone(example.Mentions)
	slices.SortStableFunc(mentions, func(a, b Annotated) int { return (a.Last - a.First) - (b.Last - b.First) })
	filled := make(map[slot]Words, len(mentions))
	for _, m := range mentions {
		p := PhraseOf(example.Tree, m.Words)
		inner, taken := filled[slot{p.Anchor, false}]
		if !taken || inner != m.Words {
			filled[slot{p.Anchor, taken}] = m.Words
		}
	}
	return filled
}
