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

// activity is what the log says of one person.
type activity struct {
	edits, timedEdits int
	seconds, last     int64
	secondsIn         map[int64]int64
}

// activities gives each gap to the layer of the edit that ends it.
func activities(moments []store.Moment) map[int64]*activity {
	byAuthor := map[int64]*activity{}
	for _, m := range moments {
		a := byAuthor[m.Author]
		if a == nil {
			a = &activity{secondsIn: map[int64]int64{}}
			byAuthor[m.Author] = a
		} else if gap := m.Time - a.last; gap <= int64(LongestThought.Seconds()) {
			a.timedEdits++
			a.seconds += gap
			a.secondsIn[m.Layer] += gap
		}
		a.edits, a.last = a.edits+1, m.Time
	}
	return byAuthor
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
	active := activities(w.moments)
	named := map[int64]Member{}
	for _, assignments := range w.assignments {
		for _, a := range assignments {
			named[a.User] = Member{User: User{ID: a.User, Name: a.UserName}}
		}
	}
	for _, m := range w.team {
		if _, assigned := named[m.ID]; assigned || m.Role == Annotator || active[m.ID] != nil {
			named[m.ID] = m
		}
	}
	people := []Person{}
	for m := range maps.Values(named) {
		people = append(people, w.person(m, cmp.Or(active[m.ID], &activity{})))
	}
	slices.SortFunc(people, func(a, b Person) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return people
}

func (w teamwork) person(m Member, active *activity) Person {
	p := Person{
		ID: m.ID, Name: m.Name, Role: m.Role, StandIn: m.StandIn, Progress: ByState{}, Practice: []PracticeTask{},
		Decisions: active.edits, ActiveSeconds: active.seconds, LastActive: active.last,
		DecisionsPerHour: perHour(active.timedEdits, active.seconds),
	}
	var tokens int
	var seconds int64
	for _, d := range w.documents {
		task := w.assignments[d.ID].Of(m.ID)
		p.LastActive = max(p.LastActive, task.FinishedAt)
		if task.Practice {
			p.Practice = append(p.Practice, PracticeTask{d.ID, d.Name, w.layers[d.ID].Find(store.Practice, m.ID).ID, task.Score})
		} else if task.State != "" {
			p.Progress.add(task.State, d)
		}
		// A shared layer is nobody's own, and a document without timed edits was not done in no time.
		if own := w.layers[d.ID].Find(store.Annotator, m.ID).ID; own != 0 && task.State == store.StateFinished && active.secondsIn[own] > 0 {
			tokens, seconds = tokens+d.Tokens, seconds+active.secondsIn[own]
		}
	}
	p.TokensPerHour = perHour(tokens, seconds)
	for _, flag := range w.flags {
		if flag.Owner == m.ID {
			p.Flags++
		}
	}
	return p
}
