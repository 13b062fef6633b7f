package demo_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/demo"
	"referent/internal/format"
)

func corpus(t *testing.T) map[string]format.Item {
	t.Helper()
	items, err := demo.Items()
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]format.Item{}
	for _, item := range items {
		named[item.Document.Name] = item
	}
	return named
}

func TestCorpusHasStoriesPlainTextsAndADialogue(t *testing.T) {
	kinds := map[string]int{}
	for name, item := range corpus(t) {
		doc := item.Document
		if words := len(strings.Fields(string(doc.Text))); words < 120 || words > 220 || len(doc.Paragraphs) < 4 {
			t.Errorf("%s has %d words in %d paragraphs", name, words, len(doc.Paragraphs))
		}
		if string(doc.Source.Files[0].Data) != string(doc.Text) {
			t.Errorf("%s: the source is not the text", name)
		}
		switch {
		case !slices.ContainsFunc(doc.Sentences, func(s annotation.Sentence) bool { return s.Speaker == "" }):
			kinds["dialogue"]++
		case len(item.Layer.Mentions()) == 0:
			kinds["plain"]++
		default:
			kinds["annotated"]++
		}
	}
	if want := map[string]int{"annotated": 8, "plain": 4, "dialogue": 1}; !maps.Equal(kinds, want) {
		t.Errorf("got %v, want %v", kinds, want)
	}
}

func TestMentionsFallOnTokenEdges(t *testing.T) {
	for name, item := range corpus(t) {
		for _, m := range item.Layer.Mentions() {
			if format.Retokenize(item.Document, []annotation.Span{m.Span, m.Head}) != item.Document {
				t.Errorf("%s: %q cuts a token", name, item.Document.Text.Phrase(m.Span))
			}
		}
	}
}

// describe writes out each of a mention's readings with the words it points to.
func describe(item format.Item, m *annotation.Mention) string {
	text := item.Document.Text
	parts := []string{text.Phrase(m.Span)}
	for _, reading := range m.Readings {
		parts = append(parts, string(reading.Kind), reading.Detail)
		for _, id := range reading.Antecedents {
			parts = append(parts, item.Layer.Label(text, item.Layer.Mention(id).Entity))
		}
		for _, stretch := range reading.Segments {
			parts = append(parts, text.Phrase(stretch))
		}
		for _, bridge := range reading.Bridges {
			parts = append(parts, bridge.Relation, item.Layer.Label(text, item.Layer.Mention(bridge.Anchor).Entity))
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "|")
}

func TestEachKindOfReadingIsShown(t *testing.T) {
	items := corpus(t)
	for _, c := range []struct{ phenomenon, document, mention string }{
		{"ambiguity", "ferry-adrift", "he|same|Ruben Achterly|same|Tomas Orrel"},
		{"bridging", "ferry-adrift", "the engine|part|Grey Heron"},
		{"non-referring", "ferry-adrift", "It|non-referring|expletive"},
		{"split antecedent", "sea-wall-vote", "they|sum|Ilse Varnholt|Tomas Orrel"},
		{"deixis", "sea-wall-vote", "That|deixis|It will also hide the sea from Cooper Lane"},
	} {
		item := items[c.document]
		if !slices.ContainsFunc(item.Layer.Mentions(), func(m *annotation.Mention) bool { return describe(item, m) == c.mention }) {
			t.Errorf("%s: %s lacks %q", c.phenomenon, c.document, c.mention)
		}
	}
}

// bearers returns the entities with this name, as their mentions' words by document.
func bearers(items map[string]format.Item, name string) map[string]string {
	found := map[string]string{}
	for document, item := range items {
		for _, entity := range item.Layer.Entities() {
			if slices.Contains(item.Layer.Names(item.Document.Text, entity.ID), name) {
				for _, m := range item.Layer.Members(entity.ID) {
					found[document] += item.Document.Text.Phrase(m.Span) + "; "
				}
			}
		}
	}
	return found
}

func TestTwoPeopleShareAName(t *testing.T) {
	found := bearers(corpus(t), "Tomas Orrel")
	if !strings.Contains(found["sea-wall-vote"], "engineer") || !strings.Contains(found["rovers-win-cup"], "goalkeeper") {
		t.Errorf("want an engineer and a goalkeeper, got %q", found)
	}
}

func TestOnePersonHasTwoNamesThatNeverMeet(t *testing.T) {
	items := corpus(t)
	for document, names := range map[string][]string{
		"ferry-adrift":    {"Petra Lundmar", "Lundmar"},
		"new-ferry-named": {"Petra Okesby", "Okesby"},
	} {
		for _, name := range names {
			if found := bearers(items, name); len(found) != 1 || !strings.Contains(found[document], "Captain Petra") {
				t.Errorf("%s should be the captain, in %s alone: %q", name, document, found)
			}
		}
	}
}

func TestNamesRecurButNothingIsLinkedYet(t *testing.T) {
	items := corpus(t)
	for _, name := range []string{"Ilse Varnholt", "Vessen Ferries", "Port Halder"} {
		if found := bearers(items, name); len(found) < 3 {
			t.Errorf("%s is in %d documents", name, len(found))
		}
	}
	for name, item := range items {
		if slices.ContainsFunc(item.Layer.Entities(), func(e *annotation.Entity) bool { return len(e.Identifiers) > 0 }) {
			t.Errorf("%s has an identifier", name)
		}
	}
}

func TestDisputesAreBareTextsWithTwoLayersThatDiffer(t *testing.T) {
	disputes, err := demo.Disputes()
	if err != nil {
		t.Fatal(err)
	}
	settled := 0
	for _, d := range disputes {
		name := d.Item.Document.Name
		if len(d.Item.Layer.Mentions()) > 0 || len(d.Layers) != len(demo.Labellers) {
			t.Fatalf("%s comes with %d mentions and %d layers", name, len(d.Item.Layer.Mentions()), len(d.Layers))
		}
		if len(d.Layers[0].Mentions()) < 10 || reflect.DeepEqual(d.Layers[0].Contents(), d.Layers[1].Contents()) {
			t.Errorf("the layers of %s are alike, or nearly empty", name)
		}
		if d.Settled {
			settled++
		}
	}
	if len(disputes) != 3 || settled != 1 {
		t.Errorf("there are %d disputes, and %d are settled", len(disputes), settled)
	}
}
