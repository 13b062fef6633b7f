package project

import (
	"slices"

	"referent/annotation"
	"referent/internal/people"
	"referent/internal/store"
)

// Naming is a document that says a name.
type Naming struct {
	Document     int64                     `json:"document"`
	DocumentName string                    `json:"documentName"`
	Entity       annotation.EntityID       `json:"entity,omitempty" doc:"When absent, the name is not marked, and saving will mark it."`
	Excerpt      Excerpt                   `json:"excerpt"`
	Confirmed    annotation.CorpusEntityID `json:"confirmed,omitempty" doc:"The corpus entity that the entity is confirmed in."`
	Closed       string                    `json:"closed,omitempty" doc:"Why you cannot mark the name, and so cannot save this document, if so."`

	// span is what Excerpt shows, and revision that of the layer that it would be marked in.
	span     annotation.Span
	revision int64
	rejected []annotation.CorpusEntityID
	page     people.Page
}

// naming looks for a name in the layer that a user finds by searching. Where
// several entities bear it, it takes the first with a confirmed link, or else the first.
func (s *Service) naming(tx *store.Tx, user User, project, document int64, name people.Name) (Naming, error) {
	d, err := deskIn(tx, user, project, At{Document: document})
	if err != nil {
		return Naming{}, err
	}
	visible, err := visibleLayer(tx, d.access, user, d.document)
	if err != nil {
		return Naming{}, err
	}
	doc, err := s.text(tx, document)
	if err != nil {
		return Naming{}, err
	}
	layer, err := tx.LoadLayer(d.document, visible)
	if err != nil {
		return Naming{}, err
	}
	places := name.Find(string(doc.Text))
	if len(places) == 0 {
		return Naming{}, refuse("%s does not say “%s”", d.document.Name, name)
	}
	n := Naming{Document: document, DocumentName: d.document.Name, page: people.PageOf(doc), revision: d.layer.Revision}
	inProse := slices.IndexFunc(places, func(place annotation.Range) bool { return isInProse(doc, place) })
	shown := &annotation.Mention{Span: annotation.Span{places[max(inProse, 0)]}}
	if !d.practice() {
		for _, m := range bearers(doc, layer, places) {
			links, err := linksOf(tx, d.document, visible, layer, m.Entity)
			if err != nil {
				return Naming{}, err
			}
			if confirmed, rejected := decisionsIn(links); n.Entity == "" || n.Confirmed == "" && confirmed != "" {
				n.Entity, n.Confirmed, n.rejected, shown = m.Entity, confirmed, rejected, m
			}
		}
	}
	if n.span, n.Excerpt = shown.Span, snippet(doc, shown); n.Entity == "" {
		n.Closed = d.whyNotMark(visible)
	}
	return n, nil
}

// isInProse is false in a title or a line of a list, which tells little.
func isInProse(doc *annotation.Document, place annotation.Range) bool {
	const sentenceWords = 10
	sentence := doc.Sentences[doc.SentenceAt(place.Start)]
	return sentence.To-sentence.From >= sentenceWords
}

// snippet is an excerpt that goes beyond a short sentence.
func snippet(doc *annotation.Document, m *annotation.Mention) Excerpt {
	if isInProse(doc, m.Span[0]) {
		return excerpt(doc, doc.SentenceAt(m.Span[0].Start), m)
	}
	whole := *doc
	whole.Sentences = []annotation.Sentence{{To: len(doc.Tokens)}}
	return excerpt(&whole, 0, m)
}

// bearers returns for each entity its first mention whose head is at one of the places.
func bearers(doc *annotation.Document, layer *annotation.Layer, places []annotation.Range) []*annotation.Mention {
	touches := func(r annotation.Range) bool {
		at, _ := slices.BinarySearchFunc(places, r.Start+1, func(place annotation.Range, end int) int { return place.End - end })
		return at < len(places) && places[at].Overlaps(r)
	}
	var found []*annotation.Mention
	seen := map[annotation.EntityID]bool{"": true}
	for _, m := range layer.Mentions() {
		if seen[m.Entity] || !touches(m.Span.Extent()) {
			continue
		}
		head := doc.HeadToken(m)
		// Without a marked head, "John Smith's boat" would seem to have the name for one.
		possessed := len(m.Head) == 0 && head+2 < len(doc.Tokens) &&
			slices.Contains([]string{"'s", "’s"}, doc.Word(head+1)) && m.Span.Extent().Contains(doc.Tokens[head+2].Range)
		if head >= 0 && touches(doc.Tokens[head].Range) && !possessed {
			found, seen[m.Entity] = append(found, m), true
		}
	}
	return found
}

func decisionsIn(links []store.Link) (confirmed annotation.CorpusEntityID, rejected []annotation.CorpusEntityID) {
	for _, link := range links {
		if link.State == annotation.LinkRejected {
			rejected = append(rejected, link.CorpusEntity)
		} else if link.State == annotation.LinkConfirmed && confirmed == "" {
			confirmed = link.CorpusEntity
		}
	}
	return confirmed, rejected
}

// whyNotMark is empty when a mention added at the desk would be in the visible
// layer, and would not make its user one more annotator of the document.
func (d *desk) whyNotMark(visible int64) string {
	others := slices.ContainsFunc(d.assignments, func(a Assignment) bool { return a.User != d.user.ID && !a.Practice })
	switch {
	case d.practice():
		return errPracticeLink.Error()
	case d.writes == "":
		return d.closed
	case d.layer.ID != visible, d.access.SeesAll && others && d.task.State == "" && !d.document.Shared:
		return "others annotate this document, and the name is not marked in its current layer"
	}
	return ""
}
