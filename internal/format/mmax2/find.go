package mmax2

import (
	"bytes"
	"cmp"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"referent/internal/format"
	"referent/internal/format/xmltree"
)

const wordsSuffix = "_words.xml"

// find takes each .mmax file, and then each words file that none of them names.
func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	l := newLocator(in, "")
	taken := map[string]bool{}
	add := func(file string) {
		unit := l.unit(file)
		units = append(units, unit)
		taken[file] = true
		for _, companion := range unit.Companions {
			taken[companion] = true
		}
	}
	for _, file := range paths {
		if hasSuffix(file, ".mmax") {
			add(file)
		}
	}
	for _, file := range paths {
		if !taken[file] && hasSuffix(file, ".xml") && opensWith(in, file, "<words") {
			add(file)
		}
	}
	for _, file := range paths {
		if forced && !taken[file] && opensWith(in, file, "<mmax_project") {
			add(file)
		}
	}
	return units
}

func hasSuffix(file string, suffixes ...string) bool {
	_, found := format.CutExtension(file, suffixes...)
	return found
}

func opensWith(in *format.Input, file, tag string) bool {
	start, err := in.Peek(file, 1024)
	start = bytes.ReplaceAll(start, []byte{0}, nil) // The tag may be in UTF-16.
	return err == nil && (bytes.Contains(start, []byte(tag+">")) || bytes.Contains(start, []byte(tag+" ")))
}

// locator finds the files of documents, and looks at each folder once.
type locator struct {
	in       *format.Input
	encoding string
	listings map[string][]string
	// levelFiles holds, for each project folder, the markable files of each document.
	levelFiles map[string]map[string][]string
}

func newLocator(in *format.Input, encoding string) *locator {
	return &locator{in, encoding, map[string][]string{}, map[string]map[string][]string{}}
}

func (l *locator) unit(file string) format.Unit {
	found := l.locate(file)
	companions := found.extras
	for _, p := range found.parts {
		companions = append(companions, p.path)
	}
	return format.Unit{Path: file, Companions: companions, Read: func(options format.ReadOptions) iter.Seq2[format.Item, error] {
		return func(yield func(format.Item, error) bool) {
			found := found
			if found.err != nil && options.Encoding != "" {
				found = newLocator(l.in, options.Encoding).locate(file)
			}
			if found.err != nil {
				yield(format.Item{}, found.err)
				return
			}
			yield(read(found.name, &bundle{l.in, options.Encoding, maps.Clone(found.parts)}, options))
		}
	}}
}

// search is the looking for one document's files. It goes on after a fault, so
// that the files of a bad document are not taken for something else.
type search struct {
	*locator
	name, folder string
	layout       layout
	parts        map[string]part
	// extras belong to the project, and an export makes them anew.
	extras []string
	err    error
}

func (l *locator) locate(file string) *search {
	s := &search{locator: l, folder: path.Dir(file), parts: map[string]part{}}
	s.name, _ = format.CutExtension(path.Base(file), ".mmax", wordsSuffix, ".xml")
	isWords := hasSuffix(file, ".xml") && opensWith(l.in, file, "<words")
	if isWords && slices.ContainsFunc(basedataFolder.usual, equalFold(path.Base(s.folder))) {
		s.folder = path.Dir(s.folder)
	}
	s.layout = newLayout()
	if found, ok := l.in.Locate(s.folder, layoutPart); ok {
		s.layout.Element = cmp.Or(s.open(layoutPart, found, "common_paths"), s.layout.Element)
	}
	if isWords {
		words := xmltree.New("words").Append(xmltree.Text(path.Base(file)))
		s.parts[projectPart] = part{file, xmltree.New("mmax_project").Append(words).Bytes()}
		s.parts[wordsPart] = part{path: file}
	} else {
		s.locateWords(file)
	}
	if len(s.layout.levels()) == 0 {
		s.discoverLevels()
		s.parts[layoutPart] = part{cmp.Or(s.parts[layoutPart].path, file), s.layout.Bytes()}
	}
	s.locateLevels()
	s.locateShared()
	return s
}

func (s *search) open(name, file, root string) *xmltree.Element {
	s.parts[name] = part{path: file}
	var tree *xmltree.Element
	data, err := s.in.ReadFile(file)
	if err == nil {
		tree, err = parseXML(s.in, part{file, data}, s.encoding, root)
	}
	s.err = cmp.Or(s.err, err)
	return tree
}

func (s *search) locateWords(file string) {
	named := s.open(projectPart, file, "mmax_project").Child("words")
	words := cmp.Or(textOf(named), s.name+wordsSuffix)
	if s.take(wordsPart, basedataFolder, words) || s.take(wordsPart, basedataFolder, s.name+wordsSuffix) || s.err != nil {
		return
	}
	line := 0
	if named != nil {
		line = named.Line
	}
	s.err = s.in.Problem(file, line, "its words file %q is missing; import the whole project folder", words)
}

