package handlers

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"

	"referent/internal/language"
	"referent/internal/project"
	"referent/web"
)

func (s *server) showLanguages(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderLanguages(w, r, place, web.Report{})
}

// namedDocument returns the project's document that the query names, if it names one.
func (s *server) namedDocument(r *http.Request, place web.Place) (project.Document, error) {
	if !r.URL.Query().Has("document") {
		return project.Document{}, nil
	}
	id, _ := strconv.ParseInt(r.URL.Query().Get("document"), 10, 64) // No document has the id 0.
	d, err := s.service.Document(r.Context(), id)
	if err == nil && d.Project != place.Project.ID {
		return project.Document{}, project.ErrNotFound
	}
	return d, err
}

func (s *server) renderLanguages(w http.ResponseWriter, r *http.Request, place web.Place, report web.Report) error {
	document, documentErr := s.namedDocument(r, place)
	uses, usesErr := s.service.Languages(r.Context(), place.Project.ID)
	place, err := s.place(r, place.Project.ID)
	if err := cmp.Or(documentErr, usesErr, err); err != nil {
		return err
	}
	return render(w, r, statusOf(report), web.Languages(place, uses, document, report))
}

func (s *server) changeLanguages(w http.ResponseWriter, r *http.Request, place web.Place) error {
	document, err := s.namedDocument(r, place)
	if err != nil {
		return err
	}
	tag := cmp.Or(strings.TrimSpace(r.PostFormValue("tag")), r.PostFormValue("language"))
	var report web.Report
	switch action := r.PostFormValue("action"); action {
	case "project":
		err, report.Message = s.service.SetLanguage(r.Context(), place.Project.ID, tag), "Saved."
	case "document":
		var corrected project.Corrected
		corrected, err = s.service.CorrectLanguage(r.Context(), document.ID, tag)
		report.Message = document.Name + " is in " + language.Name(cmp.Or(corrected.Language, language.English)) + " now."
		if corrected.Warning != "" {
			report.Message = "Saved, but check it. " + corrected.Warning + "."
		}
	case "all":
		if _, err = s.service.QueueLanguageChange(r.Context(), place.Project.ID, r.PostFormValue("from"), tag); err == nil {
			return redirect(w, r, place.URL(""))
		}
	default:
		err = unknownAction(action)
	}
	if problem := refusal(err); problem != "" {
		report = web.Report{Problem: problem}
	} else if err != nil {
		return err
	}
	return s.renderLanguages(w, r, place, report)
}

type languageTag struct {
	Language string `json:"language" doc:"A BCP 47 tag, such as en, zh or pt-BR."`
}

type languageChange struct {
	From string `json:"from" doc:"Empty for the documents that have none."`
	To   string `json:"to"`
}

func (a api) languageOperations() {
	s := a.service
	operation(a, project.Lead, http.MethodGet, "/projects/{project}/languages", "listLanguages", "List the documents' languages, each with its model",
		func(ctx context.Context, in *projectInput) ([]project.LanguageUse, error) {
			return s.Languages(ctx, in.Project)
		})

	operation(a, project.Lead, http.MethodPut, "/projects/{project}/language", "setLanguage", "Set the language for imports that name none",
		func(ctx context.Context, in *projectBody[languageTag]) (struct{}, error) {
			return struct{}{}, s.SetLanguage(ctx, in.Project, in.Body.Language)
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/language-changes", "changeLanguage", "Start a job that corrects all documents of one language",
		func(ctx context.Context, in *projectBody[languageChange]) (project.Job, error) {
			return a.service.QueueLanguageChange(ctx, in.Project, in.Body.From, in.Body.To)
		})

	operation(a, project.Lead, http.MethodPut, "/documents/{document}/language", "correctLanguage", "Correct a document's language",
		func(ctx context.Context, in *struct {
			Document int64 `path:"document"`
			Body     languageTag
		},
		) (project.Corrected, error) {
			return s.CorrectLanguage(ctx, in.Document, in.Body.Language)
		})
}
