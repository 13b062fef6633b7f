package handlers

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/time/rate"
)

// tooOften refuses what can be tried again later.
type tooOften struct {
	what string
	wait time.Duration
}

func (e *tooOften) seconds() int { return int(e.wait/time.Second) + 1 }

func (e *tooOften) Error() string {
	return fmt.Sprintf("There have been too many %s. Try again in %v.", e.what, time.Duration(e.seconds())*time.Second)
}

// allowance lets each key do something many times at once, and then once in each interval.
type allowance struct {
	what     string
	burst    int
	interval time.Duration

	mu       sync.Mutex
	limiters *lru.Cache[string, *rate.Limiter]
}

func newAllowance(what string, burst int, interval time.Duration) *allowance {
	limiters, _ := lru.New[string, *rate.Limiter](50_000) // It fails only for a size below 1.
	return &allowance{what: what, burst: burst, interval: interval, limiters: limiters}
}

// take returns how to give the turn back.
func (a *allowance) take(key string) (giveBack func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	limiter, known := a.limiters.Get(key)
	if !known {
		limiter = rate.NewLimiter(rate.Every(a.interval), a.burst)
		a.limiters.Add(key, limiter)
	}
	now := time.Now()
	turn := limiter.ReserveN(now, 1)
	if wait := turn.DelayFrom(now); wait > 0 {
		turn.CancelAt(now)
		return nil, &tooOften{a.what, wait}
	}
	return func() { turn.CancelAt(now) }, nil
}

// limits are those of docs/operating.md.
type limits struct{ requests, guessesAtName, guessesByOne, guessesByAll *allowance }

func newLimits(requestRate int) limits {
	const guesses = "wrong passwords"
	l := limits{
		guessesAtName: newAllowance(guesses, 10, time.Minute),
		guessesByOne:  newAllowance(guesses, 100, 6*time.Second),
		guessesByAll:  newAllowance(guesses, 100, 6*time.Second),
	}
	if requestRate > 0 {
		l.requests = newAllowance("requests from your account", 10*requestRate, time.Second/time.Duration(requestRate))
	}
	return l
}

// guess runs a check of a password, which counts unless it is right. The
// strictest limit is for one sender, so that they cannot shut an account's owner out.
func (s *server) guess(r *http.Request, name string, check func() error) (err error) {
	name, sender := strings.ToLower(norm.NFC.String(strings.Join(strings.Fields(name), " "))), s.sender(r)
	name = name[:min(len(name), 200)]
	var turns []func()
	counts := false
	defer func() {
		for _, giveBack := range turns {
			if !counts {
				giveBack()
			}
		}
	}()
	for allowance, key := range map[*allowance]string{s.limits.guessesAtName: sender + " " + name, s.limits.guessesByOne: sender, s.limits.guessesByAll: name} {
		giveBack, err := allowance.take(key)
		if err != nil {
			return err
		}
		turns = append(turns, giveBack)
	}
	err = check()
	counts = err != nil
	return err
}
