package mmax2_test

import (
	"fmt"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format/catalog"
	kit "referent/internal/format/formattest"
	"referent/internal/format/mmax2"
)

// bart is a document as BART lays it out, with its candidates, gold chains and any further levels.
func bart(levels ...string) kit.Files {
	files := kit.Files{
		"a.mmax": "<mmax_project><words>a_words.xml</words></mmax_project>",
		"Basedata/a_words.xml": `<words><word id="word_1">Ann</word><word id="word_2">met</word><word id="word_3">Bo</word>` +
			`<word id="word_4">and</word><word id="word_5">smiled</word><word id="word_6">herself</word></words>`,
	}
	levels = append([]string{
		"markable", `<markable id="markable_1" span="word_1" label="enamex"/>`,
		"coref", `<markable id="markable_1" span="word_1" coref_set="set_1" speaker_set="set_2"/>` +
			`<markable id="markable_2" span="word_3" speaker_set="set_2"/><markable id="markable_3" span="word_6" coref_set="set_1"/>`,
	}, levels...)
	for i := 0; i < len(levels); i += 2 {
		files["markables/a_"+levels[i]+"_level.xml"] = "<markables>" + levels[i+1] + "</markables>"
	}
	return files
}

const response = `<markable id="markable_1" span="word_3" coref_set="set_0" min_ids="word_3"/>` +
	`<markable id="markable_2" span="word_6" coref_set="set_0" dir_antecedent="markable_1"/>`

func TestBARTsResponseLevel(t *testing.T) {
	files := bart("response", response)
	gold := kit.Import(t, files, catalog.Options{})
	kit.Same(t, kit.Chains(gold.Items[0]), []string{"Ann|herself", "Bo"})
	kit.Says(t, gold.Warnings, `"speaker_set" have no known meaning`, `the level "response" is only carried along`)
	kit.Says(t, []string{fmt.Sprint(gold.Choices)}, "[{coref  false} {markable  false} {response  true}]")

	system := kit.Import(t, files, kit.Choosing("mmax2.level", "response"))
	kit.Says(t, system.Warnings, `the level "coref" is only carried along`)
	kit.Same(t, kit.Chains(system.Items[0]), []string{"Bo|herself"})
	m := system.Items[0].Layer.Mention("markable_2")
	kit.Same(t, m.Status, annotation.Suggested)
	kit.Same(t, m.First().Antecedents, []annotation.MentionID{"markable_1"})

	kit.Says(t, kit.Import(t, files, kit.Choosing("mmax2.level", "np")).Faults, `a.mmax: it has no level "np"; those that may hold mentions are coref, response, markable`)
}

func TestASystemsChainsGoBesideTheGoldOnes(t *testing.T) {
	item := kit.Import(t, bart(), kit.Choosing("mmax2.level", "response")).Items[0]
	kit.Same(t, kit.Chains(item), nil)
	item = kit.Edited(t, item, func(c *annotation.Contents) {
		c.Entities = []annotation.Entity{{ID: "set_0"}}
		for i, token := range []int{2, 5} {
			span := annotation.Span{item.Document.Tokens[token].Range}
			c.Mentions = append(c.Mentions, annotation.Mention{
				ID: annotation.MentionID(fmt.Sprint("markable_", i+1)), Span: span, Head: span, Entity: "set_0",
				Level: []annotation.Level{annotation.Name, annotation.Pronoun}[i], Status: annotation.Suggested,
			})
		}
	})
	files, losses := kit.Write(t, mmax2.Format, item)
	kit.Same(t, losses, nil)
	written := files["markables/a_response_level.xml"]
	kit.Same(t, strings.HasPrefix(written, `<?xml version="1.0" encoding="UTF-8"?>`), true)
	kit.Says(t, []string{written}, `<markable id="markable_2" span="word_6" mmax_level="response" min_ids="word_6" coref_set="set_0" dir_antecedent="markable_1"/>`)
	kit.Same(t, kit.Chains(kit.Import(t, files, catalog.Options{}).Items[0]), []string{"Ann|herself", "Bo"})
	kit.Same(t, kit.Chains(kit.Import(t, files, kit.Choosing("mmax2.level", "response")).Items[0]), []string{"Bo|herself"})
}

func TestChoosingTheChain(t *testing.T) {
	got := kit.Import(t, bart(), kit.Choosing("mmax2.chain", "speaker_set"))
	kit.Same(t, kit.Chains(got.Items[0]), []string{"Ann|Bo", "herself"})
	kit.Says(t, got.Warnings, `"coref_set" have no known meaning`)
	kit.Says(t, []string{fmt.Sprint(got.Choices)}, "[{coref_set  false} {speaker_set  false}]")

	merged := kit.Edited(t, got.Items[0], func(c *annotation.Contents) { c.Mentions[2].Entity, c.Entities = c.Entities[0].ID, c.Entities[:1] })
	files, _ := kit.Write(t, mmax2.Format, merged)
	kit.Same(t, kit.Chains(kit.Import(t, files, kit.Choosing("mmax2.chain", "speaker_set")).Items[0]), []string{"Ann|Bo|herself"})
	kit.Same(t, kit.Chains(kit.Import(t, files, catalog.Options{}).Items[0]), []string{"Ann|herself", "Bo"})

	absent := kit.Import(t, bart(), kit.Choosing("mmax2.chain", "other"))
	kit.Same(t, kit.Chains(absent.Items[0]), []string{"Ann", "Bo", "herself"})
	kit.Says(t, absent.Warnings[:1], `has no set or pointer "other"`)
}

func BenchmarkFormat(b *testing.B) { kit.Benchmark(b, mmax2.Format) }
