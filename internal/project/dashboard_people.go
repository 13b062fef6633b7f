package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"referent/internal/store"
)

const (
	// LongestThought is the longest gap between two edits that is not a pause.
	LongestThought = 5 * time.Minute
	// LeastActiveTime is what it takes to speak of a rate.
	LeastActiveTime = 10 * time.Minute
)

// Person is how one person's work is going.
type Person struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Role Role   `json:"role,omitempty" enum:"annotator,adjudicator,lead" doc:"Absent for someone who has left the team."`
	// StandIn is set for an account that no person uses.
	StandIn  bool           `json:"standIn,omitempty"`
	Progress ByState        `json:"progress" doc:"Their assignments but for practice, by state."`
	Practice []PracticeTask `json:"practice"`
	Flags    int            `json:"flags"`

	Decisions     int   `json:"decisions" doc:"Their entries in the edit log."`
	ActiveSeconds int64 `json:"activeSeconds" doc:"The gaps of up to five minutes between their edits."`
	LastActive    int64 `json:"lastActive,omitempty" doc:"When they last edited or finished something, in seconds since 1970."`
	// The rates are absent below LeastActiveTime.
	DecisionsPerHour *float64 `json:"decisionsPerHour,omitempty"`
	TokensPerHour    *float64 `json:"tokensPerHour,omitempty" doc:"Of the documents that they finished, over their active time in those."`
}

// PracticeTask is one attempt at an adjudicated document.
type PracticeTask struct {
	Document int64    `json:"document"`
	Name     string   `json:"name"`
	Layer    int64    `json:"layer,omitempty"`
	Score    *float64 `json:"score,omitempty" doc:"CoNLL, when it was first finished."`
}

func perHour(count int, seconds int64) *float64 {
	active := time.Duration(seconds) * time.Second
	if active < LeastActiveTime {
		return nil
	}
	return new(float64(count) / active.Hours())
}

// people lists by name the annotators, and anyone else who has had work here.
func (w teamwork) people() []Person {
	named, work := map[int64]Member{}, map[int64][]store.Outline{}
	for _, d := range w.documents {
		for _, a := range w.assignments[d.ID] {
			named[a.User], work[a.User] = Member{User: User{ID: a.User, Name: a.UserName}}, append(work[a.User], d)
		}
	}
	for _, m := range w.team {
		if work[m.ID] != nil || m.Role == Annotator || w.activities[m.ID].edits > 0 {
			named[m.ID] = m
		}
	}
	people := []Person{}
	for m := range maps.Values(named) {
		people = append(people, w.person(m, work[m.ID]))
	}
	slices.SortFunc(people, func(a, b Person) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return people
}

func (w teamwork) person(m Member, work []store.Outline) Person {
	active := w.activities[m.ID]
	p := Person{
		ID: m.ID, Name: m.Name, Role: m.Role, StandIn: m.StandIn, Progress: ByState{}, Practice: []PracticeTask{},
		Decisions: active.edits, ActiveSeconds: active.seconds, LastActive: active.last,
		DecisionsPerHour: perHour(active.timedEdits, active.seconds),
	}
	var tokens int
	var seconds int64
	for _, d := range work {
		task := w.assignments[d.ID].Of(m.ID)
		p.LastActive = max(p.LastActive, task.FinishedAt)
		if task.Practice {
			p.Practice = append(p.Practice, PracticeTask{d.ID, d.Name, w.layers[d.ID].Find(store.Practice, m.ID).ID, task.Score})
		} else {
			p.Progress.add(task.State, d)
		}
		// A shared layer is nobody's own, and a document without timed edits was not done in no time.
		if own := w.layers[d.ID].Find(store.Annotator, m.ID).ID; own != 0 && task.State == store.StateFinished && active.secondsIn[own] > 0 {
			tokens, seconds = tokens+d.Tokens, seconds+active.secondsIn[own]
		}
	}
	p.TokensPerHour = perHour(tokens, seconds)
	p.Flags = w.flags[m.ID]
	return p
}
