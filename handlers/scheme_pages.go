package handlers

import (
	"errors"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"referent/internal/project"
	"referent/web"
)

// maxSchemeFormSize holds the longest guidelines in any script, once escaped.
const maxSchemeFormSize = 4 << 20

func (s *server) schemeRoutes(r chi.Router) {
	r.Use(middleware.RequestSize(maxSchemeFormSize), s.requireUser(s.failPage))
	r.Get("/projects/{project}/scheme", s.projectPage(project.Lead, s.showScheme))
	r.Post("/projects/{project}/scheme", s.projectPage(project.Lead, s.editScheme))
	r.Get("/projects/{project}/guidelines", s.projectPage(project.Annotator, s.showGuidelines))
	r.Get("/projects/{project}/guidelines/edit", s.projectPage(project.Lead, s.showGuidelinesForm))
	r.Post("/projects/{project}/guidelines/edit", s.projectPage(project.Lead, s.saveGuidelines))
	r.Post("/projects/{project}/guidelines/preview", s.projectPage(project.Lead, s.previewGuidelines))
}

func (s *server) showScheme(w http.ResponseWriter, r *http.Request, place web.Place) error {
	scheme := *place.Project.Scheme
	return show(w, r, web.Scheme(place, web.SchemeForm{Scheme: scheme, Revision: project.RevisionOf(scheme)}))
}

// editScheme answers every button of the form, which carries the draft until it
// is saved. A refusal has the status 200 too, since htmx shows no other.
func (s *server) editScheme(w http.ResponseWriter, r *http.Request, place web.Place) error {
	form, err := readSchemeForm(r.PostForm, place.Project.Scheme)
	if err != nil {
		return err
	}
	verb, object, _ := strings.Cut(r.PostForm.Get("action"), " ")
	switch verb {
	case "replace":
		form.Revision = project.SchemeRevision(object)
		err = s.saveScheme(r, place, &form, false)
	case "save", "confirm":
		err = s.saveScheme(r, place, &form, verb == "confirm")
	case "include":
		err = addBuiltin(&form, object)
		form.Included = object
	case "add", "remove", "earlier", "later":
		list, row, _ := strings.Cut(object, " ")
		changeRows(&form, verb, list, int(number(row)))
	}
	if err != nil {
		return err
	}
	return show(w, r, web.Scheme(place, form))
}

// saveScheme notes in the form how it went.
func (s *server) saveScheme(r *http.Request, place web.Place, form *web.SchemeForm, allowOrphans bool) error {
	change := project.SchemeChange{Scheme: form.Scheme, Revision: form.Revision, AllowOrphans: allowOrphans}
	saved, err := s.service.SaveScheme(r.Context(), place.Project.ID, change)
	if refused, ok := errors.AsType[*project.SchemeRefusal](err); ok {
		form.Faults, form.Orphans = refused.Faults, refused.Orphans
		return nil
	}
	if isConflict(err) {
		form.Newer = project.RevisionOf(*place.Project.Scheme)
		return nil
	}
	*form = web.SchemeForm{Scheme: saved.Scheme, Revision: saved.Revision, Saved: true}
	return err
}

func isConflict(err error) bool {
	refused, ok := errors.AsType[*project.Refusal](err)
	return ok && refused.Conflict
}
