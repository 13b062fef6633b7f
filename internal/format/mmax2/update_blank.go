package mmax2

import (
	"slices"
	"strconv"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

// The levels of a new project. ARRAU's "coref" level holds both pointers and
// sets, and is where BART looks for chains.
const (
	corefLevel     = "coref"
	unitLevel      = "unit"
	sentenceLevel  = "sentence"
	paragraphLevel = "paragraph"
)

var categories = []string{
	"person", "animate", "substance", "concrete", "organization", "space", "time", "plan", "abstract",
	"medicine", "disease", "numerical", "undersp-onto", "unknown",
}

// blankProject has no words and no levels yet.
func blankProject(doc *annotation.Document) *interpreter {
	p := &project{bundle: &bundle{}, mmax: xmltree.New("mmax_project"), layout: newLayout(), words: newWords(xmltree.New("words"))}
	return &interpreter{
		project: p, roles: roles{Sentences: sentenceLevel, Paragraphs: paragraphLevel}, doc: doc,
		categories: map[string]string{},
	}
}

// addMentionLevel adds a level with the ARRAU scheme and the layer's own attributes.
func (u *update) addMentionLevel() {
	l := u.folder.level(u.project, corefLevel)
	u.Mentions, u.Set, u.ARRAU, u.Type, u.HeadWords = []string{l.name}, corefSet, true, category, minWords
	s := l.scheme
	s.declare(corefSet, setType)
	s.declare(minIDs, freetextType)
	s.declare(minWords, freetextType)
	s.declare(category, listType, slices.Concat([]string{unmarked}, categories)...)
	u.declareReading(s, 1)
	u.declareReading(s, 2)
	if u.offered != nil {
		for _, attribute := range u.offered.Attributes {
			if attribute.Name != category {
				u.attributeFor(s, attribute.Name, 1)
			}
		}
	}
}

// addStructure writes the sentences and paragraphs of a new project.
func (u *update) addStructure() {
	paragraphs, sentences := u.folder.level(u.project, paragraphLevel), u.folder.level(u.project, sentenceLevel)
	for _, r := range u.doc.Paragraphs {
		if from, to := u.doc.TokensIn(r); from < to {
			u.place(u.addMarkable(paragraphs, ""), []stretch{{from, to}})
		}
	}
	for i, s := range u.doc.Sentences {
		m := u.addMarkable(sentences, "")
		u.place(m, []stretch{{s.From, s.To}})
		u.put(m, "orderid", strconv.Itoa(i))
		u.put(m, "speaker", s.Speaker)
	}
}
