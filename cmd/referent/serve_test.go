package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"
)

// startServer serves on a free port. Its stop checks that it ends well.
func startServer(t *testing.T, flags ...string) (site, link string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	var stderr bytes.Buffer
	exit := make(chan int, 1)
	go func() {
		exit <- run(ctx, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...), stdout, &stderr)
		_ = stdout.Close()
	}()
	stop = sync.OnceFunc(func() {
		cancel()
		if code := <-exit; code != exitDone {
			t.Errorf("serve exited with %d: %s", code, &stderr)
		}
	})
	t.Cleanup(stop)

	var lines []string
	for scanner := bufio.NewScanner(printed); len(lines) < 3 && scanner.Scan(); {
		lines = append(lines, scanner.Text())
	}
	announcement := regexp.MustCompile(`^Referent is running at (https?://127\.0\.0\.1:[1-9]\d*)\n.+\n(https?://\S+/welcome/\w+)$`)
	parts := announcement.FindStringSubmatch(strings.Join(lines, "\n"))
	if parts == nil {
		t.Fatalf("serve printed %q", lines)
	}
	return parts[1], parts[2], stop
}

// visit follows a link as a new browser would, and returns its cookies and the page.
func visit(t *testing.T, link string) (http.CookieJar, string) {
	t.Helper()
	jar, err := cookiejar.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := (&http.Client{Jar: jar}).Get(link)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return jar, string(page)
}

func TestServeSignsInAndStopsWithASocketOpen(t *testing.T) {
	workIn(t, nil)
	site, link, stop := startServer(t, "--demo")
	jar, page := visit(t, link)
	contains(t, page, "Demo")

	socket, response, err := (&websocket.Dialer{Jar: jar}).Dial("ws"+strings.TrimPrefix(site, "http")+"/api/v1/documents/1/events", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = response.Body.Close(), socket.Close() }()
	if _, greeting, err := socket.ReadMessage(); err != nil || !strings.Contains(string(greeting), "present") {
		t.Fatalf("the socket began with %s, %v", greeting, err)
	}
	stop()
	if _, message, err := socket.ReadMessage(); err == nil {
		t.Errorf("the socket outlived the server, and sent %s", message)
	}

	_, link, _ = startServer(t)
	_, page = visit(t, link)
	contains(t, page, "Demo")
}

func TestCommandsWorkBesideALiveServer(t *testing.T) {
	workIn(t, corpus)
	site, link, _ := startServer(t)
	equal(t, "accounts", referent(t, exitDone, "user list").says("no accounts yet").stdout, "")
	visit(t, link)
	equal(t, "accounts", referent(t, exitDone, "user list").stdout, "lead\tadmin\n")
	referent(t, exitFailed, "user link nobody").says(`no account named "nobody"`)
	referent(t, exitDone, "user link lead").prints("http://127.0.0.1:8080/welcome/")

	referent(t, exitDone, "import --project Coastline corpus")
	_, page := visit(t, strings.TrimSpace(referent(t, exitDone, "user link lead --url "+site+"/").stdout))
	contains(t, page, "Coastline")
	earlier := strings.TrimSpace(referent(t, exitDone, "user link lead --url "+site).stdout)
	_, page = visit(t, strings.TrimSpace(referent(t, exitDone, "user reset lead --url "+site).stdout))
	contains(t, page, "Coastline")
	_, page = visit(t, earlier)
	contains(t, page, "has been used or has expired")
	referent(t, exitFailed, "serve --addr 127.0.0.1:0").says("another Referent server is using referent-data")
}

func TestABusyPortLeavesNoDataFolder(t *testing.T) {
	workIn(t, nil)
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = busy.Close() }()
	referent(t, exitFailed, "serve --addr "+busy.Addr().String()).says(busy.Addr().String()+" is in use", "--addr")
	equal(t, "the folder", contentsOf(t, "."), map[string]string{})
}

func TestThePrintedAddressIsOneThatABrowserCanOpen(t *testing.T) {
	for host, want := range map[string]string{
		"": "http://localhost:81", "0.0.0.0": "http://localhost:81", "::": "http://localhost:81",
		"::1": "http://[::1]:81", "referent.test": "http://referent.test:81",
	} {
		equal(t, "site of "+host, siteOf(host, 81).String(), want)
	}
}

func TestServeForATeam(t *testing.T) {
	// The library's own certificate is for 127.0.0.1, and its client trusts it.
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, _ := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	workIn(t, map[string]string{
		"cert.pem": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})),
		"key.pem":  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
	})
	t.Setenv("REFERENT_TLS_CERT", "cert.pem")
	referent(t, exitWrongUse, "serve").says("go together")
	metrics := lender.Listener.Addr().String()
	site, link, stop := startServer(t, "--tls-key", "key.pem", "--metrics-addr", metrics)

	client := lender.Client()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	fetch := func(address string) string {
		response, err := client.Get(address)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		whole, _ := httputil.DumpResponse(response, true)
		return string(whole)
	}
	contains(t, fetch(link), "HttpOnly; Secure; SameSite=Lax")
	contains(t, fetch(site+"/healthz"), "200 OK", `"ok"`)
	contains(t, fetch("http://"+metrics+"/metrics"), `referent_requests_total{route="/welcome/{secret}",status="303"} 1`, "referent_jobs_active 0")

	backup := strings.TrimSpace(referent(t, exitDone, "backup").stdout)
	referent(t, exitFailed, "restore "+backup).says("another Referent server")
	stop()
	referent(t, exitDone, "restore "+backup).says("is now in")
	referent(t, exitDone, "check").prints("nothing wrong")
	referent(t, exitDone, "--version").prints("referent ")
}

func TestStoppingWaitsForARequestThatHasBegun(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() {
		stopped <- serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			// The port closes once the server is stopping.
			for stop(); ; {
				connection, err := net.Dial("tcp", listener.Addr().String())
				if err != nil {
					break
				}
				_ = connection.Close()
			}
			_, _ = fmt.Fprint(w, "finished, and cancelled: ", r.Context().Err())
		}))
	}()
	_, page := visit(t, "http://"+listener.Addr().String())
	equal(t, "the answer and the end", []any{page, <-stopped}, []any{"finished, and cancelled: <nil>", nil})
}
