package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"referent/internal/testenv"
)

// BenchmarkServerStart times from starting the program, on a folder with all of GUM, until it lists the documents.
func BenchmarkServerStart(b *testing.B) {
	s, page := start(b)
	page.goTo("about:blank")
	gum := []string{testenv.Shared(b, "data/gum/train/dep"), testenv.Shared(b, "data/gum/dev/dep")}
	s.stop()
	check(b, s.command(append([]string{"import", "--project", "GUM"}, gum...)...).Run())
	var times []float64
	for b.Loop() {
		began := time.Now()
		s.restart()
		listed := s.demo().documents("")
		times = append(times, time.Since(began).Seconds()*1000)
		check(b, differs("the number of documents", len(listed), gumDocuments))
		s.stop()
	}
	reportOnly(b, map[string]float64{"median-ms": percentile(times, 50), "max-ms": percentile(times, 100)})
}

// BenchmarkCostOfAnEdit links a suggestion to its first candidate, and then waits for all that follows from it.
func BenchmarkCostOfAnEdit(b *testing.B) {
	b.Run("small", func(b *testing.B) { measureEdits(b, smallSize) })
	b.Run("large", func(b *testing.B) { measureEdits(b, largeSize) })
}

func measureEdits(b *testing.B, least size) {
	const (
		edits = 10
		// aftermath is longer than the page and the server put off any work.
		aftermath = 3 * time.Second
	)
	d, page := startJoined(b, least)
	wire := page.metered()
	page.open(d)
	page.timePress(kb.Enter)
	page.timePress(kb.Enter) // The first edit also copies the layer.
	revision := d.stored().Revision
	d.awaitIdle()
	ask[chromedp.Void](page, "() => performance.clearResourceTimings()")

	sent, received, busy := wire.sent.Load(), wire.received.Load(), d.processorTime()
	for b.Loop() {
		for range edits {
			page.timePress("1")
			time.Sleep(aftermath)
		}
	}
	count := float64(b.N * edits)
	metrics := map[string]float64{
		"sent-B":        float64(wire.sent.Load()-sent) / count,
		"received-B":    float64(wire.received.Load()-received) / count,
		"server-cpu-ms": (d.processorTime() - busy).Seconds() * 1000 / count,
	}
	for _, request := range ask[[]answeredRequest](page, answeredRequests) {
		metrics[request.Route+"-ms"] += request.Wait / count
	}
	check(b, differs("the edits stored", d.stored().Revision-revision, int64(b.N*edits)))
	reportOnly(b, metrics)
}

type answeredRequest struct {
	Route string
	Wait  float64
}

const answeredRequests = `() => performance.getEntriesByType("resource").map((entry) => ({
	route: new URL(entry.name).pathname.split("/").at(-1),
	wait: entry.responseStart - entry.requestStart,
}))`

// processorTime is what the server has used so far, background work included.
func (s *server) processorTime() time.Duration {
	s.tb.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.process.Process.Pid))
	if err != nil {
		s.tb.Skipf("this benchmark needs Linux: %v", err)
	}
	const userTime, systemTime, tick = 13, 14, 10 * time.Millisecond
	fields := strings.Fields(string(status))
	var total time.Duration
	for _, field := range []int{userTime, systemTime} {
		ticks, err := strconv.Atoi(fields[field])
		check(s.tb, err)
		total += time.Duration(ticks) * tick
	}
	return total
}

// awaitIdle waits for a second in which the server does nothing, so that indexing is over.
func (s *server) awaitIdle() {
	s.tb.Helper()
	eventually(s.tb, func() error {
		before := s.processorTime()
		time.Sleep(time.Second)
		return differs("the server's processor time", s.processorTime(), before)
	})
}

// meter counts the bytes of every connection, headers and WebSocket frames included.
type meter struct{ sent, received byteCount }

type byteCount struct{ atomic.Int64 }

func (c *byteCount) Write(data []byte) (int, error) {
	c.Add(int64(len(data)))
	return len(data), nil
}

// metered sends the tab's later visits through a meter.
func (p *tab) metered() *meter {
	p.tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(p.tb, err)
	p.tb.Cleanup(func() { _ = listener.Close() })
	m, address := &meter{}, p.server.url().Host
	pass := func(to, from net.Conn, count *byteCount) {
		_, _ = io.Copy(io.MultiWriter(count, to), from)
		_ = to.Close()
	}
	go func() {
		for {
			browser, err := listener.Accept()
			if err != nil {
				return
			}
			server, err := net.Dial("tcp", address)
			if err != nil {
				_ = browser.Close()
				continue
			}
			go pass(server, browser, &m.sent)
			go pass(browser, server, &m.received)
		}
	}()
	p.site = "http://" + listener.Addr().String()
	return m
}
