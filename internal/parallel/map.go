package parallel

import (
	"iter"
	"runtime"
	"sync"
)

// Map yields work's result for each value in order, while it works on
// the next few on all cores. An error among the values passes through.
func Map[T any](values iter.Seq2[T, error], work func(T) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		// More than one for each core, so that a long document leaves none idle.
		ahead := 2 * runtime.GOMAXPROCS(0)
		var pending []func() (T, error)
		for value, err := range values {
			result := sync.OnceValues(func() (T, error) {
				if err != nil {
					return value, err
				}
				return work(value)
			})
			workers.Go(func() { _, _ = result() })
			if pending = append(pending, result); len(pending) == ahead {
				if !yield(pending[0]()) {
					return
				}
				pending = pending[1:]
			}
		}
		for _, result := range pending {
			if !yield(result()) {
				return
			}
		}
	}
}
