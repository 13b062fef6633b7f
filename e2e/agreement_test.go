package e2e

import "testing"

func TestAgreementLeadsToTheComparison(t *testing.T) {
	t.Parallel()
	c, page := startDemo(t)
	page.visit(c.path(""))
	page.follow(".tabs a", "Agreement")
	page.see(".heat-map caption", "MASI")

	wantAnswer(page, true, `() => {
		const measure = document.querySelector("#measure");
		measure.value = "conll";
		return measure.dispatchEvent(new Event("change", { bubbles: true }));
	}`)
	page.see(".heat-map caption", "CoNLL")
	page.reload()
	page.see(".heat-map caption", "CoNLL")

	page.follow(".heat-map a", "")
	page.see(".facts", "Model A and Model B")
	page.follow(".disagreement .excerpt", "when he was working")
	page.see("#details", "Is this “he” Piet Holm or Anders Brack?")
}
