package project

import (
	"context"
	"fmt"
	"strings"

	"referent/internal/store"
	"referent/internal/words"
)

// The kinds of job.
const (
	ImportJob      = "import"
	LanguageJob    = "language"
	PreannotateJob = "preannotate"
	PrelinkJob     = "prelink"
	RankJob        = "rank"
	TrainLinkerJob = "train-linker"
	ReleaseJob     = "release"
	TrainJob       = "train"
)

// QueuePreannotation runs Preannotate as a job.
func (s *Service) QueuePreannotation(ctx context.Context, project int64, documents []int64) (Job, error) {
	return s.queue(ctx, project, PreannotateJob, store.JobArguments{Documents: documents})
}

// QueuePrelinking runs Prelink as a job, with the project's linker.
func (s *Service) QueuePrelinking(ctx context.Context, project int64, how Prelinking) (Job, error) {
	if err := how.check(); err != nil {
		return Job{}, err
	}
	return s.queue(ctx, project, PrelinkJob, store.JobArguments{Method: how.Method})
}

// QueueLinkerTraining starts a job that trains the linker on people's decisions.
func (s *Service) QueueLinkerTraining(ctx context.Context, project int64) (Job, error) {
	return s.queue(ctx, project, TrainLinkerJob, store.JobArguments{})
}

func (s *Service) work(ctx context.Context, job Job, progress Progress) (store.JobOutcome, error) {
	switch arguments := job.Arguments; job.Kind {
	case ImportJob:
		return s.importUpload(ctx, job, progress)
	case LanguageJob:
		return s.changeLanguages(ctx, arguments.Documents, arguments.Language, progress)
	case PreannotateJob:
		result, err := s.Preannotate(ctx, job.Project, arguments.Documents, progress)
		if err != nil && result.Documents == 0 {
			return store.JobOutcome{}, err // The summary would say that there was nothing to do.
		}
		return store.JobOutcome{Summary: result.Summary(), Warnings: result.Warnings}, err
	case PrelinkJob:
		result, err := s.Prelink(ctx, job.Project, Prelinking{Method: arguments.Method}, progress)
		if err != nil && result.Suggested+result.Withdrawn == 0 {
			return store.JobOutcome{}, err
		}
		return store.JobOutcome{Summary: result.Summary(), Warnings: result.Warnings()}, err
	case RankJob:
		if err := s.Rank(ctx, job.Project, nil, progress); err != nil {
			return store.JobOutcome{}, err
		}
		// Nobody asked for it, so only a failure needs a report.
		return store.JobOutcome{}, s.store.Write(ctx, func(tx *store.Tx) error { return tx.DismissJob(job.ID) })
	case ReleaseJob:
		r, err := s.MakeRelease(ctx, job.Project, *arguments.Release, progress)
		if err != nil {
			return store.JobOutcome{}, err
		}
		return store.JobOutcome{Summary: fmt.Sprintf("Released %s as “%s”.", words.Count(r.Documents, "document"), r.Plan.Name), Warnings: r.Warnings}, nil
	case TrainLinkerJob:
		summary, err := s.trainLinker(ctx, job.Project, progress)
		return store.JobOutcome{Summary: summary}, err
	case TrainJob:
		summary, err := s.train(ctx, job.Project, Training{arguments.Recipe, arguments.RecipeFile, arguments.FinishedOnly, arguments.Language}, progress)
		return store.JobOutcome{Summary: summary}, err
	case RelationsJob:
		return s.workOnRelations(ctx, job, progress)
	case KnowledgeJob:
		return s.workOnKnowledge(ctx, job, progress)
	default:
		return store.JobOutcome{}, fmt.Errorf("there is no kind of job %q", job.Kind)
	}
}

// Summary says in a sentence or two what the import did.
func (i Imported) Summary() string {
	summary := "Imported " + words.Count(i.Documents, "document")
	if len(i.Annotators) > 0 {
		summary = "Imported " + words.Count(i.Documents, "layer") + " by " + strings.Join(i.Annotators, ", ")
	} else if i.suggested {
		summary = "Imported suggestions for " + words.Count(i.Documents, "document")
	}
	if i.Mentions > 0 {
		summary += " with " + words.Count(i.Mentions, "mention")
	}
	if i.Skipped > 0 {
		summary += ". Skipped " + words.Count(i.Skipped, "document") + " that the project already has"
	}
	if len(i.Errors) > 0 {
		summary += ". " + words.Count(len(i.Errors), "file") + " could not be read"
	}
	return summary + "."
}

// Summary says in a sentence what pre-annotation did.
func (p Preannotated) Summary() string {
	if p.Documents+len(p.Warnings) == 0 {
		return "Every document has mentions already, so there was nothing to pre-annotate."
	}
	summary := fmt.Sprintf("Suggested %s in %s.", words.Count(p.Mentions, "mention"), words.Count(p.Documents, "document"))
	if len(p.Warnings) > 0 {
		summary += " Skipped " + words.Count(len(p.Warnings), "document") + " in a language or script with no model."
	}
	return summary
}

// Summary says in a sentence what pre-linking did.
func (p Prelinked) Summary() string {
	if p.Suggested+p.Withdrawn == 0 {
		return "There are no new links to suggest."
	}
	if p.Suggested == 0 {
		return "Withdrew " + words.Count(p.Withdrawn, "earlier suggestion") + "."
	}
	summary := "Suggested " + words.Count(p.Suggested, "link") + " between documents"
	if p.Withdrawn > 0 {
		summary += ", and withdrew " + words.Count(p.Withdrawn, "earlier suggestion")
	}
	return summary + "."
}

// Warnings name the documents that pre-linking left out.
func (p Prelinked) Warnings() (warnings []string) {
	for _, name := range p.Busy {
		warnings = append(warnings, name+": skipped: it was edited during the run; pre-link again to include it")
	}
	return warnings
}
