package main

import (
	"context"
	"slices"

	"referent/annotation"
	"referent/internal/nlp"
	"referent/internal/nlp/mention"
	"referent/internal/relation"
	"referent/internal/resolver"
)

// resolved is the slow part of reading a document, which the work file keeps.
type resolved struct {
	Document *annotation.Document
	Contents annotation.Contents
}

// text is a resolved document on its way to becoming an example.
type text struct {
	doc   *annotation.Document
	layer *annotation.Layer
	trees []*nlp.Tree
	// bySentence has the mentions of each sentence.
	bySentence [][]*annotation.Mention
	relations  []annotation.Relation
	// unclear has the entities of which a sentence may or may not state a relation.
	unclear map[meeting]bool
}

// meeting is two entities, in either order, in a sentence.
type meeting struct {
	sentence int
	a, b     annotation.EntityID
}

// resolve runs the resolver around what a set marks, unless the work file has the result.
func (b *builder) resolve(doc *annotation.Document, marked annotation.Contents, stages resolver.Stages) (*text, error) {
	done, cached := b.resolved[doc.Name]
	if !cached {
		given, err := annotation.NewLayer(len(doc.Text), marked)
		if err != nil {
			return nil, err
		}
		proposal, err := b.resolver.Propose(context.Background(), doc, resolver.Given{Layer: given, Stages: stages})
		if err != nil {
			return nil, err
		}
		done = resolved{proposal.Document, proposal.Layer.Contents()}
		b.resolved[doc.Name] = done
	}
	contents := annotation.Contents{Mentions: slices.Clone(done.Contents.Mentions), Entities: slices.Clone(done.Contents.Entities)}
	layer, err := annotation.NewLayer(len(doc.Text), contents)
	if err != nil {
		return nil, err
	}
	t := &text{doc: done.Document, layer: layer, unclear: map[meeting]bool{}}
	for i := range t.doc.Sentences {
		t.trees = append(t.trees, relation.GivenTrees(t.doc)(i))
	}
	t.index()
	return t, nil
}

func (t *text) index() {
	t.bySentence = make([][]*annotation.Mention, len(t.trees))
	for _, m := range t.layer.Mentions() {
		t.bySentence[t.sentenceOf(m)] = append(t.bySentence[t.sentenceOf(m)], m)
	}
}

func (t *text) sentenceOf(m *annotation.Mention) int {
	return t.doc.SentenceAt(m.HeadOrSpan().Extent().Start)
}

func (t *text) meeting(a, b *annotation.Mention) meeting {
	return meeting{t.sentenceOf(a), min(a.Entity, b.Entity), max(a.Entity, b.Entity)}
}

func (t *text) kindOf(m *annotation.Mention) relation.Kind {
	return relation.KindOf(t.layer.Entity(m.Entity).Type)
}

// narrowType gives an entity the one of some types that the detector finds likeliest.
func (t *text) narrowType(detector *mention.Model, entity annotation.EntityID, types []string) error {
	m := t.layer.Telling(entity)[0]
	tree, best, most := t.trees[t.sentenceOf(m)], types[0], 0.0
	anchor := relation.Anchor(tree, m)
	phrase := mention.Phrase{Words: mention.Words{First: tree.First[anchor], Last: tree.Last[anchor]}, Anchor: anchor}
	for i, probability := range detector.Describe(tree, phrase, mention.Annotated{}).Types {
		if name := detector.Types.Names[i]; slices.Contains(types, name) && probability > most {
			best, most = name, probability
		}
	}
	_, err := t.layer.Apply(annotation.Edit{Op: annotation.OpDescribeEntity, Entity: entity, Values: annotation.Values{Type: &best}})
	return err
}

// linkDescriptions puts appositions and predicates in the chain of what they
// describe, as ACE does. The sets mark "John" in "his father, John", and only
// so can the model learn that "his father" states the relation too.
func (t *text) linkDescriptions() error {
	for sentence, mentions := range t.bySentence {
		tree, at := t.trees[sentence], map[int]annotation.MentionID{}
		for _, m := range mentions {
			at[relation.Anchor(tree, m)] = m.ID
		}
		for i, w := range tree.Sentence {
			describes := w.Dependency.Name == "appos" || w.Dependency.Name == "nsubj" &&
				tree.Child(w.Parent, "cop") != nlp.NoParent && tree.Child(w.Parent, "case") == nlp.NoParent
			described, nominal := t.layer.Mention(at[i]), t.layer.Mention(at[w.Parent])
			if !describes || described == nil || nominal == nil {
				continue
			}
			if nominal.Level != annotation.Nominal {
				described, nominal = nominal, described
			}
			if nominal.Level != annotation.Nominal || t.layer.Size(nominal.Entity) > 1 || t.kindOf(nominal) != t.kindOf(described) {
				continue
			}
			if _, err := t.layer.Apply(annotation.Edit{Op: annotation.OpMerge, Entity: nominal.Entity, Into: described.Entity}); err != nil {
				return err
			}
		}
	}
	t.index()
	return nil
}

// closest returns the mentions of two entities that stand nearest in a sentence
// and pass a test, or nil.
func (t *text) closest(sentence int, from, to annotation.EntityID, usable func(*annotation.Mention) bool) (a, b *annotation.Mention) {
	least := 0
	for _, m := range t.bySentence[sentence] {
		for _, n := range t.bySentence[sentence] {
			if m.Entity != from || n.Entity != to || !usable(m) || !usable(n) {
				continue
			}
			apart := m.HeadOrSpan().Extent().Start - n.HeadOrSpan().Extent().Start
			if apart = max(apart, -apart); a == nil || apart < least {
				a, b, least = m, n, apart
			}
		}
	}
	return a, b
}

func anyMention(*annotation.Mention) bool { return true }

// state records a set's label between two mentions of a sentence, and reports
// whether ACE has such a relation.
func (t *text) state(source string, subject, object *annotation.Mention) bool {
	label, reversed, found := translate(source, t.kindOf(subject), t.kindOf(object))
	if !found || subject.Entity == object.Entity || t.sentenceOf(subject) != t.sentenceOf(object) {
		return false
	}
	if reversed {
		subject, object = object, subject
	}
	from, to := t.closest(t.sentenceOf(subject), subject.Entity, object.Entity, anyMention)
	t.relations = append(t.relations, annotation.Relation{
		Type: label.Type, Subtype: label.Subtype, From: subject.ID, To: object.ID,
		Statements: []annotation.Statement{{From: subject.ID, To: object.ID}, {From: from.ID, To: to.ID}},
	})
	return true
}

// example takes a pair as judged when a set's test says so and it is not unclear.
func (t *text) example(judged func(a, b *annotation.Mention, label relation.Label) bool) (relation.Example, error) {
	contents := t.layer.Contents()
	for i, r := range t.relations {
		r.ID = annotation.RelationID(id("r", i))
		contents.Relations = append(contents.Relations, r)
		delete(t.unclear, t.meeting(t.layer.Mention(r.From), t.layer.Mention(r.To)))
	}
	layer, err := annotation.NewLayer(len(t.doc.Text), contents)
	return relation.Example{
		Document: t.doc, Layer: layer, Trees: func(sentence int) *nlp.Tree { return t.trees[sentence] },
		Judged: func(a, b *annotation.Mention, label relation.Label) bool {
			return !t.unclear[t.meeting(a, b)] && judged(a, b, label)
		},
	}, err
}
