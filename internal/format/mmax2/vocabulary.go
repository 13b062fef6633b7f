package mmax2

import (
	"slices"
	"strconv"
	"strings"
)

// ARRAU's attributes. Those of a later reading end in its number, as in ref_type_2.
const (
	reference           = "reference"
	nonRefType          = "non_ref_type"
	refType             = "ref_type"
	phraseAntecedent    = "phrase_antecedent"
	singleAntecedent    = "single_phrase_antecedent"
	multipleAntecedents = "multiple_phrase_antecedents"
	segmentAntecedent   = "segment_antecedent"
	relatedObject       = "related_object"
	relatedPhrase       = "related_phrase"
	relatedRel          = "related_rel"
	ambiguity           = "ambiguity"
	markType            = "mark_type"
	minIDs              = "min_ids"
	minWords            = "min_words"
	category            = "category"
	corefSet            = "coref_set"

	// relatedRels is our addition: a relation for each anchor, where they differ.
	relatedRels = "related_rels"
	// homonymPrefix goes before a name that the project uses in a sense of its own.
	homonymPrefix = "arrau_"
)

// Our own attributes, for what ARRAU has no place for.
const (
	mentionID         = "mention_id"
	mentionLevel      = "mention_level"
	mentionStatus     = "mention_status"
	mentionConfidence = "mention_confidence"
	mentionDoubtful   = "mention_doubtful"
	entityID          = "entity_id"
	entityName        = "entity_name"
	entityType        = "entity_type"
	entitySubtype     = "entity_subtype"
	entityClass       = "entity_class"
	entityAttributes  = "entity_attributes"
	entityIdentifiers = "entity_identifiers"

	// withheld is the value of mention_level or entity_type which says that there
	// is none, whatever the other attributes suggest.
	withheld = "(none)"
)

var ownAttributes = []string{
	mentionID, mentionLevel, mentionStatus, mentionConfidence, mentionDoubtful,
	entityID, entityName, entityType, entitySubtype, entityClass, entityAttributes, entityIdentifiers,
}

// Attributes of words, beyond the offsets "start" and "end" that BART has.
const (
	spaceBefore = "space_before"
	spaceAfter  = "space_after"
	// sourceText is the text that a word covers, where its form differs.
	sourceText = "source_text"
	// emptyWord is shown for a word without a form.
	emptyWord = "∅"
)

// term is an attribute of an ARRAU reading.
type term struct {
	name, kind string
	values     []string
	// The term applies when parent has one of the values in when. Where it is
	// new to a scheme and when is empty, it always applies.
	parent string
	when   []string
}

var (
	firstTerms = []term{
		{reference, buttonType, []string{unmarked, "new", "old", "non_referring", "undef_reference"}, "", nil},
		{nonRefType, buttonType, nonReferringKinds, reference, []string{"non_referring"}},
		{refType, buttonType, []string{"phrase", "segment"}, reference, []string{"old"}},
		{relatedObject, buttonType, []string{"no", "yes"}, reference, nil},
		{ambiguity, buttonType, []string{"unambiguous", "ambiguous", "ambiguous_antecedent"}, reference, nil},
	}
	laterTerms = []term{
		{nonRefType, buttonType, nonReferringKinds, refType, []string{"non_referring"}},
		{relatedObject, buttonType, []string{"no", "yes"}, refType, laterKinds},
	}
	pointerTerms = []term{
		{phraseAntecedent, buttonType, []string{"single_phrase", "multiple_phrases"}, refType, []string{"phrase"}},
		{singleAntecedent, pointerType, nil, phraseAntecedent, []string{"single_phrase"}},
		{multipleAntecedents, pointerType, nil, phraseAntecedent, []string{"multiple_phrases"}},
		{segmentAntecedent, pointerType, nil, refType, []string{"segment"}},
		{relatedPhrase, pointerType, nil, relatedObject, []string{"yes"}},
		{relatedRel, listType, bridgeRelations, relatedObject, []string{"yes"}},
	}

	laterKinds        = []string{"phrase", "segment", "new", "non_referring"}
	nonReferringKinds = []string{"unknown", "expletive", "predicate", "quantifier", "coordination", "idiom", "incomplete"}
	bridgeRelations   = []string{
		unmarked, "poss", "poss-inv", "subset", "subset-inv", "element", "element-inv", "other", "other-inv", "undersp-rel",
	}
)

// terms returns the attributes of reading n, which counts from 1, by their
// names in the project. A parent comes before what depends on it.
func (r *roles) terms(n int) []term {
	terms := slices.Concat(firstTerms, pointerTerms)
	if n > 1 {
		terms = slices.Concat(laterTerms, pointerTerms)
	}
	for i, t := range terms {
		terms[i].name, terms[i].parent = r.term(t.name, n), r.term(t.parent, n)
	}
	switch {
	case n == 2:
		return slices.Insert(terms, 0, term{r.term(refType, n), buttonType, laterKinds, r.term(ambiguity, 1), []string{"ambiguous"}})
	case n > 2:
		kinds := slices.Concat([]string{unmarked}, laterKinds)
		return slices.Insert(terms, 0, term{r.term(refType, n), buttonType, kinds, r.term(refType, n-1), laterKinds})
	}
	return terms
}

// term returns the name in the project of an ARRAU attribute of reading n.
func (r *roles) term(name string, n int) string {
	if slices.Contains(r.Homonyms, name) {
		name = homonymPrefix + name
	}
	return numbered(name, n)
}

func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	return name + "_" + strconv.Itoa(n)
}

// cutNumber undoes numbered.
func cutNumber(name string) (base string, n int) {
	if cut := strings.LastIndexByte(name, '_'); cut > 0 && cut+1 < len(name) && '1' <= name[cut+1] && name[cut+1] <= '9' {
		if n, err := strconv.Atoi(name[cut+1:]); err == nil && n > 1 {
			return name[:cut], n
		}
	}
	return name, 1
}

// isTerm reports whether an attribute is part of an ARRAU reading.
func (r *roles) isTerm(name string) bool {
	name, _ = cutNumber(name)
	base, renamed := strings.CutPrefix(name, homonymPrefix)
	switch base {
	case reference, nonRefType, refType, phraseAntecedent, singleAntecedent, multipleAntecedents,
		segmentAntecedent, relatedObject, relatedPhrase, relatedRel, relatedRels, ambiguity:
		return renamed == slices.Contains(r.Homonyms, base)
	}
	return false
}

// models reports whether the model holds an attribute as something other than
// an attribute of a mention.
func (r *roles) models(name string) bool {
	switch name {
	case markType, minIDs, r.HeadWords, r.Type, r.PointerKind, r.BridgeRelation:
		return true
	}
	return isStructural(name) || r.isTerm(name) || slices.Contains(ownAttributes, name)
}
