package project

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"time"

	"referent/internal/format/catalog"
	"referent/internal/release"
	"referent/internal/store"
)

// These come out of the store as they are.
type (
	// ReleasePlan says what goes into a release.
	ReleasePlan = store.ReleasePlan
	// Release is a zip that never changes.
	Release = store.Release
)

// checkPlan fills in the defaults.
func checkPlan(tx *store.Tx, project int64, plan *ReleasePlan) (err error) {
	if plan.Name, err = cleanName("a release", plan.Name); err != nil {
		return err
	}
	plan.State, plan.Ambiguity, plan.Suggestions = cmp.Or(plan.State, "any"), cmp.Or(plan.Ambiguity, release.KeepReadings), cmp.Or(plan.Suggestions, "omit")
	if plan.Layers = slices.Compact(slices.Sorted(slices.Values(plan.Layers))); len(plan.Layers) == 0 {
		plan.Layers = []string{currentLayers}
	}
	if plan.Formats, err = mapAll(plan.Formats, func(name string) (string, error) {
		f, err := catalog.Lookup(name)
		return f.Name, err
	}); err != nil {
		return refuse("%v", err)
	}
	plan.Formats = slices.Compact(slices.Sorted(slices.Values(plan.Formats)))
	for _, choice := range []struct{ given, known []string }{
		{plan.Layers, []string{currentLayers, annotatorsLayers, importedLayers}},
		{[]string{plan.State}, []string{"any", string(store.StateFinished), string(store.StateAdjudicated)}},
		{[]string{plan.Ambiguity}, []string{release.KeepReadings, release.FirstReading, release.OmitAmbiguous}},
		{[]string{plan.Suggestions}, []string{"omit", "keep"}},
	} {
		if i := slices.IndexFunc(choice.given, func(value string) bool { return !slices.Contains(choice.known, value) }); i >= 0 {
			return refuse("%q is none of %q", choice.given[i], choice.known)
		}
	}
	_, err = tx.ReleaseNamed(project, plan.Name)
	switch taken, err := exists(err); {
	case err != nil:
		return err
	case taken:
		return refuse("there is a release named %q already, and it never changes; choose another name", plan.Name)
	case len(plan.Formats) == 0:
		return refuse("a release needs a format")
	case plan.Dev < 0 || plan.Test < 0 || plan.Dev+plan.Test > 100:
		return refuse("dev and test can have from 0 to 100%% of the documents between them")
	case plan.Dev+plan.Test > 0 && len(plan.DevDocuments)+len(plan.TestDocuments) > 0:
		return refuse("a split goes either by percentages or by lists of names, and this one has both")
	}
	documents, err := releasedDocuments(tx, project, *plan)
	if err == nil {
		_, err = splitDocuments(tx, project, *plan, documents)
	}
	return err
}

// QueueRelease runs MakeRelease as a job.
func (s *Service) QueueRelease(ctx context.Context, project int64, plan ReleasePlan) (Job, error) {
	if err := s.store.Read(ctx, func(tx *store.Tx) error { return checkPlan(tx, project, &plan) }); err != nil {
		return Job{}, err
	}
	return s.queue(ctx, project, ReleaseJob, store.JobArguments{Release: &plan})
}

// MakeRelease stores a zip of a project as it stands at one moment.
func (s *Service) MakeRelease(ctx context.Context, project int64, plan ReleasePlan, progress Progress) (r Release, err error) {
	const partSize = 2 << 20
	r.Created = time.Now().Unix()
	if err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if err = checkPlan(tx, project, &plan); err == nil {
			r.ID, err = tx.BeginRelease(project, plan.Name, r.Created)
		}
		return err
	}); err != nil {
		return r, err
	}
	parts, hash := &releaseParts{ctx: ctx, store: s.store, release: r.ID}, sha256.New()
	buffered := bufio.NewWriterSize(io.MultiWriter(parts, hash), partSize)
	r.Plan = plan
	splits, err := s.writeRelease(ctx, project, &r, buffered, progress)
	if err = cmp.Or(err, buffered.Flush()); err == nil {
		r.Documents, r.Size, r.SHA256 = len(splits), parts.size, hex.EncodeToString(hash.Sum(nil))
		err = s.store.Write(ctx, func(tx *store.Tx) error { return tx.FinishRelease(r, splits) })
	}
	if err != nil {
		return r, errors.Join(err, s.store.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error { return tx.RemoveRelease(project, r.ID) }))
	}
	return r, nil
}

// releaseParts stores each write as a part.
type releaseParts struct {
	ctx     context.Context
	store   *store.Store
	release int64
	count   int
	size    int64
}

func (p *releaseParts) Write(data []byte) (int, error) {
	if err := p.store.Write(p.ctx, func(tx *store.Tx) error { return tx.AddReleasePart(p.release, p.count, data) }); err != nil {
		return 0, err
	}
	p.count, p.size = p.count+1, p.size+int64(len(data))
	return len(data), nil
}

// Releases lists a project's releases, the newest first.
func (s *Service) Releases(ctx context.Context, project int64) ([]Release, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Release, error) { return tx.Releases(project) })
}

// Release finds a release by id.
func (s *Service) Release(ctx context.Context, project, id int64) (Release, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Release, error) { return tx.Release(project, id) })
}

// ReleaseNamed finds a release by name.
func (s *Service) ReleaseNamed(ctx context.Context, project int64, name string) (Release, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Release, error) { return tx.ReleaseNamed(project, tidy(name)) })
}

// CopyRelease writes a release's zip. A slow reader holds no transaction open.
func (s *Service) CopyRelease(ctx context.Context, r Release, to io.Writer) error {
	for position, left := 0, r.Size; left > 0; position++ {
		part, err := store.Get(ctx, s.store, func(tx *store.Tx) ([]byte, error) { return tx.ReleasePart(r.ID, position) })
		if err != nil {
			return err
		}
		if _, err := to.Write(part); err != nil {
			return err
		}
		left -= int64(len(part))
	}
	return nil
}

// RemoveRelease deletes a release for good. Doing so again changes nothing.
func (s *Service) RemoveRelease(ctx context.Context, project, id int64) error {
	return s.store.Write(ctx, func(tx *store.Tx) error { return tx.RemoveRelease(project, id) })
}
