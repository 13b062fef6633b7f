package handlers

import (
	"cmp"
	"net/http"
	"strings"

	"referent/internal/project"
	"referent/web"
)

func (s *server) showGuidelines(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return show(w, r, web.Guidelines(place))
}

func (s *server) showGuidelinesForm(w http.ResponseWriter, r *http.Request, place web.Place) error {
	scheme := *place.Project.Scheme
	return show(w, r, web.EditGuidelines(place, web.GuidelinesForm{Text: scheme.Guidelines, Revision: project.RevisionOf(scheme)}))
}

// typedGuidelines undoes the CRLF that a form gives every line.
func typedGuidelines(r *http.Request) string {
	return strings.ReplaceAll(strings.TrimPrefix(r.PostForm.Get("guidelines"), "\ufeff"), "\r\n", "\n")
}

func (s *server) previewGuidelines(w http.ResponseWriter, r *http.Request, _ web.Place) error {
	return show(w, r, web.GuidelinesPreview(typedGuidelines(r)))
}

func (s *server) saveGuidelines(w http.ResponseWriter, r *http.Request, place web.Place) error {
	form := web.GuidelinesForm{
		Text:     typedGuidelines(r),
		Revision: project.SchemeRevision(cmp.Or(r.PostForm.Get("replace"), r.PostForm.Get("revision"))),
	}
	_, err := s.service.SaveGuidelines(r.Context(), place.Project.ID, form.Text, form.Revision)
	if form.Problem, form.Conflict = refusal(err), isConflict(err); form.Problem != "" {
		status, _ := explain(err)
		return render(w, r, status, web.EditGuidelines(place, form))
	} else if err != nil {
		return err
	}
	return redirect(w, r, place.URL("guidelines"))
}
