package project

import (
	"cmp"
	"context"
	"slices"
	"time"

	"referent/internal/store"
)

// Dashboard is how a project is going.
type Dashboard struct {
	Progress     ByState `json:"progress" doc:"The documents, by their states."`
	Unassigned   Amount  `json:"unassigned" doc:"What nobody has, and is not adjudicated."`
	ToAdjudicate int     `json:"toAdjudicate"`
	Flags        int     `json:"flags"`
	// Remaining counts a document once for each layer that it still needs.
	Remaining Amount       `json:"remaining" doc:"Unfinished assignments, and each unassigned document once."`
	Days      []WorkDay    `json:"days" doc:"The days on which work was finished, the earliest first."`
	Forecast  *Forecast    `json:"forecast,omitempty" doc:"Absent when nothing remains, or there is too little to go on."`
	People    []Person     `json:"people"`
	Corpus    CorpusCounts `json:"corpus" doc:"Of the current layers."`
}

// Amount is some documents and their length.
type Amount struct {
	Documents int `json:"documents"`
	Tokens    int `json:"tokens"`
}

func (a *Amount) add(d store.Outline) { a.Documents, a.Tokens = a.Documents+1, a.Tokens+d.Tokens }

// ByState leaves out the states that nothing is in.
type ByState map[State]Amount

func (b ByState) add(state State, d store.Outline) {
	amount := b[state]
	amount.add(d)
	b[state] = amount
}

// Total adds up all states.
func (b ByState) Total() (total Amount) {
	for _, a := range b {
		total = Amount{total.Documents + a.Documents, total.Tokens + a.Tokens}
	}
	return total
}

// teamwork is one snapshot of who does what in a project.
type teamwork struct {
	shared      bool
	documents   []store.Outline
	assignments map[int64]store.Assignments
	layers      map[int64]store.Layers
	team        []Member
	flags       map[int64]int
	activities  map[int64]activity
}

func (s *Service) readTeamwork(tx *store.Tx, project int64) (w teamwork, err error) {
	p, err := tx.Project(project)
	if err != nil {
		return w, err
	}
	w.shared = p.Shared
	var faults [6]error
	w.documents, faults[0] = tx.Outlines(project)
	w.assignments, faults[1] = tx.ProjectAssignments(project)
	w.layers, faults[2] = tx.PeoplesLayers(project)
	w.team, faults[3] = tx.Team(project)
	w.flags, faults[4] = tx.CountFlags(project)
	w.activities, faults[5] = s.activities(tx, project)
	return w, cmp.Or(faults[:]...)
}

// Dashboard measures a project. Its days are those of now's time zone.
func (s *Service) Dashboard(ctx context.Context, project int64, now time.Time) (Dashboard, error) {
	s.countAllOpenLayers()
	return store.Get(ctx, s.store, func(tx *store.Tx) (Dashboard, error) {
		work, workErr := s.readTeamwork(tx, project)
		waiting, waitingErr := tx.DocumentsToAdjudicate(project)
		corpus, err := s.countCorpus(ctx, tx, project, work)
		if err := cmp.Or(workErr, waitingErr, err); err != nil {
			return Dashboard{}, err
		}
		board := Dashboard{Progress: ByState{}, ToAdjudicate: len(waiting), People: work.people(), Corpus: corpus}
		for _, count := range work.flags {
			board.Flags += count
		}
		var finished []finish
		for _, d := range work.documents {
			board.Progress.add(d.State, d)
			tasks := work.layersOwed(d)
			if len(tasks) == 0 && d.State != store.StateAdjudicated {
				board.Unassigned.add(d)
				board.Remaining.add(d)
			}
			for _, task := range tasks {
				if task.State == store.StateFinished {
					finished = append(finished, finish{d, task.FinishedAt})
				} else {
					board.Remaining.add(d)
				}
			}
		}
		board.Days = workDays(finished, now.Location())
		board.Forecast = forecast(board.Days, board.Remaining, now)
		return board, nil
	})
}

// layersOwed lists a document's assignments but for practice. Those of a shared
// document are one piece of work, for which the one that lags most stands.
func (w teamwork) layersOwed(d store.Outline) []Assignment {
	tasks := slices.DeleteFunc(slices.Clone(w.assignments[d.ID]), func(a Assignment) bool { return a.Practice })
	if w.shared && len(tasks) > 1 {
		return []Assignment{slices.MaxFunc(tasks, func(a, b Assignment) int {
			return cmp.Or(cmp.Compare(urgency(a), urgency(b)), cmp.Compare(a.FinishedAt, b.FinishedAt))
		})}
	}
	return tasks
}
