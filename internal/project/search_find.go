package project

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"referent/annotation"
	"referent/internal/store"
	"referent/search"
)

// Finding is a query in the language of docs/search.md, and how to show its results.
type Finding struct {
	Project int64
	Query   string
	View    search.View
	Order   search.Order
}

// Found is a page of results.
type Found struct {
	Total   int            `json:"total" doc:"The rows of all pages."`
	Rows    []FoundRow     `json:"rows"`
	Facets  []search.Facet `json:"facets"`
	Partial bool           `json:"partial,omitempty" doc:"Set while the index is still catching up with a large change."`
}

// FoundRow is a mention, entity, document or corpus entity. It counts only what matches.
type FoundRow struct {
	Documents int       `json:"documents"`
	Entities  int       `json:"entities"`
	Mentions  int       `json:"mentions"`
	Examples  []Example `json:"examples" doc:"One or two of the matching mentions."`
}

// Example is a matching mention, and what it belongs to.
type Example struct {
	Excerpt
	Document     int64                     `json:"document"`
	DocumentName string                    `json:"documentName"`
	Layer        int64                     `json:"layer"`
	Annotator    string                    `json:"annotator,omitempty" doc:"Whose layer it is."`
	Level        string                    `json:"level,omitempty"`
	Entity       annotation.EntityID       `json:"entity,omitempty" doc:"Absent for a non-referring mention."`
	Label        string                    `json:"label,omitempty"`
	Type         string                    `json:"type,omitempty"`
	Subtype      string                    `json:"subtype,omitempty"`
	Size         int                       `json:"size,omitempty" doc:"All mentions of the entity."`
	CorpusEntity annotation.CorpusEntityID `json:"corpusEntity,omitempty"`
	CorpusLabel  string                    `json:"corpusLabel,omitempty"`
	Link         annotation.LinkState      `json:"link,omitempty"`
}

// Results are all that a user found. They do not change with later edits.
type Results struct {
	s    *Service
	user User
	Finding
	searcher
	result *search.Result
	owners map[int64]string
	// attributes are those of the scheme that have fixed values.
	attributes []string
}

// Find runs a query over the layers that Search does, and those of the annotators
// whom it names. A malformed one gives a Refusal and a *search.QueryError in one.
func (s *Service) Find(ctx context.Context, user User, finding Finding) (_ *Results, err error) {
	r := &Results{s: s, user: user, Finding: finding, owners: map[int64]string{}}
	if r.searcher, err = s.prepareSearch(ctx, user, finding.Project); err != nil {
		return nil, err
	}
	if err := s.store.Read(ctx, r.readNames); err != nil {
		return nil, err
	}
	if r.result, err = s.index.Find(search.Request{
		Project: r.Project, Annotator: r.access.only(user), Hidden: r.hidden, Query: r.Query, View: r.View, Owners: r.owners,
	}); err != nil {
		return nil, errors.Join(refuse("%v", err), err)
	}
	return r, nil
}

func (r *Results) readNames(tx *store.Tx) error {
	p, projectErr := tx.Project(r.Project)
	users, err := tx.Users()
	if err := cmp.Or(projectErr, err); err != nil {
		return err
	}
	for _, u := range users {
		r.owners[u.ID] = u.Name
	}
	for _, attribute := range p.Scheme.Attributes {
		if len(attribute.Values) > 0 {
			r.attributes = append(r.attributes, attribute.Name)
		}
	}
	return nil
}

// Partial is set if the index was still catching up with a large change.
func (r *Results) Partial() bool { return r.partial }

// Page returns some of the rows, and the facets of all.
func (r *Results) Page(ctx context.Context, page Page) (Found, error) {
	rows, err := r.show(ctx, slices.Collect(r.result.Rows(r.Order, page.Offset, page.Limit)), true)
	return Found{Total: r.result.Total(), Rows: rows, Facets: r.result.Facets(r.attributes), Partial: r.partial}, err
}

// show leaves out the rows that are no longer the user's to see.
func (r *Results) show(ctx context.Context, rows []search.Row, quoted bool) ([]FoundRow, error) {
	return store.Get(ctx, r.s.store, func(tx *store.Tx) ([]FoundRow, error) {
		shown, visible := []FoundRow{}, map[int64]bool{}
		for _, row := range rows {
			found := FoundRow{Documents: row.Documents, Entities: row.Entities, Mentions: row.Mentions}
			for _, o := range row.Examples {
				var err error
				if _, known := visible[o.Layer]; !known {
					if visible[o.Layer], err = r.visible(tx, o); err != nil {
						return nil, err
					}
				}
				if !visible[o.Layer] {
					continue
				}
				example := r.example(o)
				if quoted {
					if example.Excerpt, err = r.quote(tx, o); err != nil {
						return nil, err
					}
				}
				found.Examples = append(found.Examples, example)
			}
			if found.Examples != nil {
				shown = append(shown, found)
			}
		}
		return shown, nil
	})
}

// visible asks the database, since the index may be behind.
func (r *Results) visible(tx *store.Tx, o search.Occurrence) (bool, error) {
	if r.access.SeesAll || o.Owner == r.user.ID {
		return true, nil
	}
	d, err := tx.Document(o.Document)
	if err != nil {
		return false, err
	}
	layer, err := visibleLayer(tx, r.access, r.user, d)
	return layer == o.Layer, err
}

func (r *Results) example(o search.Occurrence) Example {
	return Example{
		Document: o.Document, DocumentName: o.DocumentName, Layer: o.Layer, Annotator: r.owners[o.Owner], Level: o.Level,
		Entity: o.Entity, Label: o.Label, Type: o.Type, Subtype: o.Subtype, Size: o.Size,
		CorpusEntity: o.Link.CorpusEntity, CorpusLabel: o.Link.Label, Link: o.Link.State,
	}
}

// quote runs on past the sentence in a concordance, which is sorted by those words too.
func (r *Results) quote(tx *store.Tx, o search.Occurrence) (Excerpt, error) {
	doc, err := r.s.text(tx, o.Document)
	if err != nil {
		return Excerpt{}, err
	}
	if r.View == search.Mentions {
		return excerptWithin(doc.Text, annotation.Range{End: len(doc.Text)}, o.Mention, o.Extent), nil
	}
	return excerpt(doc, doc.SentenceAt(o.Extent.Start), &annotation.Mention{ID: o.Mention, Span: annotation.Span{o.Extent}}), nil
}
