package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
)

// exportedWords cuts each mention of a document out of an APF export's source by its offsets, as ACE tools do.
func exportedWords(tb testing.TB, export []byte, name string) (words []string) {
	tb.Helper()
	archive, err := zip.NewReader(bytes.NewReader(export), int64(len(export)))
	check(tb, err)
	source, err := fs.ReadFile(archive, name+".sgm")
	check(tb, err)
	markup, err := fs.ReadFile(archive, name+".apf.xml")
	check(tb, err)
	var apf struct {
		Extents []struct {
			Start int `xml:"START,attr"`
			End   int `xml:"END,attr"`
		} `xml:"document>entity>entity_mention>extent>charseq"`
	}
	check(tb, xml.Unmarshal(markup, &apf))
	text := []rune(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(string(source), ""))
	for _, extent := range apf.Extents {
		words = append(words, string(text[extent.Start:extent.End+1]))
	}
	return words
}

func (d document) spans() (spans []annotation.Span) {
	d.tb.Helper()
	for _, mention := range d.layer().Mentions() {
		spans = append(spans, mention.Span)
	}
	return spans
}

// framesWords checks that the selection's frame ends where the words do, to within a character.
const framesWords = `(words) => {
	const frames = [...document.querySelectorAll(".overlay .selected rect")].map((frame) => frame.getBoundingClientRect());
	const [left, right] = [words.Start.X, words.End.X].sort((a, b) => a - b);
	return frames.map((frame) => frame.top < words.Start.Y && words.Start.Y < frame.bottom &&
		frame.left < left && left < frame.left + 16 && frame.right - 16 < right && right < frame.right);
}`

func TestOffsetsDoNotDrift(t *testing.T) {
	t.Parallel()
	const family = "👨\u200d👩\u200d👧\u200d👦"
	cases := []struct {
		line       string
		quotations []string
		held       []kb.Modifier
	}{
		{line: "Ada opens the file.", quotations: []string{"Ada"}},
		{line: "Emoji 😀😀 delight 𝒜da's Bram today.", quotations: []string{"😀😀", "Bram"}},
		{line: "The " + family + " family met Cleo there.", quotations: []string{family + " family", "Cleo"}},
		{line: "Here Rene\u0301e and Zoe\u0308 saw Dirk again.", quotations: []string{"Zoe\u0308", "Dirk"}},
		{line: "אתמול דוד המלך ראה את הבית הגדול", quotations: []string{"דוד המלך", "הבית"}},
		{line: "They named مدينة القاهرة before Edda came.", quotations: []string{"مدينة القاهرة", "Edda"}},
		{line: "昨天𠮷田先生在北京大学见了她。", quotations: []string{"𠮷田先生", "北京"}, held: []kb.Modifier{kb.ModifierAlt}},
		{line: "Runs   of \t spaces    part Finn   Gale  from  Hale.", quotations: []string{"Finn   Gale", "Hale"}},
		{line: "One line\r\nbreaks before Ivo here.", quotations: []string{"Ivo"}},
	}
	var lines, want []string
	for _, c := range cases {
		lines, want = append(lines, c.line), append(want, c.quotations...)
	}
	file := strings.Join(lines, "\r\n\r\n")
	d, page := startWith(t, "\ufeff"+file)
	check(t, differs("the stored text", string(d.text), strings.ReplaceAll(file, "\r\n", "\n")))

	var spans []annotation.Span
	for _, c := range cases {
		for _, quoted := range c.quotations {
			page.press(kb.Escape)
			page.dragWords(quoted, c.held...)
			page.wantSelected(quoted)
			wantAnswer(page, []bool{true}, framesWords, page.locate(quoted))
			spans = append(spans, d.span(quoted))
		}
	}
	page.saved()
	page.reload()
	page.wantMarks(want...)
	check(t, differs("the stored spans", d.spans(), spans))
	check(t, differs("the APF export", exportedWords(t, d.corpus.export("apf"), "story"), want))

	for _, format := range []string{"apf", "mmax2"} {
		again := d.newCorpus(format, "", map[string]string{"export.zip": string(d.corpus.export(format))}).document("story")
		var expected []annotation.Span
		for _, quoted := range want {
			expected = append(expected, again.span(quoted))
		}
		check(t, differs("the spans after a round trip through "+format, again.spans(), expected))
	}
}

