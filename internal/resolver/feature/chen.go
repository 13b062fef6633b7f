package feature

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/internal/learn"
	"referent/internal/names"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
)

// chenHacioglu has the 16 rows of Chen and Hacioglu's table 1, in its order.
var chenHacioglu = map[string]Extractor{
	"CH_Spelling":    ofTraits(spelling, repeats, partOfSpeech),
	"CH_MentionType": ofTraits(mentionLevel),
	"CH_EntityType":  ofTraits(entityType),
	"CH_Gazetteer":   ofTraits(gazetteer),
	"CH_LowerCase":   ofTraits(lowerCase),
	"CH_Capitals":    ofTraits(capitals),
	"CH_Definite":    ofTraits(definiteness),
	"CH_Morphology":  ofTraits(genderTrait, numberTrait, possessivePronoun, reflexivePronoun),
	"CH_Dependency":  ofTraits(governorWord, governorTag, relation),
	"CH_Possessive":  ofTraits(possession),
	"CH_Verb":        ofTraits(nearestVerb),
	"CH_Preposition": ofTraits(prepositions),
	"CH_StringMatch": {Pair: headMatch},
	"CH_Distance":    {Pair: distances},
	"CH_Acronym":     {Pair: acronym},
	"CH_Apposition":  {Pair: apposition},
}

// trait is something about one mention. Stored models depend on the numbers.
type trait learn.Value

const (
	// These are words, and are given for each mention. The others are given as a pair.
	spelling trait = iota
	lowerCase
	governorWord
	nearestVerb

	repeats
	partOfSpeech
	mentionLevel
	entityType
	gazetteer
	capitals
	definiteness
	genderTrait
	numberTrait
	possessivePronoun
	reflexivePronoun
	governorTag
	relation
	possession
	prepositions
	traitCount
)

func (t trait) isWord() bool { return t <= nearestVerb }

type traits struct {
	values [traitCount]learn.Value
	// head is in lower case.
	head string
}

func ofTraits(chosen ...trait) Extractor {
	name := learn.Hash("trait")
	return Extractor{Words: chosen[0].isWord(), Pair: func(p Pair, row *learn.Row) {
		for _, t := range chosen {
			a, b, name := p.Anaphor.traits().values[t], p.Antecedent.traits().values[t], name.With(learn.Value(t))
			if t.isWord() {
				*row = append(*row, learn.Cell{Name: name.With(1), Value: a}, learn.Cell{Name: name.With(2), Value: b})
			} else { // Two zeros give zero, which keeps an SVM's vectors short.
				*row = append(*row, learn.Cell{Name: name, Value: a.With(0).With(b)})
			}
		}
	}}
}

func (p *Profile) findTraits(words *lexicon.Model) *traits {
	anchor, head := p.anchor(), p.spell(p.Head.First, p.Head.Last)
	t := &traits{head: strings.ToLower(head)}
	isPreposition := func(i int) learn.Value { return learn.Flag(p.Tree.At(i).UPOS.Name == "ADP") }
	t.values = [traitCount]learn.Value{
		spelling: learn.Hash(head), lowerCase: learn.Hash(t.head), governorWord: p.governor().Lower.Value, nearestVerb: p.nearestVerb(),
		repeats: learn.Value(p.Repeats), partOfSpeech: cmp.Or(anchor.XPOS.Value, anchor.UPOS.Value),
		mentionLevel: learn.Hash(string(p.Level)), entityType: p.entityType,
		definiteness: learn.Flag(p.form == definite || p.form == demonstrative),
		genderTrait:  learn.Hash(string(p.gender)), numberTrait: learn.Value(p.number),
		possessivePronoun: learn.Flag(p.IsPronoun() && anchor.Dependency.Name == "nmod:poss"),
		reflexivePronoun:  learn.Flag(p.IsPronoun() && strings.Contains(t.head, "sel")),
		governorTag:       p.governor().UPOS.Value, relation: anchor.Dependency.Value,
		possession:   learn.Flag(anchor.Dependency.Name == "nmod:poss") | learn.Flag(p.Tree.Child(p.Anchor, "nmod:poss") != nlp.NoParent)<<1,
		prepositions: isPreposition(p.First-1) | isPreposition(p.Last+1)<<1,
	}
	for word := range strings.FieldsSeq(head) {
		initial, _ := utf8.DecodeRuneInString(word)
		t.values[capitals] = min(t.values[capitals]+learn.Flag(unicode.IsUpper(initial)), 3)
	}
	if p.IsName() {
		kind, _ := words.KindOf(head)
		t.values[gazetteer] = learn.Hash(kind)
	} else if cue := lexicon.Cue(anchor.Lower.Name); cue != "" {
		t.values[gazetteer] = learn.Hash(cue)
	}
	if p.chinese {
		p.chineseTraits(t)
	}
	return t
}

// nearestVerb gives the verb's lemma where there is one, and 0 for no verb.
func (p *Profile) nearestVerb() learn.Value {
	for distance := 1; distance <= longest; distance++ {
		for _, w := range [...]*nlp.Word{p.Tree.At(p.Last + distance), p.Tree.At(p.First - distance)} {
			if w.UPOS.Name == "VERB" || w.Dependency.Name == "cop" {
				return learn.Hash(cmp.Or(w.Lemma, w.Lower.Name))
			}
		}
	}
	return 0
}

func headMatch(p Pair, row *learn.Row) {
	long, short := p.Anaphor.traits().head, p.Antecedent.traits().head
	if len(long) < len(short) {
		long, short = short, long
	}
	gap := p.Anaphor.wordGap()
	row.Flag("same mention", p.Anaphor.stripped == p.Antecedent.stripped)
	row.Flag("same head string", long == short)
	row.Flag("left substring", strings.HasPrefix(long+gap, short+gap))
	row.Flag("right substring", strings.HasSuffix(gap+long, gap+short))
	// It counts down, so that unlike heads, which are the rule, give 0.
	row.Category("head edits", learn.Value(max(3-names.EditDistance(long, short), 0)))
}

func distances(p Pair, row *learn.Row) {
	row.Count("tokens apart", p.Anaphor.anchor().Token-p.Antecedent.anchor().Token)
	row.Count("sentences apart", p.sentencesApart())
	row.Count("mentions apart", p.Distance)
}

func acronym(p Pair, row *learn.Row) {
	row.Flag("acronym", abbreviates(p.Anaphor, p.Antecedent) || abbreviates(p.Antecedent, p.Anaphor))
}

func apposition(p Pair, row *learn.Row) {
	a, b := p.Anaphor, p.Antecedent
	row.Flag("apposition", a.chinese && apposedInChinese(a, b) || a.Tree == b.Tree && a.anchor().Parent == b.Anchor && a.anchor().Dependency.Name == "appos")
}

// atEntityLevel puts the canonical mention of the antecedent's entity in its
// place. The anaphor has no entity yet, and stands for itself. The distance in
// mentions becomes one in entities.
func atEntityLevel(e Extractor) Extractor {
	return Extractor{Words: e.Words, Pair: func(p Pair, row *learn.Row) {
		for _, member := range p.Entity.Members {
			if member.Standing() > p.Antecedent.Standing() {
				p.Antecedent = member
			}
		}
		p.Distance = p.Entity.Recency
		from := len(*row)
		e.Pair(p, row)
		for i := from; i < len(*row); i++ {
			(*row)[i].Name = (*row)[i].Name.With(1 << 8)
		}
	}}
}
