package resolver

import (
	"context"
	"slices"
	"sort"
	"sync"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/mention"
	"referent/internal/nlp/phrase"
	"referent/internal/resolver/feature"
)

// Prepared is a document as a model sees it. A sentence is tagged and parsed
// when it is first needed, and then kept. It is safe for concurrent use.
type Prepared struct {
	model     *Model
	doc       *annotation.Document
	sentences []analysis
	// earlier gives for each token the last one before it with the same stem, or -1.
	earlier []int32
	// quotations gives for each token the number of its quotation, or 0.
	quotations []int32
	given      Stages
}

type analysis struct {
	sync.Mutex
	tree     *nlp.Tree
	phrases  func() *phrase.Tree
	profiles map[mention.Words]*feature.Profile
	// labels has the levels and types that are known, and need no guessing.
	labels map[mention.Words]mention.Annotated
}

// Prepare indexes the words of doc, which must not change afterwards.
func (m *Model) Prepare(ctx context.Context, doc *annotation.Document) (*Prepared, error) {
	p := &Prepared{
		model: m, doc: doc, sentences: make([]analysis, len(doc.Sentences)),
		earlier: make([]int32, len(doc.Tokens)), quotations: quotationsOf(doc),
	}
	lastSeen := map[learn.Value]int32{}
	for i := range doc.Tokens {
		stem := learn.Hash(nlp.Stem(doc.Word(i)))
		p.earlier[i], lastSeen[stem] = lastSeen[stem]-1, int32(i+1)
	}
	return p, ctx.Err()
}

// quotationsOf takes a quotation to end with its paragraph, so that a stray
// mark cannot turn the rest of a document inside out.
func quotationsOf(doc *annotation.Document) []int32 {
	quotations := make([]int32, len(doc.Tokens))
	paragraphs := doc.Paragraphs
	count, open := int32(0), false
	for i, token := range doc.Tokens {
		for len(paragraphs) > 0 && paragraphs[0].End <= token.Start {
			paragraphs, open = paragraphs[1:], false
		}
		switch doc.Word(i) {
		case `"`:
			open = !open
			count++
		case "“", "``":
			open = true
			count++
		case "”", "''":
			open = false
		}
		if open {
			quotations[i] = count
		}
	}
	return quotations
}

func (p *Prepared) tree(sentence int) *nlp.Tree {
	a := &p.sentences[sentence]
	a.Lock()
	defer a.Unlock()
	if a.tree == nil {
		s, fromInput := nlp.Bare(p.doc, sentence), p.model.Recipe.Syntax == syntaxInput
		if !fromInput && !p.given.Tags || !s.TakeTags(p.doc) {
			p.model.Tagger.Tag(s)
		} else {
			s.TakeLemmas(p.doc)
		}
		p.model.Lemmatizer.Fill(s)
		if !fromInput && !p.given.Trees || !s.TakeTree(p.doc) {
			p.model.Parser.Parse(s)
		}
		a.tree = nlp.NewTree(s)
	}
	return a.tree
}

func (p *Prepared) givenPhrases(sentence int) string {
	if p.model.Recipe.Syntax == syntaxInput || p.given.Trees {
		return p.doc.Sentences[sentence].Phrases
	}
	return ""
}

// locate finds the words that stand for any span: those that its longest range
// touches within one sentence, or else the nearest word. It fails only where a
// whole sentence has no word.
func (p *Prepared) locate(span annotation.Span) (sentence int, words mention.Words, found bool) {
	if len(p.sentences) == 0 || len(span) == 0 {
		return 0, words, false
	}
	r := longestRange(span)
	token := sort.Search(len(p.doc.Tokens), func(i int) bool { return p.doc.Tokens[i].End > r.Start })
	sentence = sort.Search(len(p.sentences)-1, func(i int) bool { return p.doc.Sentences[i].To > token })
	s := p.tree(sentence).Sentence
	words.First = sort.Search(len(s)-1, func(i int) bool { return s[i].End > r.Start })
	words.Last = max(words.First, sort.Search(len(s), func(i int) bool { return s[i].Start >= r.End })-1)
	return sentence, words, len(s) > 0
}

func longestRange(span annotation.Span) annotation.Range {
	return slices.MaxFunc(span, func(a, b annotation.Range) int { return a.Len() - b.Len() })
}

// label notes a mention's level and type, before anything asks for its profile.
func (p *Prepared) label(m *annotation.Mention, entity *annotation.Entity) {
	if sentence, words, found := p.locate(m.Span); found {
		a := &p.sentences[sentence]
		if a.labels == nil {
			a.labels = map[mention.Words]mention.Annotated{}
		}
		a.labels[words] = mention.Annotated{Words: words, Level: m.Level, Type: entity.Type}
	}
}

// profile returns nil for a span that locate cannot place.
func (p *Prepared) profile(span annotation.Span) *feature.Profile {
	sentence, words, found := p.locate(span)
	if !found {
		return nil
	}
	a := &p.sentences[sentence]
	a.Lock()
	defer a.Unlock()
	if profile := a.profiles[words]; profile != nil {
		return profile
	}
	if a.phrases == nil {
		a.phrases = sync.OnceValue(func() *phrase.Tree { return phrase.Of(a.tree, p.givenPhrases(sentence)) })
	}
	phrase := mention.PhraseOf(a.tree, words)
	anchor := a.tree.At(phrase.Anchor)
	setting := feature.Setting{
		Sentence: sentence, Phrases: a.phrases, Speaker: p.doc.Sentences[sentence].Speaker, Quotation: int(p.quotations[anchor.Token]),
		Paragraph: sort.Search(len(p.doc.Paragraphs), func(i int) bool { return p.doc.Paragraphs[i].End > anchor.Start }),
	}
	for token := p.earlier[anchor.Token]; token >= 0 && setting.Repeats < 3; token = p.earlier[token] {
		setting.Repeats++
	}
	if a.profiles == nil {
		a.profiles = map[mention.Words]*feature.Profile{}
	}
	a.profiles[words] = feature.NewProfile(a.tree, phrase, p.model.Detector.Describe(a.tree, phrase, a.labels[words]), setting, p.model.Detector.Lexicon)
	return a.profiles[words]
}
