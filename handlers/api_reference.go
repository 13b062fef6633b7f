package handlers

import (
	"net/http"

	"referent/web"
)

func (s *server) showReference(w http.ResponseWriter, r *http.Request) error {
	return show(w, r, web.Reference(userOf(r.Context()), s.described))
}
