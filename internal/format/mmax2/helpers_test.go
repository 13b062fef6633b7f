package mmax2

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

// tester is what *testing.T, *testing.B and *rapid.T share.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type files fstest.MapFS

func (f files) WriteFile(name string, data []byte) error {
	if f[name] != nil || !fs.ValidPath(name) {
		return &fs.PathError{Op: "write", Path: name, Err: fs.ErrInvalid}
	}
	f[name] = &fstest.MapFile{Data: data}
	return nil
}

func (f files) Open(name string) (fs.File, error) { return fstest.MapFS(f).Open(name) }

func (f files) text(name string) string { return string(f[name].Data) }

func (f files) with(name, text string) files {
	f[name] = &fstest.MapFile{Data: []byte(text)}
	return f
}

func (f files) replace(name, old, replacement string) files {
	if !strings.Contains(f.text(name), old) {
		panic(name + " lacks " + old)
	}
	return f.with(name, strings.ReplaceAll(f.text(name), old, replacement))
}

func pathsIn(fsys fs.FS) []string {
	var paths []string
	must(0, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, name)
		}
		return err
	}))
	return paths
}

func load(folder string) files {
	loaded, disk := files{}, os.DirFS(folder)
	for _, name := range pathsIn(disk) {
		loaded.with(name, string(must(fs.ReadFile(disk, name))))
	}
	return loaded
}

type imported struct {
	items            []format.Item
	warnings, faults []string
	skipped          []string
}

func tryImport(fsys fs.FS) imported {
	result := imported{skipped: pathsIn(fsys)}
	options := format.ReadOptions{Warn: func(p *format.Problem) { result.warnings = append(result.warnings, p.Error()) }}
	for _, unit := range Format.Find(&format.Input{FS: fsys}, pathsIn(fsys), false) {
		result.skipped = slices.DeleteFunc(result.skipped, func(name string) bool {
			return name == unit.Path || slices.Contains(unit.Companions, name)
		})
		for item, err := range unit.Read(options) {
			if err == nil {
				err = item.Document.Check()
			}
			if err != nil {
				result.faults = append(result.faults, err.Error())
			} else {
				result.items = append(result.items, item)
			}
		}
	}
	return result
}

func mustImport(t tester, fsys fs.FS) imported {
	t.Helper()
	result := tryImport(fsys)
	if len(result.faults) > 0 || len(result.items) == 0 {
		t.Fatalf("read %d documents, with the faults %q", len(result.items), result.faults)
	}
	return result
}

func writeAll(items ...format.Item) (files, []format.Loss, error) {
	out, losses := files{}, format.Losses{}
	err := Format.Write(out, func(yield func(format.Item, error) bool) {
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}, &losses)
	return out, losses.List, err
}

// mustExport holds every export to the checklist.
func mustExport(t tester, items ...format.Item) (files, []format.Loss) {
	t.Helper()
	out, losses, err := writeAll(items...)
	if err != nil {
		t.Fatalf("writing: %v", err)
	}
	for name := range out {
		if strings.HasSuffix(name, ".mmax") {
			checkOpensInMMAX2(t, out, name)
		}
	}
	return out, losses
}

func (f files) tree(t tester, name string) *xmltree.Element {
	t.Helper()
	if f[name] == nil {
		t.Fatalf("there is no file %s among %q", name, pathsIn(f))
	}
	return must(xmltree.Parse(&format.Input{}, name, f[name].Data, ""))
}

var numberedID = regexp.MustCompile(`^[A-Za-z]+_\d+$`)

