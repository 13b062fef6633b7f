package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"syscall"
	"time"

	"referent/handlers"
	"referent/internal/project"
)

// shutdownGrace is how long requests get to finish once the server is told to stop.
const shutdownGrace = 3 * time.Second

type serveCommand struct {
	dataFlags
	Addr addressFlag `default:"${address}" placeholder:"HOST:PORT" help:"Where to listen. Port 0 picks a free one (default: ${default})."`
	Demo bool        `help:"Add a project of short invented stories to try things on."`
}

// addressFlag is where to listen. An empty host means every interface.
type addressFlag struct{ host, port string }

func (a *addressFlag) UnmarshalText(text []byte) (err error) {
	if a.host, a.port, err = net.SplitHostPort(string(text)); err == nil {
		_, err = strconv.ParseUint(a.port, 10, 16)
	}
	if err != nil {
		return fmt.Errorf("%q is not a host and a port, like 127.0.0.1:8080", text)
	}
	return nil
}

func (c *serveCommand) Run(ctx context.Context, con *console) error {
	// Listening comes first, so that a busy port leaves no data folder behind.
	address := net.JoinHostPort(c.Addr.host, c.Addr.port)
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%s is in use, perhaps by another Referent; stop that program, or choose another port with --addr", address)
	}
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // Serving closes it too.

	return c.withService(ctx, func(service *project.Service) error {
		if err := service.Start(ctx); err != nil {
			return err
		}
		if c.Demo {
			if err := service.AddDemo(ctx); err != nil {
				return fmt.Errorf("adding the demo: %w", err)
			}
		}
		if err := announce(ctx, con, service, siteOf(c.Addr.host, listener.Addr().(*net.TCPAddr).Port)); err != nil {
			return err
		}
		return serve(ctx, listener, handlers.New(service))
	})
}

// siteOf returns the address at which a browser on this computer finds the server.
func siteOf(host string, port int) *url.URL {
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return &url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(port))}
}

func announce(ctx context.Context, con *console, service *project.Service, site *url.URL) error {
	secret, err := service.StartingLink(ctx)
	if err != nil {
		return err
	}
	if err := con.result("Referent is running at %s", site); err != nil || secret == "" {
		return err
	}
	return con.result("Open this link to sign in to the first account. It works once:\n%s", signInLink(site, secret))
}

// serve answers requests until ctx ends.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	// Shutdown waits for requests but not for WebSockets, which end with this context.
	requests, endRequests := context.WithCancel(context.WithoutCancel(ctx))
	defer endRequests()
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		BaseContext:       func(net.Listener) context.Context { return requests },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(requests, shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
