package e2e

import (
	"bufio"
	"context"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// server is the built program, serving a data folder of its own.
type server struct {
	tb   testing.TB
	data string
	// site is like "http://127.0.0.1:41234", and stays the same through restarts.
	site string
	// link is the one-time link that the latest start printed.
	link    string
	process *exec.Cmd
	// client has the session of the browser's first tab.
	client *http.Client
	// profile is a browser profile, with cookies and storage, that no other test sees.
	profile context.Context
}

// start runs "referent serve" with flags, and returns a tab that has signed in by the printed link.
func start(tb testing.TB, flags ...string) (*server, *tab) {
	tb.Helper()
	s := newServer(tb)
	s.profile = newProfile(tb)
	s.launch("127.0.0.1:0", flags...)
	page := s.tabOf(s.profile)
	page.signIn(s.link)
	return s, page
}

func newServer(tb testing.TB) *server {
	tb.Helper()
	jar, err := cookiejar.New(nil)
	check(tb, err)
	s := &server{tb: tb, data: tb.TempDir(), client: &http.Client{Jar: jar, Timeout: patience}}
	tb.Cleanup(s.kill)
	return s
}

// launchSignedIn is start for a test that needs no browser.
func (s *server) launchSignedIn() *server {
	s.tb.Helper()
	s.launch("127.0.0.1:0")
	response, err := s.client.Get(s.link)
	check(s.tb, err)
	check(s.tb, response.Body.Close())
	return s
}

func (s *server) command(arguments ...string) *exec.Cmd {
	s.tb.Helper()
	program, err := builtProgram()
	check(s.tb, err)
	command := exec.Command(program, append(arguments, "--data", s.data)...)
	command.Stderr = s.tb.Output()
	return command
}

func (s *server) launch(address string, flags ...string) {
	s.tb.Helper()
	command := s.command(append([]string{"serve", "--addr", address}, flags...)...)
	output, err := command.StdoutPipe()
	check(s.tb, err)
	check(s.tb, command.Start())
	s.process = command
	defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if site, _, found := strings.Cut(lines.Text(), "/welcome/"); found {
			s.site, s.link = site, lines.Text()
			return
		}
	}
	s.tb.Fatal("the server printed no link")
}

// kill ends the server with no warning, as a power cut would.
func (s *server) kill() { _ = s.end(os.Kill) }

// stop ends the server as its operator would.
func (s *server) stop() {
	s.tb.Helper()
	check(s.tb, s.end(syscall.SIGTERM))
}

func (s *server) end(signal os.Signal) error {
	process := s.process
	if process == nil {
		return nil
	}
	s.process = nil
	s.client.CloseIdleConnections()
	if err := process.Process.Signal(signal); err != nil {
		return err
	}
	return process.Wait()
}

// restart serves the same folder at the same address, after kill or stop.
func (s *server) restart() {
	s.tb.Helper()
	s.launch(s.url().Host)
}

func (s *server) url() *url.URL {
	s.tb.Helper()
	site, err := url.Parse(s.site)
	check(s.tb, err)
	return site
}
