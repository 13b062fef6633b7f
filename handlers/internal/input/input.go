// Package input has the parts that requests to the API share. They are here because huma
// reads no embedded field that is unexported, and what handlers exports is promised.
package input

import (
	"net/url"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"referent/internal/project"
)

// Paging asks for a part of a list.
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

// Part gives generic code the Paging that a request embeds.
func (p Paging) Part() Paging { return p }

// Next is the path and query of the page after this one.
func (p Paging) Next() string {
	query := p.asked.Query()
	query.Set("offset", strconv.Itoa(p.Offset+p.Limit))
	return p.asked.EscapedPath() + "?" + query.Encode()
}

// DocumentLayer names one layer of a document.
type DocumentLayer struct {
	Document int64             `path:"document"`
	Layer    project.LayerName `query:"layer" doc:"'adjudicated', or a layer's id. When absent, your own."`
}

// At is the layer as the service names it.
func (in DocumentLayer) At() project.At { return project.At(in) }
