package handlers

import (
	"cmp"
	"net/http"
	"slices"

	"referent/internal/project"
	"referent/web"
)

func (s *server) showProjects(w http.ResponseWriter, r *http.Request) error {
	return s.renderProjects(w, r, http.StatusOK, "")
}

func (s *server) renderProjects(w http.ResponseWriter, r *http.Request, status int, problem string) error {
	ctx, user := r.Context(), userOf(r.Context())
	projects, projectsErr := s.service.Projects(ctx, user)
	deleted, deletedErr := s.service.DeletedProjects(ctx, user)
	mayCreate, err := s.service.MayCreateProjects(ctx, user)
	if err := cmp.Or(projectsErr, deletedErr, err); err != nil {
		return err
	}
	work := make([]web.Work, len(projects))
	for i, p := range projects {
		work[i].Overview = p
		if work[i].Queue, err = s.service.Queue(ctx, user, p.ID); err != nil {
			return err
		}
	}
	return render(w, r, status, web.Home(user, work, deleted, mayCreate, r.PostFormValue("name"), problem))
}

func (s *server) createProject(w http.ResponseWriter, r *http.Request) error {
	p, err := s.service.CreateProject(r.Context(), userOf(r.Context()), project.NewProject{
		Name: r.PostFormValue("name"), Scheme: r.PostFormValue("scheme"), Language: r.PostFormValue("language"), Shared: r.PostFormValue("shared") != "",
	})
	if problem := refusal(err); problem != "" {
		return s.renderProjects(w, r, http.StatusUnprocessableEntity, problem)
	} else if err != nil {
		return err
	}
	return redirect(w, r, web.ProjectURL(p.ID, "import"))
}

func (s *server) showDocuments(w http.ResponseWriter, r *http.Request, place web.Place) error {
	const pageSize = 50
	filter := r.FormValue("name")
	pager, page := paging(r, pageSize)
	// Jobs come first: once they show as ended, the documents must be final.
	jobs, err := s.service.Jobs(r.Context(), place.Project.ID)
	if err != nil {
		return err
	}
	if !place.Is(project.Lead) {
		jobs = nil
	}
	if err := s.countInto(r, &place); err != nil {
		return err
	}
	documents, err := s.service.Documents(r.Context(), place.User, place.Project.ID, filter, page)
	if err != nil {
		return err
	}
	documents = cut(&pager, documents, pageSize)
	return show(w, r, web.Documents(place, jobs, documents, filter, pager))
}

func (s *server) showImport(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return show(w, r, web.Import(place))
}

func (s *server) showJobs(w http.ResponseWriter, r *http.Request, place web.Place) error {
	kind := r.FormValue("kind")
	if kind == project.KnowledgeJob {
		return s.showKnowledgeJobs(w, r, place)
	}
	jobs, err := s.service.Jobs(r.Context(), place.Project.ID)
	if err != nil {
		return err
	}
	return renderJobs(w, r, place, jobsOfKind(jobs, kind), kind)
}

func renderJobs(w http.ResponseWriter, r *http.Request, place web.Place, jobs []project.Job, kind string) error {
	if !slices.ContainsFunc(jobs, project.Job.Active) {
		w.Header().Set("HX-Refresh", "true") // The documents and their counts have changed.
	}
	return show(w, r, web.Jobs(place, jobs, kind))
}

// jobsOfKind keeps all for "". Those of linking go with pre-linking.
func jobsOfKind(jobs []project.Job, kind string) []project.Job {
	return slices.DeleteFunc(jobs, func(job project.Job) bool {
		linking := job.Kind == project.RankJob || job.Kind == project.TrainLinkerJob
		return kind != "" && job.Kind != kind && (!linking || kind != project.PrelinkJob)
	})
}

func (s *server) dismissJob(w http.ResponseWriter, r *http.Request, place web.Place) error {
	if r.PostFormValue("kind") == project.KnowledgeJob {
		return s.dismissKnowledgeJob(w, r, place)
	}
	err := s.service.DismissJob(r.Context(), place.Project.ID, idParameter(r, "job"))
	if err != nil {
		return err
	}
	return redirect(w, r, place.URL(jobPages[r.PostFormValue("kind")]))
}

// jobPages show jobs of one kind. The list of documents shows them all.
var jobPages = map[string]string{
	project.TrainJob: "models", project.PrelinkJob: "linking", project.RelationsJob: "relations", project.ReleaseJob: "releases",
}

func (s *server) preannotate(w http.ResponseWriter, r *http.Request, place web.Place) error {
	_, err := s.service.QueuePreannotation(r.Context(), place.Project.ID, nil)
	return backToDocuments(w, r, place, err)
}

func backToDocuments(w http.ResponseWriter, r *http.Request, place web.Place, err error) error {
	if err != nil {
		return err
	}
	return redirect(w, r, place.URL(""))
}
