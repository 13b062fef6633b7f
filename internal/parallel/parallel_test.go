package parallel

import (
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

func TestMapKeepsOrderAndReadsOnlyALittleAhead(t *testing.T) {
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
	for got, err := range Map(values, func(n int) (int, error) { return 2 * n, nil }) {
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

func TestEachDoesEveryJobOnceAndStopsAtAnError(t *testing.T) {
	var sum atomic.Int64
	if err := Each(0, 100, func(i int) error { sum.Add(int64(i)); return nil }); err != nil || sum.Load() != 4950 {
		t.Errorf("the sum is %d, with the error %v", sum.Load(), err)
	}
	last, bad := 0, errors.New("bad job")
	err := Each(1, 100, func(i int) error {
		if last = i; i == 3 {
			return bad
		}
		return nil
	})
	if !errors.Is(err, bad) || last != 3 {
		t.Errorf("it went on to job %d, with the error %v", last, err)
	}
}

func TestAJobsPanicIsTheCallersToRecover(t *testing.T) {
	defer func() {
		if cause, _ := recover().(string); !strings.Contains(cause, "a bug") {
			t.Errorf("recovered %q", cause)
		}
	}()
	_ = Each(2, 10, func(int) error { panic("a bug") })
}
