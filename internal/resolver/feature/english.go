package feature

import (
	"strings"

	"referent/internal/learn"
	"referent/internal/nlp/gender"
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
	gender gender.Gender
}

var pronouns = func() map[string]pronoun {
	byWord := map[string]pronoun{}
	for words, p := range map[string]pronoun{
		"i me my mine myself":                   {person: 1, number: singular},
		"we us our ours ourselves 's":           {person: 1, number: plural},
		"you your yours yourself yourselves ya": {person: 2},
		"he him his himself":                    {person: 3, number: singular, gender: gender.Masculine},
		"she her hers herself":                  {person: 3, number: singular, gender: gender.Feminine},
		"it its itself":                         {person: 3, number: singular, gender: gender.Neuter},
		"they them their theirs themselves 'em": {person: 3, number: plural},
		"this":                                  {person: 3, number: singular, gender: gender.Neuter},
		"that":                                  {person: 3, number: singular, gender: gender.Neuter},
		"these those":                           {person: 3, number: plural},
		"here there":                            {person: 3, gender: gender.Neuter},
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

var titles = map[string]gender.Gender{
	"mr": gender.Masculine, "sir": gender.Masculine, "lord": gender.Masculine, "prince": gender.Masculine,
	"mrs": gender.Feminine, "ms": gender.Feminine, "miss": gender.Feminine, "lady": gender.Feminine,
	"dame": gender.Feminine, "queen": gender.Feminine, "princess": gender.Feminine,
}

// companySuffixes do not count towards an acronym.
var companySuffixes = []string{"inc", "corp", "co", "ltd", "plc", "llc"}
