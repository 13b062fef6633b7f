package catalog

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"referent/internal/format"
)

const (
	conllu = "# global.Entity = eid-etype-head-other\n1\tAnn\tAnn\tPROPN\t_\t_\t0\troot\t_\tEntity=(e1-person-1)\n\n"
	sgm    = "<DOC><TEXT>Ann left.</TEXT></DOC>"
	apfXML = `<source_file URI="news.sgm"><document DOCID="news"><entity ID="e" TYPE="PER"><entity_mention ID="m" TYPE="NAM">` +
		`<extent><charseq START="0" END="2">Ann</charseq></extent><head><charseq START="0" END="2">Ann</charseq></head>` +
		`</entity_mention></entity></document></source_file>`
)

type files map[string]string

func (f files) WriteFile(path string, data []byte) error {
	f[path] = string(data)
	return nil
}

func (f files) fs() fs.FS {
	folder := fstest.MapFS{}
	for name, content := range f {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func archive(fill func(*zip.Writer)) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	fill(w)
	must(0, w.Close())
	return data.String()
}

func (f files) zip() string {
	return archive(func(w *zip.Writer) {
		for _, name := range slices.Sorted(maps.Keys(f)) {
			must(0, Zip{w}.WriteFile(name, []byte(f[name])))
		}
	})
}

// expect compares the start of each result, as "name/mentions", a fault or
// "warning: …".
func expect(t *testing.T, batch *Batch, want ...string) {
	t.Helper()
	var got []string
	for result := range batch.Read() {
		switch {
		case result.Fault != nil:
			got = append(got, filepath.ToSlash(result.Fault.Error()))
		case result.Warning != nil:
			got = append(got, "warning: "+filepath.ToSlash(result.Warning.Error()))
		default:
			got = append(got, fmt.Sprint(result.Item.Document.Name, "/", len(result.Item.Layer.Mentions())))
		}
	}
	if err := batch.Close(); err != nil || !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	corpus := []string{"news/1", "tale/1", "note/0"}
	for name, c := range map[string]struct {
		files
		want []string
	}{
		"loose":       {files{"news.apf.xml": apfXML, "news.sgm": sgm, "tale.conllu": conllu, "note.txt": "Hi."}, corpus},
		"in capitals": {files{"NEWS.APF.XML": apfXML, "NEWS.SGM": sgm, "tale.CONLLU": conllu, "note.TXT": "Hi."}, []string{"NEWS/1", "tale/1", "note/0"}},
		"zipped on a Mac": {files{"c.ZIP": files{
			"c/": "", "c/c/news.apf.xml": apfXML, "c/c/news.sgm": sgm, "c/tale.conllu": conllu, "c/note.txt": "Hi.",
			"c/.DS_Store": "\x00", "c/._note.txt": "\x00", "__MACOSX/c/._tale.conllu": "\x00",
		}.zip()}, corpus},
		"zipped on Windows": {files{"c.zip": files{
			`c\`: "", `c\ace\`: "", `c\ace\news.apf.xml`: apfXML, `c\ace\news.sgm`: sgm, `c\tale.conllu`: conllu, `c\note.txt`: "Hi.", `c\Thumbs.db`: "\x00",
		}.zip()}, corpus},
		"an old zip's names":  {files{"c.zip": files{"caf\x82.txt": "Hi."}.zip()}, []string{"café/0"}},
		"names that climb":    {files{"c.zip": files{"../../a.txt": "Hi.", "/b.txt": "Hi."}.zip()}, []string{"a/0", "b/0"}},
		"notes on a corpus":   {files{"c/tale.conllu": conllu, "c/README.txt": "Hi.", "c/LICENSE": "MIT"}, []string{"tale/1"}},
		"a text named README": {files{"c/README.txt": "Hi."}, []string{"README/0"}},
		"unknown files":       {files{"c/a.pdf": "%PDF", "b.pdf": "%PDF"}, []string{"b.pdf: the file is in none", "warning: c/a.pdf: skipped"}},
		"a bad file in a zip": {files{"c.zip": files{"c/a.txt": "\n\xff", "c/b.txt": "Hi."}.zip()}, []string{"c.zip/c/a.txt:2: the text is not UTF-8", "b/0"}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, must(OpenFS(c.fs(), Options{})), c.want...) })
	}
}

func TestZipsThatCannotBeRead(t *testing.T) {
	sound := files{"a.txt": "Hi."}.zip()
	raw := func(headers ...zip.FileHeader) string {
		return archive(func(w *zip.Writer) {
			for _, header := range headers {
				must(must(w.CreateRaw(&header)).Write([]byte("Hello.")))
			}
		})
	}
	for want, data := range map[string]string{
		"c.zip: the zip cannot be opened: it is damaged or cut short":    sound[:len(sound)-30],
		"c.zip: the zip cannot be opened: it is protected":               raw(zip.FileHeader{Name: "a.txt", Flags: 1}),
		"c.zip: the zip cannot be opened: it unpacks to more than":       raw(zip.FileHeader{Name: "a.txt", UncompressedSize64: 1 << 63}),
		"c.zip/a.txt: the file is larger than the limit":                 raw(zip.FileHeader{Name: "a.txt", UncompressedSize64: format.MaxFileSize + 1}),
		"c.zip/a.txt: the file cannot be read":                           raw(zip.FileHeader{Name: "a.txt", CompressedSize64: 6, UncompressedSize64: 2}),
		"c.zip: it cannot be read: a.txt: duplicate entries in zip file": raw(zip.FileHeader{Name: "a.txt"}, zip.FileHeader{Name: "a.txt"}),
		"c.zip/d.zip: a zip inside a zip":                                files{"d.zip": sound}.zip(),
		"c.zip: it holds no files":                                       files{}.zip(),
	} {
		expect(t, must(OpenFS(files{"c.zip": data, "good.txt": "Hi."}.fs(), Options{})), want, "good/0")
	}
}

func TestOverlongDocumentIsRefused(t *testing.T) {
	expect(t, must(OpenFS(files{"long.txt": strings.Repeat("a", MaxDocumentLength+1)}.fs(), Options{})),
		`long.txt: the document "long" has 5000001 characters`)
}

func TestOptions(t *testing.T) {
	expect(t, must(OpenFS(files{"a.dat": "caf\xe9"}.fs(), Options{Format: "TEXT", Encoding: "latin1"})), "a/0")
	if _, err := OpenFS(files{}.fs(), Options{Format: "pdf"}); err == nil || !strings.Contains(err.Error(), "apf, brat") {
		t.Errorf("an unknown format gave %v", err)
	}
}

func TestPathsAreShownAsTyped(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.CopyFS(".", files{"ace/news.apf.xml": apfXML, "ace/news.sgm": sgm, "c/deep/bad.txt": "", "c/.hidden/a.txt": "Hi.", "empty/.keep": ""}.fs()))
	opened := func(paths ...string) *Batch { return must(Open(paths, Options{})) }
	expect(t, opened("ace/news.sgm", "ace/news.apf.xml", "ace"), "news/1")
	expect(t, opened("ace/news.apf.xml"), "news/1")
	expect(t, opened("c/", "missing.txt", "empty"), "missing.txt: there is no such file", "empty: it holds no files", "c/deep/bad.txt: the file is empty")
	expect(t, opened("c/.hidden"), "a/0")
	if items, err := ReadAll("ace", "c"); err == nil {
		t.Errorf("ReadAll gave %d documents and no fault", len(items))
	}
}

func TestReadersPanicCostsOneFile(t *testing.T) {
	batch := must(OpenFS(files{"a.txt": "Hi.", "b.txt": "Hi."}.fs(), Options{}))
	batch.units[0].Read = func(format.ReadOptions) iter.Seq2[format.Item, error] { panic("a bug") }
	expect(t, batch, "a.txt: Referent failed on this file: a bug", "b/0")
}
