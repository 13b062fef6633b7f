package e2e

import "testing"

func TestCheckAReadingThenRelease(t *testing.T) {
	t.Parallel()
	_, page := start(t)
	c := page.createProject("Quarrel")
	page.importFiles("#files", writeFile(t, "quarrel.jsonlines", []byte(`{"doc_key":"quarrel_0","sentences":[["Ann","met","Bea","and","she","left"]],`+
		`"clusters":[[[0,0],[4,4]]],"predicted_clusters":[[[2,2],[4,4]]]}`)))
	check(t, differs("documents before the choice", len(c.documents("")), 0))
	page.follow(".job a", "Check the reading")
	page.wantTexts("#results .quoted span", "Ann", "she")
	auditor(t)(page, "a preview")
	page.choose(`[name$=".chains"]`, "a system's output, as suggestions")
	page.wantTexts("#results .quoted span", "Bea", "she")
	page.follow("button", "Import 1 file")
	page.jobsEnded()
	c.document("quarrel").wantChains("Bea = she")

	page.visit(c.path("/releases"))
	page.fill("[name=name]", "1.0")
	page.follow("button", "Make the release")
	page.jobsEnded()
	page.see("#releases", "1.0")
}
