package mmax2

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"referent/internal/format/xmltree"
)

// folderKind is one of the five folders of a project.
type folderKind struct {
	// element names the folder in common_paths.xml.
	element string
	// usual are the names that the folder mostly has. New projects get the first.
	usual []string
}

var (
	basedataFolder      = folderKind{"basedata_path", []string{"Basedata", "words"}}
	markableFolder      = folderKind{"markable_path", []string{"markables"}}
	schemeFolder        = folderKind{"scheme_path", []string{"Schemes", "common"}}
	styleFolder         = folderKind{"style_path", []string{"Styles", "common"}}
	customizationFolder = folderKind{"customization_path", []string{"Customizations", "customization", "common"}}

	folderKinds = []folderKind{basedataFolder, markableFolder, schemeFolder, styleFolder, customizationFolder}
)

// part is the name in a bundle of a file in this folder.
func (k folderKind) part(file string) string { return k.element + "/" + baseName(file) }

func levelPart(level string) string { return "level/" + level }

// baseName drops the folders of a path written on any system.
func baseName(file string) string {
	return strings.TrimSpace(file[strings.LastIndexAny(file, `/\`)+1:])
}

// layout is common_paths.xml.
type layout struct{ *xmltree.Element }

func newLayout() layout { return layout{xmltree.New("common_paths")} }

func (l layout) folder(kind folderKind) string { return textOf(l.Child(kind.element)) }

func (l layout) levels() []*xmltree.Element {
	return slices.Collect(l.Child("annotations").Elements("level"))
}

func (l layout) stylesheets() []*xmltree.Element {
	return slices.Collect(l.Child("views").Elements("stylesheet"))
}

func (l layout) level(name string) *xmltree.Element {
	for _, entry := range l.levels() {
		if entry.Attr("name") == name {
			return entry
		}
	}
	return nil
}

func (l layout) addLevel(name, file string) *xmltree.Element {
	entry := xmltree.New("level", "name", name, "schemefile", name+"_scheme.xml", "customization_file", name+"_customization.xml")
	child(l.Element, "annotations").Append(entry.Append(xmltree.Text(file)))
	return entry
}

// levelFile is the name of a document's file for the level of entry.
func levelFile(entry *xmltree.Element, document string) string {
	return strings.ReplaceAll(textOf(entry), "$", document)
}

func schemeFile(entry *xmltree.Element) string {
	return cmp.Or(baseName(entry.Attr("schemefile")), safeName(entry.Attr("name"))+"_scheme.xml")
}

// makePortable turns each path into one inside the project's folder that works
// on any system, and fills in what MMAX2 requires.
func (l layout) makePortable() {
	for _, kind := range folderKinds {
		folder := path.Clean(strings.ReplaceAll(l.folder(kind), `\`, "/"))
		if l.Child(kind.element) == nil || !isPortable(folder) {
			folder = kind.usual[0]
		}
		setText(child(l.Element, kind.element), folder+"/")
	}
	if len(l.stylesheets()) == 0 {
		child(l.Element, "views").Append(xmltree.New("stylesheet"))
	}
	for _, sheet := range l.stylesheets() {
		setText(sheet, portableFile(textOf(sheet), "default_style.xsl"))
	}
	child(l.Element, "annotations")
	for _, entry := range l.levels() {
		name := safeName(entry.Attr("name"))
		setText(entry, portableFile(textOf(entry), "$_"+name+"_level.xml"))
		entry.Set("schemefile", portableFile(schemeFile(entry), name+"_scheme.xml"))
		if file, named := entry.Lookup("customization_file"); named {
			entry.Set("customization_file", portableFile(file, name+"_customization.xml"))
		}
	}
}

func isPortable(relative string) bool {
	return !strings.ContainsAny(relative, "<>:\"|?*\t\r\n") && !path.IsAbs(relative) && !strings.HasPrefix(relative, "..")
}

func portableFile(file, fallback string) string {
	if name := baseName(file); name != "" && name != "." && isPortable(name) {
		return name
	}
	return fallback
}

// safeName makes any text a lower-case name that suits XML and file systems.
func safeName(text string) string {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, strings.ToLower(text))
	if name == "" || name[0] < 'a' || strings.HasPrefix(name, "xml") {
		return "a_" + name
	}
	return name
}

// child returns the child of parent with this name, and adds it if need be.
func child(parent *xmltree.Element, name string) *xmltree.Element {
	e := parent.Child(name)
	if e == nil {
		e = xmltree.New(name)
		parent.Append(e)
	}
	return e
}

func textOf(e *xmltree.Element) string { return strings.TrimSpace(e.Text()) }

func setText(e *xmltree.Element, text string) { e.Children = []xmltree.Node{xmltree.Text(text)} }
