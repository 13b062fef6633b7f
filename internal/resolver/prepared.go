package resolver

import (
	"context"
	"slices"
	"sort"
	"sync"

	"referent/annotation"
	"referent/internal/language"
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
	earlier  []int32
	dialogue dialogue
	// turns gives for each sentence how often the input's speaker has changed.
	turns []int
	given Stages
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
	if err := m.CheckSources(); err != nil {
		return nil, err
	}
	p := &Prepared{
		model: m, doc: doc, sentences: make([]analysis, len(doc.Sentences)),
		earlier: make([]int32, len(doc.Tokens)), dialogue: dialogueOf(doc), turns: make([]int, len(doc.Sentences)),
	}
	for i := 1; i < len(doc.Sentences); i++ {
		p.turns[i] = p.turns[i-1] + int(learn.Flag(doc.Sentences[i].Speaker != doc.Sentences[i-1].Speaker))
	}
	lastSeen := map[learn.Value]int32{}
	for i := range doc.Tokens {
		stem := learn.Hash(nlp.Stem(doc.Word(i)))
		p.earlier[i], lastSeen[stem] = lastSeen[stem]-1, int32(i+1)
	}
	return p, ctx.Err()
}

// Trees implements Resolver.
func (m *Model) Trees(ctx context.Context, doc *annotation.Document) (nlp.Trees, error) {
	p, err := m.Prepare(ctx, doc)
	return p.tree, err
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
	sentence = p.sentenceOf(token)
	s := p.tree(sentence).Sentence
	words.First = sort.Search(len(s)-1, func(i int) bool { return s[i].End > r.Start })
	words.Last = max(words.First, sort.Search(len(s), func(i int) bool { return s[i].Start >= r.End })-1)
	return sentence, words, len(s) > 0
}

func (p *Prepared) sentenceOf(token int) int {
	return sort.Search(len(p.sentences)-1, func(i int) bool { return p.doc.Sentences[i].To > token })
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
	return p.profileOf(sentence, words)
}

func (p *Prepared) profileOf(sentence int, words mention.Words) *feature.Profile {
	a, tree := &p.sentences[sentence], p.tree(sentence)
	a.Lock()
	profile := a.profiles[words]
	a.Unlock()
	if profile != nil {
		return profile
	}
	// The setting needs other profiles, so it is worked out without the lock.
	found := mention.PhraseOf(tree, words)
	setting := p.settingOf(sentence, tree.At(found.Anchor))

	a.Lock()
	defer a.Unlock()
	if a.profiles == nil {
		a.profiles = map[mention.Words]*feature.Profile{}
		a.phrases = sync.OnceValue(func() *phrase.Tree { return phrase.Of(tree, p.givenPhrases(sentence)) })
	}
	if setting.Phrases = a.phrases; a.profiles[words] == nil {
		detector := p.model.Detector
		a.profiles[words] = feature.NewProfile(tree, found, detector.Describe(tree, found, a.labels[words]), setting, detector.Lexicon)
	}
	return a.profiles[words]
}

func (p *Prepared) settingOf(sentence int, anchor *nlp.Word) feature.Setting {
	s := feature.Setting{
		Sentence: sentence, Speaker: p.doc.Sentences[sentence].Speaker, Turn: p.turns[sentence], Quotation: int(p.dialogue.numbers[anchor.Token]),
		Paragraph: sort.Search(len(p.doc.Paragraphs), func(i int) bool { return p.doc.Paragraphs[i].End > anchor.Start }),
		Knowledge: p.model.sources.For(language.Primary(p.doc.Language)),
	}
	if s.Quotation > 0 {
		s.Turn, s.Voices = p.voicesAround(anchor.Token)
	}
	if earlier := int(p.earlier[anchor.Token]); earlier >= 0 {
		s.SinceHead = anchor.Token - earlier
	}
	for token := p.earlier[anchor.Token]; token >= 0 && s.Repeats < 3; token = p.earlier[token] {
		s.Repeats++
	}
	return s
}
