package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestChineseFromImportToExport(t *testing.T) {
	t.Parallel()
	s, page := start(t)
	c := s.newCorpus("中文", "ace2005", map[string]string{"news.txt": "𠮷字很少见。北京大学校长王明访问了上海。他说，新的图书馆明年开放，汽车不能进入。"})

	page.visit(c.path(""))
	page.follow("button", "Pre-annotate")
	page.jobsEnded()
	page.see(".job", "Skipped 1 document in a language or script with no model")
	page.follow("td.language a", "Not set")
	page.choose("#document-language select", "Chinese")
	page.follow("#document-language button", "Save")
	page.visit(c.path(""))
	page.wantTexts("td.language", "Chinese")
	page.follow("button", "Pre-annotate")
	page.jobsEnded()

	d := c.document("news")
	page.open(d)
	page.wantCount("#text[lang=zh]", 1)
	check(t, differs("the entity of 他", d.mention("他").Entity, d.mention("王明").Entity))

	// A drag over one character takes the whole word.
	page.dragWords("汽")
	page.wantSelected("汽车")
	page.saved()
	page.press(kb.Escape)
	exported := map[string]bool{}
	for _, words := range exportedWords(t, c.export("apf"), "news") {
		exported[words] = true
	}
	if !exported["汽车"] || !exported["王明"] {
		t.Errorf("the offsets of the export give %v", exported)
	}
}
