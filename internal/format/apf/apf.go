// Package apf reads and writes the ACE Program Format of 2004, 2005 and 2008:
// stand-off XML over the characters of an .sgm source.
package apf

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"

	"referent/internal/format"
	"referent/internal/format/xmltree"
)

const formatName = "apf"

// Format is ACE APF.
var Format = format.Format{Name: formatName, Title: "ACE APF", Untokenized: true, Find: find, Write: write}

var (
	apfExtensions    = []string{".sgm.apf.xml", ".apf.xml", ".sgm.apf", ".apf"}
	sourceExtensions = []string{".sgm", ".sgml"}
	// LDC ships these other views of each document.
	companionExtensions = []string{".ag.xml", ".tab", ".apf.xml.score"}
)

func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	var dtds []string
	taken, all := map[string]bool{}, newCorpus(in)
	for _, file := range paths {
		if _, isDTD := format.CutExtension(file, ".dtd"); isDTD && isACEName(path.Base(file)) {
			dtds = append(dtds, file)
		} else if isAPF(in, file, forced) {
			all.paths = append(all.paths, file)
			unit := format.Unit{Path: file, Companions: companions(in, file)}
			unit.Read = func(options format.ReadOptions) iter.Seq2[format.Item, error] { return all.read(in, file, options) }
			for _, companion := range unit.Companions {
				taken[companion] = true
			}
			units = append(units, unit)
		}
	}
	for _, file := range paths {
		if _, isSource := format.CutExtension(file, sourceExtensions...); isSource && !taken[file] {
			units = append(units, format.Unit{Path: file, Read: func(options format.ReadOptions) iter.Seq2[format.Item, error] {
				return func(yield func(format.Item, error) bool) { yield(readUnannotated(in, file, options)) }
			}})
		}
	}
	if len(units) > 0 {
		units[0].Companions = append(units[0].Companions, dtds...)
	}
	return units
}

func isACEName(dtd string) bool {
	name := strings.ToLower(dtd)
	return strings.HasPrefix(name, "apf") || strings.HasPrefix(name, "ace") || strings.HasPrefix(name, "ag")
}

func isAPF(in *format.Input, file string, forced bool) bool {
	if _, named := format.CutExtension(file, apfExtensions...); named {
		return true
	}
	if _, isXML := format.CutExtension(file, ".xml"); !isXML && !forced {
		return false
	}
	start, err := in.Peek(file, 2048)
	return err == nil && bytes.Contains(start, []byte("<source_file"))
}

func stem(file string) string {
	name, _ := format.CutExtension(path.Base(file), slices.Concat(apfExtensions, sourceExtensions, []string{path.Ext(file)})...)
	return name
}

func companions(in *format.Input, file string) []string {
	var found []string
	for _, extension := range companionExtensions {
		if companion, ok := beside(in, file, stem(file), extension); ok {
			found = append(found, companion)
		}
	}
	if source, ok := beside(in, file, stem(file), sourceExtensions...); ok {
		return append(found, source)
	}
	// Only the file can say what its sources are. Reading it reports any fault.
	if root, _, err := parseFile(in, file, ""); err == nil {
		for document := range root.Elements("document") {
			if source, ok := locateSource(in, file, root, document); ok {
				found = append(found, source)
			}
		}
	}
	return found
}

// locateSource pairs by file name first, since the URI is often stale.
func locateSource(in *format.Input, file string, root, document *xmltree.Element) (string, bool) {
	uri := path.Base(strings.ReplaceAll(root.Attr("URI"), `\`, "/"))
	for _, name := range []string{stem(file), path.Base(document.Attr("DOCID")), uri} {
		if source, ok := beside(in, file, name, sourceExtensions...); ok {
			return source, true
		}
	}
	if path.Ext(uri) == "" || strings.HasPrefix(uri, ".") {
		return "", false
	}
	source, ok := beside(in, file, uri, "")
	return source, ok && source != file
}

func beside(in *format.Input, file, name string, extensions ...string) (string, bool) {
	for _, extension := range extensions {
		if found, ok := in.Locate(path.Dir(file), name+extension); ok {
			return found, true
		}
	}
	return "", false
}
