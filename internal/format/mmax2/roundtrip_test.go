package mmax2

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
)

// checkReadsBack compares layers up to the losses, and up to first readings
// that were made explicit. It tells entities by their first mentions, since a
// project without sets has no ids for them.
func checkReadsBack(t tester, written, read format.Item, losses []format.Loss) {
	t.Helper()
	if want, got := string(written.Document.Text), string(read.Document.Text); want != got {
		t.Fatalf("the text %q came back as %q", want, got)
	}
	lost := func(what string, id annotation.MentionID) bool {
		return slices.ContainsFunc(losses, func(l format.Loss) bool { return strings.HasPrefix(l.What, what) && slices.Contains(l.Mentions, id) })
	}
	if want, got := len(written.Layer.Mentions()), len(read.Layer.Mentions()); want != got {
		t.Fatalf("%d mentions came back as %d", want, got)
	}
	pointed := written.Layer.Pointed()
	for _, original := range written.Layer.Mentions() {
		if read.Layer.Mention(original.ID) == nil {
			t.Fatalf("the mention %s is gone", original.ID)
		}
		want, got := *original, *read.Layer.Mention(original.ID)
		for _, m := range []*annotation.Mention{&want, &got} {
			m.Readings = append([]annotation.Reading{m.First()}, m.Readings[min(1, len(m.Readings)):]...)
			if lost("mention moved", m.ID) {
				m.Span = nil
			}
			if lost("head moved", m.ID) {
				m.Head = nil
			}
			for i := range m.Readings {
				if lost("stretch of discourse moved", m.ID) {
					m.Readings[i].Segments = nil
				}
			}
		}
		first, explicit := &got.Readings[0], pointed[want.ID]
		isNewUnsaid := first.Kind == annotation.Implied && explicit.Kind == annotation.New
		isPointed := first.Kind == explicit.Kind && slices.Equal(first.Antecedents, explicit.Antecedents)
		if isNewUnsaid || isPointed && (want.First().Kind != annotation.New || first.Kind == annotation.New || lost("new mention pointed", want.ID)) {
			first.Kind, first.Antecedents = want.First().Kind, want.First().Antecedents
		}
		if want.Entity != "" && got.Entity != "" {
			if diff := cmp.Diff(written.Layer.Entity(want.Entity), read.Layer.Entity(got.Entity), cmpopts.IgnoreFields(annotation.Entity{}, "ID")); diff != "" {
				t.Fatalf("the entity of %s:\n%s", want.ID, diff)
			}
			// A type of the mention's own is kept apart only where it differs from its entity's.
			for _, name := range []string{category, "semantic_class"} {
				if own := want.Attributes[name]; own != "" && got.Attributes[name] == "" {
					if translated := (&annotation.Scheme{Types: typesNamed([]string{own})}).Translate(written.Layer.Entity(want.Entity).Type); translated == own {
						want.Attributes = maps.Clone(want.Attributes)
						delete(want.Attributes, name)
					}
				}
			}
			want.Entity, got.Entity = lowestMember(written.Layer, want.Entity), lowestMember(read.Layer, got.Entity)
		}
		if got.Attributes["type"] == "bridging" && len(want.First().Bridges) == 1 { // HTC's pointer applies only then.
			want.Attributes, got.Attributes = nil, nil
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("%s:\n%s", want.ID, diff)
		}
	}
}

func lowestMember(layer *annotation.Layer, id annotation.EntityID) annotation.EntityID {
	lowest := slices.MinFunc(layer.Members(id), func(a, b *annotation.Mention) int { return strings.Compare(string(a.ID), string(b.ID)) })
	return annotation.EntityID(lowest.ID)
}

func roundTrip(t tester, item format.Item) (again format.Item, out files, losses []format.Loss) {
	t.Helper()
	out, losses = mustExport(t, item)
	again = mustImport(t, out).items[0]
	checkReadsBack(t, item, again, losses)
	return again, out, losses
}

func TestAnyLayerReadsBack(t *testing.T) {
	annotationtest.Check(t, func(t *rapid.T) {
		doc := annotationtest.Document(t)
		item := format.Item{Document: doc, Layer: annotationtest.Layer(t, doc)}
		again, out, losses := roundTrip(t, item)
		for _, e := range item.Layer.Entities() {
			if again.Layer.Entity(e.ID) == nil {
				t.Fatalf("the entity %s lost its id", e.ID)
			}
		}
		changedWords := slices.ContainsFunc(losses, func(l format.Loss) bool { return strings.Contains(l.What, "word ") })
		if diff := cmp.Diff(doc, again.Document, cmpopts.IgnoreFields(annotation.Document{}, "Source")); diff != "" && !changedWords {
			t.Fatal(diff)
		}
		if len(item.Layer.Relations()) > 0 && !slices.ContainsFunc(losses, func(l format.Loss) bool { return strings.HasPrefix(l.What, "relation") }) {
			t.Fatal("a relation was left out without a word")
		}
		second, losses := mustExport(t, again)
		if diff := cmp.Diff(records(t, out), records(t, second)); diff != "" || len(losses) > 0 {
			t.Fatalf("a second export has the losses %v and differs:\n%s", losses, diff)
		}
	})
}

