package project

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAJobGivesWayToPagesButNotForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // The clock is simulated.
		var s Service
		waited := func() time.Duration {
			began := time.Now()
			s.giveWay()
			return time.Since(began)
		}
		same(t, "with nobody waiting", waited(), time.Duration(0))
		time.AfterFunc(18*time.Millisecond, s.Attend())
		same(t, "for a page", waited(), 20*time.Millisecond)
		endDownload := s.Attend()
		same(t, "as a download begins", waited(), longestGivingWay)
		synctest.Wait()
		same(t, "while it goes on", waited(), time.Duration(0))
		endDownload()
		same(t, "people waiting", s.attended.Load(), int64(0))
	})
}
