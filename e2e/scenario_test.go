package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"referent/annotation"
	"referent/internal/testenv"
)

const (
	news = `Boat show moves inland

Next year's regional boat show will be held in Athens, the organisers said on Friday. The town in Georgia has no harbour.

Nora Brightwell, who led the bid, met Helen Strand on the lake. She said that the water was deep enough.

Brightwell has named the first race after the author of Don Juan. The poet once swam in colder seas.
`
	athens     = "Athens"
	brightwell = "[Brightwell] has"
	nora       = "Nora Brightwell"
	helen      = "Helen Strand"
	either     = "[She] said"
	poet       = "The poet"

	gumDocuments   = 207
	apfDocuments   = 3
	mmax2Documents = 19
	allDocuments   = gumDocuments + apfDocuments + mmax2Documents + 1
)

// TestFromImportToExport does the whole job on real corpora, with the mouse and the keyboard.
func TestFromImportToExport(t *testing.T) {
	t.Parallel()
	gum, formats := testenv.Shared(t, "data", "gum"), testenv.Shared(t, "formats")
	s, page := start(t)

	c := page.createProject("Everything")
	importCorpora(page, c, gum, formats)
	page.follow("button", "Pre-annotate")
	page.jobsEnded()
	page.see(".job.success", "Suggested")
	page.follow(".tabs a", "Linking")
	page.click("label", "Exact names")
	page.follow("button", "Suggest links")
	page.jobsEnded()
	page.see(".job.success", "links between documents")
	page.follow(".tabs a", "Documents")

	page.fill("[name=name]", "boat-show")
	page.wantTexts("#results .row-link", "boat-show")
	page.follow("#results .row-link", "boat-show")
	d := c.document("boat-show")
	annotate(page, d)

	page.visit("/")
	s.stop()
	s.restart()
	wantDecisions(d, true)

	for _, format := range []struct {
		title         string
		holdsReadings bool
	}{{"APF", false}, {"MMAX2", true}} {
		export := page.download(c, format.title)
		again := page.createProject("From " + format.title)
		page.importFiles("#files", export)
		page.takeLikeliestReading()
		page.see(".job.success", fmt.Sprintf("Imported %d documents", allDocuments))
		wantDecisions(again.document("boat-show"), format.holdsReadings)
		wantSameCounts(c, again, format.holdsReadings)
	}
}

func importCorpora(page *tab, c corpus, gum, formats string) {
	tb := page.tb
	page.importFiles("#files", zipOf(tb, gum, "train/dep/*.conllu", "dev/dep/*.conllu"))
	page.see(".job.success", fmt.Sprintf("Imported %d documents with 57,546 mentions", gumDocuments))

	for folder, count := range map[string]int{"ace-apf": apfDocuments, "mmax2": mmax2Documents} {
		page.follow(".tabs a", "Import")
		page.importFiles("#folder", filepath.Join(formats, folder, "samples"))
		page.takeLikeliestReading()
		page.see(".job.success", fmt.Sprintf("Imported %d documents", count))
	}

	page.follow(".tabs a", "Import")
	bad := "# newdoc id = broken\n1\tOnly\tthree columns\n"
	page.importFiles("#files", writeFile(tb, "broken.conllu", []byte(bad)), writeFile(tb, "boat-show.txt", []byte(news)))
	page.see(".job.problem", "Imported 1 document. 1 file could not be read")
	page.see(".job.problem li", "broken.conllu:2")
	check(tb, differs("the number of documents", len(c.documents("")), allDocuments))
}

func zipOf(tb testing.TB, folder string, patterns ...string) string {
	tb.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(folder), pattern)
		check(tb, err)
		for _, name := range names {
			content, err := os.ReadFile(filepath.Join(folder, name))
			check(tb, err)
			file, err := archive.CreateHeader(&zip.FileHeader{Name: name})
			check(tb, err)
			_, err = file.Write(content)
			check(tb, err)
		}
	}
	check(tb, archive.Close())
	return writeFile(tb, "corpus.zip", data.Bytes())
}

// annotate marks each mention by dragging, which selects it if the resolver found it.
func annotate(page *tab, d document) {
	page.see("#toolbar", "to review")

	// Correct a chain. No resolver knows who wrote Don Juan, and the model may change, so its guesses are not relied on.
	page.mark(poet)
	page.press("l")
	page.dragWords("the author of Don Juan")
	for _, quoted := range []string{helen, nora} {
		page.mark(quoted)
		page.press("n")
	}
	for _, quoted := range []string{brightwell, either} {
		page.mark(quoted)
		page.clickWords(nora, kb.ModifierShift)
	}

	page.mark(either)
	page.press("o")
	page.clickWords(helen)

	// Pre-linking took the town in Georgia for the capital of Greece.
	page.mark(athens)
	page.see(".link-card[data-state=suggested]", "Athens")
	if linked := d.linkedDocuments(athens); !slices.Contains(linked, "GUM_voyage_athens") {
		page.tb.Fatalf("Athens was pre-linked to %q", linked)
	}
	page.click(".link-card button", "Not the same")
	page.see(".link-card[data-state=rejected]", "Athens")

	page.mark(poet)
	page.press("c")
	page.fill("dialog input", "Byron")
	page.choose("dialog select", "person")
	page.see("dialog .entity-card:first-child", "GUM_bio_byron")
	page.click("dialog .entity-card:first-child button.yes", "")
	page.wantTexts("dialog [aria-pressed=true]", "Same")
	page.saved()
}

func wantDecisions(d document, withReadings bool) {
	d.tb.Helper()
	entity := func(quoted string) annotation.EntityID { return d.mention(quoted).Entity }
	if entity(poet) != entity("the author of Don Juan") ||
		entity(brightwell) != entity(nora) || entity(either) != entity(nora) || entity(helen) == entity(nora) {
		d.tb.Errorf("the corrections are not in the chains %q", d.chains())
	}
	if withReadings {
		check(d.tb, differs("the ambiguity", d.readings(either), []string{"same: " + nora, "same: " + helen}))
	}
	if linked := d.linkedDocuments(athens); slices.ContainsFunc(linked, func(name string) bool { return strings.HasPrefix(name, "GUM") }) {
		d.tb.Errorf("Athens, Georgia is linked to %q", linked)
	}
	if linked := d.linkedDocuments(poet); !slices.Contains(linked, "GUM_bio_byron") {
		d.tb.Errorf("the poet is linked to %q", linked)
	}
}

// wantSameCounts compares every document of a project with its copy. APF has no non-referring mentions.
func wantSameCounts(original, copied corpus, withMentions bool) {
	original.tb.Helper()
	counts := func(c corpus) (lines []string) {
		for _, d := range c.documents("") {
			line := fmt.Sprintf("%s: %d entities", d.Name, d.Entities)
			if withMentions {
				line += fmt.Sprintf(", %d mentions, %d open", d.Mentions, d.Open)
			}
			lines = append(lines, line)
		}
		return lines
	}
	if err := differs("the documents", counts(copied), counts(original)); err != nil {
		original.tb.Error(err)
	}
}
