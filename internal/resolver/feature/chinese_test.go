package feature

import (
	"slices"
	"testing"

	"referent/annotation"
	"referent/internal/learn"
	"referent/internal/nlp"
	"referent/internal/nlp/lexicon"
	"referent/internal/nlp/mention"
	"referent/internal/nlp/nlptest"
)

var chineseLexicon, _ = lexicon.TrainChinese(learn.Session{}, []lexicon.Name{{Text: "王明", Kind: "PER"}, {Text: "南京大学", Kind: "ORG"}})

// chinesePhrases is like phrasesOf, and takes each mention's level and type.
func chinesePhrases(sentence int, words string) func(first, last int, level annotation.Level, kind string) *Profile {
	tree := nlp.NewTree(nlptest.Sentence(words))
	return func(first, last int, level annotation.Level, kind string) *Profile {
		p := mention.PhraseOf(tree, mention.Words{First: first, Last: last})
		d := mention.Description{Head: mention.Words{First: p.Anchor, Last: p.Anchor}, Level: level, Type: kind, Types: []float64{1}}
		if level == annotation.Name {
			d.Head = p.Words
		}
		return NewProfile(tree, p, d, Setting{Sentence: sentence}, chineseLexicon)
	}
}

func TestEachRowOfChenAndHaciogluInChinese(t *testing.T) {
	said := chinesePhrases(0, "校长/NOUN/NN/3/appos 王/PROPN/NNP/3/nmod 丽/PROPN/NNP/7/nsubj 在/VERB/VV/7/acl 北京/PROPN/NNP/6/nmod 大学/NOUN/NN/4/obj 演讲/VERB/VV/0/root")
	likes := chinesePhrases(1, "她/PRON/PRP/3/det 的/PART/DEC/1/case:dec 学生们/NOUN/NN/4/nsubj 喜欢/VERB/VV/0/root 这/DET/DT/6/det 所/NOUN/NNB/7/nmod 大学/NOUN/NN/4/obj")
	others := chinesePhrases(2, "北大/PROPN/NNP/0/root 王丽/PROPN/NNP/1/conj 自己/PRON/PRD/1/conj 北京/PROPN/NNP/1/conj 大学/NOUN/NN/1/conj UN/X/FW/1/conj")
	head, wang, university := said(0, 0, annotation.Nominal, "PER"), said(1, 2, annotation.Name, "PER"), said(4, 5, annotation.Name, "ORG")
	her, students, this := likes(0, 0, annotation.Pronoun, "PER"), likes(0, 2, annotation.Nominal, "PER"), likes(4, 6, annotation.Nominal, "ORG")
	short, wangAgain, self := others(0, 0, annotation.Name, "ORG"), others(1, 1, annotation.Name, "PER"), others(2, 2, annotation.Pronoun, "PER")
	city, plain, latin := others(3, 3, annotation.Name, "GPE"), others(4, 4, annotation.Nominal, "ORG"), others(5, 5, annotation.Name, "ORG")

	type values = []learn.Value
	h, both := learn.Hash, func(a, b learn.Value) learn.Value { return a.With(0).With(b) }
	tested := map[string]bool{}
	for _, c := range []struct {
		extractor           string
		anaphor, antecedent *Profile
		want                values
	}{
		{"CH_Spelling", this, university, values{h("大学"), h("北京大学"), 0, both(h("NN"), h("NN"))}},
		{"CH_MentionType", her, wang, values{both(h(string(annotation.Pronoun)), h(string(annotation.Name)))}},
		{"CH_EntityType", this, wang, values{both(h("ORG"), h("PER"))}},
		{"CH_Gazetteer", head, university, values{both(h("PER"), h("ORG"))}},
		{"CH_LowerCase", latin, wang, values{h("un"), h("王丽")}},
		{"CH_Capitals", latin, wang, values{both(1, 0)}},
		{"CH_Definite", this, plain, values{both(1, 0)}},
		{"CH_Morphology", her, wang, values{both(h("feminine"), h("feminine")), both(learn.Value(singular), learn.Value(singular)), both(1, 0), 0}},
		{"CH_Morphology", self, students, values{both(h(""), h("")), both(0, learn.Value(plural)), 0, both(1, 0)}},
		{"CH_Dependency", this, wang, values{h("喜欢"), h("演讲"), both(h("VERB"), h("VERB")), both(h("obj"), h("nsubj"))}},
		{"CH_Possessive", students, her, values{both(2, 1)}},
		{"CH_Verb", students, university, values{h("喜欢"), h("演讲")}},
		{"CH_Preposition", this, university, values{both(0, 1)}},
		{"CH_StringMatch", wangAgain, wang, values{1, 1, 1, 1, 3}},
		{"CH_StringMatch", city, university, values{0, 0, 1, 0, 1}},
		{"CH_StringMatch", plain, university, values{0, 0, 0, 1, 1}},
		{"CH_StringMatch", plain, this, values{1, 1, 1, 1, 3}},
		{"CH_Distance", university, head, values{5, 0, 2}},
		{"CH_Acronym", short, university, values{1}},
		{"CH_Acronym", city, university, values{0}},
		{"CH_Apposition", wang, head, values{1}},
		{"CH_Apposition", university, wang, values{0}},
	} {
		tested[c.extractor] = true
		if got := rowOf(c.extractor, Pair{Anaphor: c.anaphor, Antecedent: c.antecedent, Distance: 2}); !slices.Equal(got, c.want) {
			t.Errorf("%s of %s and %s gave %v, want %v", c.extractor, c.anaphor.traits().head, c.antecedent.traits().head, got, c.want)
		}
	}
	if len(tested) != len(chenHacioglu) {
		t.Errorf("%d rows are tested", len(tested))
	}
}

func TestShortFormsOfChineseNames(t *testing.T) {
	name := func(text, kind string) *Profile {
		return chinesePhrases(0, text+"/PROPN/NNP/0/root")(0, 0, annotation.Name, kind)
	}
	for _, c := range []struct {
		short, long, kind string
		want              bool
	}{
		{"中科院", "中国科学院", "ORG", true}, {"人大", "全国人民代表大会", "ORG", true}, {"华为", "华为公司", "ORG", true},
		{"美", "美国", "GPE", true}, {"加州", "美国加州", "GPE", true}, {"美国", "美国加州", "GPE", false}, {"大北", "北京大学", "ORG", false},
		{"王", "王小明", "PER", true}, {"小明", "王小明", "PER", true}, {"王明", "王小明", "PER", false}, {"林肯", "亚伯拉罕·林肯", "PER", true},
	} {
		if got := abbreviates(name(c.short, c.kind), name(c.long, c.kind)); got != c.want {
			t.Errorf("%s for %s: got %t", c.short, c.long, got)
		}
	}
}
