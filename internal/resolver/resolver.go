package resolver

import (
	"context"

	"referent/annotation"
	"referent/internal/knowledge"
	"referent/internal/nlp"
)

// Resolver is all that the application needs of a way to resolve coreference.
// It is safe for concurrent use.
type Resolver interface {
	Info() Info
	// Supports takes a BCP 47 tag. An unknown language, "", counts as supported.
	Supports(language string) bool
	// Propose suggests mentions and chains for doc around what is given. It
	// changes neither.
	Propose(ctx context.Context, doc *annotation.Document, given Given) (*Proposal, error)
	// Ranker prepares for many questions about doc, which has tokens and must
	// not change afterwards.
	Ranker(ctx context.Context, doc *annotation.Document) (Ranker, error)
	// Trees parses the sentences of such a doc as they are asked for.
	Trees(ctx context.Context, doc *annotation.Document) (nlp.Trees, error)
}

// Ranker ranks candidates in one document. It is safe for concurrent use.
type Ranker interface {
	// Candidates ranks what mentions[anaphor] may refer to: the present entities
	// of the mentions before it, and a new entity. The mentions are in text order,
	// and may have any spans. It returns the likeliest, at most limit of them.
	Candidates(mentions []*annotation.Mention, anaphor, limit int) []Candidate
}

// Info is what a resolver says about itself.
type Info struct {
	Name string
	// Description is one sentence.
	Description string
	// Recipe is the name of the recipe that it was trained with.
	Recipe string
	// Languages is empty when any will do.
	Languages []string
	// Types and Classes are those that it gives to entities.
	Types   []annotation.Type
	Classes []string
	// Needs are the sources of knowledge that it cannot work without.
	Needs []knowledge.Source
}

// Given is what a resolver takes as settled. The zero value leaves it everything
// but the document's tokens and sentences.
type Given struct {
	// Layer has a person's decisions. Its mentions that are not Suggested keep
	// their spans, Confirmed ones keep their readings and entities too, and no two
	// entities with a Confirmed mention are joined. A suggestion that a decision
	// or a confirmed relation points to stays as well.
	Layer *annotation.Layer
	// Dismissed lists by Span.String what must not be proposed again.
	Dismissed map[string]bool
	Stages
}

// Stages names the stages that the input's own annotation replaces.
type Stages struct {
	// Tags and Trees apply to each sentence that has them.
	Tags, Trees bool
	// Mentions takes Given.Layer for all the mentions there are, and not for
	// decisions: only their ids, their spans and whether they refer are used.
	Mentions bool
	// Types adds their levels and their entities' types.
	Types bool
}

// Proposal is a resolver's answer.
type Proposal struct {
	// Document is a copy of the input with tokens, tags and trees.
	Document *annotation.Document
	// Layer is the given layer with all else suggested afresh. A suggestion on
	// the span of an earlier one has its id.
	Layer *annotation.Layer
	// Seconds has the close second of each open mention that has one: a possible
	// ambiguity, for a person to judge.
	Seconds map[annotation.MentionID]Candidate
}
