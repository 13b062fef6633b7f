package e2e

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"sync/atomic"
)

type condition int

const (
	working condition = iota
	// down lets nothing through.
	down
	// losingAnswers delivers edits, but neither their answers nor events.
	losingAnswers
)

// relay is a network between a tab and the server that can fail on its own.
type relay struct {
	spell atomic.Pointer[spell]
}

// spell is a time under one condition. Its connections end with it.
type spell struct {
	condition
	ctx context.Context
	end context.CancelFunc
}

// relayed sends the tab's later visits through a relay.
func (p *tab) relayed() *relay {
	r := &relay{}
	r.set(working)
	proxy := httputil.NewSingleHostReverseProxy(p.server.url())
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		now := r.spell.Load()
		switch path := request.URL.Path; {
		case now.condition == down, now.condition == losingAnswers && strings.HasSuffix(path, "/events"):
		case now.condition == losingAnswers && strings.HasSuffix(path, "/edits"):
			proxy.ServeHTTP(httptest.NewRecorder(), request)
		case strings.HasSuffix(path, "/events"):
			proxy.ServeHTTP(w, request.WithContext(now.ctx))
			return
		default:
			proxy.ServeHTTP(w, request)
			return
		}
		panic(http.ErrAbortHandler) // This hangs up without an answer.
	}))
	p.tb.Cleanup(func() {
		r.set(down)
		listener.CloseClientConnections()
		listener.Close()
	})
	p.site = listener.URL
	p.tolerate(whileOffline)
	return r
}

func (r *relay) set(c condition) {
	ctx, end := context.WithCancel(context.Background())
	if last := r.spell.Swap(&spell{c, ctx, end}); last != nil {
		last.end()
	}
}