// folders lists where files of a kind may be, the likeliest first.
func (s *search) folders(kind folderKind) []string {
	declared := s.layout.folder(kind)
	candidates := []string{declared, baseName(strings.TrimRight(declared, `/\`))}
	if declared == "" {
		candidates = nil
	}
	var folders []string
	for _, candidate := range slices.Concat(candidates, kind.usual, []string{"."}) {
		if folder, ok := s.in.Locate(s.folder, candidate); ok && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

func (s *search) take(name string, kind folderKind, file string) bool {
	if baseName(file) == "" {
		return false
	}
	found, ok := s.in.Locate(s.folder, s.layout.folder(kind)+file)
	if !ok {
		for _, folder := range s.folders(kind) {
			if found, ok = s.in.Locate(folder, baseName(file)); ok {
				break
			}
		}
	}
	if ok {
		s.parts[name] = part{path: found}
	}
	return ok
}

func (s *search) locateLevels() {
	for _, entry := range s.layout.levels() {
		s.take(levelPart(entry.Attr("name")), markableFolder, levelFile(entry, s.name))
		s.take(schemeFolder.part(schemeFile(entry)), schemeFolder, schemeFile(entry))
		if file := entry.Attr("customization_file"); hasSuffix(file, ".xml") {
			s.take(customizationFolder.part(file), customizationFolder, file)
		}
	}
}

func (s *search) locateShared() {
	if found, ok := s.in.Locate(s.folder, s.name+".header"); ok {
		s.parts[headerPart] = part{path: found}
	}
	for _, kind := range folderKinds {
		for _, folder := range s.folders(kind) {
			for _, file := range s.sharedIn(folder) {
				name := ""
				switch {
				case hasSuffix(file, ".xsl") && kind.element == styleFolder.element:
					name = styleFolder.part(file)
				case hasSuffix(file, ".dtd") && folder == s.folder && !hasSuffix(file, wordsDTD, markablesDTD):
					name = headerPart + "/" + path.Base(file)
				}
				if _, taken := s.parts[name]; name != "" && !taken {
					s.parts[name] = part{path: file}
				}
				s.extras = append(s.extras, file)
			}
		}
	}
}

// sharedIn lists the files of a folder that serve a whole project.
func (l *locator) sharedIn(folder string) []string {
	shared, listed := l.listings[folder]
	if !listed {
		shared = l.list(folder, ".dtd", ".xsl", "_scheme.xml", "_customization.xml")
		l.listings[folder] = shared
	}
	return shared
}

func (l *locator) list(folder string, suffixes ...string) []string {
	var files []string
	entries, _ := fs.ReadDir(l.in.FS, folder) // What cannot be listed has nothing to offer.
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && hasSuffix(entry.Name(), suffixes...) {
			files = append(files, path.Join(folder, entry.Name()))
		}
	}
	return files
}

// discoverLevels lists the levels of a project that has no common_paths.xml,
// from files named NAME_LEVEL_level.xml or the like.
func (s *search) discoverLevels() {
	if s.levelFiles[s.folder] == nil {
		s.levelFiles[s.folder] = s.sortMarkableFiles()
	}
	for _, kind := range []folderKind{basedataFolder, markableFolder} {
		if folders := s.folders(kind); len(folders) > 0 && folders[0] != s.folder && s.layout.folder(kind) == "" {
			setText(child(s.layout.Element, kind.element), path.Base(folders[0])+"/")
		}
	}
	for _, ending := range s.levelFiles[s.folder][strings.ToLower(s.name)] {
		if name, _ := format.CutExtension(ending, "_level.xml", "_markables.xml", ".xml"); s.layout.level(name) == nil {
			s.layout.addLevel(name, "$_"+ending)
		}
	}
}

// sortMarkableFiles gives each markable file to the document with the longest
// name that it starts with, and keeps what follows that name.
func (s *search) sortMarkableFiles() map[string][]string {
	endings := map[string][]string{strings.ToLower(s.name): nil}
	for _, folder := range s.folders(basedataFolder) {
		for _, file := range s.list(folder, ".mmax", wordsSuffix) {
			name, _ := format.CutExtension(path.Base(file), ".mmax", wordsSuffix)
			endings[strings.ToLower(name)] = nil
		}
	}
	for _, folder := range s.folders(markableFolder) {
		for _, file := range s.list(folder, ".xml") {
			base := path.Base(file)
			if hasSuffix(base, wordsSuffix, "_rels.xml") || folder == s.folder && !opensWith(s.in, file, "markables") {
				continue
			}
			for cut := strings.LastIndexByte(base, '_'); cut > 0; cut = strings.LastIndexByte(base[:cut], '_') {
				name := strings.ToLower(base[:cut])
				if _, known := endings[name]; known {
					endings[name] = append(endings[name], base[cut+1:])
					break
				}
			}
		}
	}
	return endings
}

func equalFold(wanted string) func(string) bool {
	return func(s string) bool { return strings.EqualFold(s, wanted) }
}
