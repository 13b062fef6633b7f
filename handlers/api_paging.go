package handlers

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"referent/internal/project"
	"referent/web"
)

// Paging is exported because huma reads no embedded field that is not.
type Paging struct {
	Offset int `query:"offset" minimum:"0" maximum:"100000000"`
	Limit  int `query:"limit" minimum:"1" maximum:"1000" default:"100"`

	asked url.URL
}

// Resolve implements huma.Resolver.
func (p *Paging) Resolve(request huma.Context) []error {
	p.asked = request.URL()
	return nil
}

func (p Paging) paging() Paging { return p }

type projectList struct {
	Project int64 `path:"project"`
	Paging
}

type listed[T any] struct {
	Link string `header:"Link" doc:"The address of the next page, with rel=\"next\", while there is one."`
	Body []T
}

// listing registers a route that gives a list page by page.
func listing[In interface{ paging() Paging }, T any](
	a api, least project.Role, path, id, summary string, list func(context.Context, *In, project.Page) ([]T, error),
) {
	huma.Register(a.huma, a.route(least, http.MethodGet, path, id, summary), func(ctx context.Context, in *In) (*listed[T], error) {
		p := (*in).paging()
		items, err := list(ctx, in, project.Page{Offset: p.Offset, Limit: p.Limit + 1}) // One more shows whether a page follows.
		if err != nil {
			return nil, apiError(err)
		}
		page := &listed[T]{Body: append([]T{}, items[:min(len(items), p.Limit)]...)}
		if len(items) > p.Limit {
			query := p.asked.Query()
			query.Set("offset", strconv.Itoa(p.Offset+p.Limit))
			page.Link = "<" + web.Path(p.asked.EscapedPath()) + "?" + query.Encode() + `>; rel="next"`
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
