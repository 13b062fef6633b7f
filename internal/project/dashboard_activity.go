package project

import (
	"maps"
	"sync"

	"referent/internal/store"
)

// activity is what the log says of one person.
type activity struct {
	edits, timedEdits int
	seconds, last     int64
	secondsIn         map[int64]int64
}

// note gives the gap before an edit to that edit's layer.
func (a *activity) note(m store.Moment) {
	if a.edits == 0 {
		a.secondsIn = map[int64]int64{}
	} else if gap := m.Time - a.last; gap >= 0 && gap <= int64(LongestThought.Seconds()) {
		a.timedEdits++
		a.seconds += gap
		a.secondsIn[m.Layer] += gap
	}
	a.edits, a.last = a.edits+1, m.Time
}

// activityLog sums a project's log up to a number, since a year's is too long to read for each page.
type activityLog struct {
	mu       sync.Mutex
	upTo     int64
	byAuthor map[int64]activity
}

func (s *Service) activities(tx *store.Tx, project int64) (map[int64]activity, error) {
	log, known := s.activity.Get(project)
	if !known {
		log = &activityLog{byAuthor: map[int64]activity{}}
		s.activity.Add(project, log)
	}
	log.mu.Lock()
	defer log.mu.Unlock()
	for {
		moments, err := tx.Moments(project, log.upTo, 10_000)
		if err != nil {
			return nil, err
		} else if len(moments) == 0 {
			break
		}
		for _, m := range moments {
			a := log.byAuthor[m.Author]
			a.note(m)
			log.byAuthor[m.Author], log.upTo = a, m.Number
		}
	}
	copied := maps.Clone(log.byAuthor)
	for author, a := range copied {
		a.secondsIn = maps.Clone(a.secondsIn)
		copied[author] = a
	}
	return copied, nil
}
