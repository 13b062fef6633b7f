package mmax2

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/xmltree"
)

// The names of a bundle's parts. Markable files are named after their level,
// and shared files after their folderKind and file name.
const (
	projectPart  = "mmax"
	layoutPart   = "common_paths.xml"
	wordsPart    = "words"
	headerPart   = "header"
	manifestPart = "manifest.json"
)

const manifestVersion = 1

// manifest is what a stored document needs besides its files.
type manifest struct {
	Version  int    `json:"version"`
	Encoding string `json:"encoding,omitempty"`
	Roles    roles  `json:"roles"`
}

// bundle is the files of one document, wherever they lay.
type bundle struct {
	in       *format.Input
	encoding string
	parts    map[string]part
}

// part is a file of the input or, with data from the start, one made up for it.
type part struct {
	path string
	data []byte
}

func (b *bundle) fetch() error {
	for _, name := range slices.Sorted(maps.Keys(b.parts)) {
		if p := b.parts[name]; p.data == nil {
			data, err := b.in.ReadFile(p.path)
			if err != nil {
				return err
			}
			b.parts[name] = part{p.path, data}
		}
	}
	return nil
}

// tree parses a part whose root must be root. It is nil when the part is absent.
func (b *bundle) tree(name, root string) (*xmltree.Element, error) {
	p, ok := b.parts[name]
	if !ok {
		return nil, nil
	}
	return parseXML(b.in, p, b.encoding, root)
}

// parseXML takes the prefixes off the elements, since MMAX2 knows none.
func parseXML(in *format.Input, p part, encoding, root string) (*xmltree.Element, error) {
	tree, err := xmltree.Parse(in, p.path, p.data, encoding)
	if err != nil {
		return nil, err
	}
	if prefix, _, prefixed := strings.Cut(tree.Name, ":"); prefixed {
		tree.Set("xmlns", tree.Attr("xmlns:"+prefix))
		tree.Unset("xmlns:" + prefix)
	}
	for e := range tree.Walk() {
		e.Name = strings.ToLower(e.Name[strings.IndexByte(e.Name, ':')+1:])
	}
	if tree.Name != root {
		return nil, in.Problem(p.path, tree.Line, "the root element is <%s>, where MMAX2 has <%s>", tree.Name, root)
	}
	tree.Unindent()
	return tree, nil
}

func (b *bundle) source(r roles) (annotation.Source, error) {
	data, err := json.Marshal(manifest{Version: manifestVersion, Encoding: b.encoding, Roles: r})
	source := annotation.Source{Format: formatName, Files: []annotation.File{{Name: manifestPart, Data: data}}}
	for _, name := range slices.Sorted(maps.Keys(b.parts)) {
		source.Files = append(source.Files, annotation.File{Name: name, Data: b.parts[name].data})
	}
	return source, err
}

// reopen parses the project that a stored document came in.
func reopen(source annotation.Source) (*project, roles, error) {
	b := &bundle{in: &format.Input{}, parts: map[string]part{}}
	for _, file := range source.Files {
		b.parts[file.Name] = part{file.Name, file.Data}
	}
	var m manifest
	if err := json.Unmarshal(b.parts[manifestPart].data, &m); err != nil {
		return nil, roles{}, fmt.Errorf("reading its manifest: %w", err)
	}
	if m.Version > manifestVersion {
		return nil, roles{}, fmt.Errorf("it has version %d, and this Referent reads up to %d", m.Version, manifestVersion)
	}
	b.encoding = m.Encoding
	p, err := b.parse(nil)
	return p, m.Roles, err
}
