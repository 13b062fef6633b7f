package e2e

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
	"referent/internal/format/catalog"
	"referent/internal/format/corefud"
	"referent/internal/project"
)

type folder string

func (f folder) WriteFile(name string, data []byte) error {
	return os.WriteFile(filepath.Join(string(f), name), data, 0o600)
}

// importNews times the command on generated stories.
func (s *server) importNews(stories int) time.Duration {
	files := folder(s.tb.TempDir())
	_, err := catalog.Write(corefud.Format, files, func(yield func(format.Item, error) bool) {
		for story := range annotationtest.News(1, stories) {
			if !yield(format.Item{Document: story.Document, Layer: story.Layer}, nil) {
				return
			}
		}
	})
	check(s.tb, err)
	command, began := s.command("import", string(files), "--project", "News"), time.Now()
	check(s.tb, command.Run())
	return time.Since(began)
}

func BenchmarkImportAtScale(b *testing.B) {
	for b.Loop() {
		small, large := newServer(b).importNews(annotationtest.TenTimesACE/10), newServer(b).importNews(annotationtest.TenTimesACE)
		b.ReportMetric(large.Seconds(), "large-s")
		b.ReportMetric(float64(large)/float64(small), "times-small")
	}
}

func (c corpus) awaitIndex() {
	eventually(c.tb, func() error {
		return differs("indexing", get[project.Found](c.server, "/projects/%d/results?q=zzz", c.id).Partial, false)
	})
}

// atScale serves ten times ACE 2005, pre-linked, and 1,500 bare texts. The folder
// that REFERENT_BENCH_CACHE names keeps a copy between runs.
func atScale(b *testing.B) corpus {
	built := filepath.Join(cmp.Or(os.Getenv("REFERENT_BENCH_CACHE"), b.TempDir()), "team")
	if _, err := os.Stat(built); err != nil {
		s := newServer(b)
		s.importNews(annotationtest.TenTimesACE)
		check(b, s.command("prelink", "--project", "News").Run())
		c, texts := s.launchSignedIn().demo(), map[string]string{}
		for story := range annotationtest.News(2, 1500) {
			texts["raw-"+story.Document.Name+".txt"] = string(story.Document.Text)
		}
		c.importFiles(texts)
		c.awaitIndex()
		s.stop()
		check(b, os.CopyFS(built, os.DirFS(s.data)))
	}
	s := newServer(b)
	check(b, os.CopyFS(s.data, os.DirFS(built)))
	return s.launchSignedIn().demo()
}

// times are safe for concurrent use.
type times struct {
	mu  sync.Mutex
	all map[string][]time.Duration
}

func (t *times) take(name string, work func() error) error {
	began := time.Now()
	err := work()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.all[name] = append(t.all[name], time.Since(began))
	return err
}

func (t *times) percentile(name string, p int) float64 {
	slices.Sort(t.all[name])
	return t.all[name][(len(t.all[name])-1)*p/100].Seconds() * 1000
}

// keepEditing does what the editor does, twice a second: it posts an edit, and shows the selection on its socket.
// An edit counts as acknowledged when both its answer and its event have come.
func keepEditing(d document, socket *websocket.Conn, edits int, taken *times) error {
	mentions, heard := d.stored().Mentions, make(chan struct{}, edits)
	go func() {
		defer close(heard)
		for event := (project.Event{}); socket.ReadJSON(&event) == nil; {
			if event.Kind == "edited" {
				heard <- struct{}{}
			}
		}
	}()
	ticks := time.NewTicker(500 * time.Millisecond)
	defer ticks.Stop()
	for i := range edits {
		<-ticks.C
		m := mentions[i%len(mentions)]
		if err := taken.take("edit", func() error {
			err := d.corpus.trySubmit(project.Submission{ID: fmt.Sprint(d.id, "-", i), Client: "window", Document: d.id, Edits: []annotation.Edit{
				{Op: annotation.OpLink, Mentions: []annotation.MentionID{m.ID}, Entity: annotation.EntityID(fmt.Sprint("new", i))},
			}})
			if err != nil {
				return err
			}
			select {
			case _, open := <-heard:
				return differs("whether the socket is open", open, true)
			case <-time.After(10 * time.Second):
				return os.ErrDeadlineExceeded
			}
		}); err != nil {
			return err
		}
		if err := socket.WriteJSON(map[string]any{"mention": m.ID}); err != nil {
			return err
		}
	}
	return nil
}

func (s *server) fetchPage(path string) error {
	response, err := s.client.Get(s.site + path)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s %w", path, response.Status, err)
	}
	return nil
}

// BenchmarkTeamAtScale has 100 annotators work for 40 s in ten times ACE 2005, while
// a job pre-annotates and a lead goes from page to page. Give it -benchtime 1x.
func BenchmarkTeamAtScale(b *testing.B) {
	const annotators, edits = 100, 80
	c := atScale(b)
	s := c.server
	var desks []document
	var sockets []*websocket.Conn
	for i := range annotators {
		d := c.annotator(fmt.Sprint("annotator", i)).document(fmt.Sprintf("news-%05d", 1+50*i))
		socket, response, err := (&websocket.Dialer{Jar: d.client.Jar}).Dial("ws"+strings.TrimPrefix(s.site, "http")+"/api/v1"+d.path()+"/events", nil)
		check(b, err)
		b.Cleanup(func() { _, _ = response.Body.Close(), socket.Close() })
		desks, sockets = append(desks, d), append(sockets, socket)
	}
	c.awaitIndex()
	check(b, s.fetchPage(c.path("/dashboard"))) // The server counts all layers when it starts.
	pages := []string{"/", desks[0].path(), desks[0].path() + "/layers"}
	for page := range strings.FieldsSeq("/ /search?q=type:PER /entities /review /flags /dashboard /assignments /agreement /team /import /export /releases /trash /scheme /languages /models /knowledge /linking") {
		pages = append(pages, c.path(page))
	}

	job := post[project.Job](s, struct{}{}, "/projects/%d/preannotations", c.id)
	taken, done := &times{all: map[string][]time.Duration{}}, make(chan struct{})
	var working, browsing sync.WaitGroup
	browsing.Go(func() {
		for i := 0; ; i++ {
			select {
			case <-done:
				return
			case <-time.After(250 * time.Millisecond):
			}
			if err := taken.take(pages[i%len(pages)], func() error { return s.fetchPage(pages[i%len(pages)]) }); err != nil {
				b.Error(err)
			}
		}
	})
	for i, d := range desks {
		working.Go(func() {
			time.Sleep(time.Duration(i) * 55 * time.Millisecond)
			if err := keepEditing(d, sockets[i], edits, taken); err != nil {
				b.Error(err)
			}
		})
	}
	working.Wait()
	close(done)
	browsing.Wait()
	if job = get[project.Job](s, "/jobs/%d", job.ID); job.State != "running" {
		b.Errorf("the job did not last: %+v", job)
	}

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	check(b, err)
	peak, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	b.ReportMetric(peak/1024, "peak-MB")
	b.ReportMetric(float64(job.Done), "preannotated")
	b.ReportMetric(taken.percentile("edit", 50), "edit-p50-ms")
	b.ReportMetric(taken.percentile("edit", 99), "edit-p99-ms")
	var report []string
	for _, name := range slices.Sorted(maps.Keys(taken.all)) {
		report = append(report, fmt.Sprintf("%s %.0f/%.0f", name, taken.percentile(name, 50), taken.percentile(name, 100)))
	}
	b.Log("Median and worst, in ms: ", strings.Join(report, ", "))
}
