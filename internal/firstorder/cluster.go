package firstorder

import (
	"context"

	"referent/internal/cluster"
)

// Search is how to look for the best clusters.
type Search struct {
	// Greedy stops after agglomeration, without Metropolis-Hastings.
	Greedy bool
	// Progress, when set, hears how far the search is.
	Progress func(done, total int)
}

// Cluster returns for each item the first item of its cluster. The same problem gives the same clusters.
func (m *Model) Cluster(ctx context.Context, p Problem, search Search) ([]int, error) {
	const stages, stage = 3, 100
	report := func(done int) {
		if search.Progress != nil {
			search.Progress(done, stages*stage)
		}
	}
	j := m.Judge(p)
	likely, err := j.Likely(ctx, func(done, total int) { report(stage * done / total) })
	if err != nil {
		return nil, err
	}
	report(stage)
	sets := cluster.SetProblem{
		Problem: cluster.Problem{Items: p.Items, Similarities: likely, Threshold: m.Threshold, Together: p.Together, Apart: p.Apart},
		Judge:   j, Kept: p.Whole, Distinct: p.Distinct,
	}
	start, err := cluster.Greedy(ctx, sets)
	if err != nil {
		return nil, err
	}
	clusters := start.Clusters
	if !search.Greedy {
		report(2 * stage)
		if clusters, err = cluster.Metropolis(ctx, sets, start, cluster.Walk{Visits: 20, Steps: 50_000, Seed: 1}); err != nil {
			return nil, err
		}
	}
	report(stages * stage)
	return clusters, nil
}
