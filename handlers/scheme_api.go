package handlers

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"referent/internal/project"
)

type schemeChangeInput struct {
	Project int64 `path:"project"`
	Body    project.SchemeChange
}

// orphansProblem is huma's error with what the change would affect.
type orphansProblem struct {
	huma.ErrorModel
	Orphans *project.Orphans `json:"orphans"`
}

func (s *server) schemeAPI(api huma.API) {
	operation(api, http.MethodGet, "/projects/{project}/scheme", "getScheme", "Get a project's scheme and guidelines",
		func(ctx context.Context, in *struct {
			Project int64 `path:"project"`
		},
		) (project.SavedScheme, error) {
			return s.service.Scheme(ctx, in.Project)
		})

	huma.Register(api, huma.Operation{
		Method: http.MethodPut, Path: "/projects/{project}/scheme", OperationID: "putScheme", MaxBodyBytes: maxSchemeFormSize,
		Summary:     "Replace a project's scheme",
		Description: "Without allowOrphans, a change that leaves stored values undeclared gets 409, with those values under the key orphans.",
	}, func(ctx context.Context, in *schemeChangeInput) (*answer[project.SavedScheme], error) {
		saved, err := s.service.SaveScheme(ctx, in.Project, in.Body)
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
