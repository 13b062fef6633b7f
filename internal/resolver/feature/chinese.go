package feature

import (
	"slices"
	"strings"
	"unicode"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/mention"
)

// This file reads the profile of a Chinese mention. It goes by characters where
// it can, since a name is not always cut into the same words.

var chinesePronouns = func() map[string]pronoun {
	byWord := map[string]pronoun{}
	for words, p := range map[string]pronoun{
		"我 本人": pronouns["i"], "我们 咱们 我們": pronouns["we"], "你 您 妳 你们 你們": pronouns["you"],
		"他": pronouns["he"], "她": pronouns["she"], "它": pronouns["it"], "他们 她们 他俩 他們 她們": pronouns["they"],
		"它们 它們":          {family: pronouns["they"].family, person: 3, number: plural, gender: lexicon.Neuter},
		"这里 那里 这儿 那儿 当地": pronouns["here"],
		"其":              {family: learn.Hash("其"), person: 3},
		"自己 自身":          {family: chineseSelf, person: 3},
	} {
		for word := range strings.FieldsSeq(words) {
			byWord[word] = p
		}
	}
	return byWord
}()

var chineseSelf = learn.Hash("自己")

// IsChinesePronoun reports whether a word is one of the pronouns that the extractors know.
func IsChinesePronoun(word string) bool { return chinesePronouns[word].person > 0 }

// chineseDeterminers go by how a mention begins. A longer one comes before its own start.
var chineseDeterminers = []struct {
	starts string
	form   form
	number number
}{
	{"这些 那些 这两 这几", demonstrative, plural},
	{"这 那 该 此", demonstrative, singular},
	{"一些 许多 很多 不少 所有 部分 其他 各 每 多 几", quantified, plural},
	{"一 某 另", indefinite, singular},
}

const chineseClassifiers = "个位名家所座条间支"

var chinesePrepositions = strings.Fields("在 从 向 对 给 于 到 由 与 跟 把 被")

// readChinese replaces what the English rules made of the mention.
func (p *Profile) readChinese(words *lexicon.Model) {
	text, head := strings.ToLower(p.spell(p.First, p.Last)), strings.ToLower(p.spell(p.Head.First, p.Head.Last))
	p.pronoun, p.name, p.number = chinesePronouns[p.anchor().Text], nil, eitherNumber
	stripped := text
	switch {
	case p.pronoun.person > 0:
		p.form, p.number = pronominal, p.pronoun.number
	case p.Level == annotation.Name:
		p.form, p.number, p.stem = proper, singular, learn.Hash(head)
		p.name = strings.FieldsFunc(head, func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSpace(r) })
	default:
		stripped = p.readChineseDeterminer(text)
	}
	if p.form != pronominal && (p.coordinated || strings.HasSuffix(text, "们")) {
		p.number = plural
	}
	p.text, p.stripped, p.core = learn.Hash(text), learn.Hash(stripped), learn.Hash(stripped)
	if p.form == proper {
		p.core = p.stem
	}
	p.gender = p.findChineseGender(head, words)
}

// readChineseDeterminer returns the text without 这位, 该 and the like.
func (p *Profile) readChineseDeterminer(text string) string {
	p.form = bare
	if count := p.Tree.At(p.First); count.UPOS.Name == "NUM" && p.First < p.Anchor && !strings.HasPrefix(text, "第") && p.Tree.At(p.First+1).Text != "年" {
		p.form, p.number = quantified, plural
	}
	for _, d := range chineseDeterminers {
		for start := range strings.FieldsSeq(d.starts) {
			rest, found := strings.CutPrefix(text, start)
			// 多 and 一 begin many nouns, so they must be a word, or have a classifier.
			noun := strings.TrimLeft(rest, chineseClassifiers)
			if !found || rest == "" || d.form != demonstrative && p.first().Text != start && noun == rest {
				continue
			}
			if p.form, p.number = d.form, d.number; d.form != demonstrative {
				return text
			}
			if noun == "" {
				return rest
			}
			return noun
		}
	}
	if p.hasChinesePossessor() {
		p.form = possessed
	}
	return text
}

