package labelled

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"referent/internal/format"
)

const gold = "\ufeff<clustering name='Ann Lee'>\r\n<entity id='0'><doc rank='0'/><doc rank='12'/></entity>\r\n" +
	"<entity id='1'><doc rank='12'/></entity><discarded><doc rank='5'/></discarded></clustering>"

func filesOf(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return tree
}

// read spells what a root gives, with its warnings or its error.
func read(t *testing.T, root string) string {
	var said []string
	note := func(p *format.Problem) { said = append(said, filepath.ToSlash(p.Error())) }
	names, err := Reader{Warn: note, Fault: note}.Read(t.Context(), root)
	if err != nil {
		return filepath.ToSlash(err.Error())
	}
	for _, l := range names {
		for i, page := range l.Pages {
			said = append(said, fmt.Sprintf("%s%v%s", l.Name, l.People[i], page.Text))
		}
	}
	return strings.Join(said, "; ")
}

func TestLayouts(t *testing.T) {
	const weps = "Ann Lee[0]sax; Ann Lee[0 1]both"
	for name, c := range map[string]struct {
		files      map[string]string
		root, want string
	}{
		"lines": {map[string]string{
			"Ann_Lee.clust.xml": gold, "Ann_Lee.JSONL": "\ufeff" + `{"rank":12,"text":"both"}` + "\r\n\r\n" + `{"rank":5}` + "\n" + `{"rank":0,"text":"sax"}`,
		}, "Ann_Lee.clust.xml", weps},
		"a folder for each rank": {map[string]string{
			"truth/Ann_Lee.clust.xml": gold, "pages/Ann_Lee/raw/000/index.html": "sax", "pages/Ann_Lee/raw/012/index.html": "both", "pages/Joann_Lee/0.html": "no",
		}, ".", weps},
		"ranks in names": {map[string]string{"Ann_Lee.clust.xml": gold, "Ann_Lee_000.html": "sax", "Ann_Lee/12.txt": "both"}, ".", weps},
		"a page missing": {map[string]string{"Ann_Lee.clust.xml": gold, "Ann_Lee_0.html": "sax"}, ".",
			"Ann_Lee.clust.xml: 1 page that it labels could not be found; Ann Lee[0]sax"},
		"folders of names": {map[string]string{"Ann Lee/x/1.txt": "Ann Lee", "Ann Lee/y/960701.2": "", "Bo/x/1.html": "Bo", "stray.txt": "?"}, ".",
			"stray.txt: skipped: it is in no person's folder; Ann Lee[Ann Lee/x]Ann Lee; Ann Lee[Ann Lee/y]; Bo[Bo/x]Bo"},
		"the folder of one name": {map[string]string{"ann-lee/x/1.txt": "Ann Lee"}, "ann-lee", "ann-lee[x]Ann Lee"},

		"no pages":       {map[string]string{"Ann_Lee.clust.xml": gold}, ".", "Ann_Lee.clust.xml: none of its pages was found"},
		"a bad rank":     {map[string]string{"A.clust.xml": "<c><entity>\n<doc rank='x'/></entity></c>"}, ".", `A.clust.xml:2: the rank "x"`},
		"a bad line":     {map[string]string{"A.clust.xml": gold, "A.jsonl": "{\"rank\":0}\n{"}, ".", "A.jsonl:2: the line is not a page in JSON"},
		"a rank twice":   {map[string]string{"A.clust.xml": gold, "A.jsonl": "{\"rank\":0}\n{\"rank\":0}"}, ".", "A.jsonl:2: an earlier page has the rank 0"},
		"the wrong name": {map[string]string{"pages/x/1.txt": "Ann Lee"}, "pages", `pages: no page in it says "pages"`},
		"no folders":     {map[string]string{"pages/1.txt": "Ann Lee"}, "pages", "pages: it holds no labelled pages"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.CopyFS(".", filesOf(c.files)); err != nil {
				t.Fatal(err)
			}
			if got := read(t, c.root); !strings.HasPrefix(got, c.want) || strings.Count(got, "[") != strings.Count(c.want, "[") {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestZipWithAnExtraFolder(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "pages.zip"))
	if err != nil {
		t.Fatal(err)
	}
	archive := zip.NewWriter(file)
	files := filesOf(map[string]string{"extra/Ann_Lee/x/1.txt": "Ann Lee", "__MACOSX/extra/._A.clust.xml": "\x00"})
	if err := errors.Join(archive.AddFS(files), archive.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	if got := read(t, file.Name()); got != "Ann_Lee[extra/Ann_Lee/x]Ann Lee" {
		t.Errorf("got %s", got)
	}
}
