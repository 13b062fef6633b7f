package svm

import (
	"crypto/sha256"
	"encoding/json"
	"math"

	lru "github.com/hashicorp/golang-lru/v2"

	"referent/internal/learn"
	"referent/internal/learn/kernel"
)

const (
	// tolerance is how far from the best the margins may be left.
	tolerance = 0.01
	// cacheBytes is the room for rows of the kernel matrix.
	cacheBytes = 400 << 20
)

// solver finds the weights by sequential minimal optimisation, choosing each
// pair by the gain that it promises.
type solver struct {
	instances []kernel.Instance
	points    []point
	bank      *kernel.Bank
	rows      *lru.Cache[int, []float32]
	room      int
}

type point struct {
	// sign is 1 for yes and -1 for no. The weight lies from least to most.
	sign, weight, least, most float64
	// residual is the sign less the margin without its bias.
	residual float64
	// self is the kernel of the instance with itself.
	self float64
}

// newSolver keeps equal examples once, at a greater cost.
func newSolver(spec kernel.Spec, cost float64, examples []Example) (s *solver, err error) {
	s = &solver{}
	places := map[[sha256.Size]byte]int{}
	for _, e := range examples {
		spelled, err := json.Marshal(e)
		if err != nil {
			return nil, err
		}
		key := sha256.Sum256(spelled)
		if _, seen := places[key]; !seen {
			sign := 2*float64(learn.Flag(e.Yes)) - 1
			places[key] = len(s.points)
			s.instances = append(s.instances, e.Instance)
			s.points = append(s.points, point{sign: sign, residual: sign, self: spec.Self(e.Instance)})
		}
		if p := &s.points[places[key]]; e.Yes {
			p.most += cost
		} else {
			p.least -= cost
		}
	}
	if s.bank, err = kernel.NewBank(spec, s.instances); err != nil {
		return nil, err
	}
	s.room = max(cacheBytes/(4*len(s.points)+1), 2)
	s.rows, err = lru.New[int, []float32](s.room)
	return s, err
}

func (s *solver) row(i int) []float32 {
	row, known := s.rows.Get(i)
	if known {
		return row
	}
	if s.rows.Len() == s.room {
		_, row, _ = s.rows.RemoveOldest()
	} else {
		row = make([]float32, len(s.points))
	}
	s.bank.Row(s.instances[i], row)
	s.rows.Add(i, row)
	return row
}

// extremes returns the point that most wants a greater weight and can have it,
// its residual, and the least residual of a point that can give weight up.
func (s *solver) extremes() (rising int, highest, lowest float64) {
	highest, lowest = math.Inf(-1), math.Inf(1)
	for i := range s.points {
		p := &s.points[i]
		if p.residual > highest && p.weight < p.most {
			rising, highest = i, p.residual
		}
		if p.residual < lowest && p.weight > p.least {
			lowest = p.residual
		}
	}
	return rising, highest, lowest
}

func (s *solver) solve(session learn.Session) error {
	const steps = 100
	report := func(done int) error {
		if session.Report == nil {
			return nil
		}
		return session.Report(done, steps)
	}
	// The limit only guards against rounding errors that could keep it going.
	for round := range 100_000 + 100*len(s.points) {
		rising, highest, lowest := s.extremes()
		if highest-lowest < tolerance {
			break
		}
		if round%100 == 0 { // How many rounds are left is not known.
			if err := report(steps * round / (round + len(s.points)/4 + 1)); err != nil {
				return err
			}
		}
		s.shiftWeightTo(rising)
	}
	return report(steps)
}

func (s *solver) shiftWeightTo(rising int) {
	up, upRow := &s.points[rising], s.row(rising)
	falling, mostGain, step := 0, -1.0, 0.0
	for j := range s.points {
		p := &s.points[j]
		if gap := up.residual - p.residual; gap > 0 && p.weight > p.least {
			curvature := max(up.self+p.self-2*float64(upRow[j]), 1e-6)
			if gap*gap > mostGain*curvature {
				falling, mostGain, step = j, gap*gap/curvature, gap/curvature
			}
		}
	}
	down, downRow := &s.points[falling], s.row(falling)
	headroom, legroom := up.most-up.weight, down.weight-down.least
	step = min(step, headroom, legroom)
	// Counting from the bounds lands on them exactly.
	up.weight, down.weight = up.most-(headroom-step), down.least+(legroom-step)
	for j := range s.points {
		s.points[j].residual -= step * float64(upRow[j]-downRow[j])
	}
}

// bias lies between the extremes, which have met. With answers of one kind
// only, it gives that answer.
func (s *solver) bias() float64 {
	switch _, highest, lowest := s.extremes(); {
	case math.IsInf(highest, 0):
		return -1
	case math.IsInf(lowest, 0):
		return 1
	default:
		return (highest + lowest) / 2
	}
}
