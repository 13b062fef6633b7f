package mention

import (
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
)

const (
	spanEpochs  = 4
	spanDropout = 0.1
	spanRate    = 0.1
	spanCaution = 0.5
	spanFloor   = 0.02

	classEpochs  = 10
	classDropout = 0.3
	classMargin  = 60
	classFloor   = 2
	// typeTemperature turns a perceptron's scores into rough probabilities.
	typeTemperature = classMargin / 3
)

// Example is a sentence, as the tagger and parser see it, with all its mentions.
type Example struct {
	Tree     *nlp.Tree
	Mentions []Annotated
}

// Annotated is a mention of a corpus. Its level and type are empty when unknown.
type Annotated struct {
	Words
	Level annotation.Level
	Type  string
}

// Train learns a detector. It keeps the lexicon of base and, when no mention
// has a level or none has a type, that classifier too.
func Train(session learn.Session, examples []Example, base Model) (*Model, error) {
	m := base
	var levels, types []learn.Labelled
	for _, example := range examples {
		for _, a := range example.Mentions {
			features := m.features(example.Tree, PhraseOf(example.Tree, a.Words))
			if a.Level != "" {
				levels = append(levels, learn.Labelled{Features: features, Class: string(a.Level)})
			}
			if a.Type != "" {
				types = append(types, learn.Labelled{Features: features, Class: a.Type})
			}
		}
	}
	var err error
	if m.Spans, err = trainSpans(session, examples); err != nil {
		return nil, err
	}
	session.Report = nil // These two take a moment.
	schedule := learn.Schedule{Session: session, Epochs: classEpochs, Dropout: classDropout}
	if len(levels) > 0 {
		if m.Levels, err = learn.Fit(schedule, levels, classMargin, classFloor); err != nil {
			return nil, err
		}
	}
	if len(types) > 0 {
		if m.Types, err = learn.Fit(schedule, types, classMargin, classFloor); err != nil {
			return nil, err
		}
	}
	if m.Levels == nil || m.Types == nil {
		return nil, errors.New("the mentions have no levels or no types")
	}
	return &m, nil
}

func trainSpans(session learn.Session, examples []Example) (*learn.Linear, error) {
	learner := learn.NewMaxEnt(spanRate, spanCaution)
	schedule := learn.Schedule{Session: session, Epochs: spanEpochs, Dropout: spanDropout}.AtLeast(2000, len(examples))
	var c chooser
	err := schedule.Run(len(examples), func(step learn.Step) {
		teach := func(options learn.Options, right int) {
			for i := range options {
				step.Drop(&options[i])
			}
			learner.Learn(options, options.Scores(learner), func(option int) bool { return option == right })
		}
		c.Tree = examples[step.Instance].Tree
		filled := fillSlots(examples[step.Instance])
		for anchor := range c.Sentence {
			for _, s := range c.slots(anchor) {
				words, exists := filled[s]
				if !exists {
					teach(c.existence(s), no)
					continue
				}
				teach(c.existence(s), yes)
				options := c.starts(s)
				teach(options, slices.Index(c.places, words.First))
				options = c.ends(s)
				teach(options, slices.Index(c.places, words.Last))
			}
		}
	})
	return learner.Model(spanFloor), err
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
