package resolver_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"referent/internal/learn"
	"referent/internal/resolver"
)

func written(t *testing.T, contents string) string {
	path := filepath.Join(t.TempDir(), "file")
	return must(path, os.WriteFile(path, []byte(contents), 0o600))
}

func wantError(t *testing.T, err error, path, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with the file's name and %q", err, cause)
	}
}

func TestARecipeAsWindowsSavesIt(t *testing.T) {
	soon := string(must(os.ReadFile("recipes/soon.json")))
	got := must(resolver.LoadRecipe(written(t, "\ufeff"+strings.ReplaceAll(soon, "\n", "\r\n"))))
	if diff := cmp.Diff(must(resolver.LoadRecipe("soon")), got); diff != "" {
		t.Error(diff)
	}
}

func TestBadRecipesAreExplained(t *testing.T) {
	soon := string(must(os.ReadFile("recipes/soon.json")))
	for _, c := range []struct{ old, new, cause string }{
		{`"FE_Gender"`, `"FE_Sex"`, `no extractor "FE_Sex"; the valid ones are Agreement, Anaphoricity`},
		{`"FE_Gender"`, `"FE_Number"`, "twice"},
		{`"c45"`, `"j48"`, "the valid ones are c45, maxent, maxent-ranker"},
		{`"closest-first"`, `""`, "names no decoder; the valid ones are agglomerative, best-entity"},
		{`"version": 1`, `"version": 2, "layers": 3`, "has version 2"},
		{`"version": 1,`, ``, `needs a "name" and "version"`},
		{`"learner"`, `"leaner"`, `unknown field "leaner"`},
		{`"soon",`, `"soon"`, "file:4: it is neither"},
		{`1000`, `1000000`, `"recent" from 1 to`},
	} {
		path := written(t, strings.Replace(soon, c.old, c.new, 1))
		_, err := resolver.LoadRecipe(path)
		wantError(t, err, path, c.cause)
	}
	_, err := resolver.LoadRecipe("son")
	wantError(t, err, "son", "soon, split, stacked")
}

func TestBadModelsAreExplained(t *testing.T) {
	whole := string(saved(general()))
	var hollow strings.Builder
	contents := map[string]any{"recipe": must(resolver.LoadRecipe("soon"))}
	if err := (learn.File{Kind: "referent-model", Version: 1}).Write(&hollow, contents); err != nil {
		t.Fatal(err)
	}
	for cause, contents := range map[string]string{
		"not a model file":     story,
		"use a newer Referent": strings.Replace(whole, "referent-model 1", "referent-model 2", 1),
		"damaged or cut short": whole[:len(whole)/10],
		"is incomplete":        hollow.String(),
	} {
		path := written(t, contents)
		_, err := resolver.Open(path)
		wantError(t, err, path, cause)
	}
	_, err := resolver.Open("generic")
	wantError(t, err, "generic", "the built-in models are general, ace and chinese")
}

func TestTheBuiltInModelSupportsEnglish(t *testing.T) {
	for language, want := range map[string]bool{"": true, "en": true, "EN-gb": true, "en_US": true, "zh": false, "enm": false} {
		if general().Supports(language) != want {
			t.Errorf("Supports(%q) is not %t", language, want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	file := saved(general())
	for b.Loop() {
		must(resolver.Read("stored", bytes.NewReader(file)))
	}
}
