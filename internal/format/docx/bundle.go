package docx

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"referent/annotation"
)

// bundle is the zip of a document, whose parts are named in any letter case.
type bundle struct {
	parts    map[string]*zip.File
	unpacked uint64
}

func newBundle(archive *zip.Reader) *bundle {
	b := &bundle{parts: map[string]*zip.File{}}
	for _, part := range archive.File {
		b.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	return b
}

// decode hands the XML of a part to read.
func (b *bundle) decode(name string, read func(*xml.Decoder) error) error {
	part := b.parts[strings.ToLower(name)]
	if part == nil {
		return fmt.Errorf("the file is no Word document, or is damaged: it lacks the part %s", name)
	}
	// archive/zip refuses a part that outgrows its stated size.
	if b.unpacked += min(part.UncompressedSize64, maxUnpacked+1); b.unpacked > maxUnpacked {
		return fmt.Errorf("the document's text unpacks to more than the limit of %d MB; split it", maxUnpacked>>20)
	}
	content, err := part.Open()
	if err == nil {
		defer func() { _ = content.Close() }()
		// A part is UTF-8, or UTF-16 with a byte order mark, and its declaration adds nothing to that.
		decoder := xml.NewDecoder(transform.NewReader(content, unicode.BOMOverride(encoding.Nop.NewDecoder())))
		decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
		err = read(decoder)
	}
	if err != nil {
		return fmt.Errorf("its part %s cannot be read: %w", name, err)
	}
	return nil
}

// related returns the parts that a part refers to, by the last word of their type.
func (b *bundle) related(name string) (map[string][]string, error) {
	list := path.Join(path.Dir(name), "_rels", strings.TrimPrefix(path.Base(name), ".")+".rels")
	if name != "" && b.parts[strings.ToLower(list)] == nil {
		return nil, nil
	}
	var all struct {
		Relationship []struct {
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	err := b.decode(list, func(d *xml.Decoder) error { return d.Decode(&all) })
	parts, seen := map[string][]string{}, map[string]bool{}
	for _, r := range all.Relationship {
		target, absolute := strings.CutPrefix(r.Target, "/")
		if !absolute {
			target = path.Join(path.Dir(name), target)
		}
		if kind := path.Base(r.Type); !seen[target] {
			parts[kind], seen[target] = append(parts[kind], target), true
		}
	}
	return parts, err
}

// document returns the body followed by the notes, and counts what it leaves out.
func (b *bundle) document() (*annotation.Document, map[omission]int, error) {
	top, err := b.related("")
	if err != nil {
		return nil, nil, err
	}
	if len(top["officeDocument"]) == 0 {
		return nil, nil, errors.New("the file is no Word document: it names no main part")
	}
	main := top["officeDocument"][0]
	parts, err := b.related(main)
	if err != nil {
		return nil, nil, err
	}
	r := newRenderer()
	for _, name := range slices.Concat([]string{main}, parts["footnotes"], parts["endnotes"]) {
		if err := b.decode(name, r.render); err != nil {
			return nil, nil, err
		}
	}
	for _, kind := range []omission{header, footer} {
		for _, name := range parts[string(kind)] {
			// Most documents have empty ones, and a damaged one costs no text.
			if margin := newRenderer(); b.decode(name, margin.render) != nil || len(margin.doc.Text) > 0 {
				r.omitted[kind]++
			}
		}
	}
	return r.doc, r.omitted, nil
}
