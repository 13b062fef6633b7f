package e2e

import (
	"testing"

	"referent/internal/knowledge/wikipedia/wikipediatest"
)

func TestADumpIsUploadedAskedAndLinkedTo(t *testing.T) {
	t.Parallel()
	audit := auditor(t)
	c, page := startDemo(t)
	dump := wikipediatest.Dump(wikipediatest.Examples + "@ Tomas Orrel (politician)\n[[Category:Mayors]]\n")

	page.visit(c.path("/knowledge"))
	page.see("[data-source=wikipedia]", "Absent")
	page.importFiles("#files", writeFile(t, "dump.xml", []byte(dump)))
	page.see("[data-source=wikipedia]", "4 redirects")
	page.importFiles("#files", writeFile(t, "cut.xml", []byte(dump[:900])))
	page.see(".job", "the dump is cut short")
	page.see("[data-source=wikipedia]", "from dump.xml")

	page.fill("[name=first]", "NBA")
	page.fill("[name=second]", "league")
	page.click("#comparison button", "Compare")
	page.see("#answers", "NBA is a league")
	page.see("#answers", "Pattern counts absent")
	audit(page, "the knowledge page")

	page.visit(c.path("/entity?id=" + string(c.document("sea-wall-vote").links(orrel)[0].CorpusEntity.ID)))
	page.see("#wikipedia-titles", "Mayors")
	audit(page, "suggested titles")
	page.click("#wikipedia-titles button", "Link")
	page.see("#identifiers", "Tomas_Orrel_(politician)")
	page.wantCount("#wikipedia-titles", 0)
}
