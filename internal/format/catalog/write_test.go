package catalog

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"referent/annotation"
	"referent/internal/format"
)

func TestWriteGivesEachDocumentASafeNameOfItsOwn(t *testing.T) {
	out := files{}
	losses := must(Write(must(Lookup("text")), out, func(yield func(format.Item, error) bool) {
		for _, name := range []string{"a/b", "a:b", "A_B", "../x", "CON", "é", "e\u0301", "x" + strings.Repeat("语", 100)} {
			yield(format.Item{Document: &annotation.Document{Name: name}, Layer: must(annotation.NewLayer(0, annotation.Contents{}))}, nil)
		}
	}))
	want := []string{"A_B-3.txt", "_._x.txt", "_CON.txt", "a_b-2.txt", "a_b.txt", "e\u0301-2.txt", "x" + strings.Repeat("语", 59) + ".txt", "é.txt"}
	if got := slices.Sorted(maps.Keys(out)); !slices.Equal(got, want) || len(losses) != 7 {
		t.Errorf("got %q with %d losses, want %q", got, len(losses), want)
	}
}

func TestUniqueNameCountsOnInFewSteps(t *testing.T) {
	taken, asked := map[string]bool{"a": true}, 0
	for n := 2; n <= 1000; n++ {
		name := UniqueName("a", func(name string) bool { asked++; return taken[name] })
		if taken[name] = true; name != fmt.Sprint("a-", n) {
			t.Fatalf("name %d is %s", n, name)
		}
	}
	if asked > 25_000 {
		t.Errorf("it asked about %d names", asked)
	}
}

func TestFolderKeepsFilesInside(t *testing.T) {
	folder := Folder(filepath.Join(t.TempDir(), "out"))
	if folder.WriteFile("../a.txt", nil) == nil {
		t.Error("it wrote outside")
	}
	must(0, folder.WriteFile("deep/a.txt", []byte("Hi.")))
	if got := must(os.ReadFile(filepath.Join(string(folder), "deep", "a.txt"))); string(got) != "Hi." {
		t.Errorf("the file holds %q", got)
	}
}
