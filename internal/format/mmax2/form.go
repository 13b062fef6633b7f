package mmax2

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"referent/annotation"
)

// formAttributes tell a mention's level in the schemes that we know of.
var formAttributes = []string{mentionLevel, "np_form", "mention_type", "np_type", "nptype", "cat", "mention"}

// forms maps their values. ParCorFull's "np" is absent, since it covers names.
var forms = map[string]annotation.Level{
	"name": annotation.Name, "nam": annotation.Name, "ne": annotation.Name, "pn": annotation.Name, "proper": annotation.Name,
	"nominal": annotation.Nominal, "nom": annotation.Nominal, "defnp": annotation.Nominal, "indefnp": annotation.Nominal,
	"the-np": annotation.Nominal, "a-np": annotation.Nominal, "bare-np": annotation.Nominal,
	"pronoun": annotation.Pronoun, "pro": annotation.Pronoun, "pper": annotation.Pronoun, "ppos": annotation.Pronoun,
	"pds": annotation.Pronoun, "padv": annotation.Pronoun, "pers-pro": annotation.Pronoun, "poss-pro": annotation.Pronoun,
	withheld: "", "vp": "", "clause": "", "adverb": "",
}

// pronouns are those of English, German, Dutch and French, the languages of the
// public MMAX2 corpora.
var pronouns = wordSet(`i me my mine myself you your yours yourself he him his himself she her hers herself it its itself
	we us our ours ourselves they them their theirs themselves this that these those who whom whose which
	ich mich mir du dich dir er ihn ihm sie ihr ihre ihnen es wir uns euch sich sein seine der die das dies diese
	ik mij je jij u hij hem zij ze haar het wij ons hun hen zich zijn dat dit deze
	j' moi tu toi il elle lui nous vous ils elles eux leur leurs son sa ses ce c' cela ça qui que`)

var nameParticles = wordSet("of the and & . , - de du la van von der al")

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// form returns the level that attributes tell, else a guess from the words.
func (in *interpreter) form(m *markable, head []stretch) annotation.Level {
	for _, name := range formAttributes {
		if level, told := forms[m.choice(name)]; told {
			return level
		}
	}
	words := m.words[0]
	if len(m.words) == 1 && words.to == words.from+1 {
		if word := in.doc.Word(words.from); pronouns[strings.ToLower(word)] && (len(word) == 1 || word != strings.ToUpper(word)) {
			return annotation.Pronoun
		}
	}
	if len(head) > 0 {
		words = head[0]
	}
	if in.casing == nil {
		in.casing = newCasing(in.doc)
	}
	if in.casing.showsName(in.doc, words) {
		return annotation.Name
	}
	return annotation.Nominal
}

// casing is how a document uses capitals.
type casing struct {
	opensSentence []bool
	// capitalised are the words that have a capital inside a sentence.
	capitalised map[string]bool
	// german is set when every noun has a capital, so that one alone shows no name.
	german bool
}

func newCasing(doc *annotation.Document) *casing {
	c := &casing{opensSentence: make([]bool, len(doc.Tokens)), capitalised: map[string]bool{}}
	germanWords := 0
	for _, s := range doc.Sentences {
		opening := true
		for i := s.From; i < s.To; i++ {
			word := doc.Word(i)
			if c.opensSentence[i] = opening; !opening && isCapitalised(word) {
				c.capitalised[word] = true
			}
			if word == "und" || word == "das" || word == "nicht" || word == "ist" {
				germanWords++
			}
			// An utterance or a quotation may hold further sentences.
			opening = opening && !strings.ContainsFunc(word, unicode.IsLetter) || strings.Trim(word, ".!?:\"„“`") == ""
		}
	}
	c.german = germanWords*200 > len(doc.Tokens)
	return c
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func (c *casing) showsName(doc *annotation.Document, words stretch) bool {
	if words.to-words.from > 1 && strings.EqualFold(doc.Word(words.from), "the") {
		words.from++
	}
	if words.to-words.from > 1 && doc.Word(words.to-1) == "'s" {
		words.to--
	}
	capitals := 0
	for i := words.from; i < words.to; i++ {
		word := doc.Word(i)
		switch {
		case !isCapitalised(word):
			if !nameParticles[word] || i == words.from {
				return false
			}
		case !c.opensSentence[i] || c.capitalised[word]:
			capitals++
		}
	}
	return capitals > 1 || capitals == 1 && !c.german
}
