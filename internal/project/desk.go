package project

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"referent/internal/store"
)

// LayerName picks a layer of a document: Own, Adjudicated, or the id of any
// layer, which can then only be read.
type LayerName string

// The layers that can be edited.
const (
	Own         LayerName = ""
	Adjudicated LayerName = "adjudicated"
)

// LayerNumbered names a layer by its id.
func LayerNumbered(id int64) LayerName { return LayerName(strconv.FormatInt(id, 10)) }

// At is one layer of one document.
type At struct {
	Document int64
	Layer    LayerName
}

// desk is a layer as one user has it open. All access to layers goes through one.
type desk struct {
	document    Document
	user        User
	access      Access
	layers      store.Layers
	assignments store.Assignments
	task        Assignment

	layer store.Layer
	// writes is the kind of layer that the user's edits go to. When it is empty,
	// closed says why.
	writes store.LayerKind
	closed string
}

func openDesk(tx *store.Tx, user User, at At) (*desk, error) {
	document, err := tx.Document(at.Document)
	if err != nil {
		return nil, err
	}
	access, accessErr := accessTo(tx, user, document.Project)
	layers, layersErr := tx.Layers(document.ID)
	assignments, err := tx.Assignments(document.ID)
	if err := cmp.Or(accessErr, layersErr, err); err != nil {
		return nil, err
	}
	task := assignments.Of(user.ID)
	d := &desk{document: document, user: user, access: access.during(task), layers: layers, assignments: assignments, task: task}
	if d.layer, err = d.find(at.Layer); err != nil {
		return nil, err
	}
	switch {
	case at.Layer == Adjudicated && access.Role.AtLeast(Adjudicator):
		d.writes = store.Adjudicated
	case at.Layer != Own:
		d.closed = "this layer can only be read here"
	case d.task.Practice:
		d.writes = store.Practice
	case d.passing() && slices.ContainsFunc(assignments, func(a Assignment) bool { return a.Given && !a.Practice }):
		d.closed = "this document is assigned to others"
	case d.passing() && document.CurrentKind == store.Adjudicated:
		d.closed = "this document has gone to adjudication"
	default:
		d.writes = store.Annotator
	}
	return d, nil
}

func (d *desk) find(name LayerName) (store.Layer, error) {
	id, _ := strconv.ParseInt(string(name), 10, 64) // No layer has the id 0.
	layer := d.layers.WithID(id)
	switch name {
	case Own:
		return d.layers.Working(d.task), nil
	case Adjudicated:
		layer = d.layers.Find(store.Adjudicated, 0)
	}
	switch {
	case layer.ID == 0:
		return layer, ErrNotFound
	case !d.sees(layer):
		return store.Layer{}, forbid("in this project annotators see only their own annotation")
	default:
		return layer, nil
	}
}

// sees lets a newcomer see the answers of a practice task once they have a score.
func (d *desk) sees(l store.Layer) bool {
	return d.access.SeesAll || l.Owner == d.user.ID || l.ID == d.layers.Working(d.task).ID ||
		l.Kind == store.Adjudicated && d.task.Score != nil
}

// borrowed is set when the layer shows only as the answers of a practice task.
// How it came about stays hidden then, since that tells what each annotator said.
func (d *desk) borrowed() bool { return !d.access.SeesAll && d.layer.Kind == store.Adjudicated }

// practice is set for the layer of the user's practice task, however it was named.
func (d *desk) practice() bool { return d.task.Practice && d.layer.ID == d.layers.Working(d.task).ID }

// passing is set for an annotator who has no part in the document. They must not
// become one more of its annotators by accident, which would change its current
// layer or take back its adjudication.
func (d *desk) passing() bool { return d.access.Role == Annotator && d.task.State == "" }

// unaided reports whether the resolver must keep out of the desk's layer.
func (d *desk) unaided() bool { return d.writes != store.Adjudicated && d.task.Unaided() }

// owner is the owner of the layer that the desk's edits go to.
func (d *desk) owner() int64 {
	if d.writes == store.Practice || d.writes == store.Annotator && !d.document.Shared {
		return d.user.ID
	}
	return 0
}

// room is the same for the desks of a document that edit the same layer, even
// before that layer exists.
func (d *desk) room() string {
	if d.writes == "" {
		return fmt.Sprint("reader", d.user.ID)
	}
	return fmt.Sprint(d.writes, d.owner())
}

// Desk tells an editor whose layer it shows, and what can be done with it.
type Desk struct {
	Layer  Layer       `json:"layer"`
	Access Access      `json:"access"`
	Closed string      `json:"closed,omitempty" doc:"Why you cannot edit it, if so."`
	Task   *Assignment `json:"task,omitempty" doc:"Your assignment to the document."`
	State  State       `json:"state" doc:"The document's."`
	Layers []Layer     `json:"layers" doc:"The document's layers that you may see."`
}

// Layer describes a layer.
type Layer struct {
	store.Layer
	Title string `json:"title"`
	// Unfinished is set only among a Desk's layers.
	Unfinished bool `json:"unfinished,omitempty" doc:"Its annotator is still at work on it."`
}

func titled(l store.Layer) Layer { return Layer{Layer: l, Title: l.Title()} }

func (d *desk) describe() Desk {
	described := Desk{Layer: titled(d.layer), Access: d.access, Closed: d.closed, State: d.document.State, Layers: []Layer{}}
	if d.task.State != "" {
		described.Task = &d.task
	}
	for _, l := range d.layers {
		if d.sees(l) && l.Kind != store.Blank {
			unfinished := l.Owner != 0 && d.assignments.Of(l.Owner).State != store.StateFinished
			described.Layers = append(described.Layers, Layer{l, l.Title(), unfinished})
		}
	}
	return described
}
