package main

import (
	"errors"
	"runtime"
	"testing"
)

func TestInParallelKeepsOrderAndReadsOnlyALittleAhead(t *testing.T) {
	read, bad := 0, errors.New("bad value")
	values := func(yield func(int, error) bool) {
		for read = range 500 {
			if !yield(read, nil) {
				return
			}
		}
		yield(0, bad)
	}
	want := 0
	var last error
	for got, err := range inParallel(values, func(n int) (int, error) { return 2 * n, nil }) {
		if last = err; err != nil {
			break
		}
		if got != 2*want || read-want > 2*runtime.GOMAXPROCS(0) {
			t.Fatalf("result %d is %d, after reading %d values", want, got, read)
		}
		want++
	}
	if want != 500 || !errors.Is(last, bad) {
		t.Errorf("it ended after %d results with %v", want, last)
	}
}
