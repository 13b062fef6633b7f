package resolver

import (
	"slices"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp/mention"
)

// annotatedDocument is a training document with its mentions laid on its sentences.
type annotatedDocument struct {
	prepared  *Prepared
	sentences []mention.Example
	// entities has the entity of each mention of each sentence.
	entities [][]annotation.EntityID
}

// learnMentions settles the detector, and returns what the linker learns from.
func (t *trainer) learnMentions(prepared []*Prepared) (lessons []lesson, err error) {
	var docs []annotatedDocument
	for i, e := range t.examples {
		if err := t.ctx.Err(); err != nil {
			return nil, err
		}
		if e.annotated() {
			docs = append(docs, layOut(prepared[i], e.Layer, t.options.Narrower))
		}
	}
	base := *t.model.Detector
	train := func(session learn.Session, docs []annotatedDocument) (*mention.Model, error) {
		var sentences []mention.Example
		for _, doc := range docs {
			sentences = append(sentences, doc.sentences...)
		}
		return mention.Train(session, sentences, base, t.adapt)
	}
	if t.model.Recipe.Learner == rulesLearner {
		t.model.Detector, err = train(t.sessions("mentions", 1)[0], docs)
		return nil, err
	}
	t.model.Detector, err = jackknife(t, "mentions", docs, train,
		func(detector *mention.Model, doc annotatedDocument) {
			withDetector := *t.model
			withDetector.Detector = detector
			doc.prepared.model = &withDetector
			lessons = append(lessons, doc.lesson())
		})
	return lessons, err
}

func layOut(p *Prepared, layer *annotation.Layer, narrower map[string][]string) annotatedDocument {
	doc := annotatedDocument{p, make([]mention.Example, len(p.sentences)), make([][]annotation.EntityID, len(p.sentences))}
	for i := range doc.sentences {
		doc.sentences[i].Tree = p.tree(i)
	}
	for _, m := range layer.Mentions() {
		if m.Entity == "" || m.Span.Extent().Len() == 0 {
			continue
		}
		if i, words, found := p.locate(m.Span); found {
			e := layer.Entity(m.Entity)
			annotated := mention.Annotated{Words: words, Level: m.Level, Type: e.Type, Subtype: e.Subtype, Class: e.Class, Narrower: narrower[e.Type]}
			doc.sentences[i].Mentions = append(doc.sentences[i].Mentions, annotated)
			doc.entities[i] = append(doc.entities[i], m.Entity)
		}
	}
	return doc
}

// lesson has the mentions that the detector finds, and the true ones that it
// misses. A mention with the right anchor but wrong edges stands for the true one.
func (doc annotatedDocument) lesson() lesson {
	var mentions []*annotation.Mention
	truth := map[*annotation.Mention]annotation.EntityID{}
	model := doc.prepared.model
	for i, sentence := range doc.sentences {
		tree := sentence.Tree
		add := func(words mention.Words, entity annotation.EntityID) {
			m := &annotation.Mention{Span: annotation.Span{words.Range(tree.Sentence)}}
			mentions, truth[m] = append(mentions, m), entity
		}
		detected := model.Detector.Detect(tree, model.Recipe.Mentions.Threshold)
		claim := func(entity annotation.EntityID, matches func(mention.Found) bool) bool {
			at := slices.IndexFunc(detected, matches)
			if at >= 0 {
				add(detected[at].Words, entity)
				detected = slices.Delete(detected, at, at+1)
			}
			return at >= 0
		}
		var unmatched []int
		for j, m := range sentence.Mentions {
			if !claim(doc.entities[i][j], func(found mention.Found) bool { return found.Words == m.Words }) {
				unmatched = append(unmatched, j)
			}
		}
		for _, j := range unmatched {
			phrase := mention.PhraseOf(tree, sentence.Mentions[j].Words)
			if !claim(doc.entities[i][j], func(found mention.Found) bool { return found.Anchor == phrase.Anchor }) {
				add(phrase.Words, doc.entities[i][j])
			}
		}
		for _, found := range detected {
			add(found.Words, "")
		}
	}
	slices.SortStableFunc(mentions, func(a, b *annotation.Mention) int { return a.Span.Compare(b.Span) })
	l := lesson{discourse: doc.prepared.discourse(mentions)}
	for i, m := range mentions {
		m.ID = mentionID(i)
		m.Entity = annotation.EntityID(m.ID)
		l.truth = append(l.truth, truth[m])
	}
	return l
}
