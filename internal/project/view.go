package project

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"referent/annotation"
	"referent/internal/resolver"
	"referent/internal/store"
)

// Text is a document's text with its segmentation. Offsets count code points.
type Text struct {
	Text       string                `json:"text"`
	Tokens     []int                 `json:"tokens" doc:"The start and the end of each token in turn."`
	Sentences  []annotation.Sentence `json:"sentences"`
	Paragraphs []annotation.Range    `json:"paragraphs"`
}

// Text returns what never changes of a document.
func (s *Service) Text(ctx context.Context, document int64) (Text, error) {
	doc, err := store.Get(ctx, s.store, func(tx *store.Tx) (*annotation.Document, error) { return s.text(tx, document) })
	if err != nil {
		return Text{}, err
	}
	text := Text{
		Text: string(doc.Text), Tokens: make([]int, 0, 2*len(doc.Tokens)),
		Sentences: append([]annotation.Sentence{}, doc.Sentences...), Paragraphs: append([]annotation.Range{}, doc.Paragraphs...),
	}
	for _, token := range doc.Tokens {
		text.Tokens = append(text.Tokens, token.Start, token.End)
	}
	return text, nil
}

// WorkingLayer is the annotation that a user sees and edits.
type WorkingLayer struct {
	annotation.Contents
	LayerState
	// encoded stands in for Contents when it is not empty.
	encoded string
}

// LayerState is what comes with a layer's records.
type LayerState struct {
	Revision int64              `json:"revision"`
	Scheme   *annotation.Scheme `json:"scheme"`
	History  []Entry            `json:"history" doc:"The user's latest actions here, the oldest first."`
}

// MarshalJSON passes the stored records on as they are.
func (w WorkingLayer) MarshalJSON() ([]byte, error) {
	if w.encoded == "" {
		type plain WorkingLayer
		return json.Marshal(plain(w))
	}
	state, err := json.Marshal(w.LayerState)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "{%s,%s", w.encoded, state[1:]), nil
}

// WorkingLayer returns a user's own layer of a document, or the one that they
// would start from, for sending as JSON: the records show only there. They are
// left out when the layer is still at the known revision.
func (s *Service) WorkingLayer(ctx context.Context, user User, document, known int64) (WorkingLayer, error) {
	const undoDepth = 1000
	return store.Get(ctx, s.store, func(tx *store.Tx) (w WorkingLayer, err error) {
		d, err := tx.Document(document)
		if err != nil {
			return w, err
		}
		p, projectErr := tx.Project(d.Project)
		stored, layerErr := tx.WorkingLayer(document, user.ID)
		history, historyErr := tx.History(document, user.ID, undoDepth)
		w.LayerState = LayerState{stored.Revision, p.Scheme, history}
		if stored.Revision != known {
			w.encoded, err = tx.EncodedContents(stored.ID)
		}
		return w, cmp.Or(projectErr, layerErr, historyErr, err)
	})
}

// Candidate is an entity that a mention may refer to.
type Candidate struct {
	Entity      annotation.EntityID  `json:"entity,omitempty" doc:"Absent for a new entity."`
	Antecedent  annotation.MentionID `json:"antecedent,omitempty"`
	Probability float64              `json:"probability"`
}

// Candidates ranks the entities that a mention of the user's layer may refer
// to, given their decisions so far. It is empty for a language with no model,
// and for a mention that has gone since it was asked about.
func (s *Service) Candidates(ctx context.Context, user User, document int64, mention annotation.MentionID, limit int) ([]Candidate, error) {
	model, err := resolver.Open(defaultModel)
	if err != nil {
		return nil, err
	}
	doc, mentions, err := s.workingMentions(ctx, user, document)
	if err != nil {
		return nil, err
	}
	anaphor := slices.IndexFunc(mentions, func(m *annotation.Mention) bool { return m.ID == mention })
	candidates := []Candidate{}
	if anaphor < 0 || !model.Supports(doc.Language) {
		return candidates, nil
	}
	prepared, ok := s.prepared.Get(document)
	if !ok {
		if prepared, err = model.Prepare(ctx, doc); err != nil {
			return nil, err
		}
		s.prepared.Add(document, prepared)
	}
	for _, c := range prepared.Candidates(mentions, anaphor, limit) {
		candidates = append(candidates, Candidate{c.Entity, c.Antecedent, c.Probability})
	}
	return candidates, nil
}

func (s *Service) workingMentions(ctx context.Context, user User, document int64) (doc *annotation.Document, mentions []*annotation.Mention, err error) {
	s.editing.Lock()
	defer s.editing.Unlock()
	err = s.store.Read(ctx, func(tx *store.Tx) error {
		d, err := tx.Document(document)
		if err != nil {
			return err
		}
		layer, err := s.workingLayer(tx, d, user.ID)
		if err != nil {
			return err
		}
		mentions = layer.Mentions()
		doc, err = s.text(tx, document)
		return err
	})
	return doc, mentions, err
}
