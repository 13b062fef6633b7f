package handlers

import (
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"referent/annotation"
)

const (
	pingInterval   = 20 * time.Second
	writeTimeout   = 10 * time.Second
	messageGap     = 20 * time.Millisecond
	maxMessageSize = 4 << 10
	// A held key repeats at less than half of this.
	messagesASecond = 200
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

	closed, selections := make(chan struct{}), make(chan annotation.MentionID, 1)
	go readSelections(socket, selections)
	go func() {
		defer close(closed)
		for mention := range selections {
			s.service.Look(events, mention)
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

// readSelections keeps the latest in a channel with room for one, until the socket ends or passes a limit.
func readSelections(socket *websocket.Conn, latest chan annotation.MentionID) {
	defer close(latest)
	socket.SetReadLimit(maxMessageSize)
	limit := rate.NewLimiter(messagesASecond, 5*messagesASecond)
	var selected struct {
		Mention annotation.MentionID `json:"mention"`
	}
	for limit.Allow() {
		select {
		case <-latest:
		default:
		}
		latest <- selected.Mention
		if socket.ReadJSON(&selected) != nil {
			return
		}
	}
	reason := websocket.FormatCloseMessage(websocket.ClosePolicyViolation, fmt.Sprintf("more than %d messages a second", messagesASecond))
	deadline := time.Now().Add(time.Second)
	if socket.WriteControl(websocket.CloseMessage, reason, deadline) == nil && socket.SetReadDeadline(deadline) == nil {
		// Closing on unread bytes would reset the connection, and lose the reason.
		_, _ = io.Copy(io.Discard, socket.NetConn())
	}
}
