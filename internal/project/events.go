package project

import "sync"

// EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	// Edited carries an entry that changed the listener's layer.
	Edited EventKind = "edited"
	// Replaced says that the listener's layer changed too much to describe.
	Replaced EventKind = "replaced"
	// Linked says that cross-document links of the project changed. It carries
	// the entry when the listener made it in this document.
	Linked EventKind = "linked"
)

// Event tells an open window of a commit.
type Event struct {
	Kind  EventKind `json:"kind"`
	Entry *Entry    `json:"entry,omitempty"`
}

type listener struct {
	project, document, user int64
	events                  chan Event
}

type hub struct {
	mu        sync.Mutex
	listeners map[*listener]bool
}

// Listen delivers what concerns a user who has a document open, until stop is
// called. The channel closes early if the listener falls far behind, so that
// nobody waits for it.
func (s *Service) Listen(user User, doc Document) (events <-chan Event, stop func()) {
	l := &listener{doc.Project, doc.ID, user.ID, make(chan Event, 256)}
	h := &s.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.listeners == nil {
		h.listeners = map[*listener]bool{}
	}
	h.listeners[l] = true
	return l.events, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.listeners, l)
	}
}

// publish sends each listener of a project the event that is meant for it, if any.
func (h *hub) publish(project int64, eventFor func(*listener) Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for l := range h.listeners {
		if l.project != project {
			continue
		}
		if event := eventFor(l); event.Kind != "" {
			select {
			case l.events <- event:
			default:
				close(l.events)
				delete(h.listeners, l)
			}
		}
	}
}

func (h *hub) publishEntry(entry Entry) {
	h.publish(entry.Project, func(l *listener) Event {
		switch own := l.document == entry.Document && l.user == entry.Author; {
		case own && entry.Layer != 0:
			return Event{Edited, &entry}
		case own:
			return Event{Linked, &entry}
		case entry.Layer == 0:
			return Event{Kind: Linked}
		default:
			return Event{}
		}
	})
}
