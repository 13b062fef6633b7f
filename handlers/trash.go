package handlers

import (
	"context"
	"net/http"

	"referent/handlers/internal/input"
	"referent/internal/project"
	"referent/web"
)

func (s *server) showTrash(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderTrash(w, r, place, web.Report{})
}

func (s *server) renderTrash(w http.ResponseWriter, r *http.Request, place web.Place, report web.Report) error {
	documents, err := s.service.DeletedDocuments(r.Context(), place.Project.ID)
	if err != nil {
		return err
	}
	return render(w, r, statusOf(report), web.Trash(place, documents, report))
}

func (s *server) changeTrash(w http.ResponseWriter, r *http.Request, place web.Place) (err error) {
	ctx, id, documents, next := r.Context(), place.Project.ID, numbers(r.PostForm["document"]), place.URL("trash")
	switch action := r.PostFormValue("action"); action {
	case "delete":
		err = s.service.DeleteDocuments(ctx, id, documents)
	case "restore":
		next, err = place.URL(""), s.service.RestoreDocuments(ctx, id, documents)
	case "delete-project":
		next, err = web.Path("/"), s.service.DeleteProject(ctx, id)
	default:
		err = unknownAction(action)
	}
	if problem := refusal(err); problem != "" {
		return s.renderTrash(w, r, place, web.Report{Problem: problem})
	} else if err != nil {
		return err
	}
	return redirect(w, r, next)
}

func (s *server) restoreProject(w http.ResponseWriter, r *http.Request) error {
	id := number(r.PostFormValue("project"))
	if err := s.service.RestoreProject(r.Context(), userOf(r.Context()), id); err != nil {
		return err
	}
	return redirect(w, r, web.ProjectURL(id, ""))
}

type chosenDocuments struct {
	Documents []int64 `json:"documents" minItems:"1"`
}

type chosenProject struct {
	Project int64 `json:"project"`
}

func (a api) trashOperations() {
	s := a.service
	operation(a, project.Lead, http.MethodPost, "/projects/{project}/trash", "deleteDocuments", "Put documents in the trash, for 30 days",
		func(ctx context.Context, in *projectBody[chosenDocuments]) (struct{}, error) {
			return struct{}{}, s.DeleteDocuments(ctx, in.Project, in.Body.Documents)
		})

	wholeListing(a, project.Lead, "/projects/{project}/trash", "listDeletedDocuments", "List the documents in the trash", s.DeletedDocuments)

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/trash/restore", "restoreDocuments", "Bring documents back",
		func(ctx context.Context, in *projectBody[chosenDocuments]) (struct{}, error) {
			return struct{}{}, s.RestoreDocuments(ctx, in.Project, in.Body.Documents)
		})

	operation(a, project.Lead, http.MethodDelete, "/projects/{project}", "deleteProject", "Put a project in the trash, for 30 days",
		func(ctx context.Context, in *projectInput) (struct{}, error) {
			return struct{}{}, s.DeleteProject(ctx, in.Project)
		})

	listing(a, anyone, "/trash", "listDeletedProjects", "List the deleted projects that you can bring back",
		func(ctx context.Context, _ *struct{ input.Paging }, page project.Page) ([]project.Deleted, error) {
			all, err := s.DeletedProjects(ctx, userOf(ctx))
			return within(all, page), err
		})

	operation(a, anyone, http.MethodPost, "/trash/restore", "restoreProject", "Bring a project back",
		func(ctx context.Context, in *struct{ Body chosenProject }) (struct{}, error) {
			return struct{}{}, s.RestoreProject(ctx, userOf(ctx), in.Body.Project)
		})
}
