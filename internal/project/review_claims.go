package project

import (
	"sync"
	"time"
)

// claimPatience is how long an item stays with someone who has not answered it.
const claimPatience = 10 * time.Minute

// claims say who has which item of the review before them. They are only in
// memory: after a restart two people may meet once, and the second is told.
type claims struct {
	mu        sync.Mutex
	reviewers map[reviewerKey]*reviewer
}

type reviewerKey struct{ project, user int64 }

type reviewer struct {
	item  string
	since time.Time
	// passed are items that they skipped, or cannot see.
	passed map[string]passing
}

type passing int

const (
	skipped passing = iota + 1
	unseen
)

// turn is one person's search for their next item. Turns follow one another.
type turn struct {
	*reviewer
	taken map[string]bool
	// met counts the items that were with someone else.
	met int
}

// begin gives up the user's item. The caller must call end.
func (c *claims) begin(project, user int64, now time.Time) (t *turn, end func()) {
	c.mu.Lock()
	key := reviewerKey{project, user}
	if c.reviewers[key] == nil {
		if c.reviewers == nil {
			c.reviewers = map[reviewerKey]*reviewer{}
		}
		c.reviewers[key] = &reviewer{passed: map[string]passing{}}
	}
	t = &turn{reviewer: c.reviewers[key], taken: map[string]bool{}}
	t.item, t.since = "", now
	for other, r := range c.reviewers {
		if other.project == project && now.Sub(r.since) < claimPatience {
			t.taken[r.item] = true
		}
	}
	return t, c.mu.Unlock
}

// free reports whether an item can be asked.
func (t *turn) free(item string) bool {
	if t.passed[item] != 0 {
		return false
	}
	if t.taken[item] {
		t.met++
		return false
	}
	return true
}

func (t *turn) count(kind passing) (n int) {
	for _, passed := range t.passed {
		if passed == kind {
			n++
		}
	}
	return n
}
