package formattest

import (
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"referent/internal/format"
	"referent/internal/format/catalog"
)

// Count adds up the mentions and entities of items.
func Count(items ...format.Item) (mentions, entities int) {
	for _, item := range items {
		mentions, entities = mentions+len(item.Layer.Mentions()), entities+len(item.Layer.Entities())
	}
	return mentions, entities
}

// Same fails unless got is want. It takes an empty slice or map for none.
func Same[V any](t T, got, want V) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

// Says fails unless there is one message for each of parts, and it holds that part.
func Says(t T, messages []string, parts ...string) {
	t.Helper()
	if !slices.EqualFunc(messages, parts, strings.Contains) {
		t.Fatalf("got the messages %q, want %q", messages, parts)
	}
}

// Choosing is the options of a user who made one choice.
func Choosing(key, value string) catalog.Options {
	return catalog.Options{Choices: map[string]string{key: value}}
}
