package handlers

import (
	"context"
	"net/http"

	"referent/annotation"
	"referent/internal/knowledge/shelf"
	"referent/internal/project"
)

func (a api) knowledgeOperations() {
	s := a.service
	a.stream(anyone, stream{
		method: http.MethodPost, path: "/knowledge", id: "uploadKnowledge", summary: "Start a job that replaces a shared store, as an administrator",
		query: [][2]string{{"make", "wikipedia, counts-from-text or counts-from-table."}, {"language", "That of tables which come without a dump."}},
		takes: multipartType, status: http.StatusAccepted, answer: project.Job{},
	}, asAdministrator(a.uploadKnowledge))

	operation(a, project.Lead, http.MethodGet, "/projects/{project}/knowledge", "getKnowledge", "Say which sources of knowledge are present",
		func(ctx context.Context, in *projectInput) (project.Knowledge, error) {
			return s.Knowledge(ctx, userOf(ctx), in.Project)
		})

	operation(a, project.Lead, http.MethodGet, "/projects/{project}/knowledge/comparison", "comparePhrases", "Get each source's answer about two phrases",
		func(ctx context.Context, in *struct {
			Project int64  `path:"project"`
			First   string `query:"first" required:"true"`
			Second  string `query:"second" required:"true"`
		},
		) ([]shelf.SourceAnswers, error) {
			return s.ComparePhrases(ctx, in.Project, in.First, in.Second)
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/knowledge/counts", "countPatterns", "Start a job that counts instance patterns over a project",
		func(ctx context.Context, in *projectInput) (project.Job, error) {
			return s.QueuePatternCount(ctx, in.Project)
		})

	operation(a, project.Lead, http.MethodDelete, "/projects/{project}/knowledge/counts", "removePatternCounts", "Delete a project's own pattern counts",
		func(ctx context.Context, in *projectInput) (struct{}, error) {
			return struct{}{}, s.RemovePatternCounts(ctx, in.Project)
		})

	operation(a, project.Lead, http.MethodDelete, "/projects/{project}/knowledge/jobs/{job}", "dismissKnowledgeJob", "Cancel a job on knowledge, or put its report away",
		func(ctx context.Context, in *struct {
			Project int64 `path:"project"`
			Job     int64 `path:"job"`
		},
		) (struct{}, error) {
			return struct{}{}, s.DismissKnowledgeJob(ctx, userOf(ctx), in.Project, in.Job)
		})

	for store, id := range map[shelf.ID]string{shelf.WikipediaID: "removeWikipedia", shelf.PatternsID: "removeSharedCounts"} {
		operation(a, anyone, http.MethodDelete, "/knowledge/"+string(store), id, "Delete a store that all projects share, as an administrator",
			func(ctx context.Context, _ *struct{}) (struct{}, error) {
				return struct{}{}, s.RemoveStore(userOf(ctx), store)
			})
	}

	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/corpus-entity/wikipedia", "suggestWikipediaTitles", "Suggest articles for a corpus entity",
		func(ctx context.Context, in *struct {
			Project int64                     `path:"project"`
			ID      annotation.CorpusEntityID `query:"id" required:"true"`
		},
		) ([]project.WikipediaTitle, error) {
			return s.WikipediaTitles(ctx, userOf(ctx), in.Project, in.ID)
		})
}

// uploadKnowledge answers with the job that makes a store. The query says which.
func (s *server) uploadKnowledge(w http.ResponseWriter, r *http.Request) error {
	wanted := project.KnowledgeUpload{Action: r.URL.Query().Get("make"), Language: r.URL.Query().Get("language")}
	if err := wanted.Check(); err != nil {
		return err
	}
	return s.receiveUpload(w, r, func(upload *project.Upload) (project.Job, error) { return upload.Shelve(r.Context(), wanted) })
}
