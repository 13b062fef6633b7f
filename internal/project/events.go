package project

import (
	"sync"

	"referent/annotation"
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
	shared                  bool
	events                  chan Event

	looking bool
	mention annotation.MentionID
}

// sees reports whether l has open the layer that a user edits in a document.
func (l *listener) sees(document, user int64) bool {
	return l.document == document && (l.shared || l.user == user)
}

type hub struct {
	mu        sync.Mutex
	listeners map[<-chan Event]*listener
}

// Listen delivers what concerns a user who has a document open, until stop is
// called. The channel closes early if the listener falls far behind, so that
// nobody waits for it.
func (s *Service) Listen(user User, doc Document) (events <-chan Event, stop func()) {
	l := &listener{project: doc.Project, document: doc.ID, user: user.ID, name: user.Name, shared: doc.Shared, events: make(chan Event, 256)}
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
	}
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
		close(l.events)
		delete(h.listeners, l.events)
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

func (h *hub) publishEntry(entry Entry) {
	h.publish(entry.Project, func(l *listener) Event {
		switch own := l.sees(entry.Document, entry.Author); {
		case own && entry.Layer != 0:
			return Event{Kind: Edited, Entry: &entry}
		case own:
			return Event{Kind: Linked, Entry: &entry}
		case entry.Layer == 0:
			return Event{Kind: Linked}
		default:
			return Event{}
		}
	})
}
