package project

import (
	"fmt"

	"referent/annotation"
	"referent/internal/store"
)

// checkUnseen refuses the change that a submission made, or failed to make with
// applyErr, when it replaces or rests on something that the sender has not seen change.
func checkUnseen(tx *store.Tx, stored store.Layer, sub Submission, change annotation.Change, applyErr error) error {
	unseen, err := tx.EntriesByOthers(stored.ID, sub.Revision, sub.Client)
	if err != nil {
		return err
	}
	for _, other := range unseen {
		var what string
		switch {
		case applyErr != nil && other.Change.Removes(sub.Edits):
			what = "deleted or merged what it concerns"
		case applyErr == nil && (other.Action != suggestAction && change.Overrides(other.Change) || other.Change.Alters(sub.Edits)):
			what = "changed the same thing in the meantime"
		default:
			continue
		}
		author, err := tx.User(other.Author)
		if err != nil {
			return err
		}
		return &Refusal{Conflict: applyErr == nil, Message: fmt.Sprintf("an edit made elsewhere by %s %s", author.Name, what)}
	}
	if applyErr != nil {
		return refuse("%v", applyErr)
	}
	return nil
}
