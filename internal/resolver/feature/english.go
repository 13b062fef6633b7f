package feature

import (
	"strings"

	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
)

type number learn.Value

const (
	eitherNumber number = iota
	singular
	plural
)

type pronoun struct {
	// family is the same for "he", "him", "his" and "himself".
	family learn.Value
	person int
	number number
	gender lexicon.Gender
}

var pronouns = func() map[string]pronoun {
	byWord := map[string]pronoun{}
	for words, p := range map[string]pronoun{
		"i me my mine myself":                   {person: 1, number: singular},
		"we us our ours ourselves 's":           {person: 1, number: plural},
		"you your yours yourself yourselves ya": {person: 2},
		"he him his himself":                    {person: 3, number: singular, gender: lexicon.Masculine},
		"she her hers herself":                  {person: 3, number: singular, gender: lexicon.Feminine},
		"it its itself":                         {person: 3, number: singular, gender: lexicon.Neuter},
		"they them their theirs themselves 'em": {person: 3, number: plural},
		"this":                                  {person: 3, number: singular, gender: lexicon.Neuter},
		"that":                                  {person: 3, number: singular, gender: lexicon.Neuter},
		"these those":                           {person: 3, number: plural},
		"here there":                            {person: 3, gender: lexicon.Neuter},
	} {
		p.family = learn.Hash(words)
		for word := range strings.FieldsSeq(words) {
			byWord[word] = p
		}
	}
	return byWord
}()

var determiners = map[string]form{
	"a": indefinite, "an": indefinite, "the": definite,
	"this": demonstrative, "that": demonstrative, "these": demonstrative, "those": demonstrative,
	"some": quantified, "any": quantified, "no": quantified, "each": quantified, "every": quantified,
	"another": quantified, "other": quantified, "many": quantified, "several": quantified, "all": quantified,
}

var titles = map[string]lexicon.Gender{
	"mr": lexicon.Masculine, "sir": lexicon.Masculine, "lord": lexicon.Masculine, "prince": lexicon.Masculine,
	"mrs": lexicon.Feminine, "ms": lexicon.Feminine, "miss": lexicon.Feminine, "lady": lexicon.Feminine,
	"dame": lexicon.Feminine, "queen": lexicon.Feminine, "princess": lexicon.Feminine,
}

// companySuffixes do not count towards an acronym.
var companySuffixes = []string{"inc", "corp", "co", "ltd", "plc", "llc"}
