package apf_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/apf"
	"referent/internal/format/xmltree"
	"referent/internal/testenv"
)

// tester is what testing.TB and rapid.T share.
type tester interface {
	Helper()
	Fatalf(string, ...any)
}

// folder holds files by path, on their way in or out.
type folder map[string]string

func (f folder) WriteFile(path string, data []byte) error {
	f[path] = string(data)
	return nil
}

func load(t tester, dir, pattern string) folder {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, pattern))
	files := folder{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatalf("%v", err)
		}
		files[filepath.Base(path)] = string(data)
	}
	return files
}

func fixture(t tester, name string) folder { return load(t, "testdata", name+".*") }

// changed returns a copy in which one file has old, new, old, new replaced.
func (f folder) changed(path string, pairs ...string) folder {
	files := maps.Clone(f)
	files[path] = strings.NewReplacer(pairs...).Replace(f[path])
	return files
}

func (f folder) units() []format.Unit {
	fsys := fstest.MapFS{}
	for path, data := range f {
		fsys[path] = &fstest.MapFile{Data: []byte(data)}
	}
	return apf.Format.Find(&format.Input{FS: fsys}, slices.Sorted(maps.Keys(f)), false)
}

func (f folder) readAll(encoding string) (items []format.Item, warnings []string, err error) {
	options := format.ReadOptions{Encoding: encoding, Warn: func(p *format.Problem) { warnings = append(warnings, p.Error()) }}
	for _, unit := range f.units() {
		for item, err := range unit.Read(options) {
			if err != nil {
				return nil, nil, err
			}
			items = append(items, item)
		}
	}
	return items, warnings, nil
}

func (f folder) read(t tester) format.Item {
	t.Helper()
	items, warnings, err := f.readAll("")
	if err != nil || len(items) != 1 || len(warnings) > 0 {
		t.Fatalf("read %d documents: %v %v", len(items), warnings, err)
	}
	if err := items[0].Document.Check(); err != nil {
		t.Fatalf("%v", err)
	}
	return items[0]
}

func export(t tester, item format.Item) (folder, []format.Loss) {
	t.Helper()
	files := folder{}
	var losses format.Losses
	if err := apf.Format.Write(files, func(yield func(format.Item, error) bool) { yield(item, nil) }, &losses); err != nil {
		t.Fatalf("%v", err)
	}
	return files, losses.List
}

func edited(t tester, item format.Item, edit func(*annotation.Contents)) format.Item {
	t.Helper()
	contents := item.Layer.Contents()
	edit(&contents)
	contents.Entities = slices.DeleteFunc(contents.Entities, func(e annotation.Entity) bool {
		return !slices.ContainsFunc(contents.Mentions, func(m annotation.Mention) bool { return m.Entity == e.ID })
	})
	layer, err := annotation.NewLayer(len(item.Document.Text), contents)
	if err != nil {
		t.Fatalf("%v", err)
	}
	item.Layer = layer
	return item
}

func mention(c *annotation.Contents, id annotation.MentionID) *annotation.Mention {
	return &c.Mentions[slices.IndexFunc(c.Mentions, func(m annotation.Mention) bool { return m.ID == id })]
}

func tree(t tester, xml string) *xmltree.Element {
	t.Helper()
	root, err := xmltree.Parse(&format.Input{}, "test", []byte(xml), "")
	if err != nil {
		t.Fatalf("%v", err)
	}
	root.Unindent()
	return root
}

func same(t tester, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(xmltree.Element{}, "Line")); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}

func described(losses []format.Loss) (lines []string) {
	for _, loss := range losses {
		lines = append(lines, fmt.Sprint(loss.Count, " ", loss.What))
	}
	return lines
}

var dtds = map[int]string{2004: "ace2004/apf.v4.0.1.dtd", 2005: "ace2005/apf.v5.1.1.dtd"}

// validate checks files against the official DTD, as a subtest that can skip.
func validate(t *testing.T, year int, files ...string) {
	t.Helper()
	t.Run("valid", func(t *testing.T) {
		dtd := testenv.Shared(t, "formats/ace-apf/samples/cogcomp", dtds[year])
		args, dir := []string{"--noout", "--nonet", "--dtdvalid", dtd}, t.TempDir()
		for i, xml := range files {
			args = append(args, filepath.Join(dir, fmt.Sprint(i, ".xml")))
			if err := os.WriteFile(args[len(args)-1], []byte(xml), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		output, err := exec.Command(testenv.Program(t, "xmllint"), args...).CombinedOutput()
		if err != nil || bytes.Contains(output, []byte("error")) {
			t.Errorf("xmllint: %v\n%.2000s", err, output)
		}
	})
}
