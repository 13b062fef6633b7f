package conll2012_test

import (
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format/conll2012"
	"referent/internal/format/corefud"
	kit "referent/internal/format/formattest"
)

func TestAnEditChangesOnlyTheCoreferenceColumn(t *testing.T) {
	for _, text := range []string{strings.SplitAfter(task, "#end document\n")[0], typed, bare} {
		item := kit.Read(t, kit.Files{"d.conll": text})[0]
		item.Document.Name = "d"
		want := kit.Files{"d.conll": text}
		kit.Equal(t, "reprinted", contract.Reprints(t, item), want)
	}
	item := kit.Read(t, kit.Files{"d.conll": bare})[0]
	item = kit.Edited(t, item, func(c *annotation.Contents) { c.Mentions[1].Span[0].Start = 4 })
	files, losses := kit.Write(t, conll2012.Format, item)
	kit.Equal(t, "file", files["tale.conll"], strings.NewReplacer("saw\t_\t", "saw\t_\t(0", "herself\t_\t(0)", "herself\t_\t0)").Replace(bare))
	kit.Equal(t, "losses", losses, nil)
}

func TestADocumentOfAnotherFormatGetsTwelveColumns(t *testing.T) {
	item := kit.Read(t, kit.Files{"d.conll": task})[0]
	item.Document.Name, item.Document.Source = "the sale", annotation.Source{}
	item.Document.Sentences[1].Phrases, item.Document.Tokens[6].XPOS = "", ""
	files, losses := kit.Write(t, conll2012.Format, item)
	kit.Equal(t, "file", strings.ReplaceAll(files["the sale.conll"], "\t", " "), `#begin document (the sale); part 000
the_sale 0 0 Zoé NNP (TOP(S(NP*) - - - Host (PERSON) (4)
the_sale 0 1 sold VBD (VP* sell - - Host * -
the_sale 0 2 her PRP$ (NP* - - - Host * (9|(4)
the_sale 0 3 boat NN *)) - - - Host * 9)
the_sale 0 4 . . *)) - - - Host * -

the_sale 0 0 It PRP * - - - Guest1 * (9)
the_sale 0 1 sank XX * sink - - Guest1 * -

#end document
`)
	kit.Equal(t, "losses", kit.Said(losses), []string{
		"1 × missing part number written as 000", "1 × missing phrase tree written as *", "1 × missing part of speech written as XX",
	})
}

func TestOddSpansAreFittedAndReported(t *testing.T) {
	item := kit.Read(t, kit.Files{"d.conll": block("0 aa (1", "1 bb 1)", "2 cc -", "3 dd -")})[0]
	item = kit.Edited(t, item, func(c *annotation.Contents) {
		for id, span := range map[annotation.MentionID]annotation.Span{
			"crossing": {{Start: 3, End: 8}}, "empty": {{Start: 2, End: 2}}, "inside": {{Start: 9, End: 10}},
			"parted": {{Start: 0, End: 2}, {Start: 6, End: 8}}, "twin": {{Start: 0, End: 5}},
		} {
			c.Mentions = append(c.Mentions, annotation.Mention{ID: id, Span: span, Entity: "e1"})
		}
		c.Mentions[slices.IndexFunc(c.Mentions, func(m annotation.Mention) bool { return m.ID == "parted" })].Head = annotation.Span{{Start: 0, End: 2}}
	})
	files, losses := kit.Write(t, conll2012.Format, item)
	kit.Equal(t, "file", files["d.conll"], block("0 aa (1|(1)", "1 bb 1)", "2 cc (1)", "3 dd (1)"))
	kit.Equal(t, "losses", kit.Said(losses), []string{
		"1 × mention without words left out empty",
		"1 × mention of the same words as another of its entity left out twin",
		"1 × discontinuous mention cut to the part with its head parted",
		"1 × head left out parted",
		"1 × mention that crosses another of its entity cut to its head crossing",
		"1 × mention fitted to whole words inside",
	})
}

func TestPhraseTreesReachCorefUD(t *testing.T) {
	item := kit.Read(t, kit.Files{"d.conll": task})[0]
	files, _ := kit.Write(t, corefud.Format, item)
	kit.Equal(t, "sentences", kit.Read(t, files)[0].Document.Sentences, item.Document.Sentences)
}
