package project

import (
	"errors"
	"fmt"

	"referent/internal/store"
)

// ErrNotFound says that what was asked for does not exist.
var ErrNotFound = store.ErrNotFound

// ErrSignedOut says that a session, link or password does not sign anyone in.
var ErrSignedOut = errors.New("not signed in")

// Refusal is a request that cannot be done as it stands. Its message is for
// the person who made it.
type Refusal struct {
	Message string
	// Conflict is set when someone else's edit is in the way, so that the same
	// request could succeed against the present revision.
	Conflict bool
	// Forbidden is set when someone with more rights could make the request.
	Forbidden bool
}

func (r *Refusal) Error() string { return r.Message }

func refuse(message string, args ...any) error {
	return &Refusal{Message: fmt.Sprintf(message, args...)}
}

func forbid(message string, args ...any) error {
	return &Refusal{Message: fmt.Sprintf(message, args...), Forbidden: true}
}

// exists turns the error of a lookup into whether it found something.
func exists(err error) (bool, error) {
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
