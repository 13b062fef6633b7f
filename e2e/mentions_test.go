package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const story = `Ada Quill met the old miller on Monday. She asked him for flour.

The miller told Bram Oake that he had none. Quill thanked them and went home.
`

// startWith opens the editor on a text with these chains, each a list of quotations.
func startWith(tb testing.TB, text string, chains ...[]string) (document, *tab) {
	tb.Helper()
	s, page := start(tb)
	d := s.newCorpus("Stories", "arrau", map[string]string{"story.txt": text}).document("story")
	for _, chain := range chains {
		d.addChain(chain...)
	}
	page.open(d)
	return d, page
}

func TestMakeResizeAndDeleteByMouse(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)

	page.dragWords("ol[d mil]ler")
	page.wantSelected("old miller")
	d.wantChains("old miller")

	page.drag(page.centre(".handle[data-edge=start]", ""), page.locate("[the] old").Start)
	d.wantChains("the old miller")
	page.drag(page.centre(".handle[data-edge=end]", ""), page.locate("Monday").End)
	d.wantChains("the old miller on Monday")
	page.wantMarks("the old miller on Monday")

	page.click("#details button", "Delete")
	page.wantMarks()
	d.wantChains()
}

func TestMakeResizeAndDeleteByKeys(t *testing.T) {
	t.Parallel()
	d, page := startWith(t, story)

	page.press("w" + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	page.press(kb.ArrowRight, kb.ModifierShift)
	page.press(kb.Enter)
	d.wantChains("old miller")

	for _, step := range []struct{ key, want string }{
		{"[", "the old miller"}, {"]", "the old miller on"}, {"{", "old miller on"}, {"}", "old miller"},
	} {
		page.press(step.key)
		page.wantMarks(step.want)
		d.wantChains(step.want)
	}

	page.press(kb.Delete)
	page.wantMarks()
	d.wantChains()
}
