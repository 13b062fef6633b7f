package project

import (
	"context"
	"slices"
	"sync"

	"referent/annotation"
	"referent/internal/store"
)

// EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	// Edited carries an entry that changed the listener's layer.
	Edited EventKind = "edited"
	// Replaced says that the listener's layer changed too much to describe.
	Replaced EventKind = "replaced"
	// Linked says that cross-document links of the project changed. It carries
	// the entry when it was made from the listener's layer.
	Linked EventKind = "linked"
	// Commented says that the document has a new comment.
	Commented EventKind = "commented"
	// Reassigned says that who has the document, or how far they are, has changed.
	Reassigned EventKind = "reassigned"
	// Questioned tells an adjudicator that a source has changed.
	Questioned EventKind = "questioned"
	// Present carries the other windows on the listener's layer.
	Present EventKind = "present"
)

// Event tells an open window of a commit.
type Event struct {
	Kind    EventKind  `json:"kind"`
	Entry   *Entry     `json:"entry,omitempty"`
	Present []Presence `json:"present,omitempty"`
}

type listener struct {
	project, document, user int64
	name                    string
	// These are its desk's.
	role   Role
	room   string
	writes store.LayerKind
	events chan Event

	looking bool
	mention annotation.MentionID
}

// in reports whether l has open the layer that is edited in a room of a document.
func (l *listener) in(document int64, room string) bool {
	return l.document == document && l.room == room
}

type hub struct {
	mu        sync.Mutex
	listeners map[<-chan Event]*listener
}

// Listen delivers what concerns a user who has a layer open, until stop is
// called. The channel closes early if the listener falls far behind, so that
// nobody waits for it, and when the user's rights change.
func (s *Service) Listen(ctx context.Context, user User, at At) (events <-chan Event, stop func(), err error) {
	d, err := store.Get(ctx, s.store, func(tx *store.Tx) (*desk, error) { return openDesk(tx, user, at) })
	if err != nil {
		return nil, nil, err
	}
	l := &listener{
		project: d.document.Project, document: at.Document, user: user.ID, name: user.Name,
		role: d.access.Role, room: d.room(), writes: d.writes, events: make(chan Event, 256),
	}
	h := &s.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.listeners == nil {
		h.listeners = map[<-chan Event]*listener{}
	}
	h.listeners[l.events] = l
	return l.events, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.listeners, l.events)
		if l.looking {
			h.publishPresence(l)
		}
	}, nil
}

// publish sends each listener of a project the event that is meant for it, if any.
func (h *hub) publish(project int64, eventFor func(*listener) Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, l := range h.listeners {
		if l.project != project {
			continue
		}
		if event := eventFor(l); event.Kind != "" {
			h.send(l, event)
		}
	}
}

// send drops a listener that has no room. The caller holds h.mu.
func (h *hub) send(l *listener, event Event) {
	select {
	case l.events <- event:
	default:
		h.drop(l)
	}
}

// drop ends a listener, whose window then connects anew. The caller holds h.mu.
func (h *hub) drop(l *listener) {
	if h.listeners[l.events] != nil {
		close(l.events)
		delete(h.listeners, l.events)
	}
}

func (h *hub) disconnect(concerned func(*listener) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, l := range h.listeners {
		if concerned(l) {
			h.drop(l)
		}
	}
}

func (h *hub) publishToDocument(d Document, kind EventKind) {
	h.publish(d.Project, func(l *listener) Event {
		if l.document != d.ID {
			return Event{}
		}
		return Event{Kind: kind}
	})
}

// reassigned tells a document's windows that some users have gained or lost it.
// Those whose edits may now go to another layer connect anew.
func (h *hub) reassigned(d Document, users ...int64) {
	h.publishToDocument(d, Reassigned)
	h.disconnect(func(l *listener) bool {
		return l.document == d.ID && l.writes != store.Adjudicated && (l.writes == "" || slices.Contains(users, l.user))
	})
}

// disconnectUser ends a user's connections, which then ask for access anew.
func (h *hub) disconnectUser(user int64) {
	h.disconnect(func(l *listener) bool { return l.user == user })
}

// withoutAnchors is an entry as clients get it. Links are the team's, but their
// anchors are mentions of whoever made them, in a layer that may be private.
func withoutAnchors(entry Entry) Entry {
	bare := func(link *annotation.Link) *annotation.Link {
		if link == nil {
			return nil
		}
		copied := *link
		copied.Anchors = []annotation.Anchor{}
		return &copied
	}
	entry.Change.Links = slices.Clone(entry.Change.Links)
	for i, delta := range entry.Change.Links {
		entry.Change.Links[i] = annotation.Delta[annotation.Link]{Before: bare(delta.Before), After: bare(delta.After)}
	}
	return entry
}

// publishEntry takes the desk at which the entry was made, or nil.
func (h *hub) publishEntry(entry Entry, d *desk) {
	entry = withoutAnchors(entry)
	h.publish(entry.Project, func(l *listener) Event {
		switch own := d != nil && l.in(entry.Document, d.room()); {
		case own && entry.Layer != 0:
			return Event{Kind: Edited, Entry: &entry}
		case own:
			return Event{Kind: Linked, Entry: &entry}
		case entry.Layer == 0:
			return Event{Kind: Linked}
		case l.document == entry.Document && l.writes == store.Adjudicated:
			return Event{Kind: Questioned}
		default:
			return Event{}
		}
	})
}
