package main

import (
	"slices"

	"referent/annotation"
	"referent/internal/relation"
	"referent/internal/resolver"
)

type netSentence struct {
	Doc, Text string
	Judged    []string
	Facts     []struct {
		Type            string
		Subject, Object annotation.Range
	}
}

// netCovers has the labels whose absence a sentence's annotators vouch for. One
// that was judged only for CEO, say, may well state other employment.
var netCovers = map[string]relation.Label{
	"EMPLOYEE_OR_MEMBER_OF": employment, "FOUNDED_BY": founder, "EDUCATED_AT": student, "POLITICAL_AFFILIATION": membership,
	"PLACE_OF_RESIDENCE": resident, "HEADQUARTERS": based, "SUBSIDIARY_OF": subsidiary, "SPOUSE": family, "CHILD_OF": family,
}

func (b *builder) readKnowledgeNet() (examples []relation.Example, err error) {
	sentences, err := readJSON[netSentence](b.data, "knowledgenet/sentences.jsonl")
	for err == nil && len(sentences) > 0 {
		count := 1
		for count < len(sentences) && sentences[count].Doc == sentences[0].Doc {
			count++
		}
		var e relation.Example
		e, err = b.fromKnowledgeNet(sentences[:count])
		examples, sentences = append(examples, e), sentences[count:]
	}
	return examples, err
}

// fromKnowledgeNet takes all mentions from the resolver. The set marks only
// arguments, and a model that was given those would learn that being marked is enough.
func (b *builder) fromKnowledgeNet(sentences []netSentence) (relation.Example, error) {
	doc := &annotation.Document{Name: "KnowledgeNet " + sentences[0].Doc, Language: "en"}
	for _, s := range sentences {
		start := len(doc.Text)
		doc.Text = append(doc.Text, annotation.Text(s.Text+"\n\n")...)
		doc.Paragraphs = append(doc.Paragraphs, annotation.Range{Start: start, End: len(doc.Text) - 2})
	}
	t, err := b.resolve(doc, annotation.Contents{}, resolver.Stages{})
	if err == nil {
		err = t.linkDescriptions()
	}
	if err != nil {
		return relation.Example{}, err
	}
	for i, s := range sentences {
		start := doc.Paragraphs[i].Start
		for _, fact := range s.Facts {
			if !isMapped(fact.Type) {
				continue
			}
			subject, object := t.mentionAt(fact.Subject, start), t.mentionAt(fact.Object, start)
			if b.facts++; subject == nil || object == nil {
				continue
			}
			if t.state(fact.Type, subject, object) {
				b.usedFacts++
			} else {
				t.unclear[t.meeting(subject, object)] = true
			}
		}
	}
	// Annotators marked only names and pronouns.
	markable := func(m *annotation.Mention) bool {
		return slices.ContainsFunc(t.bySentence[t.sentenceOf(m)], func(n *annotation.Mention) bool {
			return n.Entity == m.Entity && n.Level != annotation.Nominal
		})
	}
	return t.example(func(a, b *annotation.Mention, label relation.Label) bool {
		i := slices.IndexFunc(doc.Paragraphs, func(r annotation.Range) bool { return r.End > a.Span[0].Start })
		return slices.ContainsFunc(sentences[i].Judged, func(judged string) bool { return netCovers[judged] == label }) && markable(a) && markable(b)
	})
}

// mentionAt returns the mention whose head or span shares most with a range, if that is half or more.
func (t *text) mentionAt(r annotation.Range, shift int) (best *annotation.Mention) {
	r.Start, r.End = r.Start+shift, r.End+shift
	most := 0.499
	for _, m := range t.bySentence[t.doc.SentenceAt(r.Start)] {
		head := m.HeadOrSpan().Extent()
		for _, own := range []annotation.Range{head, m.Span.Extent()} {
			shared := float64(min(own.End, r.End)-max(own.Start, r.Start)) / float64(max(own.End, r.End)-min(own.Start, r.Start))
			if shared > most && head.Overlaps(r) {
				best, most = m, shared
			}
		}
	}
	return best
}
