package project

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"referent/annotation"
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
	Desk     Desk               `json:"desk"`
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

// WorkingLayer returns a layer for sending as JSON: the records show only there.
// They are left out when the layer is still at the known revision.
func (s *Service) WorkingLayer(ctx context.Context, user User, at At, known int64) (WorkingLayer, error) {
	const undoDepth = 1000
	return store.Get(ctx, s.store, func(tx *store.Tx) (w WorkingLayer, err error) {
		d, err := openDesk(tx, user, at)
		if err != nil {
			return w, err
		}
		p, projectErr := tx.Project(d.document.Project)
		history, historyErr := tx.History(d.layer, user.ID, undoDepth)
		w.LayerState = LayerState{d.layer.Revision, p.Scheme, history, d.describe()}
		switch {
		case d.layer.Revision == known:
		case d.borrowed():
			w.Contents, err = tx.Contents(d.layer.ID)
			w.Rulings = nil
		default:
			w.encoded, err = tx.EncodedContents(d.layer.ID)
		}
		return w, cmp.Or(projectErr, historyErr, err)
	})
}

// Desk says whose layer is at a place, and what the user can do with it.
func (s *Service) Desk(ctx context.Context, user User, at At) (Desk, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (Desk, error) {
		d, err := openDesk(tx, user, at)
		if err != nil {
			return Desk{}, err
		}
		return d.describe(), nil
	})
}
