// Package markstest is what the tests of the formats that use package marks share.
package markstest

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"referent/internal/format"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
)

// Losses returns those that every such format can report, with its own.
func Losses(own map[string][]kit.Aspect) map[string][]kit.Aspect {
	losses := map[string][]kit.Aspect{
		"head left out":             {kit.Head},
		"attribute":                 {kit.Attributes},
		"confidence":                {kit.Status},
		"second reading":            {kit.FurtherReadings},
		"choice of antecedent":      {kit.Antecedent},
		"discourse deixis":          {kit.Deixis},
		"entity attribute":          {kit.EntityAttributes},
		"language":                  {kit.Language},
		"division into paragraphs":  {kit.Paragraphs},
		"text written without its ": {kit.Tags, kit.Phrases},
		"speaker":                   {kit.Speakers},
	}
	maps.Copy(losses, own)
	return losses
}

// LossesWithoutValues adds those of a format that holds little besides chains.
func LossesWithoutValues(own map[string][]kit.Aspect) map[string][]kit.Aspect {
	losses := Losses(map[string][]kit.Aspect{
		"non-referring mention left out": {kit.Mention},
		"discontinuous mention":          {kit.Span},
		"level":                          {kit.Level},
		"suggestion":                     {kit.Status},
		"flag of doubt":                  {kit.Doubtful},
		"split antecedent":               {kit.Sum},
		"bridging":                       {kit.Bridges},
		"entity type":                    {kit.Type},
		"entity subtype":                 {kit.Subtype},
		"entity class":                   {kit.Class},
		"entity label":                   {kit.Name},
		"cross-document link":            {kit.Identifiers},
		"relation left out":              {kit.Relations, kit.Statements},
	})
	maps.Copy(losses, own)
	return losses
}

// Chains shows each entity as its type and the words of its mentions, as in
// "person: Ada | she".
func Chains(item format.Item) []string {
	var chains []string
	for _, e := range item.Layer.Entities() {
		var phrases []string
		for _, m := range item.Layer.Members(e.ID) {
			phrases = append(phrases, item.Document.Text.Phrase(m.Span))
		}
		chains = append(chains, strings.TrimPrefix(e.Type+": ", ": ")+strings.Join(phrases, " | "))
	}
	return chains
}

// Count adds up the mentions and entities of items.
func Count(items ...format.Item) (mentions, entities int) {
	for _, item := range items {
		mentions, entities = mentions+len(item.Layer.Mentions()), entities+len(item.Layer.Entities())
	}
	return mentions, entities
}

// Equal fails unless got is want.
func Equal[V any](t kit.T, got, want V) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

// Says fails unless there is one message for each of parts, and it holds that part.
func Says(t kit.T, messages []string, parts ...string) {
	t.Helper()
	if !slices.EqualFunc(messages, parts, strings.Contains) {
		t.Fatalf("got the messages %q, want %q", messages, parts)
	}
}

// Choosing is the options of a user who made one choice.
func Choosing(key, value string) catalog.Options {
	return catalog.Options{Choices: map[string]string{key: value}}
}