// checkOpensInMMAX2 follows paths as MMAX2 does, by plain concatenation, and
// uses none of the reader's tolerance.
func checkOpensInMMAX2(t tester, out files, mmax string) {
	t.Helper()
	folder, name := path.Split(strings.TrimSuffix(mmax, ".mmax"))
	paths := out.tree(t, folder+"common_paths.xml")
	at := func(kind, file string) string { return path.Clean(folder + paths.Child(kind).Text() + file) }
	withDTD := func(kind, file, root string) *xmltree.Element {
		tree := out.tree(t, at(kind, file))
		if text := out.text(at(kind, file)); tree.Name != root || !strings.Contains(text, `<!DOCTYPE `+root+` SYSTEM "`+root+`.dtd">`) ||
			!strings.HasPrefix(text, `<?xml version="1.0" encoding="UTF-8"?>`) {
			t.Errorf("%s lacks its declaration, DOCTYPE or root", file)
		}
		if dtd := out[at(kind, root+".dtd")]; dtd == nil || !strings.Contains(string(dtd.Data), " id ID #REQUIRED>") {
			t.Errorf("%s.dtd is missing or declares no id", root)
		}
		return tree
	}
	wordIDs := map[string]bool{}
	for word := range withDTD("basedata_path", out.tree(t, mmax).Child("words").Text(), "words").Elements() {
		wordIDs[word.Attr("id")] = true
	}
	out.tree(t, at("style_path", "generic_nongui_style.xsl"))
	out.tree(t, at("style_path", paths.Child("views").Child("stylesheet").Text()))

	exists, pointedTo := map[string]bool{}, []string{}
	for level := range paths.Child("annotations").Elements() {
		if file, named := level.Lookup("customization_file"); named {
			out.tree(t, at("customization_path", file))
		}
		types, values := map[string]string{}, map[string]bool{}
		for attribute := range out.tree(t, at("scheme_path", level.Attr("schemefile"))).Elements() {
			types[strings.ToLower(attribute.Attr("name"))] = attribute.Attr("type")
			if !slices.Contains([]string{"nominal_button", "nominal_list", "freetext", "markable_set", "markable_pointer"}, attribute.Attr("type")) {
				t.Errorf("%s has the type %s", attribute.Attr("name"), attribute.Attr("type"))
			}
			for value := range attribute.Elements() {
				values[strings.ToLower(attribute.Attr("name")+"="+value.Attr("name"))] = true
			}
		}
		file := strings.ReplaceAll(level.Text(), "$", name)
		if out[at("markable_path", file)] == nil {
			continue
		}
		root := withDTD("markable_path", file, "markables")
		if root.Attr("xmlns") == "" {
			t.Errorf("%s has no default namespace", file)
		}
		for m := range root.Elements() {
			id := level.Attr("name") + ":" + m.Attr("id")
			if m.Name != "markable" || !numberedID.MatchString(m.Attr("id")) || exists[id] {
				t.Errorf("<%s> has the faulty or repeated id %s", m.Name, id)
			}
			exists[id] = true
			for word := range strings.SplitSeq(strings.ReplaceAll(m.Attr("span"), "..", ","), ",") {
				if !wordIDs[word] {
					t.Errorf("%s has the span %q", id, m.Attr("span"))
				}
			}
			for _, attr := range m.Attrs {
				switch kind := types[strings.ToLower(attr.Name)]; {
				case attr.Name == "id" || attr.Name == "span" || attr.Name == "mmax_level":
				case kind == "", strings.HasPrefix(kind, "nominal") && attr.Value != "" && !values[strings.ToLower(attr.Name+"="+attr.Value)]:
					t.Errorf("%s: %s=%q is not declared", id, attr.Name, attr.Value)
				case attr.Value == "empty" || attr.Value == "":
				case kind == "markable_set" && !numberedID.MatchString(attr.Value):
					t.Errorf("%s is in the set %q", id, attr.Value)
				case kind == "markable_pointer":
					for target := range strings.SplitSeq(attr.Value, ";") {
						if !strings.Contains(target, ":") {
							target = level.Attr("name") + ":" + target
						}
						pointedTo = append(pointedTo, target)
					}
				}
			}
		}
	}
	for _, target := range pointedTo {
		if !exists[target] {
			t.Errorf("%s: a pointer leads to %s, which does not exist", mmax, target)
		}
	}
}

// records returns the text and attributes of every word and markable, by file name and id.
func records(t tester, f files) map[string]map[string]string {
	all := map[string]map[string]string{}
	for name := range f {
		if !strings.HasSuffix(name, ".xml") {
			continue
		}
		for e := range f.tree(t, name).Elements("word", "markable", "ns0:markable") {
			record := map[string]string{"": strings.TrimSpace(e.Text())}
			for _, attr := range e.Attrs {
				record[attr.Name] = attr.Value
			}
			all[name+"#"+e.Attr("id")] = record
		}
	}
	return all
}

// edited returns item with changed records, less the entities left without a mention.
func edited(t tester, item format.Item, change func(c *annotation.Contents)) format.Item {
	t.Helper()
	c := item.Layer.Contents()
	change(&c)
	used := map[annotation.EntityID]bool{}
	for _, m := range c.Mentions {
		used[m.Entity] = true
	}
	c.Entities = slices.DeleteFunc(c.Entities, func(e annotation.Entity) bool { return !used[e.ID] })
	layer, err := annotation.NewLayer(len(item.Document.Text), c)
	if err != nil {
		t.Fatalf("the edit is invalid: %v", err)
	}
	item.Layer = layer
	return item
}

func mentionIn(c *annotation.Contents, id annotation.MentionID) *annotation.Mention {
	return &c.Mentions[slices.IndexFunc(c.Mentions, func(m annotation.Mention) bool { return m.ID == id })]
}

// remove deletes a mention and the readings of those that point to it.
func remove(c *annotation.Contents, id annotation.MentionID) {
	c.Mentions = slices.DeleteFunc(c.Mentions, func(m annotation.Mention) bool { return m.ID == id })
	for i, m := range c.Mentions {
		if slices.ContainsFunc(m.Readings, func(r annotation.Reading) bool {
			return slices.Contains(r.Antecedents, id) || slices.ContainsFunc(r.Bridges, func(b annotation.Bridge) bool { return b.Anchor == id })
		}) {
			if c.Mentions[i].Readings = nil; m.Entity == "" {
				c.Mentions[i].Readings = []annotation.Reading{{Kind: annotation.NonReferring}}
			}
		}
	}
}

func ids(list ...annotation.MentionID) []annotation.MentionID { return list }
