package e2e

import "testing"

func TestReasonsStandBesideCandidatesAndTheChosenLink(t *testing.T) {
	t.Parallel()
	const text = "The FCC bought software from India. The agency now prefers software from the United States."
	d, page := startWith(t, text, []string{"The FCC"}, []string{"software from India"}, []string{"The agency"}, []string{"software from the United States"})

	page.pick("software from the United States")
	page.wantTexts(".candidates .against", "India is not the United States · WordNet")

	page.pick("The agency")
	page.wantTexts(".candidates .reasons", "the FCC is an agency · WordNet")
	page.click(".candidates button", "FCC")
	d.wantChains("The FCC = The agency", "software from India", "software from the United States")
	page.wantTexts(".reading-card .reasons", "the FCC is an agency · WordNet")
}
