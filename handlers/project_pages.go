package handlers

import (
	"net/http"
	"slices"

	"referent/internal/project"
	"referent/web"
)

func (s *server) showProjects(w http.ResponseWriter, r *http.Request) error {
	return s.renderProjects(w, r, http.StatusOK, "")
}

func (s *server) renderProjects(w http.ResponseWriter, r *http.Request, status int, problem string) error {
	projects, err := s.service.Projects(r.Context())
	if err != nil {
		return err
	}
	return render(w, r, status, web.Projects(userOf(r.Context()), projects, r.PostFormValue("name"), problem))
}

func (s *server) createProject(w http.ResponseWriter, r *http.Request) error {
	p, err := s.create(r.Context(), newProject{r.PostFormValue("name"), r.PostFormValue("scheme"), r.PostFormValue("shared") != ""})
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
	if place.Project, err = s.service.Project(r.Context(), place.Project.ID); err != nil {
		return err
	}
	documents, err := s.service.Documents(r.Context(), place.Project.ID, filter, page)
	if err != nil {
		return err
	}
	documents = cut(&pager, documents, pageSize)
	return show(w, r, web.Documents(place, jobs, documents, filter, pager))
}

func (s *server) showImport(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return show(w, r, web.Import(place))
}

func (s *server) showEditor(w http.ResponseWriter, r *http.Request) error {
	document, err := s.service.Document(r.Context(), idParameter(r, "document"))
	if err != nil {
		return err
	}
	overview, err := s.service.Project(r.Context(), document.Project)
	if err != nil {
		return err
	}
	neighbours, err := s.service.Neighbours(r.Context(), document)
	if err != nil {
		return err
	}
	return show(w, r, web.Editor(web.Place{User: userOf(r.Context()), Project: overview}, document, neighbours))
}

func (s *server) showJobs(w http.ResponseWriter, r *http.Request, place web.Place) error {
	jobs, err := s.service.Jobs(r.Context(), place.Project.ID)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(jobs, project.Job.Active) {
		w.Header().Set("HX-Refresh", "true") // The documents and their counts have changed.
	}
	return show(w, r, web.Jobs(place, jobs))
}

func (s *server) dismissJob(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return backToDocuments(w, r, place, s.service.DismissJob(r.Context(), idParameter(r, "job")))
}

func (s *server) preannotate(w http.ResponseWriter, r *http.Request, place web.Place) error {
	_, err := s.service.QueuePreannotation(r.Context(), place.Project.ID, nil)
	return backToDocuments(w, r, place, err)
}

func (s *server) prelink(w http.ResponseWriter, r *http.Request, place web.Place) error {
	_, err := s.service.QueuePrelinking(r.Context(), place.Project.ID)
	return backToDocuments(w, r, place, err)
}

func backToDocuments(w http.ResponseWriter, r *http.Request, place web.Place, err error) error {
	if err != nil {
		return err
	}
	return redirect(w, r, place.URL(""))
}
