package handlers

import (
	"net/http"

	"referent/internal/project"
	"referent/web"
)

func (s *server) showAccounts(w http.ResponseWriter, r *http.Request) error {
	return s.renderAccounts(w, r, web.Report{})
}

func (s *server) renderAccounts(w http.ResponseWriter, r *http.Request, report web.Report) error {
	users, err := s.service.Users(r.Context())
	if err != nil {
		return err
	}
	return render(w, r, statusOf(report), web.Accounts(userOf(r.Context()), users, report))
}

func (s *server) changeAccounts(w http.ResponseWriter, r *http.Request) error {
	ctx, name := r.Context(), r.PostFormValue("name")
	var report web.Report
	var err error
	switch action := r.PostFormValue("action"); action {
	case "promote", "demote":
		if err = s.service.SetAdmin(ctx, name, action == "promote"); err == nil {
			return redirect(w, r, web.Path(map[bool]string{true: "/", false: "/accounts"}[name == userOf(ctx).Name]))
		}
	case "add":
		if err = s.service.AddUser(ctx, name); err == nil {
			report, err = s.resetPassword(r, name)
		}
	case "reset":
		report, err = s.resetPassword(r, name)
	default:
		err = unknownAction(action)
	}
	if report.Problem = refusal(err); err != nil && report.Problem == "" {
		return err
	}
	return s.renderAccounts(w, r, report)
}

func (s *server) resetPassword(r *http.Request, name string) (web.Report, error) {
	secret, err := s.service.ResetPassword(r.Context(), name)
	if err != nil {
		return web.Report{}, err
	}
	return web.Report{
		Message: "Send this link to " + name + ". It signs them in once, within a day, to choose a password.",
		Link:    s.address(r, "/welcome/"+secret+"?next="+web.Path("/account")),
	}, nil
}

func unknownAction(action string) error {
	return &project.Refusal{Message: "this form has no action “" + action + "”"}
}
