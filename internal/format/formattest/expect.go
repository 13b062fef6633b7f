package formattest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/internal/format"
	"referent/internal/format/catalog"
)

// Refuses checks that each text, in a file of this name, gives a fault that starts
// as its key does after the name.
func (c Contract) Refuses(t *testing.T, name string, texts map[string]string) {
	t.Helper()
	for want, text := range texts {
		faults := Import(t, Files{name: text}, catalog.Options{Format: c.Format.Name}).Faults
		if len(faults) != 1 || !strings.HasPrefix(faults[0], name+":"+want) {
			t.Errorf("got the faults %q, want %q from\n%.300s", faults, want, text)
		}
	}
}

// Chains spells each entity as the words of its mentions, as "Ann|she", after
// its type if it has one.
func Chains(item format.Item) (chains []string) {
	for _, entity := range item.Layer.Entities() {
		var phrases []string
		for _, m := range item.Layer.Members(entity.ID) {
			phrases = append(phrases, item.Document.Text.Phrase(m.Span))
		}
		chains = append(chains, strings.TrimPrefix(entity.Type+": "+strings.Join(phrases, "|"), ": "))
	}
	return chains
}

// Equal fails unless got is want.
func Equal[V any](t T, what string, got, want V) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// Said spells each loss as "2 × head left out m1 m4".
func Said(losses []format.Loss) (said []string) {
	for _, loss := range losses {
		words := []string{strconv.Itoa(loss.Count), "×", loss.What}
		for _, id := range loss.Mentions {
			words = append(words, string(id))
		}
		said = append(said, strings.Join(words, " "))
	}
	return said
}
