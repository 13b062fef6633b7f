package resolver

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel does the jobs from 0 to n on some cores, or on all for 0. After an
// error it starts no more.
func inParallel(cores, n int, job func(int) error) error {
	var workers sync.WaitGroup
	var next atomic.Int64
	errs := make([]error, n)
	for range max(cmp.Or(cores, runtime.GOMAXPROCS(0)), 1) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if errs[i] = job(i); errs[i] != nil {
					next.Store(int64(n))
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}
