package resolver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
	"referent/internal/nlp/segment"
	"referent/internal/resolver"
)

func exampleIn(language, marked string) resolver.Example {
	e := example(marked)
	e.Document.Language, e.Document.Tokens = language, nil
	return must(e, segment.Document(e.Document))
}

func linked(doc *annotation.Document, layer *annotation.Layer) []string {
	return slices.DeleteFunc(chains(doc, layer), func(chain string) bool { return !strings.Contains(chain, "|") })
}

func TestTheChineseRules(t *testing.T) {
	for marked, want := range map[string][]string{
		"[北京大学|ORG]位于[北京|GPE]。[北大|ORG]很有名。":                       {"ORG: 北京大学 | 北大"},
		"[李明|PER]见到了[张女士|PER]。[她|PER]很高兴，[他|PER]也笑了。":             {"PER: 李明 | 他", "PER: 张女士 | 她"},
		"[李明|PER]批评了[他|PER]。":                                     nil,
		"[学生们|PER]见到了[李明|PER]。[他们|PER]很高兴。":                       {"PER: 学生们 | 他们"},
		"[总统|PER][林肯|PER]说：“[我|PER]同意。”":                          {"PER: 总统 | 林肯 | 我"},
		"[李明|PER]加入了[华为|ORG]。[该公司|ORG]在[深圳|GPE]。":                 {"ORG: 华为 | 该公司"},
		"[比尔·克林顿|PER]来了。[克林顿|PER]笑了。[希拉里·克林顿|PER]也来了。":            {"PER: 比尔·克林顿 | 克林顿"},
		"[李明|PER]走了。" + strings.Repeat("天气很好。", 8) + "[他|PER]是谁？": nil,
	} {
		e := exampleIn("zh", marked)
		contents := e.Layer.Contents()
		for i, m := range contents.Mentions {
			switch words := e.Document.Text.Phrase(m.Span); {
			case strings.ContainsAny(words, "他她我"):
				contents.Mentions[i].Level = annotation.Pronoun
			case strings.ContainsAny(words, "们统该"):
				contents.Mentions[i].Level = annotation.Nominal
			default:
				contents.Mentions[i].Level = annotation.Name
			}
		}
		given := resolver.Given{Layer: must(annotation.NewLayer(len(e.Document.Text), contents)), Stages: resolver.Stages{Types: true}}
		proposal := must(must(resolver.Open(resolver.Chinese)).Propose(t.Context(), e.Document, given))
		if diff := cmp.Diff(strings.Join(want, "\n"), strings.Join(linked(proposal.Document, proposal.Layer), "\n")); diff != "" {
			t.Errorf("%s: %s", marked, diff)
		}
	}
}

func TestRulesNeedNoChain(t *testing.T) {
	recipe := must(resolver.Open(resolver.Chinese)).Recipe
	model := train(t, &recipe, []resolver.Example{exampleIn("zh", "[李明|PER]住在[上海|GPE]。")}, resolver.TrainOptions{})
	doc := exampleIn("zh", "林肯访问了南京。林肯喜欢南京。").Document
	if diff := cmp.Diff([]string{"PER: 林肯 | 林肯", "GPE: 南京 | 南京"}, chains(resolve(t, model, doc, nil))); diff != "" {
		t.Error(diff)
	}
}

func TestALanguageWithNoModelIsLearnedWithoutTrees(t *testing.T) {
	for language, c := range map[string]struct{ pattern, names string }{
		"de": {"Gestern kaufte [%|PER] [ein Boot|VEH]. Heute verkauft [sie|PER] [das Boot|VEH] wieder.", "Anna Greta Lena Marta Ilse"},
		"ar": {"أمس اشترت [%|PER] [قاربا|VEH]. اليوم تبيع [هي|PER] [القارب|VEH] ثانية.", "ليلى مريم سارة هدى نور"},
		"th": {"เมื่อวาน[%|PER]ซื้อ[เรือ|VEH] วันนี้[เธอ|PER]ขาย[เรือ|VEH]แล้ว", "มาลี สุดา นารี ดารา มานี"},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			var examples []resolver.Example
			for name := range strings.FieldsSeq(c.names) {
				examples = append(examples, exampleIn(language, strings.Replace(c.pattern, "%", name, 1)))
			}
			unseen := examples[4]
			model := train(t, must(resolver.LoadRecipe("ranker")), examples[:4], resolver.TrainOptions{})
			if diff := cmp.Diff(chains(unseen.Document, unseen.Layer), chains(resolve(t, model, unseen.Document, nil))); diff != "" {
				t.Error(diff)
			}
			if !model.Supports(language) || model.Supports("en") {
				t.Errorf("the model is for %q", model.Languages)
			}
		})
	}
}

func BenchmarkChinese(b *testing.B) {
	model := must(resolver.Open(resolver.Chinese))
	doc := &annotation.Document{Language: "zh", Text: annotation.Text(strings.Repeat("北京大学校长王明访问了上海。他说，这所大学将在该市建立研究所，学生们都很高兴。", 500))}
	tokens := 0
	for b.Loop() {
		tagged, _ := resolve(b, model, doc, nil)
		tokens += len(tagged.Tokens)
	}
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}
