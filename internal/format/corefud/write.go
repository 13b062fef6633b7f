package corefud

import (
	"iter"
	"slices"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/treebank"
)

func write(out format.Output, items iter.Seq2[format.Item, error], losses *format.Losses) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		name := item.Document.Name
		w := newWriter(item, func(what string, mention annotation.MentionID) { losses.Add(name, what, mention) })
		if len(w.table.Sentences) == 0 {
			losses.Add(name, "document without words left out", "")
			continue
		}
		if err := out.WriteFile(name+extension, w.file()); err != nil {
			return err
		}
	}
	return nil
}

type lossFunc func(what string, mention annotation.MentionID)

// writer lays a layer over the table of its document. Whatever the layer has
// not changed stays as the source spelled it.
type writer struct {
	layer *annotation.Layer
	lose  lossFunc
	// source is the document as it was read. For one that came in another format
	// it has no mentions.
	source *parsed
	// table, doc and nodes are the source's, with any empty nodes added.
	table    *treebank.Table
	doc      *annotation.Document
	nodes    []*treebank.Row
	declared declaration
	// mentions end up in the order in which their brackets open.
	mentions []*placed
	byID     map[annotation.MentionID]*placed
}

// placed is a mention of the layer with its brackets.
type placed struct {
	bracketed
	// mention has no white space at the edges of its span.
	mention annotation.Mention
	// origin is the source's mention with the same id, or nil, and was is its record.
	origin *bracketed
	was    *annotation.Mention
	// rank is the origin's position in the source.
	rank int
	// unmoved says that the brackets stand where the origin's did.
	unmoved bool
	head    int
	// ordinal is the mention's place in its entity, from 1.
	ordinal int
}

func newWriter(item format.Item, lose lossFunc) *writer {
	w := &writer{layer: item.Layer, lose: lose, source: parseSource(item.Document), byID: map[annotation.MentionID]*placed{}}
	var spans []annotation.Span
	for _, m := range item.Layer.Mentions() {
		p := &placed{mention: *m}
		w.mentions, w.byID[m.ID] = append(w.mentions, p), p
		if p.mention.Span = format.TrimSpan(item.Document.Text, m.Span); !slices.Equal(p.mention.Span, m.Span) {
			lose("white space trimmed from the edge of a mention", m.ID)
		}
		spans = append(spans, p.mention.Span)
	}
	if w.source == nil {
		cut := format.Retokenize(item.Document, spans)
		for range len(cut.Tokens) - len(item.Document.Tokens) {
			lose("token split at the edge of a mention", "")
		}
		table := treebank.TableOf(cut, func(what string) { lose(what, "") }, "# "+declarationKey+" = "+defaultDeclaration)
		w.source = &parsed{table: table, declaration: defaultDeclaration}
		w.source.nodes = w.source.table.Nodes()
		w.source.doc, _ = w.source.table.Document() // The only fault is a HEAD, and TableOf writes sound ones.
	}
	for i, origin := range w.source.mentions {
		if p := w.byID[w.source.contents.Mentions[i].ID]; p != nil {
			p.origin, p.was, p.rank = origin, &w.source.contents.Mentions[i], i
		}
	}
	w.table, w.doc, w.nodes = w.source.table, w.source.doc, w.source.nodes
	w.declared = parseDeclaration(w.source.declaration)
	return w
}

// parseSource reads doc's source again, or returns nil when it is no CorefUD.
func parseSource(doc *annotation.Document) *parsed {
	if doc.Source.Format != formatName {
		return nil
	}
	var s section
	var inherited string
	for _, file := range doc.Source.Files {
		if file.Name == sourceLines {
			s = splitDocuments(string(file.Data))[0]
		} else {
			inherited = string(file.Data)
		}
	}
	if s.declaration == "" {
		s.declaration = inherited
	}
	source, bad := s.parse(func(*treebank.Fault) {})
	if bad != nil || !slices.Equal(source.doc.Text, doc.Text) {
		return nil
	}
	return source
}

func (w *writer) file() []byte {
	w.label()
	w.place()
	w.describe()
	w.writeLinks()
	w.declare()
	w.writeBrackets()
	w.followSalientEntities()
	for range w.layer.Relations() {
		w.lose("relation left out", "")
	}
	return w.table.Bytes()
}
