package project

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"slices"

	"referent/internal/knowledge/bulk"
	"referent/internal/knowledge/wikipedia"
	"referent/internal/store"
)

// KnowledgeJob is the kind of job that makes a store, or counts over a project.
const KnowledgeJob = "knowledge"

// noProject owns the jobs on what all projects share. They can take hours, and
// so must hold up no project's own.
const noProject = 0

// What an upload of knowledge can be for.
const (
	BuildWikipedia = "wikipedia"
	CountTexts     = "counts-from-text"
	LoadCounts     = "counts-from-table"
)

// KnowledgeUpload says what to make of some files.
type KnowledgeUpload struct {
	// Action is BuildWikipedia, CountTexts or LoadCounts.
	Action string
	// Language is that of Wikipedia's tables.
	Language string
}

// Check refuses a bad request before its files are sent.
func (k KnowledgeUpload) Check() error {
	if !slices.Contains([]string{BuildWikipedia, CountTexts, LoadCounts}, k.Action) {
		return refuse("say what to make: %s, %s or %s", BuildWikipedia, CountTexts, LoadCounts)
	}
	if err := wikipedia.CheckLanguage(k.Language); err != nil {
		return refuse("%v", err)
	}
	return nil
}

// Shelve queues the job that replaces a shared store by one made of the files.
func (u *Upload) Shelve(ctx context.Context, k KnowledgeUpload) (Job, error) {
	if u.files == 0 {
		return Job{}, refuse("the upload has no files")
	}
	if err := k.Check(); err != nil {
		return Job{}, err
	}
	return u.service.queue(ctx, noProject, KnowledgeJob, store.JobArguments{Upload: u.name, Action: k.Action, Language: k.Language})
}

// QueuePatternCount runs CountPatterns as a job.
func (s *Service) QueuePatternCount(ctx context.Context, project int64) (Job, error) {
	return s.queue(ctx, project, KnowledgeJob, store.JobArguments{})
}

// KnowledgeJobs lists a project's counting and, for an administrator, the work on the shared stores.
func (s *Service) KnowledgeJobs(ctx context.Context, user User, project int64) ([]Job, error) {
	jobs, err := s.Jobs(ctx, project)
	if user.Admin {
		shared, sharedErr := s.Jobs(ctx, noProject)
		jobs, err = append(shared, jobs...), cmp.Or(err, sharedErr)
	}
	return slices.DeleteFunc(append([]Job{}, jobs...), func(job Job) bool { return job.Kind != KnowledgeJob }), err
}

// DismissKnowledgeJob is DismissJob, and lets an administrator name a job on the shared stores.
func (s *Service) DismissKnowledgeJob(ctx context.Context, user User, project, id int64) error {
	job, err := s.Job(ctx, id)
	if err != nil {
		return err
	}
	if user.Admin && job.Project == noProject {
		project = noProject
	}
	return s.DismissJob(ctx, project, id)
}

func (s *Service) workOnKnowledge(ctx context.Context, job Job, progress Progress) (outcome store.JobOutcome, err error) {
	if job.Project != noProject {
		outcome.Summary, err = s.CountPatterns(ctx, job.Project, progress)
		return outcome, err
	}
	files := bulk.Sources{Folder: s.uploadPath(job.Arguments.Upload)}
	if err := fs.WalkDir(os.DirFS(files.Folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files.Paths = append(files.Paths, path)
		}
		return err
	}); err != nil {
		return outcome, err
	}
	// Each stage has the share of the time that it usually takes, in thousandths.
	bounds := map[string][2]int{bulk.Reading: {0, 700}, bulk.Sorting: {700, 800}, bulk.Deriving: {800, 820}, bulk.Storing: {820, 1000}}
	report := func(stage string, done, total int) {
		from, to := bounds[stage][0], bounds[stage][1]
		progress(from+(to-from)*done/max(total, 1), 1000)
	}
	switch job.Arguments.Action {
	case BuildWikipedia:
		outcome.Summary, err = s.shelf.Build(ctx, wikipedia.Input{Sources: files, Language: job.Arguments.Language}, report)
	case CountTexts:
		outcome.Summary, err = s.shelf.Count(ctx, files, report)
	default:
		outcome.Summary, err = s.shelf.Load(ctx, files, report)
	}
	if err != nil {
		outcome.Summary = "The store is as it was."
	}
	return outcome, err
}
