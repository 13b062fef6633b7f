package project

import (
	"fmt"

	"referent/annotation"
	"referent/internal/store"
)

// applyUnlessInConflict makes a submission's edits, and refuses them when they
// would replace, or rest on, something that the sender has not seen change.
func applyUnlessInConflict(tx *store.Tx, stored store.Layer, layer *annotation.Layer, sub Submission) (annotation.Change, error) {
	unseen, err := tx.EntriesByOthers(stored.ID, sub.Revision, sub.Client)
	if err != nil {
		return annotation.Change{}, err
	}
	change, applyErr := layer.Apply(sub.Edits...)
	for _, other := range unseen {
		var what string
		switch {
		case applyErr != nil && other.Change.Removes(sub.Edits):
			what = "deleted or merged what it concerns"
		case applyErr == nil && (change.Overrides(other.Change) || other.Change.Alters(sub.Edits)):
			what = "changed the same thing in the meantime"
		default:
			continue
		}
		author, err := tx.User(other.Author)
		if err != nil {
			return change, err
		}
		return change, &Refusal{Conflict: applyErr == nil, Message: fmt.Sprintf("an edit made elsewhere by %s %s", author.Name, what)}
	}
	if applyErr != nil {
		return change, refuse("%v", applyErr)
	}
	return change, nil
}
