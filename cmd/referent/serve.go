package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"referent/handlers"
	"referent/internal/project"
	"referent/internal/signon"
	"referent/web"
)

// shutdownGrace is how long requests get to finish once the server is told to stop.
const shutdownGrace = 20 * time.Second

type serveCommand struct {
	dataFlags
	Addr addressFlag `default:"${address}" env:"REFERENT_ADDR" placeholder:"HOST:PORT" help:"Where to listen (default: ${default}). Port 0 picks a free one."`
	Demo bool        `help:"Add a project of short invented stories to try things on."`

	URL         siteFlag `group:"For a team:" env:"REFERENT_URL" placeholder:"URL" help:"Where people reach the server. It may have a path."`
	BehindProxy bool     `group:"For a team:" env:"REFERENT_BEHIND_PROXY" help:"Take the sender's address from X-Forwarded-For."`
	RequestRate uint16   `group:"For a team:" env:"REFERENT_REQUEST_RATE" default:"200" placeholder:"N" help:"Requests a second for each account (default: ${default}), or 0 for no limit."`
	TLSCert     string   `group:"For a team:" env:"REFERENT_TLS_CERT" placeholder:"FILE" help:"Speak HTTPS, with this chain of certificates."`
	TLSKey      string   `group:"For a team:" env:"REFERENT_TLS_KEY" placeholder:"FILE" help:"Its private key."`

	BackupEvery time.Duration `group:"Backups:" env:"REFERENT_BACKUP_EVERY" default:"24h" placeholder:"TIME" help:"How often to back up (default: ${default}), or 0 for never."`
	BackupKeep  uint          `group:"Backups:" env:"REFERENT_BACKUP_KEEP" default:"7" placeholder:"N" help:"How many to keep (default: ${default})."`
	BackupDir   string        `group:"Backups:" env:"REFERENT_BACKUP_DIR" placeholder:"DIR" help:"Where to keep them (default: the data folder's backups)."`

	SignOn  signOnFlags  `embed:"" group:"Single sign-on:" prefix:"oidc-" envprefix:"REFERENT_OIDC_"`
	Monitor monitorFlags `embed:"" group:"Monitoring:" envprefix:"REFERENT_"`
}

type signOnFlags struct {
	Issuer       string `env:"ISSUER" placeholder:"URL" help:"The OpenID Connect provider."`
	ClientID     string `env:"CLIENT_ID" placeholder:"ID" help:"What it knows this server as."`
	ClientSecret string `env:"CLIENT_SECRET" placeholder:"SECRET" help:"Better given in the environment, where other users cannot list it."`
	Title        string `env:"TITLE" default:"single sign-on" placeholder:"NAME" help:"What the sign-in page calls it."`
	SignUp       bool   `env:"SIGN_UP" help:"Give an account to everyone whom it knows, and not only to the invited."`
}

var plainPath = regexp.MustCompile(`^(/[\w~-][\w~.-]*)*/?$`)

// Validate is called by the parser.
func (c *serveCommand) Validate() error {
	switch site := c.URL.site; {
	case (c.TLSCert == "") != (c.TLSKey == ""):
		return errors.New("--tls-cert and --tls-key go together")
	case c.SignOn.Issuer != "" && (site == nil || c.SignOn.ClientID == ""):
		return errors.New("single sign-on needs --oidc-client-id, and --url, to which the provider sends people back")
	case site != nil && !plainPath.MatchString(site.Path):
		return errors.New("the path of --url can have only letters, digits, hyphens, underscores, tildes and dots")
	case c.BackupEvery < 0 || c.BackupKeep == 0:
		return errors.New("--backup-keep must be 1 or more; to make no backups, give --backup-every 0")
	}
	return nil
}

func (c *serveCommand) options() handlers.Options {
	options := handlers.Options{Site: c.URL.site, BehindProxy: c.BehindProxy, RequestRate: int(c.RequestRate)}
	if f := c.SignOn; f.Issuer != "" {
		options.SignOn = &signon.Provider{
			Issuer: f.Issuer, ClientID: f.ClientID, ClientSecret: f.ClientSecret, Title: f.Title, SignUp: f.SignUp,
			ReturnTo: c.URL.site.JoinPath(handlers.SignOnReturn).String(),
		}
	}
	return options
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

func (a addressFlag) listen(flag string) (net.Listener, error) {
	address := net.JoinHostPort(a.host, a.port)
	listener, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use, perhaps by another Referent; stop that program, or choose another port with %s", address, flag)
	}
	return listener, err
}

func (c *serveCommand) Run(ctx context.Context, con *console) error {
	c.Monitor.startLogging(con)
	if os.Getenv("GOMAXPROCS") == "" {
		// Go lets a job, the indexer and a long page each hold a thread for 10 ms at a time, at every
		// step of an edit. With threads to spare, the system runs the edit at once.
		runtime.SetDefaultGOMAXPROCS()
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 4)
	}
	// Listening comes first, so that a busy port leaves no data folder behind.
	listener, err := c.Addr.listen("--addr")
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // Serving closes it too.
	site := siteOf(c.Addr.host, listener.Addr().(*net.TCPAddr).Port)
	if c.TLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(c.TLSCert, c.TLSKey)
		if err != nil {
			return fmt.Errorf("reading %s and %s: %w", c.TLSCert, c.TLSKey, err)
		}
		listener, site.Scheme = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}}), "https"
	}
	site = cmp.Or(c.URL.site, site)
	web.Mount(site.Path)
	return c.withService(ctx, func(service *project.Service) error {
		if err := service.Start(ctx); err != nil {
			return err
		}
		if c.Demo {
			if err := service.AddDemo(ctx); err != nil {
				return fmt.Errorf("adding the demo: %w", err)
			}
		}
		return c.serveAll(ctx, con, service, listener, site)
	})
}

// serveAll runs the application, its upkeep and its metrics until one fails or ctx ends.
func (c *serveCommand) serveAll(ctx context.Context, con *console, service *project.Service, listener net.Listener, site *url.URL) error {
	schedule := project.Schedule{Every: c.BackupEvery, Keep: int(c.BackupKeep), Folder: c.BackupDir}
	watcher, options := newMonitor(c.Monitor, service, schedule), c.options()
	options.Observe = watcher.observe
	parts, ctx := errgroup.WithContext(ctx)
	if c.Monitor.MetricsAddr.port != "" {
		metrics, err := c.Monitor.MetricsAddr.listen("--metrics-addr")
		if err != nil {
			return err
		}
		parts.Go(func() error { return serve(ctx, metrics, watcher.routes()) })
	}
	parts.Go(func() error {
		service.KeepUp(ctx, schedule)
		return nil
	})
	parts.Go(func() error {
		if err := announce(ctx, con, service, site); err != nil {
			return err
		}
		return serve(ctx, listener, handlers.New(service, options))
	})
	return parts.Wait()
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
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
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
