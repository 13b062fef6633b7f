package handlers

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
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
	team, teamErr := s.service.Team(r.Context(), place.Project.ID)
	queue, queueErr := s.service.Queue(r.Context(), place.User, place.Project.ID)
	all, err := s.service.Allotments(r.Context(), place.Project.ID)
	if err := cmp.Or(teamErr, queueErr, err); err != nil {
		return err
	}
	pager, page := paging(r, pageSize)
	query := r.URL.Query()
	view := web.AssignmentView{Team: team, All: all, ToAdjudicate: queue.ToAdjudicate,
		Name: query.Get("name"), Show: query.Get("show"), Form: r.PostForm, Report: report}
	matching := slices.DeleteFunc(slices.Clone(all), func(a project.Allotment) bool { return !view.Matches(a) })
	view.Rows = cut(&pager, matching[min(page.Offset, len(matching)):], pageSize)
	view.Pager = pager
	return render(w, r, statusOf(report), web.Assignments(place, view))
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
