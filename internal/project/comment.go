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
	if comment.ID == "" || comment.Mention == "" {
		return refuse("a comment needs an id and a mention")
	}
	var d *desk
	err := s.store.Write(ctx, func(tx *store.Tx) (err error) {
		if d, err = openDesk(tx, user, At{Document: document}); err != nil {
			return err
		}
		if !d.access.SeesAll || !d.involves(comment.ThreadOwner) {
			comment.ThreadOwner = user.ID
		}
		author, err := tx.AddComment(document, user.ID, comment)
		if err == nil && author != user.ID {
			return refuse("the id %q belongs to another comment", comment.ID)
		}
		return err
	})
	if err == nil {
		s.hub.publishToDocument(d.document, Commented)
	}
	return err
}

// involves reports whether an account has the document, or a layer of it.
func (d *desk) involves(user int64) bool {
	return d.assignments.Of(user).State != "" || user != 0 && slices.ContainsFunc(d.layers, func(l store.Layer) bool { return l.Owner == user })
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
	Excerpt Excerpt   `json:"excerpt"`
	Thread  []Comment `json:"thread"`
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
		doubts := []Doubt{}
		for _, flag := range flags {
			d, err := openDesk(tx, user, At{Document: flag.Document})
			if err != nil {
				return nil, err
			} else if !d.sees(d.layers.WithID(flag.Layer)) {
				continue
			}
			doc, textErr := s.text(tx, flag.Document)
			comments, err := tx.Comments(flag.Document, d.access.only(user))
			if err := cmp.Or(textErr, err); err != nil {
				return nil, err
			}
			m := &flag.Mention
			thread := slices.DeleteFunc(comments, func(c Comment) bool { return c.Mention != m.ID })
			doubts = append(doubts, Doubt{flag, excerpt(doc, doc.SentenceAt(m.Span[0].Start), m), thread})
		}
		return doubts, nil
	})
}
