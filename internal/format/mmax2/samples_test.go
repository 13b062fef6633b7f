package mmax2

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/testenv"
)

// counts are of documents, words and mentions, of entities with several
// mentions and their members, and of the targets of pointers.
type counts struct{ Documents, Words, Mentions, Chains, Members, Antecedents, Anchors, Gapped, Warnings int }

var samples = map[string]counts{
	"mmax2-distribution/HTC":       {1, 109, 32, 1, 5, 0, 2, 0, 0},
	"mmax2-distribution/Trainline": {2, 562, 0, 0, 0, 0, 0, 0, 0},
	"parcorfull/news-EN":           {3, 1710, 170, 34, 170, 0, 0, 0, 0},
	"parcorfull/news-DE":           {3, 1555, 149, 31, 149, 0, 0, 0, 0},
	"parcorfull/TED-FR":            {1, 3444, 376, 83, 359, 0, 0, 3, 0},
	"pcc":                          {6, 1120, 159 + 2, -1, -1, 52, 0, 8, 0},
	// One pointer of COREA's 35 and two of SoNaR's 29 are predicative.
	"cltl-corea-sonar/COREA":         {1, 559, 96, -1, -1, 31, 3, 0, 2},
	"cltl-corea-sonar/SONAR_1_COREF": {1, 858, 246, -1, -1, 27, 0, 0, 3},
	"mdc-r-arrau":                    {1, 240, 47, -1, -1, 7, 1, 0, 0},
}

func sample(t *testing.T, name string) files {
	return load(testenv.Shared(t, "formats", "mmax2", "samples", name))
}

func TestSampleCounts(t *testing.T) {
	for name, want := range samples {
		t.Run(name, func(t *testing.T) {
			result := mustImport(t, sample(t, name))
			got := counts{Documents: len(result.items), Warnings: len(result.warnings)}
			for _, item := range result.items {
				got.Words += len(item.Document.Tokens)
				for _, e := range item.Layer.Entities() {
					if members := len(item.Layer.Members(e.ID)); members > 1 {
						got.Chains, got.Members = got.Chains+1, got.Members+members
					}
				}
				for _, m := range item.Layer.Mentions() {
					got.Mentions, got.Gapped = got.Mentions+1, got.Gapped+min(len(m.Span)-1, 1)
					for _, r := range m.Readings {
						got.Antecedents, got.Anchors = got.Antecedents+len(r.Antecedents), got.Anchors+len(r.Bridges)
					}
				}
			}
			if want.Chains < 0 { // The project has no sets to count.
				got.Chains, got.Members = -1, -1
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s\nwarnings: %q", diff, result.warnings)
			}
			if skipped := slices.DeleteFunc(result.skipped, equalFold("about.txt")); len(skipped) > 0 {
				t.Errorf("left %q", skipped)
			}
		})
	}
}

func TestSamplesGoOutUnchanged(t *testing.T) {
	for name := range samples {
		t.Run(name, func(t *testing.T) {
			original := sample(t, name)
			items := mustImport(t, original).items
			out, losses := mustExport(t, items...)
			var want []format.Loss
			if name == "mdc-r-arrau" {
				want = []format.Loss{{Document: items[0].Document.Name, What: `attribute of the unknown type "imageview" declared as free text`, Count: 2}}
			}
			if diff := cmp.Diff(records(t, original), records(t, out)); diff != "" || !cmp.Equal(want, losses) {
				t.Errorf("losses %v, and changes:\n%s", losses, diff)
			}
			for i, again := range mustImport(t, out).items {
				if diff := cmp.Diff(items[i].Layer.Contents(), again.Layer.Contents()); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}

func TestSeveralTargetsAreAnAmbiguityWhereTheMarkableSaysSo(t *testing.T) {
	for _, item := range mustImport(t, sample(t, "pcc")).items {
		if m := item.Layer.Mention("markable_40"); m != nil && m.Ambiguous() {
			first, second := item.Layer.Mention("markable_22"), item.Layer.Mention("markable_34")
			if diff := cmp.Diff(alternatives(ids(first.ID, second.ID)), m.Readings); diff != "" || m.Entity != first.Entity || m.Entity == second.Entity {
				t.Errorf("entities %s, %s, %s\n%s", m.Entity, first.Entity, second.Entity, diff)
			}
			return
		}
	}
	t.Error("no ambiguous mention")
}

func TestSchemeFileBecomesTheScheme(t *testing.T) {
	item := mustImport(t, sample(t, "mmax2-distribution/HTC")).items[0]
	want := &annotation.Scheme{
		Version: 1, Name: "MMAX2 coref", Bridging: true,
		Types:           typesNamed([]string{"abstract", "human", "phys_obj", "other"}),
		BridgeRelations: []string{"part-whole", "cause-effect", "entity-attribute", "other"},
		Attributes: []annotation.Attribute{
			{Name: "type", Label: "Type", Values: []string{"none", "anaphoric", "bridging"}},
			{
				Name: "ante_sub_anaphoric", Values: []string{"none", "direct", "pronominal", "IS-A", "other"},
				When: []annotation.Condition{{Attribute: "type", Values: []string{"anaphoric"}}},
			},
		},
	}
	item.Scheme.Attributes = item.Scheme.Attributes[3:]
	if diff := cmp.Diff(want, item.Scheme); diff != "" {
		t.Error(diff)
	}
	if m := item.Layer.Mention("markable_34"); m.Attributes["np_form"] != "NE" || m.Level != annotation.Name || m.Entity != "set_12" {
		t.Errorf("got %+v", m)
	}
}

func TestMixedExportIsValidAndImportsWhole(t *testing.T) {
	items := slices.Concat(mustImport(t, sample(t, ".")).items, []format.Item{depot(t), foreign(t, "elsewhere")})
	for i, item := range items {
		renamed := *item.Document
		renamed.Name += strings.Repeat("x", i)
		items[i].Document = &renamed
	}
	out, _ := mustExport(t, items...)
	again := mustImport(t, out)
	byName := func(a, b format.Item) int { return strings.Compare(a.Document.Name, b.Document.Name) }
	slices.SortFunc(items, byName)
	slices.SortFunc(again.items, byName)
	if len(again.items) != len(items) || len(again.skipped) > 0 || out["common_paths.xml"] != nil {
		t.Fatalf("read %d of %d documents, and left %q", len(again.items), len(items), again.skipped)
	}
	for i := range items {
		checkReadsBack(t, items[i], again.items[i], nil)
	}

	folder, arguments := t.TempDir(), []string{"--noout", "--nowarning", "--valid"}
	must(0, os.CopyFS(folder, out))
	for name := range out {
		if strings.Contains(out.text(name), `.dtd">`) {
			arguments = append(arguments, name)
		}
	}
	xmllint := exec.Command(testenv.Program(t, "xmllint"), arguments...)
	xmllint.Dir = folder
	if output, err := xmllint.CombinedOutput(); err != nil || len(arguments) < 2*len(items) {
		t.Errorf("xmllint on %d files: %v\n%s", len(arguments)-2, err, output)
	}
}
