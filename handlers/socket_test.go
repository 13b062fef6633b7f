package handlers_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"referent/internal/project"
)

const addAda = `{"id":"first","document":1,"edits":[{"op":"add","mention":{"id":"m1","entity":"e1","span":[{"start":0,"end":3}]}}]}`

// dial opens the events of a layer of document 1 from a page at origin, or at the site itself if that is empty.
func (s site) dial(origin, layer string) (socket *websocket.Conn, status int) {
	s.Helper()
	server := httptest.NewServer(s.handler)
	s.Cleanup(server.Close)
	if origin == "" {
		origin = server.URL
	}
	header := http.Header{"Origin": {origin}, "Cookie": {s.session.Name + "=" + s.session.Value}}
	socket, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http")+"/api/v1/documents/1/events?layer="+layer, header)
	if response == nil {
		s.Fatal(err)
	}
	s.check(response.Body.Close())
	if socket != nil {
		s.Cleanup(func() { _ = socket.Close() })
	}
	return socket, response.StatusCode
}

func TestTheSocketAnnouncesEdits(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	socket, status := s.dial("", "")
	if socket == nil {
		t.Fatalf("the status is %d", status)
	}
	s.postJSON("/api/v1/projects/1/edits", addAda).want(http.StatusOK)

	s.check(socket.SetReadDeadline(time.Now().Add(time.Minute)))
	var event project.Event
	for event.Entry == nil {
		s.check(socket.ReadJSON(&event))
	}
	if event.Kind != "edited" || event.Entry.ID != "first" {
		t.Errorf("the event is %s of %+v", event.Kind, event.Entry)
	}
}

func TestTheSocketRefusesAnotherSite(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	for _, origin := range []string{"http://other.invalid", "http://127.0.0.1:1", "null"} {
		if _, status := s.dial(origin, ""); status != http.StatusForbidden {
			t.Errorf("from %s, the status is %d", origin, status)
		}
	}
}

func TestASocketPastALimitIsClosedWithTheReason(t *testing.T) {
	t.Parallel()
	s := signedIn(t)
	for code, sent := range map[int]struct {
		mention string
		times   int
	}{websocket.ClosePolicyViolation: {"m1", 25_000}, websocket.CloseMessageTooBig: {strings.Repeat("m", 5000), 1}} {
		socket, _ := s.dial("", "")
		go func() {
			for range sent.times {
				if socket.WriteJSON(map[string]string{"mention": sent.mention}) != nil {
					return
				}
			}
		}()
		socket.SetCloseHandler(func(int, string) error { return nil })
		err := socket.SetReadDeadline(time.Now().Add(time.Minute))
		for err == nil {
			_, _, err = socket.ReadMessage()
		}
		if !websocket.IsCloseError(err, code) {
			t.Errorf("it ended with %v, and not with the code %d", err, code)
		}
	}
}
