// Package mmax2 reads and writes MMAX2 projects, with the ARRAU scheme.
//
// Reading gathers a document's files into a bundle, parses that into a project,
// judges the roles of its levels and attributes, and interprets the project by
// them. Writing starts from the project that the document came in, or from a
// blank one, and changes each part only where it would not read back as the
// layer has it.
package mmax2

import (
	"referent/annotation"
	"referent/internal/format"
)

const formatName = "mmax2"

// Format is MMAX2.
var Format = format.Format{Name: formatName, Title: "MMAX2", Find: find, Write: write}

func read(name string, b *bundle, options format.ReadOptions) (format.Item, error) {
	if err := b.fetch(); err != nil {
		return format.Item{}, err
	}
	p, err := b.parse(options.Warn)
	if err != nil {
		return format.Item{}, err
	}
	roles, err := p.judge(options)
	if err != nil {
		return format.Item{}, err
	}
	doc := p.document(roles)
	doc.Name = name
	in, err := interpret(p, roles, doc)
	if err != nil {
		return format.Item{}, err
	}
	layer, err := annotation.NewLayer(len(doc.Text), in.contents())
	if err != nil {
		return format.Item{}, err
	}
	if doc.Source, err = b.source(roles); err != nil {
		return format.Item{}, err
	}
	scheme, err := in.modelScheme(layer)
	return format.Item{Document: doc, Layer: layer, Scheme: scheme}, err
}
