package handlers

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"referent/internal/project"
)

// orphansProblem is huma's error with what the change would affect.
type orphansProblem struct {
	huma.ErrorModel
	Orphans *project.Orphans `json:"orphans"`
}

func (a api) schemeOperations() {
	s := a.service
	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/scheme", "getScheme", "Get a project's scheme and guidelines",
		func(ctx context.Context, in *projectInput) (project.SavedScheme, error) {
			return s.Scheme(ctx, in.Project)
		})

	route := a.route(project.Lead, http.MethodPut, "/projects/{project}/scheme", "putScheme", "Replace a project's scheme")
	route.MaxBodyBytes = maxSchemeFormSize
	route.Description += " Without allowOrphans, a change that leaves stored values undeclared gets 409, with those values under the key orphans."
	huma.Register(a.huma, route, func(ctx context.Context, in *projectBody[project.SchemeChange]) (*answer[project.SavedScheme], error) {
		saved, err := s.SaveScheme(ctx, in.Project, in.Body)
		if err != nil {
			return nil, schemeError(err)
		}
		return &answer[project.SavedScheme]{saved}, nil
	})
}

func schemeError(err error) huma.StatusError {
	refused, ok := errors.AsType[*project.SchemeRefusal](err)
	if !ok {
		return apiError(err)
	}
	if refused.Orphans != nil {
		return &orphansProblem{huma.ErrorModel{
			Status: http.StatusConflict, Title: http.StatusText(http.StatusConflict),
			Detail: refusal(err) + " To go ahead, set allowOrphans to true.",
		}, refused.Orphans}
	}
	var details []error
	for _, fault := range refused.Faults {
		detail := &huma.ErrorDetail{Message: fault.Message, Location: "body"}
		if fault.Field != "" {
			detail.Location += "." + fault.Field
		}
		details = append(details, detail)
	}
	return huma.NewError(http.StatusUnprocessableEntity, refusal(err), details...)
}
