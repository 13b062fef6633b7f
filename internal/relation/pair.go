package relation

import (
	"cmp"
	"context"
	"sort"
	"strings"

	"referent/annotation"
	"referent/internal/nlp"
	"referent/internal/nlp/mention"
)

// reach is how many later mentions of its sentence a mention is paired with. It
// keeps a long list of names from costing its square.
const reach = 14

// argument is a mention in its sentence.
type argument struct {
	*annotation.Mention
	phrase mention.Phrase
	// chained is what its chain says of it, and alone what it says itself.
	chained, alone referent
}

// referent is what is known of the thing that a mention refers to.
type referent struct {
	entity          annotation.EntityID
	kind            Kind
	typed, subtyped string
	// name is in lower case.
	name string
}

// view says whether chains may be used.
type view bool

const withChains, withoutChains view = true, false

func (v view) of(a *argument) *referent {
	if v == withChains {
		return &a.chained
	}
	return &a.alone
}

// pair is two mentions of one sentence, in text order.
type pair struct {
	tree          *nlp.Tree
	first, second *argument
	// anchored has the mention that each word of the sentence is the anchor of, or nil.
	anchored []*argument
}

// pairs parses only the sentences with two mentions or more.
func (e *Example) pairs(ctx context.Context) (pairs []pair, err error) {
	if len(e.Document.Sentences) == 0 {
		return nil, nil
	}
	mentions := make([][]*annotation.Mention, len(e.Document.Sentences))
	for _, m := range e.Layer.Mentions() {
		if head := m.HeadOrSpan().Extent(); m.Entity != "" && head.Len() > 0 {
			sentence := e.Document.SentenceAt(head.Start)
			mentions[sentence] = append(mentions[sentence], m)
		}
	}
	names := map[annotation.EntityID]string{}
	for _, entity := range e.Layer.Entities() {
		names[entity.ID] = e.nameIn(e.Layer.Telling(entity.ID)[0])
	}
	for sentence, own := range mentions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(own) < 2 {
			continue
		}
		tree := e.Trees(sentence)
		if len(tree.Sentence) == 0 {
			continue
		}
		arguments, anchored := make([]argument, len(own)), make([]*argument, len(tree.Sentence))
		for i, m := range own {
			arguments[i] = e.argument(tree, m, names[m.Entity])
			anchored[arguments[i].phrase.Anchor] = &arguments[i]
		}
		for i := range arguments {
			for j := i + 1; j < min(len(arguments), i+1+reach); j++ {
				if arguments[i].phrase.Anchor != arguments[j].phrase.Anchor {
					pairs = append(pairs, pair{tree, &arguments[i], &arguments[j], anchored})
				}
			}
		}
	}
	return pairs, nil
}

// nameIn returns "" for a mention that is no name.
func (e *Example) nameIn(m *annotation.Mention) string {
	if m.Level != annotation.Name {
		return ""
	}
	return strings.ToLower(e.Document.Text.Phrase(m.HeadOrSpan()))
}

func (e *Example) argument(tree *nlp.Tree, m *annotation.Mention, entityName string) argument {
	entity := e.Layer.Entity(m.Entity)
	a := argument{
		Mention: m,
		phrase:  mention.Phrase{Words: wordsIn(tree, m.Span), Anchor: Anchor(tree, m)},
		chained: referent{m.Entity, KindOf(entity.Type), cmp.Or(annotation.ACEType(entity.Type), entity.Type), entity.Subtype, entityName},
	}
	if m.Level != annotation.Pronoun && tree.At(a.phrase.Anchor).UPOS.Name != "PRON" {
		a.alone = a.chained
	}
	a.alone.entity, a.alone.name = annotation.EntityID(m.ID), e.nameIn(m)
	return a
}

// Anchor returns the word that governs a mention's head.
func Anchor(tree *nlp.Tree, m *annotation.Mention) int {
	return mention.PhraseOf(tree, wordsIn(tree, m.HeadOrSpan())).Anchor
}

// wordsIn returns the words of a sentence that a span touches, or else the nearest.
func wordsIn(tree *nlp.Tree, span annotation.Span) mention.Words {
	s, r := tree.Sentence, span.Extent()
	first := sort.Search(len(s)-1, func(i int) bool { return s[i].End > r.Start })
	return mention.Words{First: first, Last: max(first, sort.Search(len(s), func(i int) bool { return s[i].Start >= r.End })-1)}
}
