// Package webanno reads and writes WebAnno TSV 3, the table of tokens that
// INCEpTION exports. docs/formats/webanno.md has the rules.
//
// A file is parsed into a table, and a layout says which of its layers hold the
// coreference. Writing fills those layers afresh, and carries the other cells.
package webanno

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"referent/internal/format"
)

const formatName = "webanno"

// Format is WebAnno TSV 3.
var Format = format.Format{Name: formatName, Title: "WebAnno TSV", Find: find, Write: write}

// initialState is how a document stood before anyone opened it.
const initialState = "INITIAL_CAS"

// version is a file, and what its place in a project's export says of it.
type version struct {
	file, document, annotator string
	// project is the export's folder, and source the document's original in it.
	project, source string
}

func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var versions []version
	openings := map[string]map[string]bool{}
	for _, file := range paths {
		if _, named := format.CutExtension(file, ".tsv", ".tsv3"); !named && !forced {
			continue
		}
		start := in.Glimpse(file)
		// A file that a spreadsheet has quoted is taken too, so that its fault can be named.
		if !strings.Contains(strings.ToLower(start[:min(len(start), 200)]), strings.ToLower(formatLine)) && !forced {
			continue
		}
		versions = append(versions, version{file: file, document: format.Stem(file)})
		if openings[path.Dir(file)] == nil {
			openings[path.Dir(file)] = map[string]bool{}
		}
		openings[path.Dir(file)][firstText.FindString(start)] = true
	}
	for i := range versions {
		if _, named := format.CutExtension(versions[i].file, ".tsv", ".tsv3"); named {
			versions[i].locate(len(openings[path.Dir(versions[i].file)]) == 1)
		}
	}
	return unitsOf(in, versions, paths)
}

var firstText = regexp.MustCompile(textLine + `[^\r\n]*`)

// locate recognises annotation/DOCUMENT/USER.tsv and curation/DOCUMENT/USER.tsv.
// A folder of different texts, as annotation/train may be, is no document.
func (v *version) locate(oneText bool) {
	folder := path.Dir(v.file)
	stage := strings.ToLower(path.Base(path.Dir(folder)))
	if stage != "annotation" && stage != "curation" || !oneText {
		return
	}
	v.project, v.annotator, v.document = path.Dir(path.Dir(folder)), v.document, format.Stem(folder)
	v.source = path.Join(v.project, "source", path.Base(folder))
	if stage == "curation" {
		v.annotator = format.Curator
	}
}

// unitsOf puts the curated versions first, for those who take one version of each text.
func unitsOf(in *format.Input, versions []version, paths []string) []format.Unit {
	projects, sources, opened := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, v := range versions {
		if v.annotator != "" {
			projects[v.project], sources[strings.ToLower(v.source)] = true, true
			opened[v.source] = opened[v.source] || v.annotator != initialState
		}
	}
	isUncurated := func(v version) int { return cmp.Compare(len(strings.TrimPrefix(v.annotator, format.Curator)), 0) }
	slices.SortStableFunc(versions, func(a, b version) int { return isUncurated(a) - isUncurated(b) })
	var units []format.Unit
	companions := slices.DeleteFunc(slices.Clone(paths), func(file string) bool {
		return !sources[strings.ToLower(file)] && !isBookkeeping(projects, file)
	})
	for _, v := range versions {
		switch {
		case v.annotator == initialState && opened[v.source]:
			companions = append(companions, v.file)
		case !sources[strings.ToLower(v.file)] && !isBookkeeping(projects, v.file):
			units = append(units, format.SingleUnit(in, v.file, v.read))
		}
	}
	if len(units) > 0 {
		units[0].Companions = companions
	}
	return units
}

var bookkeeping = regexp.MustCompile(`(?i)^(annotation_ser|curation_ser|log|meta-inf|guideline|kb|exportedproject.*\.json|event\.log)$`)

// isBookkeeping recognises the files of a project's export that are no documents.
func isBookkeeping(projects map[string]bool, file string) bool {
	for ; len(projects) > 0 && file != "."; file = path.Dir(file) {
		if projects[path.Dir(file)] && bookkeeping.MatchString(path.Base(file)) {
			return true
		}
	}
	return false
}
