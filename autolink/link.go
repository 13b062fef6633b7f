package autolink

import (
	"cmp"
	"context"

	"referent/internal/cluster"
	"referent/internal/firstorder"
)

// LinkOptions are those of Link. The zero value is the usual choice.
type LinkOptions struct {
	// All links entities without a name too, as those who take part in one story.
	All bool
	// Greedy stops after agglomeration, without Metropolis-Hastings.
	Greedy bool
	// Progress, when set, hears how far linking is.
	Progress func(done, total int)
}

// Link groups the entities that have a name. It keeps to decisions and returns
// groups as Exact does, and gives the same groups each time.
func (m *Model) Link(ctx context.Context, c *Corpus, o LinkOptions) ([]Group, error) {
	t, err := newTask(ctx, c, func(position int) bool {
		e := &c.Entities[position]
		return o.All || named(e) || e.Fixed != ""
	})
	if err != nil {
		return nil, err
	}
	problem := t.problem(t.candidates(o.All))
	t.constrain(&problem)
	clusters, err := (*m.parts.of(o.All)).Cluster(ctx, problem, firstorder.Search{Greedy: o.Greedy, Progress: o.Progress})
	if err != nil {
		return nil, err
	}
	var groups []Group
	for _, items := range cluster.Members(clusters) {
		if len(items) < 2 {
			continue
		}
		var group Group
		for _, i := range items {
			group.Members, group.Fixed = append(group.Members, t.items[i].position), cmp.Or(group.Fixed, t.items[i].Fixed)
		}
		groups = append(groups, group)
	}
	return groups, c.Knowledge.Err()
}
