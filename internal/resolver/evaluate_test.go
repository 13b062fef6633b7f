package resolver_test

import (
	"testing"

	"referent/internal/resolver"
)

func TestEvaluateScoresEachStageFromWhatIsGiven(t *testing.T) {
	// The key leaves Oslo out, and takes John for a place.
	examples := []resolver.Example{example("In Oslo, [Maria Lopez|person1] met [John Baker|place1], and [she|person1] smiled.")}
	for _, c := range []struct {
		given           resolver.Stages
		mentions, types float64
	}{
		{resolver.Stages{}, 6.0 / 7, 4.0 / 7},
		{resolver.Stages{Mentions: true}, 1, 4.0 / 6},
		{resolver.Stages{Types: true}, 1, 1},
	} {
		s := must(resolver.Evaluate(t.Context(), general(), examples, resolver.EvaluateOptions{Stages: c.given}))
		if _, tagged := s.Stages["upos"]; tagged || s.Stages["mentions"] != c.mentions || s.Stages["types"] != c.types || s.Linked.CoNLL != 1 {
			t.Errorf("with %+v, got %v and %v", c.given, s.Stages, s.Linked.CoNLL)
		}
	}
}
