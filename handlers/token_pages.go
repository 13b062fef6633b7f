package handlers

import (
	"net/http"

	"referent/web"
)

func (s *server) showTokens(w http.ResponseWriter, r *http.Request) error {
	return s.renderTokens(w, r, web.Report{})
}

func (s *server) renderTokens(w http.ResponseWriter, r *http.Request, report web.Report) error {
	tokens, err := s.service.Tokens(r.Context(), userOf(r.Context()))
	if err != nil {
		return err
	}
	return render(w, r, statusOf(report), web.Tokens(userOf(r.Context()), tokens, report))
}

func (s *server) changeTokens(w http.ResponseWriter, r *http.Request) error {
	user := userOf(r.Context())
	if id := r.PostFormValue("revoke"); id != "" {
		if err := s.service.RevokeToken(r.Context(), user, number(id)); err != nil {
			return err
		}
		return redirect(w, r, web.Path("/account/tokens"))
	}
	secret, err := s.service.IssueToken(r.Context(), user.Name, r.PostFormValue("name"), int(number(r.PostFormValue("days"))))
	if problem := refusal(err); problem != "" {
		return s.renderTokens(w, r, web.Report{Problem: problem})
	} else if err != nil {
		return err
	}
	return s.renderTokens(w, r, web.Report{Message: "Copy the token now. It is not shown again.", Link: secret})
}