func (p *Profile) findChineseGender(head string, words *lexicon.Model) lexicon.Gender {
	switch {
	case p.form == pronominal:
		return p.pronoun.gender
	case !p.person:
		return lexicon.Neuter
	case p.number == plural:
		return lexicon.Unknown
	}
	// A title follows the name, as in 王女士, and may be cut as one word with it.
	letters := []rune(head)
	for _, title := range []string{string(letters[max(len(letters)-2, 0):]), p.Tree.At(p.Head.Last + 1).Text} {
		if p.form == proper && slices.Contains([]string{"先生", "女士", "小姐", "夫人", "太太"}, title) {
			return words.GenderOf(lexicon.Word{Text: title})
		}
	}
	return words.GenderOf(lexicon.Word{Text: head, IsName: p.form == proper})
}

// possessesInChinese holds for 他的书, and for 他父亲, which needs no 的.
func (p *Profile) possessesInChinese() bool {
	next := p.Tree.At(p.Last + 1)
	return next.Text == "的" || p.IsPronoun() && p.anchor().Parent > p.Anchor && p.governor().UPOS.Name != "VERB" && mention.IsNominal(next)
}

func (p *Profile) hasChinesePossessor() bool {
	for i := max(p.First+1, p.Anchor-longest); i <= p.Anchor; i++ {
		if before := p.Tree.At(i - 1); IsChinesePronoun(before.Text) || p.Tree.At(i).Text == "的" && mention.IsNominal(before) {
			return true
		}
	}
	return false
}

// chineseTraits replaces the traits that English words and labels decide.
func (p *Profile) chineseTraits(t *traits) {
	isPreposition := func(i int) learn.Value {
		return learn.Flag(p.Tree.At(i).UPOS.Name == "ADP" || slices.Contains(chinesePrepositions, p.Tree.At(i).Text))
	}
	t.values[possessivePronoun] = learn.Flag(p.IsPronoun() && p.possessesInChinese())
	t.values[reflexivePronoun] = learn.Flag(p.pronoun.family == chineseSelf)
	t.values[possession] = learn.Flag(p.possessesInChinese()) | learn.Flag(p.hasChinesePossessor())<<1
	t.values[prepositions] = isPreposition(p.First-1) | isPreposition(p.Last+1)<<1
	if noun := mention.ChineseNoun(p.Tree, p.Anchor); noun != "" && !p.IsName() {
		t.values[gazetteer] = learn.Hash(noun)
	}
}

// genericEndings can be left off a name.
var genericEndings = strings.Fields("省 市 县 区 州 镇 村 公司 有限公司 股份有限公司 集团 大学 银行 队")

// shortensInChinese holds for 北大 and 北京大学, 华为 and 华为公司, 美 and 美国, and 王 or 小明 and 王小明.
func shortensInChinese(short, long *Profile) bool {
	s, l := strings.Join(short.name, ""), strings.Join(long.name, "")
	few, many := []rune(s), []rune(l)
	if len(few) == 0 || len(few) >= len(many) || !unicode.Is(unicode.Han, few[0]) || short.person != long.person {
		return false
	}
	rest, isStart := strings.CutPrefix(l, s)
	switch {
	case short.person && len(long.name) > 1:
		return slices.Contains(long.name, s)
	case short.person:
		return len(many) <= 3 && (len(few) == 1 && isStart || len(few) == 2 && strings.HasSuffix(l, s))
	case len(few) == 1:
		return isStart && annotation.ACEType(short.Type) == "GPE" && long.Type == short.Type
	case strings.Contains(l, s): // 北京 is not 北京大学, nor is 美国 美国加州.
		return short.Type == long.Type && (isStart && slices.Contains(genericEndings, rest) || strings.HasSuffix(l, s))
	}
	opensAlike := few[0] == many[0]
	for _, r := range many {
		if len(few) > 0 && few[0] == r {
			few = few[1:]
		}
	}
	return len(few) == 0 && (opensAlike || short.Type == long.Type)
}

// apposedInChinese holds for a noun right before a name of its type, as in 校长王明,
// or after a person's, as in 王明校长. Chinese sets no comma between them.
func apposedInChinese(a, b *Profile) bool {
	if a.Head.First < b.Head.First {
		a, b = b, a
	}
	touching := a.Tree == b.Tree && b.Head.Last+1 == a.Head.First
	return touching && a.Type == b.Type && !a.IsPronoun() && !b.IsPronoun() && a.IsName() != b.IsName() && (a.IsName() || a.person && !b.isKinOf(a))
}

// isKinOf holds for the name in 王明父亲, which is a possessor.
func (p *Profile) isKinOf(noun *Profile) bool {
	return strings.ContainsAny(noun.anchor().Text, "父母爸妈儿妻兄弟姐妹哥友") || noun.anchor().Text == "丈夫"
}
