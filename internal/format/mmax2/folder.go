package mmax2

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format/xmltree"
)

const (
	wordsDTD     = "words.dtd"
	markablesDTD = "markables.dtd"
)

// folder is one project of an export: what its documents share.
type folder struct {
	name   string
	layout layout
	// parts are the shared files that the project came with.
	parts map[string]part
	// schemes are by file name, and grow as documents need them to.
	schemes map[string]*scheme
	// namespaces and views are by level, for the style sheet.
	namespaces map[string]string
	views      map[string]view
	// attributes holds the names that each element has, for the DTDs.
	attributes map[string]map[string]bool
	wordsFiles map[string]bool
}

func newFolder() *folder {
	return &folder{
		parts: map[string]part{}, schemes: map[string]*scheme{}, namespaces: map[string]string{}, views: map[string]view{},
		attributes: map[string]map[string]bool{}, wordsFiles: map[string]bool{},
	}
}

// adopt makes a project use the folder's layout and schemes. The first project
// brings them.
func (f *folder) adopt(p *project) {
	if f.layout.Element == nil {
		f.layout = p.layout
		f.layout.makePortable()
		for name, file := range p.parts {
			if isSharedPart(name) {
				f.parts[name] = file
			}
		}
	}
	p.layout = f.layout
	for _, l := range p.levels {
		file := schemeFile(f.layout.level(l.name))
		if f.schemes[file] == nil {
			f.schemes[file] = l.scheme
		}
		l.scheme = f.schemes[file]
		l.scheme.declareUsed(l.markables)
	}
}

// level returns a level of p, which is added if need be.
func (f *folder) level(p *project, name string) *level {
	if l := p.level(name); l != nil {
		return l
	}
	entry := f.layout.level(name)
	if entry == nil {
		entry = f.layout.addLevel(name, "$_"+name+"_level.xml")
	}
	file := schemeFile(entry)
	if f.schemes[file] == nil {
		f.schemes[file] = newScheme(nil)
	}
	l := newLevel(name)
	l.scheme, p.levels = f.schemes[file], append(p.levels, l)
	return l
}

func (f *folder) path(kind folderKind, file string) string {
	return path.Join(f.layout.folder(kind), file)
}

func (f *folder) documentFiles(p *project, r roles, name string) []annotation.File {
	wordsFile := portableFile(textOf(p.mmax.Child("words")), name+wordsSuffix)
	for n := 1; f.wordsFiles[strings.ToLower(wordsFile)] || !hasSuffix(wordsFile, ".xml"); n++ {
		wordsFile = numbered(name, n) + wordsSuffix
	}
	f.wordsFiles[strings.ToLower(wordsFile)] = true
	setText(child(p.mmax, "words"), wordsFile)
	files := []annotation.File{
		{Name: name + ".mmax", Data: p.mmax.Bytes()},
		{Name: f.path(basedataFolder, wordsFile), Data: f.withDTD(p.words.root, wordsDTD)},
	}
	if header, ok := p.parts[headerPart]; ok {
		files = append(files, annotation.File{Name: name + ".header", Data: header.data})
	}
	for _, l := range p.levels {
		l.root.Set("xmlns", cmp.Or(l.root.Attr("xmlns"), "www.eml.org/NameSpaces/"+strings.ReplaceAll(l.name, " ", "_")))
		f.namespaces[l.name] = l.root.Attr("xmlns")
		f.views[l.name] = max(f.views[l.name], r.view(l.name))
		file := f.path(markableFolder, levelFile(f.layout.level(l.name), name))
		files = append(files, annotation.File{Name: file, Data: f.withDTD(l.root, markablesDTD)})
	}
	return files
}

// withDTD returns a file that names its DTD, and notes what that must declare.
func (f *folder) withDTD(root *xmltree.Element, dtd string) []byte {
	root.Prolog = slices.DeleteFunc(root.Prolog, func(node xmltree.Node) bool {
		_, isDoctype := node.(xmltree.Directive)
		return isDoctype
	})
	root.Prolog = append(root.Prolog, xmltree.Directive(fmt.Sprintf("DOCTYPE %s SYSTEM %q", root.Name, dtd)))
	before := &xmltree.Element{}
	for e := range root.Walk() {
		if e.Name == before.Name && slices.EqualFunc(e.Attrs, before.Attrs, func(a, b xmltree.Attr) bool { return a.Name == b.Name }) {
			continue
		}
		before = e
		names := f.attributes[e.Name]
		if names == nil {
			names = map[string]bool{}
			f.attributes[e.Name] = names
		}
		for _, attr := range e.Attrs {
			if !names[attr.Name] {
				names[attr.Name] = true
			}
		}
	}
	return root.Bytes()
}

func (f *folder) dtd(root, element string) []byte {
	dtd := fmt.Appendf(nil, "<!ELEMENT %s (%s*)>\n<!ELEMENT %[2]s (#PCDATA)>\n<!ATTLIST %[2]s id ID #REQUIRED>\n", root, element)
	for _, owner := range []string{root, element} {
		for _, name := range slices.Sorted(maps.Keys(f.attributes[owner])) {
			if owner == root || name != "id" {
				dtd = fmt.Appendf(dtd, "<!ATTLIST %s %s CDATA #IMPLIED>\n", owner, name)
			}
		}
	}
	return dtd
}

// sharedFiles returns the project's own files where it had them and they still
// serve, and makes the others.
func (f *folder) sharedFiles() []annotation.File {
	style := f.stylesheet()
	files := map[string][]byte{
		layoutPart:                                      f.layout.Bytes(),
		f.path(basedataFolder, wordsDTD):                f.dtd("words", "word"),
		f.path(markableFolder, markablesDTD):            f.dtd("markables", "markable"),
		f.path(styleFolder, "generic_nongui_style.xsl"): style,
	}
	for _, sheet := range f.layout.stylesheets() {
		files[f.path(styleFolder, textOf(sheet))] = style
	}
	for _, entry := range f.layout.levels() {
		if file := entry.Attr("customization_file"); file != "" {
			files[f.path(customizationFolder, file)] = customization(f.views[entry.Attr("name")])
		}
	}
	for name, original := range f.parts {
		owner, file := path.Split(name)
		if i := slices.IndexFunc(folderKinds, func(kind folderKind) bool { return kind.part("") == owner }); i >= 0 {
			file = f.path(folderKinds[i], file)
		}
		if isPortable(file) {
			files[file] = original.data
		}
	}
	for file, s := range f.schemes {
		if name := f.path(schemeFolder, file); s.changed || files[name] == nil {
			files[name] = s.root.Bytes()
		}
	}
	var sorted []annotation.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sorted = append(sorted, annotation.File{Name: name, Data: files[name]})
	}
	return sorted
}
