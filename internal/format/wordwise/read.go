package wordwise

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
)

const (
	// sourceText is the file of a Source that has the document. Each other one
	// has the answer to the choice that it is named after.
	sourceText = "document"
	// MaxOpen is the most mentions that may cover one place.
	MaxOpen = 1000
	// maxPages is the most titles in Wikipedia that one entity may have.
	maxPages = 100
	// MaxFaults in a row show that a file is in another format.
	MaxFaults = 100
)

func (c *Codec) read(in *format.Input, file string, options format.ReadOptions) iter.Seq2[format.Item, error] {
	return func(yield func(format.Item, error) bool) {
		text, err := in.ReadLines(file, options.Encoding)
		if err != nil {
			yield(format.Item{}, err)
			return
		}
		named := func(p *format.Problem) *format.Problem { return in.Problem(file, p.Line, "%s", p.Cause) }
		f := &File{Text: text, Stem: cmp.Or(strings.TrimSuffix(path.Base(file), path.Ext(file)), "document"), options: options}
		if options.Warn != nil {
			f.options.Warn = func(p *format.Problem) { options.Warn(named(p)) }
		}
		found, faults := false, 0
		for parsed, fault := range c.Parse(f) {
			var item format.Item
			if fault == nil {
				item, fault = c.item(parsed, f.chosen)
			}
			if found = true; fault == nil {
				err, faults = nil, 0
			} else if err, faults = named(fault), faults+1; faults > MaxFaults {
				yield(item, in.Problem(file, fault.Line, "after %d faults in a row, the file is not read from here on", MaxFaults))
				return
			}
			if !yield(item, err) {
				return
			}
		}
		f.warnOfRepeats()
		if !found {
			yield(format.Item{}, in.Problem(file, 0, "the file holds no document"))
		}
	}
}

func (c *Codec) item(p *Parsed, chosen map[string]string) (format.Item, *format.Problem) {
	if !hasWords(p.Doc.Tokens) {
		return format.Item{}, Fault(p.Line, "the document that starts here has no words")
	}
	if mostOpen(p.Contents.Mentions) > MaxOpen {
		return format.Item{}, Fault(p.Line, "in the document that starts here more than %d mentions cover one word, which is the limit", MaxOpen)
	}
	if slices.ContainsFunc(p.Contents.Entities, func(e annotation.Entity) bool { return len(e.Identifiers) > maxPages }) {
		return format.Item{}, Fault(p.Line, "an entity of the document that starts here has more than %d titles in Wikipedia, which is the limit", maxPages)
	}
	p.Doc.Source = annotation.Source{Format: c.Name, Files: []annotation.File{{Name: sourceText, Data: []byte(p.Text)}}}
	for _, key := range slices.Sorted(maps.Keys(chosen)) {
		p.Doc.Source.Files = append(p.Doc.Source.Files, annotation.File{Name: key, Data: []byte(chosen[key])})
	}
	scheme, err := format.SchemeOf(p.Contents)
	if err != nil {
		return format.Item{}, Fault(p.Line, "%v", err)
	}
	layer, err := annotation.NewLayer(len(p.Doc.Text), p.Contents)
	if err != nil {
		return format.Item{}, Fault(p.Line, "the annotation of the document that starts here does not hold together: %v", err)
	}
	return format.Item{Document: p.Doc, Layer: layer, Scheme: scheme}, nil
}

func hasWords(tokens []annotation.Token) bool {
	return slices.ContainsFunc(tokens, func(t annotation.Token) bool { return t.Len() > 0 })
}

func mostOpen(mentions []annotation.Mention) (most int) {
	starts, ends := make([]int, len(mentions)), make([]int, len(mentions))
	for i := range mentions {
		extent := mentions[i].Span.Extent()
		starts[i], ends[i] = extent.Start, max(extent.End, extent.Start+1)
	}
	slices.Sort(starts)
	slices.Sort(ends)
	closed := 0
	for i, start := range starts {
		for ends[closed] <= start {
			closed++
		}
		most = max(most, i+1-closed)
	}
	return most
}
