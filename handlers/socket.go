package handlers

import (
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"referent/annotation"
)

const (
	pingInterval   = 20 * time.Second
	writeTimeout   = 10 * time.Second
	messageGap     = 20 * time.Millisecond
	maxMessageSize = 4 << 10
)

// The default upgrader refuses a page from another origin.
var upgrader websocket.Upgrader

// stillAllowed notices what another process, such as a command, has taken away.
func (s *server) stillAllowed(r *http.Request) error {
	user, err := s.caller(r)
	if err == nil {
		_, err = s.service.Desk(r.Context(), user, layerAt(r))
	}
	return err
}

// events sends a window what is committed to its document, as project.Event.
// The client sends only the mention that it has selected.
func (s *server) events(w http.ResponseWriter, r *http.Request) error {
	// Listening starts first, so that a client that reloads on connecting
	// misses nothing.
	events, stop, err := s.service.Listen(r.Context(), userOf(r.Context()), layerAt(r))
	if err != nil {
		return err
	}
	defer stop()
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil //nolint:nilerr // Upgrade has answered already.
	}
	defer func() { _ = socket.Close() }()

	closed := make(chan struct{})
	go func() {
		defer close(closed)
		socket.SetReadLimit(maxMessageSize)
		var selected struct {
			Mention annotation.MentionID `json:"mention"`
		}
		for ok := true; ok; ok = socket.ReadJSON(&selected) == nil {
			s.service.Look(events, selected.Mention)
			// The pause bounds what one window can make all the others receive.
			time.Sleep(messageGap)
		}
	}()
	pings := time.NewTicker(pingInterval)
	defer pings.Stop()
	for err == nil {
		select {
		case event, keepingUp := <-events:
			if !keepingUp {
				return nil
			}
			if err = socket.SetWriteDeadline(time.Now().Add(writeTimeout)); err == nil {
				err = socket.WriteJSON(event)
			}
		case <-pings.C:
			if err = s.stillAllowed(r); err == nil {
				err = socket.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeTimeout))
			}
		case <-closed:
			return nil
		case <-r.Context().Done():
			return nil
		}
	}
	return nil // The client reconnects.
}
