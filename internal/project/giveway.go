package project

import (
	"sync"
	"time"
)

// A page that takes longer is a download, and a job that waits longer is starved.
const longestGivingWay = 300 * time.Millisecond

// Attend says that a person waits for a page, until done is called. Pre-annotation
// gives way meanwhile, since goroutines have no priorities.
func (s *Service) Attend() (done func()) {
	s.attended.Add(1)
	release := sync.OnceFunc(func() { s.attended.Add(-1) })
	timer := time.AfterFunc(longestGivingWay, release)
	return func() {
		timer.Stop()
		release()
	}
}

func (s *Service) giveWay() {
	for began := time.Now(); s.attended.Load() > 0 && time.Since(began) < longestGivingWay; {
		time.Sleep(5 * time.Millisecond)
	}
}
