package handlers

import (
	"cmp"
	"context"
	"net/http"

	"referent/annotation"
	"referent/handlers/internal/input"
	"referent/internal/project"
)

type relationModelInput struct {
	Project int64 `path:"project"`
	Model   int64 `path:"model" doc:"0 is the built-in one."`
}

func (a api) relationOperations() {
	s := a.service
	operation(a, project.Annotator, http.MethodPost, "/documents/{document}/relation-suggestions", "suggestRelations", "Suggest relations in your layer",
		func(ctx context.Context, in *input.DocumentLayer) (project.Entry, error) {
			return s.SuggestRelationsAt(ctx, userOf(ctx), in.At())
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/relation-suggestions", "suggestAllRelations", "Start a job that suggests relations",
		func(ctx context.Context, in *projectInput) (project.Job, error) {
			return s.QueueRelationSuggestions(ctx, in.Project)
		})

	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/corpus-entity/relations", "getRelations", "Get a corpus entity's relations",
		func(ctx context.Context, in *struct {
			Project int64                     `path:"project"`
			ID      annotation.CorpusEntityID `query:"id" required:"true"`
		},
		) (project.Ties, error) {
			return s.Ties(ctx, userOf(ctx), in.Project, in.ID)
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/relation-trainings", "trainRelations", "Start a job that trains a relation model",
		func(ctx context.Context, in *projectBody[project.RelationTraining]) (project.Job, error) {
			return s.QueueRelationTraining(ctx, in.Project, in.Body)
		})

	const models = "/projects/{project}/relation-models"
	wholeListing(a, project.Lead, models, "listRelationModels", "List the relation models that a project can use", s.RelationModels)

	operation(a, project.Lead, http.MethodPost, models+"/{model}/use", "useRelationModel", "Switch to a relation model",
		func(ctx context.Context, in *relationModelInput) (struct{}, error) {
			return struct{}{}, s.UseRelationModel(ctx, in.Project, in.Model)
		})

	operation(a, project.Lead, http.MethodDelete, models+"/{model}", "removeRelationModel", "Delete a relation model",
		func(ctx context.Context, in *relationModelInput) (struct{}, error) {
			return struct{}{}, s.RemoveRelationModel(ctx, in.Project, in.Model)
		})

	a.stream(project.Lead, stream{
		method: http.MethodPost, path: models, id: "uploadRelationModel", summary: "Add a relation model from its file",
		query: modelFileName, takes: bytesType, status: http.StatusNoContent,
	}, a.uploadRelationModel)
	a.stream(project.Lead, stream{
		method: http.MethodGet, path: models + "/{model}", id: "downloadRelationModel", summary: "Get a relation model's file",
		gives: bytesType, status: http.StatusOK,
	}, a.downloadRelationModel)
}

func (s *server) uploadRelationModel(w http.ResponseWriter, r *http.Request) error {
	name := cmp.Or(r.URL.Query().Get("name"), "uploaded.model")
	err := s.service.AddRelationModel(r.Context(), idParameter(r, "project"), name, http.MaxBytesReader(w, r.Body, project.MaxModelSize))
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (s *server) downloadRelationModel(w http.ResponseWriter, r *http.Request) error {
	name, file, err := s.service.RelationModelFile(r.Context(), idParameter(r, "project"), idParameter(r, "model"))
	if err == nil {
		sendModel(w, r, name, file)
	}
	return err
}