// drawEdit changes a layer as an annotator might.
func drawEdit(t *rapid.T, doc *annotation.Document, c *annotation.Contents) {
	if len(c.Mentions) == 0 || len(c.Entities) == 0 {
		return
	}
	m := &c.Mentions[rapid.IntRange(0, len(c.Mentions)-1).Draw(t, "mention")]
	var peers, others []annotation.MentionID
	for _, other := range c.Mentions {
		if other.ID != m.ID {
			if others = append(others, other.ID); other.Entity == m.Entity {
				peers = append(peers, other.ID)
			}
		}
	}
	switch rapid.IntRange(0, 6).Draw(t, "edit") {
	case 0:
		remove(c, m.ID)
	case 1:
		m.Span, m.Head, m.Doubtful = annotationtest.Span(t, doc), nil, true
	case 2:
		m.Readings = []annotation.Reading{m.First(), annotationtest.Reading(t, doc, others, others)}
	case 3:
		if m.Entity != "" {
			m.Readings = []annotation.Reading{annotationtest.Reading(t, doc, peers, others)}
		}
	case 4:
		moved := *m
		remove(c, m.ID)
		moved.Entity, moved.Readings = rapid.SampledFrom(c.Entities).Draw(t, "entity").ID, nil
		if rapid.Bool().Draw(t, "non-referring") {
			moved.Entity, moved.Readings = "", []annotation.Reading{{Kind: annotation.NonReferring, Detail: "idiom"}}
		}
		c.Mentions = append(c.Mentions, moved)
	case 5:
		e := &c.Entities[rapid.IntRange(0, len(c.Entities)-1).Draw(t, "entity")]
		e.Type = rapid.SampledFrom([]string{"", "PER", "abstract"}).Draw(t, "type")
		e.Identifiers = []annotation.Identifier{{Resource: "a:b", ID: "c;d%"}}
	case 6:
		drawn := annotationtest.Layer(t, doc).Contents()
		isDrawn := func(e annotation.Entity) bool { return e.ID[0] == 'e' }
		isTaken := func(added annotation.Mention) bool { return added.ID == m.ID || slices.Contains(others, added.ID) }
		if !slices.ContainsFunc(c.Entities, isDrawn) && !slices.ContainsFunc(drawn.Mentions, isTaken) {
			c.Mentions, c.Entities = append(c.Mentions, drawn.Mentions...), append(c.Entities, drawn.Entities...)
		}
	}
}

func checkEditsReadBack(t *testing.T, original format.Item) {
	annotationtest.Check(t, func(t *rapid.T) {
		item := original
		for range 2 { // The second round starts from what the first has added to the project.
			item, _, _ = roundTrip(t, edited(t, item, func(c *annotation.Contents) {
				for range rapid.IntRange(1, 6).Draw(t, "edits") {
					drawEdit(t, item.Document, c)
				}
			}))
		}
	})
}

func TestEditsReadBack(t *testing.T) {
	const words = "Ann met Bo . She liked him . They left ."
	pointersOnly := depotFiles()
	delete(pointersOnly, depotCoref)
	for name, project := range map[string]files{
		"ARRAU release":  depotFiles(),
		"ARRAU pointers": pointersOnly,
		"sets": tiny(words, "coref", `id="a" span="word_2" coref_class="1"`, `id="b" span="word_6" coref_class="1"`,
			`id="markable_1" span="word_4" coref_class="empty" ambiguity="low"`, `id="markable_2" span="word_8" type="pleonastic"`),
		"BART's response": tiny(words, "response", `id="markable_1" span="word_2" coref_set="set_0"`,
			`id="markable_2" span="word_6" coref_set="set_0" dir_antecedent="markable_1"`),
		"typed pointers": tiny(words, "np", `id="markable_1" span="word_2" head="ann"`, `id="markable_2" span="word_4"`,
			`id="markable_3" span="word_6" ref="markable_1" type="ident"`, `id="markable_4" span="word_8" ref="markable_2" type="pred"`,
			`id="markable_5" span="word_10" ref="markable_1" type="bridge"`),
	} {
		t.Run(name, func(t *testing.T) { checkEditsReadBack(t, mustImport(t, project).items[0]) })
	}
}

func TestEditsOfSamplesReadBack(t *testing.T) {
	for name, document := range map[string]int{"mmax2-distribution/HTC": 0, "pcc": 1, "mdc-r-arrau": 0} {
		t.Run(name, func(t *testing.T) { checkEditsReadBack(t, mustImport(t, sample(t, name)).items[document]) })
	}
}
