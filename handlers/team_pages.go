package handlers

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	"referent/internal/project"
	"referent/web"
)

func (s *server) showTeam(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderTeam(w, r, place, web.Report{})
}

func (s *server) renderTeam(w http.ResponseWriter, r *http.Request, place web.Place, report web.Report) error {
	team, teamErr := s.service.Team(r.Context(), place.Project.ID)
	invitations, err := s.service.Invitations(r.Context(), place.Project.ID)
	if err := cmp.Or(teamErr, err); err != nil {
		return err
	}
	return render(w, r, statusOf(report), web.Team(place, team, invitations, report))
}

func (s *server) changeTeam(w http.ResponseWriter, r *http.Request, place web.Place) error {
	ctx, id, role := r.Context(), place.Project.ID, project.Role(r.PostFormValue("role"))
	var err error
	switch action := r.PostFormValue("action"); action {
	case "invite":
		var secret string
		if secret, err = s.service.Invite(ctx, id, role, int(number(r.PostFormValue("places")))); err == nil {
			return s.renderTeam(w, r, place, web.Report{
				Message: "Send this link to whoever is to join. It works for a week, and is shown only now.", Link: s.address(r, "/join/"+secret),
			})
		}
	case "withdraw":
		err = s.service.Withdraw(ctx, id, number(r.PostFormValue("invitation")))
	case "role":
		err = s.service.SetRole(ctx, id, r.PostFormValue("name"), role)
	case "remove":
		err = s.service.RemoveMember(ctx, id, number(r.PostFormValue("user")))
	case "open", "close":
		err = s.service.SetOpenLayers(ctx, id, action == "open")
	default:
		err = unknownAction(action)
	}
	if problem := refusal(err); problem != "" {
		return s.renderTeam(w, r, place, web.Report{Problem: problem})
	} else if err != nil {
		return err
	}
	if _, err := s.service.Authorize(ctx, place.User, project.Scope{Project: id}, project.Lead); err != nil {
		return redirect(w, r, web.Path("/")) // They have stepped down.
	}
	return redirect(w, r, place.URL("team"))
}

func (s *server) showInvitation(w http.ResponseWriter, r *http.Request) error {
	return s.renderInvitation(w, r, "")
}

func (s *server) renderInvitation(w http.ResponseWriter, r *http.Request, problem string) error {
	user, _ := s.service.SessionUser(r.Context(), sessionOf(r)) // Most who come here have no account.
	offer, err := s.service.Offer(r.Context(), chi.URLParam(r, "secret"))
	if errors.Is(err, project.ErrNotFound) {
		return render(w, r, http.StatusGone, web.Failure(user, http.StatusGone, "This invitation has been used or has expired. Ask the project's lead for a new one."))
	} else if err != nil {
		return err
	}
	return render(w, r, statusOf(web.Report{Problem: problem}), web.Invitation(user, offer, web.Path(r.URL.Path), r.PostFormValue("name"), problem, s.signOnTitle()))
}

func (s *server) acceptInvitation(w http.ResponseWriter, r *http.Request) error {
	secret := chi.URLParam(r, "secret")
	user, err := s.service.SessionUser(r.Context(), sessionOf(r))
	if err == nil {
		err = s.service.Join(r.Context(), secret, user)
	} else if errors.Is(err, project.ErrSignedOut) {
		var session string
		if session, err = s.service.SignUp(r.Context(), secret, r.PostFormValue("name"), r.PostFormValue("password")); err == nil {
			s.setSession(w, r, session)
		}
	}
	if problem := refusal(err); problem != "" || errors.Is(err, project.ErrNotFound) {
		return s.renderInvitation(w, r, problem)
	} else if err != nil {
		return err
	}
	return redirect(w, r, web.Path("/"))
}
