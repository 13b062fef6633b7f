// Package parallel spreads work over the cores.
package parallel

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Each does the jobs from 0 to n on some cores, or on all for 0. After an error
// it starts no more. A job's panic becomes the caller's, where a server can recover it.
func Each(cores, n int, job func(int) error) error {
	var workers sync.WaitGroup
	var next atomic.Int64
	var panicked atomic.Value
	errs := make([]error, n)
	for range min(max(cmp.Or(cores, runtime.GOMAXPROCS(0)), 1), n) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					next.Store(int64(n))
					panicked.Store(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
				}
			}()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if errs[i] = job(i); errs[i] != nil {
					next.Store(int64(n))
				}
			}
		})
	}
	workers.Wait()
	if cause := panicked.Load(); cause != nil {
		panic(cause)
	}
	return cmp.Or(errs...)
}
