package annotation_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	. "referent/annotation" //nolint:revive // The generators import it, so these tests cannot be inside it.
	"referent/internal/annotationtest"
)

func requireSame(t *rapid.T, what string, want Contents, layer *Layer) {
	t.Helper()
	wantJSON, _ := json.Marshal(want)
	if gotJSON, _ := json.Marshal(layer.Contents()); !bytes.Equal(wantJSON, gotJSON) {
		t.Fatalf("%s (-want +got):\n%s", what, cmp.Diff(want, layer.Contents(), cmpopts.EquateEmpty()))
	}
}

func requireValid(t *rapid.T, doc *Document, layer *Layer) {
	t.Helper()
	if _, err := NewLayer(len(doc.Text), layer.Contents()); err != nil {
		t.Fatalf("the layer is invalid: %v", err)
	}
}

// stored passes a change through JSON, as the log does.
func stored(t *rapid.T, change Change) (result Change) {
	data, err := json.Marshal(change)
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEditsKeepALayerValidAndCanBeUndoneAndRedone(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		layer := annotationtest.Layer(t, doc)
		follower, _ := NewLayer(len(doc.Text), layer.Contents())
		states, changes := []Contents{layer.Contents()}, []Change{}
		for i := range 25 {
			change, err := layer.Apply(annotationtest.Edit(t, doc, layer, strconv.Itoa(i)))
			if err != nil || change.Empty() {
				requireSame(t, "a refused edit changed the layer", states[len(states)-1], layer)
				continue
			}
			requireValid(t, doc, layer)
			follower.Replay(stored(t, change))
			requireSame(t, "replaying differs", layer.Contents(), follower)
			states, changes = append(states, layer.Contents()), append(changes, stored(t, change))
		}
		since := rapid.IntRange(0, len(changes)).Draw(t, "restored")
		latest := slices.Clone(changes[since:])
		slices.Reverse(latest)
		if _, err := follower.Rewind(latest); err != nil {
			t.Fatal(err)
		}
		requireSame(t, "rewinding", states[since], follower)

		undone := make([]Change, len(changes))
		for i, change := range slices.Backward(changes) {
			var err error
			if undone[i], err = layer.Revert(change); err != nil {
				t.Fatalf("undo %d: %v", i, err)
			}
			requireSame(t, "undo", states[i], layer)
		}
		for i := range undone {
			if _, err := layer.Revert(stored(t, undone[i])); err != nil {
				t.Fatalf("redo %d: %v", i, err)
			}
			requireSame(t, "redo", states[i+1], layer)
		}
	})
}

func TestAnyOldEditCanBeReverted(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		layer := annotationtest.Layer(t, doc)
		entities := map[EntityID]bool{}
		var changes []Change
		for i := range 40 {
			if len(changes) == 0 || rapid.IntRange(0, 2).Draw(t, "revert") > 0 {
				if change, err := layer.Apply(annotationtest.Edit(t, doc, layer, strconv.Itoa(i))); err == nil {
					changes = append(changes, change)
				}
				continue
			}
			change, err := layer.Revert(rapid.SampledFrom(changes).Draw(t, "old"))
			if err != nil && !errors.Is(err, ErrSuperseded) {
				t.Fatal(err)
			}
			requireValid(t, doc, layer)
			changes = append(changes, change)
			for _, delta := range change.Entities {
				entities[delta.Record().ID] = true
			}
		}
		for id := range entities {
			if layer.Entity(id) != nil && len(layer.Members(id)) == 0 {
				t.Fatalf("entity %s outlived its mentions", id)
			}
		}
	})
}

func TestSuggestionsOnlyAddAndDoNotRepeat(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		layer, proposal := annotationtest.Layer(t, doc), annotationtest.Layer(t, doc)
		change, err := layer.Apply(layer.Suggestions(proposal, nil)...)
		if err != nil {
			t.Fatal(err)
		}
		for _, delta := range change.Mentions {
			if delta.Before != nil || delta.After.Status != Suggested {
				t.Fatalf("%+v became %+v", delta.Before, delta.After)
			}
		}
		if again := layer.Suggestions(proposal, nil); len(again) > 0 {
			t.Fatalf("suggested again: %+v", again[0].Mention)
		}
	})
}

func TestSuggestedRelationsLeaveDecisionsAloneAndDoNotRepeat(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		layer := annotationtest.Layer(t, doc)
		ids := []MentionID{"gone"}
		for _, m := range layer.Mentions() {
			ids = append(ids, m.ID)
		}
		var found, deleted []Relation
		for i := range 6 {
			found = append(found, annotationtest.Relation(t, RelationID("r"+strconv.Itoa(i)), ids))
		}
		deleted = append(deleted, annotationtest.Relation(t, "deleted", ids))
		entities := func(r Relation) (pair []EntityID) {
			for _, id := range []MentionID{r.From, r.To} {
				if m := layer.Mention(id); m != nil {
					pair = append(pair, m.Entity)
				}
			}
			return slices.Sorted(slices.Values(pair))
		}
		before := layer.Contents()
		change, err := layer.SuggestRelations(found, deleted)
		if err != nil {
			t.Fatal(err)
		}
		requireValid(t, doc, layer)
		taken := slices.Concat(before.Relations, deleted)
		for _, delta := range change.Relations {
			if delta.Before != nil || delta.After.Status != Suggested {
				t.Fatalf("%+v became %+v", delta.Before, delta.After)
			}
			if slices.ContainsFunc(taken, func(r Relation) bool { return slices.Equal(entities(r), entities(*delta.After)) }) {
				t.Fatalf("%+v is between entities that had a relation", delta.After)
			}
			taken = append(taken, *delta.After)
		}
		if again, err := layer.SuggestRelations(found, deleted); err != nil || !again.Empty() {
			t.Fatalf("suggested again: %+v, %v", again, err)
		}
		if _, err := layer.SuggestRelations(nil, nil); err != nil {
			t.Fatal(err)
		}
		requireSame(t, "withdrawing", before, layer)
	})
}

func TestPointedReadingsStayInTheirEntityAndNothingIsImplied(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		layer := annotationtest.Layer(t, annotationtest.Document(t))
		for id, reading := range layer.Pointed() {
			m := layer.Mention(id)
			if reading.Kind == Implied {
				t.Fatalf("%s is implied", id)
			}
			if reading.Kind == Same && layer.Mention(reading.Antecedents[0]).Entity != m.Entity {
				t.Fatalf("%s points out of its entity", id)
			}
			if named := m.First().Antecedents; len(named) > 0 && !cmp.Equal(named, reading.Antecedents) {
				t.Fatalf("%s lost its antecedent", id)
			}
		}
	})
}
