package project

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"

	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/store"
)

// Preview shows how the first documents of an upload would be read.
type Preview struct {
	Choices []format.Choice   `json:"choices" doc:"What the files can mean in several ways."`
	Chosen  map[string]string `json:"chosen,omitempty"`
	Files   int               `json:"files" doc:"How many the upload has, not counting their companions."`
	Sample  catalog.Tally     `json:"sample" doc:"The counts of the documents that were read."`
	Chains  []PreviewChain    `json:"chains" doc:"The longest of those documents."`
}

// PreviewChain is an entity as a reading of the files has it.
type PreviewChain struct {
	Document string   `json:"document"`
	Type     string   `json:"type,omitempty"`
	Mentions int      `json:"mentions"`
	Words    []string `json:"words" doc:"Those of its first mentions."`
}

func (s *Service) openUpload(arguments store.JobArguments) (*catalog.Batch, error) {
	return catalog.OpenFS(os.DirFS(s.uploadPath(arguments.Upload)), catalog.Options{
		Format: arguments.Format, Encoding: arguments.Encoding, Language: arguments.Language, Choices: arguments.Choices,
		AsResponse: ImportAs(arguments.As) == AsSuggestions,
	})
}

// importUpload stores nothing, and leaves the upload waiting, if a preview is
// wanted and the files can mean several things.
func (s *Service) importUpload(ctx context.Context, job Job, progress Progress) (store.JobOutcome, error) {
	batch, err := s.openUpload(job.Arguments)
	if err != nil {
		return store.JobOutcome{}, err
	}
	defer func() { _ = batch.Close() }()
	if job.Arguments.Preview {
		if batch.Sample(); len(batch.Choices()) > 0 {
			return store.JobOutcome{Summary: "These files can be read in more than one way. Nothing is imported yet.", Waits: true}, nil
		}
	}
	result, err := s.Import(ctx, job.Project, batch, Importing{ImportAs(job.Arguments.As), job.Arguments.Annotator}, progress)
	if err != nil && result.Documents == 0 {
		return store.JobOutcome{}, err
	}
	return store.JobOutcome{Summary: result.Summary(), Errors: result.Errors, Warnings: result.Warnings}, err
}

func waitingJob(tx *store.Tx, project, id int64) (Job, error) {
	jobs, err := tx.Jobs(project)
	if i := slices.IndexFunc(jobs, func(j Job) bool { return j.ID == id && j.Outcome.Waits }); i >= 0 {
		return jobs[i], nil
	}
	return Job{}, cmp.Or(err, refuse("this upload has been imported or discarded"))
}

// PreviewImport reads the start of a waiting upload with some choices.
func (s *Service) PreviewImport(ctx context.Context, project, id int64, choices map[string]string) (Preview, error) {
	job, err := store.Get(ctx, s.store, func(tx *store.Tx) (Job, error) { return waitingJob(tx, project, id) })
	if err != nil {
		return Preview{}, err
	}
	job.Arguments.Choices = overlaid(job.Arguments.Choices, choices)
	batch, err := s.openUpload(job.Arguments)
	if err != nil {
		return Preview{}, err
	}
	defer func() { _ = batch.Close() }()
	preview := Preview{Chosen: job.Arguments.Choices, Files: batch.Len(), Sample: *catalog.NewTally(), Chains: []PreviewChain{}}
	for _, result := range batch.Sample() {
		if preview.Sample.Add(result); result.Item.Layer != nil {
			preview.Chains = append(preview.Chains, chainsOf(result.Item)...)
		}
	}
	const shown = 8
	slices.SortStableFunc(preview.Chains, func(a, b PreviewChain) int { return b.Mentions - a.Mentions })
	preview.Chains, preview.Choices = preview.Chains[:min(len(preview.Chains), shown)], batch.Choices()
	return preview, nil
}

func chainsOf(item format.Item) (chains []PreviewChain) {
	const shown = 10
	for _, entity := range item.Layer.Entities() {
		members := item.Layer.Members(entity.ID)
		chain := PreviewChain{Document: item.Document.Name, Type: entity.Type, Mentions: len(members)}
		for _, m := range members[:min(len(members), shown)] {
			chain.Words = append(chain.Words, item.Document.Text.Phrase(m.Span))
		}
		if len(members) > 1 {
			chains = append(chains, chain)
		}
	}
	return chains
}

func overlaid(under, over map[string]string) map[string]string {
	both := map[string]string{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}

// ConfirmImport queues the import of a waiting upload.
func (s *Service) ConfirmImport(ctx context.Context, project, id int64, choices map[string]string) (next Job, err error) {
	defer s.wakeWorker()
	err = s.store.Write(ctx, func(tx *store.Tx) error {
		job, err := waitingJob(tx, project, id)
		if err != nil {
			return err
		}
		job.Arguments.Preview, job.Arguments.Choices = false, overlaid(job.Arguments.Choices, choices)
		next, err = tx.AddJob(project, ImportJob, job.Arguments)
		return cmp.Or(err, tx.DismissJob(id))
	})
	return next, err
}
