package resolver

import (
	"referent/internal/learn"
	"referent/internal/resolver/feature"
)

// rulesLearner is the learner that learns nothing, and so needs no chains.
const rulesLearner = "rules"

func takeRules(learn.Session, []lesson) (linker, error) { //nolint:unparam // It has the form of every learner.
	return linker{Rules: true}, nil
}

func judgeByRules(c *choice) verdict {
	scores := make([]float32, len(c.pairs)+1)
	for i, pair := range c.pairs {
		scores[i] = float32(feature.RuleScore(pair))
	}
	return rankerVerdict(scores)
}
