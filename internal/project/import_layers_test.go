package project

import (
	"maps"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/agreement"
	"referent/internal/format/catalog"
)

// savedAs gives a story as the files of a format, in a folder.
func savedAs(t *testing.T, formatName, folder, marked string) files {
	f := newFixture(t)
	f.add("quarrel", marked)
	saved := files{}
	for name, content := range f.export(formatName) {
		saved[folder+"/"+name] = content
	}
	return saved
}

func (f *fixture) importAs(how Importing, folders ...files) Imported {
	all := files{}
	for _, folder := range folders {
		maps.Copy(all, folder)
	}
	batch := must(catalog.OpenFS(all.fs(), catalog.Options{}))
	defer func() { check(batch.Close()) }()
	return must(f.Import(f.Context(), f.project, batch, how, quietly))
}

func TestAnnotatorsFilesBecomeLayersReadyForAgreement(t *testing.T) {
	t.Parallel()
	f, asAnnotators := newFixture(t), Importing{As: AsAnnotators}
	f.member("bo", Annotator)
	hers, his := savedAs(t, "corefud", "study/cy", quarrel), savedAs(t, "mmax2", "study/bo", strings.Replace(quarrel, "she|a", "she|b", 1))
	imported := f.importAs(asAnnotators, hers, his)
	same(t, "faults", imported.Errors, []string{})
	same(t, "documents", f.documentNames(""), []string{"quarrel"})
	same(t, "the team", f.roles(), []string{"ada:lead", "bo:annotator", "cy (imported):annotator"})
	same(t, "disputed", f.agreement().Figures[agreement.MASI].Disputed, 4)
	same(t, "skipped the second time", f.importAs(asAnnotators, hers, his).Skipped, 2)

	other := f.importAs(Importing{As: AsAnnotators, Annotator: "di"}, savedAs(t, "corefud", "di", strings.Replace(quarrel, "dog", "cat", 1)))
	if len(other.Errors) != 1 || !strings.Contains(other.Errors[0], `where it has "dog barked.", this file has "cat barked."`) {
		t.Errorf("another text gave %q", other.Errors)
	}
	same(t, "the team afterwards", len(f.roles()), 3)
}

func TestAnotherProgramsOutputBecomesSuggestions(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.importFS(files{"renamed.txt": "Ann  met Bea.\n\nThen she left, and her dog barked."}.fs())
	f.importAs(Importing{As: AsSuggestions}, savedAs(t, "corefud", "out", quarrel))
	document := f.named("renamed").ID
	layer := f.working(document)
	same(t, "suggested", f.suggested(document), []string{"Ann", "Bea", "she", "her"})
	same(t, "chains", len(layer.Entities()), 2)
	for _, m := range layer.Mentions() {
		same(t, "status", m.Status, annotation.Suggested)
	}
}

func TestAnExportOfINCEpTIONGivesLayersAndTheCuratedVersion(t *testing.T) {
	t.Parallel()
	f, export := newFixture(t), files{}
	for path, marked := range map[string]string{
		"annotation/quarrel.txt/ann.tsv": quarrel, "annotation/quarrel.txt/bob.tsv": strings.Replace(quarrel, "she|a", "she|b", 1),
		"curation/quarrel.txt/CURATION_USER.tsv": strings.Replace(quarrel, "[her|b]", "her", 1),
	} {
		export[path] = savedAs(t, "webanno", "x", marked)["x/quarrel.tsv"]
	}
	same(t, "annotators", f.importAs(Importing{}, export).Annotators, []string{"ann", "bob"})
	documents := must(f.Documents(t.Context(), f.user, f.project, "", Page{}))
	same(t, "documents, and the mentions that count", []int{len(documents), documents[0].Mentions}, []int{1, 3})
	same(t, "disputed", f.agreement().Figures[agreement.MASI].Disputed, 4)
}
