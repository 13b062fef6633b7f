package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"referent/annotation"
	"referent/internal/annotationtest"
	"referent/internal/format"
)

// orphansOf is what stops an edit of the scheme.
func (f *fixture) orphansOf(edit func(*annotation.Scheme)) Orphans {
	f.Helper()
	err := f.saveScheme(f.schemeDraft(edit))
	refusal, ok := errors.AsType[*SchemeRefusal](err)
	if !ok || refusal.Orphans == nil {
		f.Fatalf("got the error %v, want orphans", err)
	}
	return *refusal.Orphans
}

func summariseOrphans(orphans Orphans) string {
	var rows []string
	for _, o := range orphans.Values {
		row := []string{fmt.Sprintf("%s %s=%s %d/%d", o.Kind, o.Of, o.Value, o.Count, o.Documents)}
		for _, example := range o.Examples {
			row = append(row, fmt.Sprintf("%s#%s", example.DocumentName, example.Mention))
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return strings.Join(rows, "; ")
}

func TestAChangeOfSchemeSaysWhatItOrphans(t *testing.T) {
	f := newFixture(t).inNewProject("arrau")
	check(f.saveScheme(f.schemeDraft(func(s *annotation.Scheme) {
		s.Classes, s.Types[0].Subtypes, s.RelationTypes = []string{"SPC"}, []string{"child"}, []annotation.Type{{Name: "kin"}}
	})))
	item := story("one", "[Ann|a person child] met [Bo|b person]. [She|a] liked [the hat|h undeclared]. [It|i] rained.")
	contents := item.Layer.Contents()
	contents.Entities = slices.DeleteFunc(contents.Entities, func(e annotation.Entity) bool { return e.ID == "i" })
	contents.Entities[0].Class = "SPC"
	contents.Relations = []annotation.Relation{{ID: "r", Type: "kin", From: "b1", To: "a1"}}
	m := contents.Mentions
	m[0].Attributes = annotation.Attributes{"gender": "female", "number": "sing", "comment": "a girl", "case": "nom"}
	m[1].Attributes = annotation.Attributes{"gender": "male", "number": "dual", "comment": "a boy"}
	m[2].Readings = []annotation.Reading{{}, {Kind: annotation.New, Attributes: annotation.Attributes{"category": "animate"}}}
	m[3].Readings = []annotation.Reading{{Bridges: []annotation.Bridge{{Anchor: "b1", Relation: "poss"}}}}
	m[4].Entity, m[4].Readings = "", []annotation.Reading{{Kind: annotation.NonReferring, Detail: "expletive"}}
	item.Layer = must(annotation.NewLayer(len(item.Document.Text), contents))
	one := f.addItem(item)
	f.add("two", "[Cy|c person] sat.")
	layer := f.working(one).Contents()

	for want, edit := range map[string]func(*annotation.Scheme){
		"type =person 3/2 one#a1 one#b1 two#c1; subtype person=child 1/1 one#a1": func(s *annotation.Scheme) { s.Types[0].Name = "human" },
		"class =SPC 1/1 one#a1":                  withClasses(),
		"value gender=male 1/1 one#b1":           func(s *annotation.Scheme) { s.Attributes[0].Values = []string{"female"} },
		"value number=sing 1/1 one#a1":           func(s *annotation.Scheme) { s.Attributes = slices.Delete(s.Attributes, 1, 2) },
		"value comment= 2/1 one#a1 one#b1":       func(s *annotation.Scheme) { s.Attributes = s.Attributes[:8] },
		"value comment=a boy 1/1 one#b1":         func(s *annotation.Scheme) { s.Attributes[8].Values = []string{"a girl"} },
		"value category=animate 1/1 one#a2":      func(s *annotation.Scheme) { s.Attributes[3].Values = []string{"person"} },
		"perReading category= 1/1 one#a2":        func(s *annotation.Scheme) { s.Attributes[3].PerReading = false },
		"pointer =ambiguity 1/1 one#a2":          func(s *annotation.Scheme) { s.Ambiguity = false },
		"pointer =bridging 1/1 one#h1":           func(s *annotation.Scheme) { s.Bridging = false },
		"pointer =non-referring 1/1 one#i1":      func(s *annotation.Scheme) { s.Readings = nil },
		"bridgeRelation =poss 1/1 one#h1":        func(s *annotation.Scheme) { s.BridgeRelations = nil },
		"relationType =kin 1/1 one#b1":           func(s *annotation.Scheme) { s.RelationTypes = nil },
		"nonReferringKind =expletive 1/1 one#i1": func(s *annotation.Scheme) { s.NonReferringKinds = nil },
		"condition gender= 1/1 one#b1": func(s *annotation.Scheme) {
			s.Attributes[0].When = []annotation.Condition{{Attribute: "number", Values: []string{"sing"}}}
		},
	} {
		same(t, "orphans", summariseOrphans(f.orphansOf(edit)), want)
	}

	// Unused values can go, and free text holds any value.
	check(f.saveScheme(f.schemeDraft(func(s *annotation.Scheme) { s.Types, s.Attributes[0].Values = s.Types[:1], nil })))
	check(f.saveScheme(SchemeChange{Scheme: annotation.Scheme{Version: 1}, AllowOrphans: true}))
	same(t, "types", f.scheme().Types, nil)
	same(t, "the layer", f.working(one).Contents(), layer)
}

func TestOrphansAreSoughtInTheLayersThatPeopleUse(t *testing.T) {
	f := newFixture(t)
	document := f.add("one", "[Ann|a person] saw [a fern|p plant].")
	f.inNewProject("").add("elsewhere", "[A rose|r plant] and [Bo|b person].")
	retype := func(f *fixture, to string) {
		f.edit(document, annotation.Edit{Op: annotation.OpDescribeEntity, Entity: "p", Values: annotation.Values{Type: &to}})
	}
	noTypes := func(s *annotation.Scheme) { s.Types = nil }
	retype(f, "object")
	orphans := f.orphansOf(noTypes)
	same(t, "with one annotator", summariseOrphans(orphans), "type =object 1/1 one#p1; type =person 1/1 one#a1")
	same(t, "the example", orphans.Values[0].Examples[0], OrphanExample{document, "one", f.named("one").CurrentLayer, "p1", "a fern"})

	retype(f.as(f.addUser("bo")), "animal")
	same(t, "with two", summariseOrphans(f.orphansOf(noTypes)),
		"type =animal 1/1 one#p1; type =object 1/1 one#p1; type =person 1/1 one#a1; type =plant 1/1 one#p1")
}

func TestEachEntityOfARemovedTypeIsCountedOnce(t *testing.T) {
	shared := newFixture(t)
	annotationtest.Check(t, func(t *rapid.T) {
		f := shared.inNewProject("")
		doc := annotationtest.Document(t)
		contents := annotationtest.Layer(t, doc).Contents()
		want := map[string]int{}
		for i := range contents.Entities {
			e := &contents.Entities[i]
			if e.Type = rapid.SampledFrom([]string{"person", "place", "time", "alien"}).Draw(t, "type"); e.Type == "place" || e.Type == "time" {
				want[e.Type]++
			}
		}
		f.addItem(format.Item{Document: doc, Layer: must(annotation.NewLayer(len(doc.Text), contents))})
		got := map[string]int{}
		err := f.saveScheme(f.schemeDraft(func(s *annotation.Scheme) { s.Types = s.Types[:1] }))
		if refusal, ok := errors.AsType[*SchemeRefusal](err); ok {
			for _, orphan := range refusal.Orphans.Values {
				got[orphan.Value] = orphan.Count
			}
		} else {
			check(err)
		}
		same(t, "entities", got, want)
	})
}

func BenchmarkOrphansOfGUM(b *testing.B) {
	f := newFixture(b).start()
	f.importGUM()
	for name, edit := range map[string]func(*annotation.Scheme){
		"a type":     func(s *annotation.Scheme) { s.Types = s.Types[1:] },
		"everything": func(s *annotation.Scheme) { *s = annotation.Scheme{Version: s.Version} },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				f.orphansOf(edit)
			}
		})
	}
}
