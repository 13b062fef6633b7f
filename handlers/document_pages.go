package handlers

import (
	"cmp"
	"net/http"

	"referent/internal/project"
	"referent/web"
)

// documentPage is for the pages under /documents.
func (s *server) documentPage(least project.Role, handle func(http.ResponseWriter, *http.Request, web.Place, project.Document) error) http.HandlerFunc {
	return s.page(s.as(least, func(w http.ResponseWriter, r *http.Request) error {
		document, err := s.service.Document(r.Context(), idParameter(r, "document"))
		if err != nil {
			return err
		}
		place, err := s.place(r, document.Project)
		if err != nil {
			return err
		}
		return handle(w, r, place, document)
	}))
}

func layerAt(r *http.Request) project.At {
	return project.At{Document: idParameter(r, "document"), Layer: project.LayerName(r.URL.Query().Get("layer"))}
}

func (s *server) showEditor(w http.ResponseWriter, r *http.Request, place web.Place, document project.Document) error {
	at, query := layerAt(r), r.URL.Query()
	desk, deskErr := s.service.Desk(r.Context(), place.User, at)
	neighbours, err := s.service.Neighbours(r.Context(), document)
	if err := cmp.Or(deskErr, err); err != nil {
		return err
	}
	// A link that names a layer by its id opens it for editing where the user may.
	if at.Layer == project.LayerNumbered(desk.Layer.ID) && len(query) == 1 {
		own, err := s.service.Desk(r.Context(), place.User, project.At{Document: document.ID})
		if err != nil {
			return err
		}
		if desk.Layer.ID == own.Layer.ID {
			return redirect(w, r, web.Path(r.URL.Path))
		} else if desk.Layer.Kind == "adjudicated" && desk.Access.Role.AtLeast(project.Adjudicator) {
			return redirect(w, r, web.LayerURL(document.ID, project.Adjudicated))
		}
	}
	return show(w, r, web.Editor(place, document, desk, at.Layer == project.Own, neighbours))
}

func (s *server) showLayers(w http.ResponseWriter, r *http.Request, place web.Place, document project.Document) error {
	desk, err := s.service.Desk(r.Context(), place.User, project.At{Document: document.ID})
	if err != nil {
		return err
	}
	return show(w, r, web.Layers(place, document, desk))
}

func (s *server) startOrDiscardAdjudication(w http.ResponseWriter, r *http.Request, place web.Place, document project.Document) error {
	if r.PostForm.Has("discard") {
		if err := s.service.DiscardAdjudication(r.Context(), place.User, document.ID); err != nil {
			return err
		}
		return redirect(w, r, web.LayerURL(document.ID, project.Own)+"/layers")
	}
	if r.PostForm.Has("chosen") && !r.PostForm.Has("layer") {
		return &project.Refusal{Message: "tick at least one layer to adjudicate"}
	}
	if err := s.service.Adjudicate(r.Context(), place.User, document.ID, numbers(r.PostForm["layer"])); err != nil {
		return err
	}
	return redirect(w, r, web.LayerURL(document.ID, project.Adjudicated))
}

// tryResolver leads to the comparison of its result with the current layer.
func (s *server) tryResolver(w http.ResponseWriter, r *http.Request, _ web.Place, document project.Document) error {
	trial, err := s.service.TryResolver(r.Context(), document.ID)
	if err != nil {
		return err
	}
	return redirect(w, r, web.LayerURL(document.ID, project.LayerNumbered(trial.ID))+"&against="+string(project.LayerNumbered(document.CurrentLayer)))
}
