// Package brat reads and writes brat's stand-off format: NAME.ann over the
// characters of NAME.txt. docs/formats/brat.md has the rules.
package brat

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/text"
)

const (
	formatName = "brat"
	configName = "annotation.conf"
)

// Format is brat.
var Format = format.Format{Name: formatName, Title: "brat", Untokenized: true, Find: find, Write: write}

var configNames = []string{configName, "visual.conf", "tools.conf", "kb_shortcuts.conf"}

func find(in *format.Input, paths []string, forced bool) []format.Unit {
	var units []format.Unit
	var configs []string
	taken := map[string]bool{}
	for _, file := range paths {
		if slices.Contains(configNames, strings.ToLower(path.Base(file))) {
			configs = append(configs, file)
		} else if stem, named := format.CutExtension(path.Base(file), ".ann"); named {
			txt, _ := in.Locate(path.Dir(file), stem+".txt")
			units, taken[txt] = append(units, unit(in, stem, file, txt)), true
		}
	}
	for _, file := range paths {
		if stem, named := format.CutExtension(path.Base(file), ".txt"); named && forced && !taken[file] {
			ann, _ := in.Locate(path.Dir(file), stem+".ann")
			units = append(units, unit(in, stem, ann, file))
		}
	}
	if len(units) > 0 {
		units[0].Companions = append(units[0].Companions, configs...)
	}
	return units
}

// unit takes an empty path for a file that is missing.
func unit(in *format.Input, name, ann, txt string) format.Unit {
	return format.Unit{Path: cmp.Or(ann, txt), Companions: []string{txt}, Read: func(options format.ReadOptions) iter.Seq2[format.Item, error] {
		r := &reader{in: in, path: ann, options: options}
		return func(yield func(format.Item, error) bool) { yield(r.read(name, txt)) }
	}}
}

// reader reads the .ann file at path.
type reader struct {
	in      *format.Input
	path    string
	options format.ReadOptions
}

func (r *reader) warn(line int, cause string, args ...any) {
	r.options.Warn(r.in.Problem(r.path, line, cause, args...))
}

func (r *reader) read(name, txt string) (format.Item, error) {
	if txt == "" {
		return format.Item{}, r.in.Problem(r.path, 0,
			"its text %s.txt is missing; brat's files hold only offsets, so put the two in one folder and import both", name)
	}
	doc, stored, err := text.Read(r.in, txt, r.options)
	if err != nil {
		return format.Item{}, err
	}
	doc.Source = annotation.Source{Format: formatName}
	f, err := r.parse()
	if err != nil {
		return format.Item{}, err
	}
	if err := r.place(f.spans, stored, doc.Text); err != nil {
		return format.Item{}, err
	}
	return r.interpret(f).Item(doc)
}
