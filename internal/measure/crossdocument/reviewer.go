package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/project"
)

// reviewer answers the queues of a project from gold, and counts the keys that the
// review screen would take.
type reviewer struct {
	service *project.Service
	user    project.User
	project int64
	linker  *autolink.Model
	// truth is different for every entity that the corpus does not identify.
	truth func(project.EntityRef) string
	keys  int
	// regrouped is set when entities have moved since the queues were ranked.
	regrouped bool
}

// work answers a queue until it is empty, or the keys are spent.
func (r *reviewer) work(ctx context.Context, queue project.ReviewQueue, budget int) error {
	for r.keys < budget {
		step, err := r.service.NextReview(ctx, r.user, r.project, project.ReviewRequest{Queue: queue})
		if err != nil || step.Item == nil && !r.regrouped {
			return err
		}
		if step.Item == nil { // A server would start this itself.
			r.regrouped = false
			if err := r.service.Rank(ctx, r.project, r.linker, func(int, int) {}); err != nil {
				return err
			}
			continue
		}
		var answer project.Review
		if pair := step.Item.Pair; pair != nil {
			answer = project.Review{Pair: pair.ID, Same: r.truth(pair.Sides[0].Cards[0].EntityRef) == r.truth(pair.Sides[1].Cards[0].EntityRef)}
			r.keys, r.regrouped = r.keys+1, r.regrouped || answer.Same
		} else {
			answer.Members = r.divide(step.Item.Members)
			r.regrouped = r.regrouped || len(answer.Members.Out)+len(answer.Members.Groups) > 1
		}
		if _, err := r.service.Submit(ctx, r.user, r.project, project.Submission{ID: rand.Text(), Review: &answer}); err != nil {
			return err
		}
	}
	return nil
}

// divide keeps the members that are what the confirmed ones are, or else the commonest thing.
func (r *reviewer) divide(question *project.MembersQuestion) *project.Regrouping {
	parts := map[string][]project.EntityRef{}
	var things []string
	for _, m := range slices.Backward(question.Asked) {
		thing := r.truth(m.EntityRef)
		if parts[thing] = append(parts[thing], m.EntityRef); len(parts[thing]) == 1 {
			things = append(things, thing)
		}
	}
	stays := slices.MaxFunc(things, func(a, b string) int { return cmp.Compare(len(parts[a]), len(parts[b])) })
	if len(question.Confirmed) > 0 {
		stays = r.truth(question.Confirmed[0].EntityRef)
	}
	answer := &project.Regrouping{From: question.CorpusEntity.ID}
	for _, thing := range things {
		var into annotation.CorpusEntityID
		if thing == stays {
			into = answer.From
		} else if len(parts[thing]) == 1 {
			answer.Out = append(answer.Out, parts[thing][0])
			continue
		}
		answer.Groups = append(answer.Groups, project.Group{Entities: parts[thing], Into: into})
	}
	// Each member down to the last that leaves takes a mark or an arrow, and then
	// comes Enter. With one thing to decide, either answer is one key.
	r.keys++
	if simple := len(question.Asked) == 1 || len(question.Asked) == 2 && len(question.Confirmed) == 0; !simple {
		last := 0
		for i, m := range question.Asked {
			if r.truth(m.EntityRef) != stays {
				last = i + 1
			}
		}
		r.keys += last
	}
	return answer
}