func TestMarkupStaysText(t *testing.T) {
	t.Parallel()
	const (
		name   = `<img src=x onerror=alert(1)>&amp;`
		phrase = `<b>Ada</b> &lt; Quill`
		text   = "Then " + phrase + " wrote <script>alert(2)</script> to <img src=y> today."
		// Of these, only the logo belongs on a page.
		elements = `body :is(b, script, img:not(.brand > img))`
	)
	s, page := start(t)
	c := s.newCorpus(name, "arrau", map[string]string{name + ".txt": text, "other.txt": "Ada Quill left."})
	listed := c.documents("img")[0]
	d := c.document(listed.Name)
	d.addChain(phrase)
	c.document("other").addChain("Ada Quill")

	page.open(d)
	page.wantTexts("#text p", text)
	page.pick(phrase)
	page.fill("#details .property input", name+kb.Enter)
	page.press("c")
	page.see("dialog h2", name)
	page.fill("dialog input", "Quill")
	page.click("dialog button", "Same")
	page.see(".link-card", "Ada Quill")
	page.see("#entities .entity", name)
	page.wantTexts(elements)

	page.press(kb.Escape)
	page.follow(".link-card a", "")
	page.fill(".field [name=label]", name+kb.Tab)
	page.wantTexts("h1", name)
	page.see(".excerpt mark", phrase)
	page.wantTexts(elements)

	page.tolerate(`status of 422 .*/search`)
	for path, shown := range map[string]string{
		"/": name, c.path(""): "<script>", c.path("/entities"): name, c.path("/search?q=%22%3E%3Cb%3EAda%22"): phrase,
		c.path("/search?q=ada&view=mentions"): phrase, c.path("/search?q=%22%3E%3Cb%3EAda"): `"><b>Ada`,
	} {
		page.visit(path)
		page.see("main", shown)
		page.wantTexts(elements)
	}
}

func TestMarksAppearThroughoutALongText(t *testing.T) {
	t.Parallel()
	const entities = 600
	var text strings.Builder
	for i := range entities {
		fmt.Fprintf(&text, "Then Agent%03d rode to the next town, where they%03d slept.\n\n", i, i)
	}
	d, page := startWith(t, text.String()+"The end came.")
	var edits []annotation.Edit
	for i := range entities {
		for _, word := range []string{fmt.Sprintf("Agent%03d", i), fmt.Sprintf("they%03d", i)} {
			mention := annotation.Mention{ID: annotation.MentionID(word), Span: d.span(word), Entity: annotation.EntityID(fmt.Sprint("e", i))}
			edits = append(edits, annotation.Edit{Op: annotation.OpAdd, Mention: &mention})
		}
	}
	d.edit(edits...)
	page.see("#entities h2", "600 entities")

	for _, word := range []string{"they000", "they071", "they300", "they599"} {
		page.pick(word)
		page.wantTexts(".overlay .sibling rect", "", "")
		if !slices.Contains(ask[[]string](page, "probe.marks"), word) {
			t.Errorf("%s is not underlined", word)
		}
	}
	page.mark("The end")
	page.press("l" + "Agent000" + kb.Enter)
	page.saved()
	if got := d.mention("The end").Entity; got != "e0" {
		t.Errorf("the last mention is in entity %s, want e0", got)
	}
	page.press("j")
	page.wantSelected("Agent000")
	wantAnswer(page, true, selectionIsInView)
}

const selectionIsInView = `() => {
	const frame = document.querySelector(".overlay .selected rect").getBoundingClientRect();
	const view = document.querySelector("#scroller").getBoundingClientRect();
	return view.top <= frame.top && frame.bottom <= view.bottom;
}`
