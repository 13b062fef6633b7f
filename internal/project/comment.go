package project

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"referent/internal/store"
)

// Comment is one message in the thread on a mention.
type Comment = store.Comment

// AddComment adds to the thread on a mention, which everyone in the project
// sees. Sending the same id again adds nothing.
func (s *Service) AddComment(ctx context.Context, user User, document int64, comment Comment) error {
	const longest = 2000
	if comment.Text = strings.TrimSpace(comment.Text); comment.Text == "" || utf8.RuneCountInString(comment.Text) > longest {
		return refuse("a comment needs 1 to %d characters", longest)
	}
	var d Document
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if d, err = tx.Document(document); err != nil {
			return err
		}
		return tx.AddComment(document, user.ID, comment)
	})
	if err == nil {
		s.hub.publishToDocument(d, Commented)
	}
	return err
}

// Comments lists all comments in a document, the oldest first.
func (s *Service) Comments(ctx context.Context, document int64) ([]Comment, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Comment, error) { return tx.Comments(document) })
}

// Doubt is a flagged mention with its sentence and its thread.
type Doubt struct {
	store.Flag
	Excerpt Excerpt
	Thread  []Comment
}

// Doubts lists the mentions that anyone in a project has flagged.
func (s *Service) Doubts(ctx context.Context, project int64, page Page) ([]Doubt, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Doubt, error) {
		flags, err := tx.Flags(project, page)
		if err != nil {
			return nil, err
		}
		return mapAll(flags, func(flag store.Flag) (Doubt, error) {
			doc, textErr := s.text(tx, flag.Document)
			comments, err := tx.Comments(flag.Document)
			if err := cmp.Or(textErr, err); err != nil {
				return Doubt{}, err
			}
			m := &flag.Mention
			thread := slices.DeleteFunc(comments, func(c Comment) bool { return c.Mention != m.ID })
			return Doubt{flag, excerpt(doc, doc.SentenceAt(m.Span[0].Start), m), thread}, nil
		})
	})
}
