package handlers

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"referent/internal/project"
	"referent/internal/words"
	"referent/web"
)

func (s *server) showAssignments(w http.ResponseWriter, r *http.Request, place web.Place) error {
	return s.renderAssignments(w, r, place, web.Report{})
}

func (s *server) renderAssignments(w http.ResponseWriter, r *http.Request, place web.Place, report web.Report) error {
	const pageSize = 100
	ctx, query := r.Context(), r.URL.Query()
	pager, page := paging(r, pageSize)
	team, teamErr := s.service.Team(ctx, place.Project.ID)
	unassigned, countErr := s.service.CountUnassigned(ctx, place.Project.ID)
	rows, err := s.service.Allotments(ctx, place.Project.ID, allotmentFilter(query.Get("name"), query.Get("show")), page)
	if err := cmp.Or(teamErr, countErr, err); err != nil {
		return err
	}
	rows = cut(&pager, rows, pageSize)
	return render(w, r, statusOf(report), web.Assignments(place, web.AssignmentView{
		Team: team, Rows: rows, Unassigned: unassigned, Name: query.Get("name"), Show: query.Get("show"), Pager: pager, Form: r.PostForm, Report: report,
	}))
}

func allotmentFilter(name, show string) project.AllotmentFilter {
	filter := project.AllotmentFilter{Name: strings.TrimSpace(name), User: number(show), Unassigned: show == "unassigned", ToAdjudicate: show == "adjudicate"}
	if filter.User == 0 && !filter.Unassigned && !filter.ToAdjudicate {
		filter.State = project.State(show)
	}
	return filter
}

func (s *server) changeAssignments(w http.ResponseWriter, r *http.Request, place web.Place) error {
	var report web.Report
	var err error
	verb, object, _ := strings.Cut(r.PostFormValue("action"), " ")
	document, user, _ := strings.Cut(object, " ")
	switch verb {
	case "assign":
		report.Message, err = s.assignFromForm(r, place)
	case "unassign", "reopen":
		if d, findErr := s.service.Document(r.Context(), number(document)); findErr != nil || d.Project != place.Project.ID {
			return cmp.Or(findErr, project.ErrNotFound)
		} else if verb == "reopen" {
			err = s.service.Reopen(r.Context(), place.User, d.ID, number(user))
		} else {
			err = s.service.Unassign(r.Context(), d.ID, number(user))
		}
	default:
		err = unknownAction(verb)
	}
	if report.Problem = refusal(err); err != nil && report.Problem == "" {
		return err
	}
	return s.renderAssignments(w, r, place, report)
}

func (s *server) assignFromForm(r *http.Request, place web.Place) (string, error) {
	form := r.PostForm
	plan := project.Assigning{
		Documents: numbers(form["document"]), Users: numbers(form["user"]),
		Start: project.Start(form.Get("start")), Practice: form.Get("how") == "practice",
	}
	if form.Get("how") == "share" {
		// A slip must not share a corpus out with no overlap at all.
		overlap, err := strconv.Atoi(strings.TrimSpace(form.Get("overlap")))
		if err != nil {
			return "", &project.Refusal{Message: "give the overlap as a whole number of percent, or 0 for none"}
		}
		plan.Sharing = &project.Sharing{Overlap: overlap, Copies: int(number(form.Get("copies")))}
	}
	assigned, err := s.service.Assign(r.Context(), place.Project.ID, plan)
	switch {
	case err != nil:
		return "", err
	case assigned.Assignments == 0:
		return "They have those documents already.", nil
	default:
		return fmt.Sprintf("Made %s for %s.", words.Count(assigned.Assignments, "assignment"), words.Count(assigned.Documents, "document")), nil
	}
}
