package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
	"referent/internal/testenv"
)

// wantRelations waits until exactly these are stored.
func (d document) wantRelations(want ...string) {
	d.tb.Helper()
	eventually(d.tb, func() error {
		var got []string
		layer := d.layer()
		for _, r := range layer.Relations() {
			from, to := d.text.Phrase(layer.Mention(r.From).Span), d.text.Phrase(layer.Mention(r.To).Span)
			got = append(got, strings.TrimSpace(fmt.Sprint(from, " ", r.Subtype, " ", to, " ", r.Status)))
		}
		slices.Sort(got)
		return differs("the stored relations", got, want)
	})
}

func TestRelationsFromSuggestionToAPF(t *testing.T) {
	t.Parallel()
	const text = "Nora Vale works for Harbour Bank. She is married to Tom Reed. Acme is based in Leeds."
	s, page := start(t)
	c := s.newCorpus("News", "ace2005", map[string]string{"story.txt": text})
	d := c.document("story")
	d.addChain("Nora Vale", "She")
	for _, words := range []string{"Harbour Bank", "Tom Reed", "Acme", "Leeds"} {
		d.addChain(words)
	}
	for words, kind := range map[string]string{"Nora Vale": "PER", "Harbour Bank": "ORG", "Tom Reed": "PER", "Acme": "ORG", "Leeds": "GPE"} {
		m := d.mention(words)
		d.edit(annotation.Edit{Op: annotation.OpDescribeEntity, Entity: m.Entity, Values: annotation.Values{Type: &kind}},
			annotation.Edit{Op: annotation.OpDescribeMentions, Mentions: []annotation.MentionID{m.ID}, Values: annotation.Values{Level: new(annotation.Name)}})
	}
	watcher := s.newTab()
	watcher.open(d)
	watcher.click(".side-tabs button", "Relations")
	page.open(d)

	page.press("S")
	d.wantRelations("Acme Org-Location Leeds suggested", "Nora Vale Employment Harbour Bank suggested", "She Family Tom Reed suggested")
	watcher.wantCount(".relations [data-status]", 3)
	page.wantCount(".relations [data-status]", 3)

	// By keyboard: confirm one, change the next, delete the last, and add another.
	page.press("G")
	page.wantSelected("ORG-AFF")
	page.press(kb.Enter + "t31.")
	page.wantSelected("GEN-AFF")
	page.press(kb.Delete + "u")
	page.wantSelected("GEN-AFF")
	page.press("US")
	page.see(".toast", "no new relations")
	page.pick("Acme")
	page.press("g" + "harb" + kb.Enter + "22r")
	d.wantRelations("Harbour Bank Subsidiary Acme", "Nora Vale Employment Harbour Bank", "She Business Tom Reed")
	page.press("u")
	d.wantRelations("Acme Subsidiary Harbour Bank", "Nora Vale Employment Harbour Bank", "She Business Tom Reed")

	// By mouse: add one, and turn another to a different entity.
	page.pick("Tom Reed")
	page.click("#entity-relations button", "Relate to")
	page.clickWords("Leeds")
	page.click(".asking button", "PHYS")
	page.click(".asking button", "Located")
	page.click("#relations .relation", "Employment")
	page.click(`#relation button[title="Change what it leads to"]`, "")
	page.clickWords("Acme")
	d.wantRelations("Acme Subsidiary Harbour Bank", "Nora Vale Employment Acme", "She Business Tom Reed", "Tom Reed Located Leeds")
	watcher.wantTexts(".relations .kind", "ORG-AFF · Employment", "PER-SOC · Business", "PHYS · Located", "PART-WHOLE · Subsidiary")

	page.press("H")
	page.see(".timeline", "Deleted the relation GEN-AFF · Org-Location from “Acme” to “Leeds”")
	page.press(kb.Escape)
	t.Run("accessible", func(t *testing.T) { auditor(t)(page, "a relation") })

	exported := c.export("apf")
	archive, err := zip.NewReader(bytes.NewReader(exported), int64(len(exported)))
	check(t, err)
	apf, err := fs.ReadFile(archive, "story.apf.xml")
	check(t, err)
	check(t, differs("relations, and their mentions", []int{bytes.Count(apf, []byte("<relation ")), bytes.Count(apf, []byte("<relation_mention "))}, []int{4, 1}))
	lint := exec.Command(testenv.Program(t, "xmllint"), "--noout", "--nonet", "--dtdvalid", testenv.Shared(t, "formats/ace-apf/samples/cogcomp/ace2005/apf.v5.1.1.dtd"), "-")
	lint.Stdin = bytes.NewReader(apf)
	if output, err := lint.CombinedOutput(); err != nil {
		t.Errorf("xmllint: %v\n%s", err, output)
	}
}

func TestASchemeWithoutRelationTypesShowsNothingOfThem(t *testing.T) {
	t.Parallel()
	_, page := startWith(t, story, []string{ada}, []string{miller})
	page.pick(ada)
	page.press("gG?")
	page.wantTexts(".key-sheet h3", "Review", "Link", "Move", "Mentions", "Entities", "Other")
	page.wantCount(".side-tabs, #entity-relations, .asking", 0)
}
