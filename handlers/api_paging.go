package handlers

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"referent/handlers/internal/input"
	"referent/internal/project"
	"referent/web"
)

type projectList struct {
	Project int64 `path:"project"`
	input.Paging
}

type listed[T any] struct {
	Link string `header:"Link" doc:"The address of the next page, with rel=\"next\", while there is one."`
	Body []T
}

// listing registers a route that gives a list page by page.
func listing[In interface{ Part() input.Paging }, T any](
	a api, least project.Role, path, id, summary string, list func(context.Context, *In, project.Page) ([]T, error),
) {
	huma.Register(a.huma, a.route(least, http.MethodGet, path, id, summary), func(ctx context.Context, in *In) (*listed[T], error) {
		p := (*in).Part()
		items, err := list(ctx, in, project.Page{Offset: p.Offset, Limit: p.Limit + 1}) // One more shows whether a page follows.
		if err != nil {
			return nil, apiError(err)
		}
		page := &listed[T]{Body: append([]T{}, items[:min(len(items), p.Limit)]...)}
		if len(items) > p.Limit {
			page.Link = "<" + web.Path(p.Next()) + `>; rel="next"`
		}
		return page, nil
	})
}

// wholeListing is listing for one of a project's lists that is read whole.
func wholeListing[T any](a api, least project.Role, path, id, summary string, list func(context.Context, int64) ([]T, error)) {
	listing(a, least, path, id, summary, func(ctx context.Context, in *projectList, page project.Page) ([]T, error) {
		all, err := list(ctx, in.Project)
		return within(all, page), err
	})
}

func within[T any](all []T, page project.Page) []T {
	return all[min(page.Offset, len(all)):min(page.Offset+page.Limit, len(all))]
}
