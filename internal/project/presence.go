package project

import (
	"cmp"
	"slices"

	"referent/annotation"
)

// Presence is another window on the same layer.
type Presence struct {
	Name    string               `json:"name"`
	Mention annotation.MentionID `json:"mention,omitempty"`
	// Own is set when the window is the listener's own too.
	Own bool `json:"own,omitempty"`
}

// Look tells the other windows on a layer which mention, if any, is selected in
// the one that listens to events. A window shows to others from its first Look.
func (s *Service) Look(events <-chan Event, mention annotation.MentionID) {
	h := &s.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	if l := h.listeners[events]; l != nil {
		l.looking, l.mention = true, mention
		h.publishPresence(l)
	}
}

// publishPresence tells each window on the layer of l about the rest. The
// caller holds h.mu.
func (h *hub) publishPresence(l *listener) {
	var company []*listener
	for _, other := range h.listeners {
		if other.looking && other.in(l.document, l.room) {
			company = append(company, other)
		}
	}
	slices.SortFunc(company, func(a, b *listener) int { return cmp.Compare(a.name, b.name) })
	for _, to := range company {
		event := Event{Kind: Present}
		for _, other := range company {
			if other != to {
				event.Present = append(event.Present, Presence{other.name, other.mention, other.user == to.user})
			}
		}
		h.send(to, event)
	}
}
