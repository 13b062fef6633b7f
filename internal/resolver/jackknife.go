package resolver

import (
	"sync"

	"referent/internal/learn"
	"referent/internal/parallel"
)

// sessions are for the rounds of training that a stage takes, which may run at once.
func (t *trainer) sessions(stage string, rounds int) []learn.Session {
	const steps = 100
	var counting sync.Mutex
	sessions, sum := make([]learn.Session, rounds), 0
	for round := range sessions {
		reached := 0
		sessions[round] = learn.Session{Seed: t.options.Seed, Report: func(done, total int) error {
			counting.Lock()
			defer counting.Unlock()
			if now := done * steps / total; now > reached && t.options.Progress != nil {
				sum, reached = sum+now-reached, now
				t.options.Progress(stage, sum, rounds*steps)
			}
			return t.ctx.Err()
		}}
	}
	return sessions
}

// folds is how many parts a corpus is cut into for jackknifing, if it has fewestWordsToFold.
const folds, fewestWordsToFold = 3, 2000

func wordsIn(examples []Example) (count int) {
	for _, e := range examples {
		count += len(e.Document.Tokens)
	}
	return count
}

// jackknife trains a stage on all documents, and returns that model. It also
// hands use each document with a model that has not seen it, so that the next
// stage learns from the errors that it will meet in new text.
func jackknife[D, M any](t *trainer, stage string, docs []D, train func(learn.Session, []D) (M, error), use func(M, D)) (whole M, err error) {
	rounds := folds + 1
	if len(docs) < 2*folds || wordsIn(t.examples) < fewestWordsToFold {
		rounds = 1 // Too little would be left to learn from.
	}
	sessions, models := t.sessions(stage, rounds), make([]M, rounds)
	err = parallel.Each(t.options.Cores, rounds, func(round int) (err error) {
		var seen []D
		for i, doc := range docs {
			if i%folds != round-1 {
				seen = append(seen, doc)
			}
		}
		models[round], err = train(sessions[round], seen)
		return err
	})
	if err != nil {
		return whole, err
	}
	for i, doc := range docs {
		if err := t.ctx.Err(); err != nil {
			return whole, err
		}
		use(models[min(i%folds+1, rounds-1)], doc)
	}
	return models[0], nil
}
