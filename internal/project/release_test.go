package project

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/release"
)

func (f *fixture) zipOf(name string) []byte {
	var whole bytes.Buffer
	check(f.CopyRelease(f.Context(), must(f.ReleaseNamed(f.Context(), f.project, name)), &whole))
	return whole.Bytes()
}

// release makes one, and returns its files and its card.
func (f *fixture) release(plan ReleasePlan) (files, release.Card) {
	plan.Name = unique("v")
	if plan.Formats == nil {
		plan.Formats = []string{"mmax2"}
	}
	must(f.MakeRelease(f.Context(), f.project, plan, quietly))
	data := f.zipOf(plan.Name)
	archive, found := must(zip.NewReader(bytes.NewReader(data), int64(len(data)))), files{}
	for _, entry := range archive.File {
		found[strings.TrimPrefix(entry.Name, plan.Name+"/")] = string(must(fs.ReadFile(archive, entry.Name)))
	}
	var card release.Card
	check(json.Unmarshal([]byte(found["card.json"]), &card))
	return found, card
}

func TestAReleaseHasACardAndChecksumsAndNeverChanges(t *testing.T) {
	t.Parallel()
	ada, bo, document := disputing(t)
	check(ada.saveGuidelines("Mark every dog.", ada.scheme().Revision))
	found, card := ada.release(ReleasePlan{Formats: []string{"corefud", "text"}, Layers: []string{"annotators", "imported"}, Notes: "CC0"})
	same(t, "files", slices.Sorted(maps.Keys(found)), []string{
		"README.md", "SHA256SUMS", "annotators/ada/corefud/quarrel.conllu", "annotators/ada/text/quarrel.txt",
		"annotators/bo/corefud/quarrel.conllu", "annotators/bo/text/quarrel.txt", "card.json", "guidelines.md",
		"imported/corefud/quarrel.conllu", "imported/text/quarrel.txt", "losses.csv", "scheme.json",
	})
	for name, content := range found {
		if line := fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(content)), name); name != "SHA256SUMS" && !strings.Contains(found["SHA256SUMS"], line) {
			t.Errorf("the checksums lack %s", line)
		}
	}
	same(t, "agreement", card.Agreement.Figures, ada.agreement().Figures)
	for _, part := range []string{"CC0", "| annotators/bo | all | 1 | 13 | 4 | 2 |", "Of 2 annotators", "| imported | text | 4 | mention left out |"} {
		if !strings.Contains(found["README.md"], part) {
			t.Errorf("the card lacks %q:\n%s", part, found["README.md"])
		}
	}

	before := ada.zipOf(card.Name)
	bo.edit(document, remove("b2"))
	ada.restart()
	same(t, "the checksum after an edit", fmt.Sprintf("%x", sha256.Sum256(ada.zipOf(card.Name))), must(ada.Releases(t.Context(), ada.project))[0].SHA256)
	same(t, "the bytes", ada.zipOf(card.Name), before)
	refused(t, errorOf(ada.QueueRelease(t.Context(), ada.project, ReleasePlan{Name: strings.ToUpper(card.Name), Formats: card.Formats})), "already")
}

func TestAReleaseWarnsOfWorkThatIsNotAdjudicated(t *testing.T) {
	t.Parallel()
	ada, _, document := disputing(t)
	warnings := func(name string) []string {
		return must(ada.MakeRelease(t.Context(), ada.project, ReleasePlan{Name: name, Formats: []string{"text"}}, quietly)).Warnings
	}
	same(t, "before", warnings("1"), []string{"current: 2 × annotator's layer left out until it is adjudicated; the layer that they started from is written"})
	ada.settle(document, "ada")
	same(t, "after", len(warnings("2")), 0)
}

func TestAReleaseTreatsAmbiguityAndSuggestionsAsAsked(t *testing.T) {
	t.Parallel()
	f := newFixture(t).inNewProject("arrau")
	item := story("one", quarrel)
	contents := item.Layer.Contents()
	contents.Mentions[2].Readings = []annotation.Reading{
		{Kind: annotation.Same, Antecedents: []annotation.MentionID{"a1"}}, {Kind: annotation.Same, Antecedents: []annotation.MentionID{"b1"}},
	}
	contents.Mentions[3].Status = annotation.Suggested
	item.Layer = must(annotation.NewLayer(len(item.Document.Text), contents))
	f.addItem(item)
	for _, c := range []struct {
		ambiguity, suggestions, loss string
		mentions, ambiguous          int
	}{
		{"", "", "unconfirmed mention left out,1,b2", 3, 1},
		{"first", "keep", "ambiguous mention kept with its first reading only,1,a2", 4, 0},
		{"omit", "keep", "ambiguous mention left out,1,a2", 3, 0},
	} {
		found, card := f.release(ReleasePlan{Ambiguity: c.ambiguity, Suggestions: c.suggestions})
		back := f.inNewProject("").importFS(must(fs.Sub(found.fs(), "current/mmax2")))
		same(t, "counts in the card and in the files", []int{card.Counts[0].Mentions, card.Counts[0].Ambiguous, back.Mentions, back.Ambiguous},
			[]int{c.mentions, c.ambiguous, c.mentions, c.ambiguous})
		if !strings.Contains(found["losses.csv"], c.loss) {
			t.Errorf("the losses lack %q:\n%s", c.loss, found["losses.csv"])
		}
	}
}

func TestALaterReleaseKeepsEachDocumentInItsPart(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, name := range []string{"a", "b", "c"} {
		f.add(name, "[Ann|a] wrote "+name)
	}
	parts := func(plan ReleasePlan) map[string][]string {
		_, card := f.release(plan)
		names := map[string][]string{}
		for _, counts := range card.Counts {
			names[counts.Part] = counts.Names
		}
		return names
	}
	same(t, "by name", parts(ReleasePlan{DevDocuments: []string{"A"}, TestDocuments: []string{"b"}}), map[string][]string{"dev": {"a"}, "test": {"b"}, "train": {"c"}})
	f.add("d", "[Ann|a] wrote d")
	same(t, "by shares", parts(ReleasePlan{Test: 100}), map[string][]string{"dev": {"a"}, "test": {"b", "d"}, "train": {"c"}})
	same(t, "dealt anew", parts(ReleasePlan{Test: 100, Reshare: true, Documents: []string{"a", "c"}}), map[string][]string{"test": {"a", "c"}})

	for cause, plan := range map[string]ReleasePlan{
		`no document named "e"`: {Documents: []string{"e"}},
		"would be empty":        {State: "adjudicated"},
		"both dev and test":     {DevDocuments: []string{"a"}, TestDocuments: []string{"a"}},
		"between them":          {Dev: 60, Test: 60},
		"no annotator":          {Layers: []string{"annotators"}},
	} {
		plan.Name, plan.Formats = "bad", []string{"text"}
		refused(t, errorOf(f.MakeRelease(t.Context(), f.project, plan, quietly)), cause)
	}
	same(t, "releases", len(must(f.Releases(t.Context(), f.project))), 3)
}
