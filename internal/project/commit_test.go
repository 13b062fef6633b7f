package project

import (
	"sync"
	"testing"
	"time"

	"referent/annotation"
)

func TestARefusedEditSpoilsNoneThatItIsSavedWith(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	document := f.add("one", quarrel)
	f.edit(document, remove("b2"))
	name := "Annie"
	submissions := []Submission{
		{Document: document, Edits: []annotation.Edit{link("b", "a2")}},
		{Document: document, Edits: []annotation.Edit{remove("a1"), remove("missing")}},
		{Document: document, Edits: []annotation.Edit{{Op: annotation.OpDescribeEntity, Entity: "a", Values: annotation.Values{Name: &name}}}},
	}
	waiting := func() int {
		f.commits.mu.Lock()
		defer f.commits.mu.Unlock()
		return len(f.commits.waiting)
	}
	var sending sync.WaitGroup
	failed := make([]bool, len(submissions))
	f.editing.Lock()
	for i, sub := range submissions {
		sending.Go(func() { failed[i] = errorOf(f.try(sub)) != nil })
		for waiting() <= i {
			time.Sleep(time.Millisecond)
		}
	}
	f.editing.Unlock()
	sending.Wait()

	layer := f.working(document)
	same(t, "failures and the layer", []any{failed, layer.Size("a"), layer.Size("b"), layer.Entity("a").Name}, []any{[]bool{false, true, false}, 1, 2, name})
	f.edit(document, remove("a1"))
	f.wantSound()
}
