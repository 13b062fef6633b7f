package project

import (
	"cmp"
	"context"
	"slices"

	"referent/annotation"
	"referent/autolink"
	"referent/internal/store"
)

// Rank has the linker say which suggested links it doubts, and which links may
// have been missed. It changes no link. A nil linker stands for the project's.
func (s *Service) Rank(ctx context.Context, project int64, linker *autolink.Model, progress Progress) (err error) {
	if linker == nil {
		if linker, err = s.linker(ctx, project); err != nil {
			return err
		}
	}
	v, err := s.survey(ctx, project, withContexts, progress.between(0, 50))
	if err != nil {
		return err
	}
	return s.rank(ctx, project, v, linker, progress.between(50, 100))
}

func (s *Service) rank(ctx context.Context, project int64, v *survey, linker *autolink.Model, progress Progress) error {
	var identified map[annotation.CorpusEntityID][]string
	links, err := store.Get(ctx, s.store, func(tx *store.Tx) (_ []store.Link, err error) {
		if identified, err = tx.IdentifyingResources(project); err != nil {
			return nil, err
		}
		return tx.ProjectLinks(project)
	})
	if err != nil {
		return err
	}
	v.setDecisions(links, func(annotation.CorpusEntityID) bool { return true })
	groups, sizes := v.fixedGroups()
	appraisal, err := linker.Appraise(ctx, &v.corpus, groups)
	if err != nil {
		return err
	}
	doubts := v.doubts(links, appraisal)
	var pairs []store.Pair
	for _, missed := range appraisal.Missed {
		a, b := v.corpus.Entities[missed.A].Fixed, v.corpus.Entities[missed.B].Fixed
		// Two identifiers from one source are two things.
		if slices.ContainsFunc(identified[a], func(resource string) bool { return slices.Contains(identified[b], resource) }) {
			continue
		}
		pairs = append(pairs, store.Pair{
			A: store.EntityRef(v.ref(missed.A)), B: store.EntityRef(v.ref(missed.B)), Evidence: missed.Evidence,
			Probability: missed.Probability, Rank: missed.Probability * settled(max(sizes[a], 1), max(sizes[b], 1)),
		})
	}
	return s.saveRanking(ctx, project, doubts, pairs, progress.between(60, 100))
}

// doubts are for the suggested links. Whatever the linker thinks, two entities of
// one document in one corpus entity are suspicious, since someone kept them apart.
func (v *survey) doubts(links []store.Link, appraisal autolink.Appraisal) (doubts []store.Doubt) {
	type place struct {
		document int
		in       annotation.CorpusEntityID
	}
	members := map[place]int{}
	for _, e := range v.corpus.Entities {
		members[place{e.Document, e.Fixed}]++
	}
	for _, link := range links {
		i, found := v.position[EntityRef{link.Document, link.Entity}]
		if !found || link.State != annotation.LinkSuggested {
			continue
		}
		doubt := store.Doubt{Link: link.ID, Value: appraisal.Doubts[i].Probability, Reasons: appraisal.Doubts[i].Reasons}
		if members[place{v.corpus.Entities[i].Document, link.CorpusEntity}] > 1 {
			doubt.Value = max(doubt.Value, store.Suspicious)
		}
		doubts = append(doubts, doubt)
	}
	return doubts
}

func markRanked(tx *store.Tx, project int64) error {
	return tx.ChangeLinking(project, func(l *store.Linking) { l.Ranked, l.Regrouped = true, false })
}

// rankWhenDue starts a job that ranks the review, if that is not ranked or a queue
// has run out since entities were moved. While one runs, it says how far that is.
func (s *Service) rankWhenDue(ctx context.Context, project int64, ranOut bool) (*Readiness, error) {
	var jobs []Job
	linking, err := store.Get(ctx, s.store, func(tx *store.Tx) (_ store.Linking, err error) {
		if jobs, err = tx.Jobs(project); err != nil {
			return store.Linking{}, err
		}
		return tx.Linking(project)
	})
	if i := slices.IndexFunc(jobs, func(j Job) bool { return j.Active() && (j.Kind == PrelinkJob || j.Kind == RankJob) }); i >= 0 {
		return &Readiness{jobs[i].Done, jobs[i].Total}, nil
	}
	// Only the server runs jobs.
	if due := !linking.Ranked || ranOut && linking.Regrouped; err != nil || !due || s.stop == nil {
		return nil, err
	}
	// Marked first, so that a job that fails or is cancelled is not started again.
	if err := s.store.Write(ctx, func(tx *store.Tx) error { return markRanked(tx, project) }); err != nil {
		return nil, err
	}
	_, err = s.queue(ctx, project, RankJob, store.JobArguments{})
	return &Readiness{}, err
}

// settled is the B-cubed recall, in entities, that two groups lose by being apart.
func settled(a, b int) float64 { return 2 * float64(a*b) / float64(a+b) }

// fixedGroups gives the entities of each corpus entity, and how many they are.
func (v *survey) fixedGroups() (groups []autolink.Group, sizes map[annotation.CorpusEntityID]int) {
	position, sizes := map[annotation.CorpusEntityID]int{}, map[annotation.CorpusEntityID]int{}
	for i, e := range v.corpus.Entities {
		if e.Fixed == "" {
			continue
		}
		if sizes[e.Fixed]++; sizes[e.Fixed] == 1 {
			position[e.Fixed], groups = len(groups), append(groups, autolink.Group{Fixed: e.Fixed})
		}
		groups[position[e.Fixed]].Members = append(groups[position[e.Fixed]].Members, i)
	}
	return groups, sizes
}

func (s *Service) saveRanking(ctx context.Context, project int64, doubts []store.Doubt, pairs []store.Pair, progress Progress) error {
	const rowsPerTransaction = 1000
	var kept []int64
	var steps []func(*store.Tx) error
	for _, doubt := range doubts {
		steps = append(steps, func(tx *store.Tx) error { return tx.SetDoubt(doubt) })
	}
	for _, pair := range pairs {
		steps = append(steps, func(tx *store.Tx) error {
			id, err := tx.PutPair(project, pair)
			kept = append(kept, id)
			return err
		})
	}
	done := 0
	for batch := range slices.Chunk(steps, rowsPerTransaction) {
		if err := s.store.Write(ctx, func(tx *store.Tx) error {
			return eachOf(batch, func(step func(*store.Tx) error) error { return step(tx) })
		}); err != nil {
			return err
		}
		done += len(batch)
		progress(done, len(steps))
	}
	return s.store.Write(ctx, func(tx *store.Tx) error {
		return cmp.Or(tx.KeepPairs(project, kept), markRanked(tx, project))
	})
}
