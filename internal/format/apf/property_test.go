package apf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
)

// withoutLosses takes from a layer exactly what the losses say was left out.
func withoutLosses(t tester, item format.Item, losses []format.Loss) annotation.Contents {
	lost := func(id annotation.MentionID, what string) bool {
		return slices.ContainsFunc(losses, func(loss format.Loss) bool {
			return strings.HasPrefix(loss.What, what) && slices.Contains(loss.Mentions, id)
		})
	}
	pointers := map[annotation.ReadingKind]string{
		annotation.Same: "choice of antecedent", annotation.Sum: "split antecedent", annotation.Deixis: "discourse deixis",
	}
	return edited(t, item, func(c *annotation.Contents) {
		c.Mentions = slices.DeleteFunc(c.Mentions, func(m annotation.Mention) bool { return lost(m.ID, "non-referring") })
		for i := range c.Mentions {
			m := &c.Mentions[i]
			first := m.First()
			if (first.Kind == annotation.Implied || first.Kind == annotation.New || lost(m.ID, pointers[first.Kind])) &&
				(!m.Ambiguous() || lost(m.ID, "second reading")) && (len(first.Bridges) == 0 || lost(m.ID, "bridging")) {
				m.Readings = nil
			}
			m.Doubtful = m.Doubtful && !lost(m.ID, "flag of doubt")
			if lost(m.ID, "mention that is only suggested") {
				m.Status = annotation.Confirmed
			}
		}
	}).Layer.Contents()
}

func TestAnyLayerReadsBackUpToItsLosses(t *testing.T) {
	exports := map[int][]string{}
	imported := map[int]format.Item{2004: fixture(t, "port").read(t), 2005: fixture(t, "mill").read(t)}
	annotationtest.Check(t, func(t *rapid.T) {
		year, doc := 2005, annotationtest.Document(t)
		if rapid.Bool().Draw(t, "over an imported file") {
			year = rapid.SampledFrom([]int{2004, 2005}).Draw(t, "year")
			doc = new(*imported[year].Document)
			for _, paragraph := range doc.Paragraphs {
				doc.Tokens = append(doc.Tokens, annotation.Token{Range: paragraph})
			}
		}
		item := format.Item{Document: doc, Layer: annotationtest.Layer(t, doc)}
		out, losses := export(t, item)
		back := out.read(t)
		same(t, doc.Text, back.Document.Text)
		same(t, doc.Paragraphs, back.Document.Paragraphs)
		same(t, withoutLosses(t, item, losses), back.Layer.Contents())

		again, _ := export(t, back)
		same(t, out, again)
		exports[year] = append(exports[year], out[doc.Name+".apf.xml"])
	})
	for year, files := range exports {
		validate(t, year, files...)
	}
}

func TestAnyRegroupingStaysValid(t *testing.T) {
	var exports []string
	mill := fixture(t, "mill").read(t)
	annotationtest.Check(t, func(t *rapid.T) {
		item := edited(t, mill, func(c *annotation.Contents) {
			c.Entities = append(c.Entities, annotation.Entity{ID: "T1"})
			for i := range c.Mentions {
				m := &c.Mentions[i]
				if m.Entity = rapid.SampledFrom([]annotation.EntityID{"E1", "E2", "E4", "T1", ""}).Draw(t, "entity"); m.Entity == "" {
					m.Readings = []annotation.Reading{{Kind: annotation.NonReferring}}
				}
			}
		})
		out, losses := export(t, item)
		same(t, withoutLosses(t, edited(t, item, func(c *annotation.Contents) { c.Relations = nil }), losses).Mentions,
			out.read(t).Layer.Contents().Mentions)
		exports = append(exports, out["mill.apf.xml"])
	})
	validate(t, 2005, exports...)
}

func TestAnyEditsOfRelationsStayValidAndComeBack(t *testing.T) {
	var exports []string
	mill := fixture(t, "mill").read(t)
	between := func(layer *annotation.Layer) (written []string) {
		for _, r := range layer.Relations() {
			written = append(written, fmt.Sprint(r.ID, r.Type, layer.Mention(r.From).Entity, layer.Mention(r.To).Entity, len(r.Statements)))
		}
		return written
	}
	annotationtest.Check(t, func(t *rapid.T) {
		item := edited(t, mill, func(*annotation.Contents) {})
		var mentions []annotation.MentionID
		for _, m := range item.Layer.Mentions() {
			mentions = append(mentions, m.ID)
		}
		ids := []annotation.RelationID{"new", "r_m1_m2"}
		for _, r := range item.Layer.Relations() {
			ids = append(ids, r.ID)
		}
		for range 4 {
			r := annotationtest.Relation(t, rapid.SampledFrom(ids).Draw(t, "relation"), mentions)
			op := rapid.SampledFrom([]annotation.Op{annotation.OpRelate, annotation.OpRelate, annotation.OpUnrelate}).Draw(t, "op")
			_, _ = item.Layer.Apply(annotation.Edit{Op: op, Relation: &r}) // It may be gone already.
		}
		out, _ := export(t, item)
		same(t, between(item.Layer), between(out.read(t).Layer))
		exports = append(exports, out["mill.apf.xml"])
	})
	validate(t, 2005, exports...)
}
