package e2e

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"referent/annotation"
	"referent/internal/project"
)

var kills = flag.Int("kills", 4, "how often TestKilledAtRandom kills the server")

// renamer gives one entity of their own layer a new name with each edit.
type renamer struct {
	document
	name   string
	entity annotation.EntityID
	// acknowledged counts the edits that got an answer, and so numbers the next.
	acknowledged int
}

func (r *renamer) label(edit int) string { return fmt.Sprint(r.name, "x", edit) }

func (r *renamer) rename() error {
	label := r.label(r.acknowledged)
	err := r.corpus.trySubmit(project.Submission{ID: label, Client: r.name, Document: r.id, Edits: []annotation.Edit{
		{Op: annotation.OpDescribeEntity, Entity: r.entity, Values: annotation.Values{Name: &label}},
	}})
	if err == nil {
		r.acknowledged++
	}
	return err
}

// verify first sends again the edit that got no answer, as the editor does.
func (r *renamer) verify(t *testing.T) {
	t.Helper()
	if stored := int(r.stored().Revision) - 1; stored != r.acknowledged && stored != r.acknowledged+1 {
		t.Fatalf("%s has %d edits stored, of %d acknowledged", r.name, stored, r.acknowledged)
	}
	check(t, r.rename())
	last := r.label(r.acknowledged - 1)
	check(t, differs("the edits and the name", []any{int(r.stored().Revision) - 1, r.layer().Entity(r.entity).Name}, []any{r.acknowledged, last}))
	eventually(t, func() error {
		return differs("what the index has of "+last, get[project.Found](r.server, "/projects/%d/results?q=%s", r.corpus.id, last).Total, 1)
	})
}

// importer uploads texts and has them pre-annotated.
type importer struct {
	corpus
	// acknowledged counts the uploads that got an answer.
	acknowledged int
}

const textsInUpload = 3

func (i *importer) upload() error {
	files := map[string]string{}
	for n := range textsInUpload {
		files[fmt.Sprint("text", i.acknowledged, "-", n, ".txt")] = strings.Repeat("Nora Vale opened a bakery. She sold her first loaf to a sailor. ", 5)
	}
	if _, err := i.tryUpload(files); err != nil {
		return err
	}
	i.acknowledged++
	_, err := i.tryRequest(http.MethodPost, i.path("/preannotations"), "application/json", strings.NewReader("{}"))
	time.Sleep(100 * time.Millisecond) // Or the queue would only grow.
	return err
}

func (i *importer) verify(t *testing.T) {
	t.Helper()
	eventually(t, func() error {
		jobs := get[[]project.Job](i.server, "/projects/%d/jobs?limit=1000", i.id)
		if at := slices.IndexFunc(jobs, func(j project.Job) bool { return j.State != "done" || len(j.Outcome.Errors) > 0 }); at >= 0 {
			return fmt.Errorf("a job is %+v", jobs[at])
		}
		return nil
	})
	totals := get[project.Overview](i.server, "/projects/%d", i.id).Totals
	if uploads := (totals.Documents - 1) / textsInUpload; (totals.Documents-1)%textsInUpload != 0 || uploads != i.acknowledged && uploads != i.acknowledged+1 {
		t.Fatalf("%d uploads were acknowledged, and there are %d documents", i.acknowledged, totals.Documents)
	}
	eventually(t, func() error {
		return differs("the mentions in the index", get[project.Found](i.server, "/projects/%d/results?view=mentions&q=document:text*", i.id).Total, totals.Mentions)
	})
}

func TestKilledAtRandom(t *testing.T) {
	t.Parallel()
	s, random := newServer(t).launchSignedIn(), rand.New(rand.NewPCG(1, 0))
	lead := &importer{corpus: s.newCorpus("Kills", "", map[string]string{"story.txt": "Ada Quill wrote."})}
	steps := []func() error{lead.upload}
	var annotators []*renamer
	for _, name := range []string{"anna", "bram", "cleo", "dirk"} {
		r := &renamer{document: lead.annotator(name).document("story"), name: name}
		r.addChain("Ada Quill")
		r.entity = r.mention("Ada Quill").Entity
		annotators, steps = append(annotators, r), append(steps, r.rename)
	}

	for range *kills {
		var working sync.WaitGroup
		for _, step := range steps {
			working.Go(func() {
				err := step()
				for err == nil {
					err = step()
				}
				if _, cutOff := errors.AsType[*url.Error](err); !cutOff && !strings.Contains(err.Error(), "EOF") {
					t.Error(err)
				}
			})
		}
		time.Sleep(time.Duration(random.Int64N(int64(400 * time.Millisecond))))
		s.kill()
		working.Wait()

		s.restart()
		lead.verify(t)
		for _, r := range annotators {
			r.verify(t)
		}
		check(t, s.command("check").Run())
	}
	t.Logf("%d kills, with %d uploads and about %d edits by each annotator", *kills, lead.acknowledged, annotators[0].acknowledged)
}
