package project

import (
	"cmp"
	"regexp"
	"slices"
	"unicode"

	"referent/annotation"
	"referent/internal/store"
)

// Card shows an entity to someone who is not in its document.
type Card struct {
	EntityRef
	Layer        int64     `json:"layer" doc:"The layer that the entity is in."`
	DocumentName string    `json:"documentName"`
	Label        string    `json:"label"`
	Names        []string  `json:"names,omitempty"`
	Type         string    `json:"type,omitempty"`
	Subtype      string    `json:"subtype,omitempty"`
	Mentions     int       `json:"mentions"`
	Excerpts     []Excerpt `json:"excerpts"`
	// Link is its place in a corpus entity, if it has one.
	Link *Standing `json:"link,omitempty"`
}

// Standing is where an entity stands with a corpus entity.
type Standing struct {
	Entity       annotation.EntityID  `json:"entity"`
	State        annotation.LinkState `json:"state"`
	CorpusEntity CorpusEntitySummary  `json:"corpusEntity"`
}

// Excerpt is a mention in its sentence.
type Excerpt struct {
	Mention annotation.MentionID `json:"mention"`
	Before  string               `json:"before"`
	Text    string               `json:"text"`
	After   string               `json:"after"`
}

// card returns ErrNotFound when the entity is gone from the layer.
func (s *Service) card(tx *store.Tx, d Document, from int64, id annotation.EntityID) (Card, error) {
	ref := EntityRef{d.ID, id}
	doc, textErr := s.text(tx, d.ID)
	layer, err := tx.LoadEntities(d, from, ref.Entity)
	if err := cmp.Or(textErr, err); err != nil {
		return Card{}, err
	}
	entity := layer.Entity(ref.Entity)
	if entity == nil {
		return Card{}, ErrNotFound
	}
	telling := layer.Telling(entity.ID)
	card := Card{
		EntityRef: ref, Layer: from, DocumentName: d.Name, Type: entity.Type, Subtype: entity.Subtype, Mentions: len(telling),
		Label: layer.Label(doc.Text, entity.ID), Names: layer.Names(doc.Text, entity.ID),
	}
	card.Excerpts = bestExcerpts(doc, telling)
	return card, nil
}

// bestExcerpts gives the two sentences that tell most of an entity, from its
// mentions with the most telling first. A sentence tells more with a name in it,
// with a description beside that, and when it is more than a headline.
func bestExcerpts(doc *annotation.Document, telling []*annotation.Mention) (excerpts []Excerpt) {
	const wanted, headlineLength = 2, 45
	type sentence struct {
		number           int
		first            *annotation.Mention
		named, described bool
	}
	var sentences []*sentence
	numbered := map[int]*sentence{}
	for _, m := range telling {
		number := doc.SentenceAt(m.Span[0].Start)
		if numbered[number] == nil {
			numbered[number] = &sentence{number: number, first: m}
			sentences = append(sentences, numbered[number])
		}
		s := numbered[number]
		s.named = s.named || m.Level == annotation.Name
		s.described = s.described || m.Level != annotation.Pronoun && (m.Level != annotation.Name || m.Span.Extent() != m.HeadOrSpan().Extent())
	}
	worth := func(s *sentence) (points int) {
		if s.named {
			points += 3
		}
		if s.described {
			points++
		}
		if len(doc.Sentences) > 0 && doc.SentenceRange(s.number).Len() > headlineLength {
			points += 2
		}
		return points
	}
	slices.SortStableFunc(sentences, func(a, b *sentence) int { return worth(b) - worth(a) })
	for _, s := range sentences[:min(len(sentences), wanted)] {
		excerpts = append(excerpts, excerpt(doc, s.number, s.first))
	}
	return excerpts
}

var whiteSpace = regexp.MustCompile(`\s+`)

func excerpt(doc *annotation.Document, sentence int, m *annotation.Mention) Excerpt {
	extent := m.Span.Extent()
	whole := extent
	if len(doc.Sentences) > 0 {
		around := doc.SentenceRange(sentence)
		whole = annotation.Range{Start: min(around.Start, extent.Start), End: max(around.End, extent.End)}
	}
	return excerptWithin(doc.Text, whole, m.ID, extent)
}

func excerptWithin(text annotation.Text, whole annotation.Range, id annotation.MentionID, extent annotation.Range) Excerpt {
	const margin = 110
	start, end := max(whole.Start, extent.Start-margin), min(whole.End, extent.End+margin)
	// Cut between words, where the script has spaces.
	for start > whole.Start && start > extent.Start-margin-20 && !unicode.IsSpace(text[start-1]) {
		start--
	}
	for end < whole.End && end < extent.End+margin+20 && !unicode.IsSpace(text[end]) {
		end++
	}
	part := func(from, to int) string { return whiteSpace.ReplaceAllString(string(text[from:to]), " ") }
	result := Excerpt{id, part(start, extent.Start), part(extent.Start, extent.End), part(extent.End, end)}
	if start > whole.Start {
		result.Before = "… " + result.Before
	}
	if end < whole.End {
		result.After += " …"
	}
	return result
}

// standings counts each corpus entity once, however many memberships name it.
func standings(tx *store.Tx, project int64, memberships []store.Membership) ([]Standing, error) {
	counted := map[annotation.CorpusEntityID]CorpusEntitySummary{}
	return mapAll(memberships, func(m store.Membership) (_ Standing, err error) {
		summary, ok := counted[m.CorpusEntity]
		if !ok {
			summary, err = tx.CorpusEntitySummary(project, m.CorpusEntity)
			counted[m.CorpusEntity] = summary
		}
		return Standing{m.Entity, m.State, summary}, err
	})
}
