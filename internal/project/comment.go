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

// AddComment adds to the thread on a mention. Sending the same id again adds
// nothing. While layers are private, each annotator has their own threads, in
// which leads and adjudicators reply by naming them as ThreadOwner.
func (s *Service) AddComment(ctx context.Context, user User, document int64, comment Comment) error {
	const longest = 2000
	if comment.Text = strings.TrimSpace(comment.Text); comment.Text == "" || utf8.RuneCountInString(comment.Text) > longest {
		return refuse("a comment needs 1 to %d characters", longest)
	}
	var d *desk
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if d, err = openDesk(tx, user, At{Document: document}); err != nil {
			return err
		}
		if !d.access.SeesAll || d.assignments.Of(comment.ThreadOwner).State == "" && d.layers.Find(store.Annotator, comment.ThreadOwner).Owner == 0 {
			comment.ThreadOwner = user.ID
		}
		return tx.AddComment(document, user.ID, comment)
	})
	if err == nil {
		s.hub.publishToDocument(d.document, Commented)
	}
	return err
}

// Comments lists the comments in a document that a user may see, the oldest first.
func (s *Service) Comments(ctx context.Context, user User, document int64) ([]Comment, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Comment, error) {
		d, err := openDesk(tx, user, At{Document: document})
		if err != nil {
			return nil, err
		}
		return tx.Comments(document, d.access.only(user))
	})
}

// Doubt is a flagged mention with its sentence and its thread.
type Doubt struct {
	store.Flag
	Excerpt Excerpt
	Thread  []Comment
}

// Doubts lists the mentions that are flagged in the layers that a user may see.
func (s *Service) Doubts(ctx context.Context, user User, project int64, page Page) ([]Doubt, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) ([]Doubt, error) {
		access, err := accessTo(tx, user, project)
		if err != nil {
			return nil, err
		}
		flags, err := tx.Flags(project, access.only(user), page)
		if err != nil {
			return nil, err
		}
		return mapAll(flags, func(flag store.Flag) (Doubt, error) {
			doc, textErr := s.text(tx, flag.Document)
			comments, err := tx.Comments(flag.Document, access.only(user))
			if err := cmp.Or(textErr, err); err != nil {
				return Doubt{}, err
			}
			m := &flag.Mention
			thread := slices.DeleteFunc(comments, func(c Comment) bool { return c.Mention != m.ID })
			return Doubt{flag, excerpt(doc, doc.SentenceAt(m.Span[0].Start), m), thread}, nil
		})
	})
}
