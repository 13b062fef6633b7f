package resolver

import (
	"context"
	"fmt"
	"sync"

	"referent/annotation"
	"referent/internal/parallel"
	"referent/internal/score"
)

// EvaluateOptions say what a resolver starts from. The zero value gives it the
// examples' words and sentences.
type EvaluateOptions struct {
	// Raw gives it only the text, and Stages more than the words.
	Raw bool
	Stages
	// Cores is how many documents are resolved at once; 0 means all cores.
	Cores    int
	Progress func(done, total int)
}

// Scores say how well a resolver did on documents with a known answer.
type Scores struct {
	// Chains is by exact match with singletons. Linked leaves them out, and
	// LinkedHeads also matches by head.
	Chains      *score.Result `json:"chains"`
	Linked      *score.Result `json:"linked"`
	LinkedHeads *score.Result `json:"linkedHeads"`
	// Stages has the F1 of each of StageNames that the examples are annotated for.
	Stages map[string]float64 `json:"stages"`
	// CalibrationError is the mean gap between a suggestion's confidence and how
	// often such suggestions are right, over ten bands of confidence.
	CalibrationError float64 `json:"calibrationError"`
	// Tokens counts the words that were resolved.
	Tokens int `json:"tokens"`
}

// Evaluate resolves examples, which the resolver should not have learned from,
// and scores the result against their layers.
func Evaluate(ctx context.Context, r Resolver, examples []Example, options EvaluateOptions) (*Scores, error) {
	key, response := make([]score.Document, len(examples)), make([]score.Document, len(examples))
	var counting sync.Mutex
	done := 0
	err := parallel.Each(options.Cores, len(examples), func(i int) error {
		gold := *examples[i].Document
		gold.Name = fmt.Sprint(i) // Two documents of a project may share a name.
		doc, given := &gold, Given{Stages: options.Stages}
		if options.Raw {
			doc = &annotation.Document{Name: gold.Name, Language: gold.Language, Text: gold.Text}
		}
		key[i] = score.Document{Document: &gold, Layer: examples[i].Layer}
		if key[i].Layer == nil {
			key[i].Layer = &annotation.Layer{}
		}
		if options.Mentions || options.Types {
			given.Layer = key[i].Layer
		}
		proposal, err := r.Propose(ctx, doc, given)
		if err != nil {
			return fmt.Errorf("resolving %s: %w", examples[i].Document.Name, err)
		}
		response[i] = score.Document{Document: proposal.Document, Layer: proposal.Layer}
		counting.Lock()
		defer counting.Unlock()
		if done++; options.Progress != nil {
			options.Progress(done, len(examples))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return scoresOf(key, response)
}

func scoresOf(key, response []score.Document) (s *Scores, err error) {
	s = &Scores{Stages: scoreStages(key, response), CalibrationError: calibrationError(key, response)}
	for _, d := range response {
		s.Tokens += len(d.Document.Tokens)
	}
	for result, options := range map[**score.Result]score.Options{
		&s.Chains: {}, &s.Linked: {DropSingletons: true}, &s.LinkedHeads: {DropSingletons: true, Match: score.Head},
	} {
		if *result, err = score.Compare(key, response, options); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// calibrationError judges the suggestions whose span is right. A link is right
// if the key has both its ends in one entity, and a new entity if the key's begins there.
func calibrationError(key, response []score.Document) float64 {
	var gaps [10]float64
	judged := 0
	for i, answer := range response {
		truth, begun := map[string]*annotation.Mention{}, map[annotation.EntityID]*annotation.Mention{}
		for _, m := range key[i].Layer.Mentions() {
			if truth[m.Span.String()] = m; begun[m.Entity] == nil {
				begun[m.Entity] = m
			}
		}
		for _, m := range answer.Layer.Mentions() {
			gold := truth[m.Span.String()]
			if gold == nil || gold.Entity == "" || m.Entity == "" {
				continue
			}
			right := begun[gold.Entity] == gold
			if antecedents := m.First().Antecedents; len(antecedents) > 0 {
				antecedent := truth[answer.Layer.Mention(antecedents[0]).Span.String()]
				right = antecedent != nil && antecedent.Entity == gold.Entity
			}
			band := &gaps[min(int(m.Confidence*10), 9)]
			if *band += m.Confidence; right {
				*band--
			}
			judged++
		}
	}
	sum := 0.0
	for _, gap := range gaps {
		sum += max(gap, -gap)
	}
	return sum / float64(max(judged, 1))
}
