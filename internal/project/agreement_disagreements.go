package project

import (
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/store"
)

// DisagreementQuery picks one figure.
type DisagreementQuery struct {
	AgreementQuery
	// Measure is the key of a measure or of an attribute.
	Measure string
	agreement.Selection
	// Document is a name, or empty for all.
	Document string
}

// Disagreements are a figure, and some of what lies behind it.
type Disagreements struct {
	Measure    agreement.Measure `json:"measure"`
	Figure     agreement.Figure  `json:"figure"`
	HeadStarts []HeadStart       `json:"headStarts"`
	BlindLinks bool              `json:"blindLinks"`
	List       []Disagreement    `json:"disagreements"`
}

// Disagreement is a mention on which annotators differ, in its sentence.
type Disagreement struct {
	agreement.Disagreement
	DocumentID   int64                     `json:"documentId"`
	Excerpt      Excerpt                   `json:"excerpt"`
	Layers       []int64                   `json:"layers,omitempty" doc:"The layer behind each answer, unless they are verdicts on a link."`
	CorpusEntity annotation.CorpusEntityID `json:"corpusEntity,omitempty" doc:"What the link leads to."`
}

// Disagreements lists those behind a figure, by the names of their documents.
func (s *Service) Disagreements(ctx context.Context, q DisagreementQuery, page Page) (Disagreements, error) {
	work, err := s.measureWork(ctx, q.AgreementQuery)
	if err != nil {
		return Disagreements{}, err
	}
	result := Disagreements{HeadStarts: []HeadStart{}, BlindLinks: judgedBlind(work.links)}
	var known bool
	if result.Measure, known = agreement.FindAny(q.Measure, work.options); !known || q.Measure == agreement.CrossDocument {
		return result, refuse("there is no measure or attribute %q", q.Measure)
	}
	if q.Measure == agreement.LinkVerdicts {
		links := slices.DeleteFunc(work.links, func(l judgedLink) bool { return q.Document != "" && l.document != q.Document })
		result.Figure = agreement.MeasureVerdicts(verdictsOf(links), q.Pair)
		result.List, err = store.Get(ctx, s.store, func(tx *store.Tx) ([]Disagreement, error) { return s.disputedLinks(tx, links, q, page) })
		return result, err
	}
	work.documents = slices.DeleteFunc(work.documents, func(d *comparedDocument) bool { return q.Document != "" && d.Name != q.Document })
	result.Figure = agreement.One(work.tallies(), q.Measure, q.Selection)
	named := map[string]*comparedDocument{}
	for _, d := range work.documents {
		named[d.Name] = d
	}
	result.HeadStarts = slices.DeleteFunc(work.headStarts(), func(h HeadStart) bool { return !q.Takes(h.Annotators) })
	result.List, err = store.Get(ctx, s.store, func(tx *store.Tx) ([]Disagreement, error) {
		found, err := s.findDisagreements(tx, work, q, page.Offset+page.Limit)
		if err != nil {
			return nil, err
		}
		return mapAll(pageOf(found, page), func(one agreement.Disagreement) (Disagreement, error) {
			d := named[one.Document]
			shown, err := s.inSentence(tx, d.ID, one)
			for _, answer := range one.Answers {
				own := slices.IndexFunc(d.layers, func(l store.Layer) bool { return l.OwnerName == answer.Annotator })
				shown.Layers = append(shown.Layers, d.layers[own].ID)
			}
			return shown, err
		})
	})
	return result, err
}

// findDisagreements loads only as many documents as it takes to find enough.
func (s *Service) findDisagreements(tx *store.Tx, work *comparedWork, q DisagreementQuery, enough int) ([]agreement.Disagreement, error) {
	var found []agreement.Disagreement
	for _, d := range work.documents {
		if len(found) >= enough {
			break
		}
		if agreement.One([]*agreement.Tally{d.tally}, q.Measure, q.Selection).Disputed == 0 {
			continue
		}
		alignment, err := s.align(tx, d, work.options)
		if err != nil {
			return nil, err
		}
		found = append(found, alignment.Disagreements(q.Measure, q.Selection)...)
	}
	return found, nil
}

func pageOf[T any](all []T, page Page) []T {
	return all[min(page.Offset, len(all)):min(page.Offset+page.Limit, len(all))]
}

func (s *Service) inSentence(tx *store.Tx, document int64, found agreement.Disagreement) (Disagreement, error) {
	doc, err := s.text(tx, document)
	if err != nil {
		return Disagreement{}, err
	}
	found.Text = doc.Text.Phrase(found.Span)
	sentence := excerpt(doc, doc.SentenceAt(found.Span[0].Start), &annotation.Mention{Span: found.Span})
	return Disagreement{Disagreement: found, DocumentID: document, Excerpt: sentence}, nil
}
