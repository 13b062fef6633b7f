package handlers

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"referent/handlers/internal/input"
	"referent/internal/format/catalog"
	"referent/internal/project"
)

type modelInput struct {
	Project int64  `path:"project"`
	Model   string `path:"model"`
}

type addedModel struct {
	ID string `json:"id"`
}

var modelFileName = [][2]string{{"name", "The file's name, which the model takes."}}

func (a api) modelOperations() {
	s := a.service
	a.stream(project.Lead, stream{
		method: http.MethodPost, path: "/projects/{project}/models", id: "uploadModel", summary: "Add a resolver model from its file",
		query: modelFileName, takes: bytesType, status: http.StatusCreated, answer: addedModel{},
	}, a.uploadModel)
	a.stream(project.Lead, stream{
		method: http.MethodGet, path: "/projects/{project}/models/{model}", id: "downloadModel", summary: "Get a resolver model's file",
		gives: bytesType, status: http.StatusOK,
	}, a.downloadModel)

	wholeListing(a, project.Lead, "/projects/{project}/models", "listModels", "List the resolver models that a project can use", s.Models)

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/trainings", "train", "Start a job that trains a model",
		func(ctx context.Context, in *projectBody[project.Training]) (project.Job, error) {
			return s.QueueTraining(ctx, in.Project, in.Body)
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/models/{model}/use", "useModel", "Switch to a model",
		func(ctx context.Context, in *modelInput) (struct{}, error) {
			return struct{}{}, s.UseModel(ctx, in.Project, in.Model)
		})

	operation(a, project.Lead, http.MethodDelete, "/projects/{project}/models/{model}", "removeModel", "Delete a model",
		func(ctx context.Context, in *modelInput) (struct{}, error) {
			return struct{}{}, s.RemoveModel(ctx, in.Project, in.Model)
		})

	operation(a, project.Adjudicator, http.MethodPost, "/documents/{document}/trial", "tryResolver", "Resolve the bare text into a layer to compare",
		func(ctx context.Context, in *documentInput) (project.Layer, error) {
			return s.TryResolver(ctx, in.Document)
		})

	operation(a, project.Annotator, http.MethodPost, "/documents/{document}/suggestions", "resuggest", "Suggest afresh around the decisions in your layer",
		func(ctx context.Context, in *input.DocumentLayer) (project.Entry, error) {
			return s.Resuggest(ctx, userOf(ctx), in.At())
		})
}

func (s *server) downloadModel(w http.ResponseWriter, r *http.Request) error {
	name, file, err := s.service.ModelFile(r.Context(), idParameter(r, "project"), chi.URLParam(r, "model"))
	if err == nil {
		sendModel(w, r, name, file)
	}
	return err
}

func sendModel(w http.ResponseWriter, r *http.Request, name string, file []byte) {
	asAttachment(w, bytesType, catalog.FileName(name)+".model")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file))
}

// uploadModel takes the file as the body, and its name from the query.
func (s *server) uploadModel(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > project.MaxModelSize {
		return &http.MaxBytesError{Limit: project.MaxModelSize}
	}
	id, err := s.service.AddModel(r.Context(), idParameter(r, "project"), cmp.Or(r.URL.Query().Get("name"), "uploaded.model"), r.Body)
	if err != nil {
		return err
	}
	return sendJSON(w, http.StatusCreated, addedModel{id})
}
