package learn

import "math/rand/v2"

// Session is what all the learners of one training run have in common.
type Session struct {
	Seed uint64
	// Report, when set, hears how far a learner is. An error stops the learner.
	Report func(done, total int) error
}

// Share returns the session for one of several learners that run in turn.
func (s Session) Share(place, of int) Session {
	if report := s.Report; report != nil {
		s.Report = func(done, total int) error { return report(place*total+done, of*total) }
	}
	return s
}

// Schedule is a number of shuffled passes over some instances.
type Schedule struct {
	Session
	Epochs int
	// Dropout is the share of features that Step.Drop hides.
	Dropout float64
}

// AtLeast returns s with enough epochs to make this many visits, so that a
// small corpus is not left half learned.
func (s Schedule) AtLeast(visits, instances int) Schedule {
	s.Epochs = max(s.Epochs, visits/max(instances, 1))
	return s
}

// Step is one visit to an instance.
type Step struct {
	Epoch, Instance int
	// Done is the share of all visits that came before this one.
	Done      float64
	Random    *rand.Rand
	dropBelow uint32
}

// Run visits each of a number of instances once in every epoch.
func (s Schedule) Run(instances int, visit func(Step)) error {
	step := Step{Random: rand.New(rand.NewPCG(s.Seed, 0)), dropBelow: uint32(s.Dropout * (1 << 32))}
	total, done := s.Epochs*instances, 0
	between := max(total/200, 1)
	for step.Epoch = range s.Epochs {
		for _, step.Instance = range step.Random.Perm(instances) {
			step.Done = float64(done) / float64(total)
			visit(step)
			if done++; s.Report != nil && (done%between == 0 || done == total) {
				if err := s.Report(done, total); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// Drop hides features at random, so that a learner cannot rest on the rare ones
// that happen to settle an instance.
func (s Step) Drop(features *Features) {
	if s.dropBelow == 0 {
		return
	}
	kept, bits := 0, s.Random.Uint32()
	for _, feature := range *features {
		(*features)[kept], bits = feature, bits*1664525+1013904223
		kept += int(Flag(bits >= s.dropBelow))
	}
	*features = (*features)[:kept]
}
