package webanno

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/marks"
)

func write(out format.Output, items iter.Seq2[format.Item, error], losses *format.Losses) error {
	for item, err := range items {
		if err != nil {
			return err
		}
		w := &writer{layer: item.Layer, lose: marks.LossesOf(losses, item.Document.Name)}
		w.start(item.Document)
		if len(w.rows) == 0 {
			w.lose("document without a word left out", "")
			losses.AddAnnotation(item)
			continue
		}
		w.fill()
		if err := out.WriteFile(item.Document.Name+".tsv", w.bytes()); err != nil {
			return err
		}
	}
	return nil
}

type writer struct {
	*table
	layout
	layer *annotation.Layer
	lose  marks.Lose
	// mentions and relations are the layers to fill. A chain layer has no relations.
	mentions, relations *layer
	// words has the tokens that the file has.
	words *annotation.Document
}

// start takes the table that doc came in, or makes one, and empties the layers to fill.
func (w *writer) start(doc *annotation.Document) {
	if doc.Source.Format == formatName {
		if w.table, w.layout = reread(doc); w.table == nil {
			w.lose("imported WebAnno file that no longer fits the text, left out with its other layers", "")
		}
	}
	if w.table == nil {
		w.table = tableOf(doc, func(what string) { w.lose(what, "") })
	}
	w.words = w.document(doc.Name)
	marks.ReportText(doc, w.words.Paragraphs, w.lose)
	w.mentions, w.relations = w.layout.layers(w.table)
	// Spans alone cannot hold chains, so they stay as they are beside a chain layer.
	if w.mentions == nil || w.mentions.kind == spanKind && w.relations == nil {
		w.layout = layout{Layer: builtinChains, Type: chainType}
		w.mentions = &layer{kind: chainKind, name: builtinChains, features: []string{chainRelation, chainType}}
		if old := w.table.layer(builtinChains); old != nil && w.isFilled(old) {
			w.lose("layer "+old.shortName()+" of the imported file written over", "")
		}
	}
	w.clearLayers()
}

func reread(doc *annotation.Document) (*table, layout) {
	var t *table
	var y layout
	for _, file := range doc.Source.Files {
		var err error
		switch file.Name {
		case storedTable:
			t, err = parse(&format.Input{}, doc.Name, string(file.Data))
		case storedLayout:
			err = json.Unmarshal(file.Data, &y)
		}
		if err != nil {
			return nil, layout{}
		}
	}
	if t == nil || !slices.Equal(t.text, doc.Text) {
		return nil, layout{}
	}
	return t, y
}

// clearLayers empties the layers to fill, and drops those that point into them.
func (w *writer) clearLayers() {
	dropped := w.dependents()
	var layers []*layer
	// columns has for each new column the old one to copy, or -1.
	var columns []int
	add := func(l *layer, keep bool) {
		for i := range l.features {
			if columns = append(columns, -1); keep {
				columns[len(columns)-1] = l.first + i
			}
		}
		layers = append(layers, l)
	}
	if w.hasSlots(w.mentions) {
		w.lose("slot features of "+w.mentions.shortName()+" left out", "")
	}
	w.mentions.features = w.mentions.plainFeatures()
	// A new chain layer stands after the span layers and before the relation layers.
	isNew := !slices.Contains(w.table.layers, w.mentions)
	for _, l := range w.table.layers {
		if isNew && l.kind == relationKind {
			add(w.mentions, false)
			isNew = false
		}
		if own := l == w.mentions || l == w.relations; own || !dropped[l.name] {
			add(l, !own)
		}
	}
	if isNew {
		add(w.mentions, false)
	}
	cells := slices.Repeat([]string{absent}, len(columns)*len(w.rows))
	for i := range w.rows {
		old := w.rows[i].cells
		w.rows[i].cells, cells = cells[:len(columns)], cells[len(columns):]
		for column, source := range columns {
			if source >= 0 {
				w.rows[i].cells[column] = old[source]
			}
		}
	}
	w.table.layers = layers
	w.numberColumns()
}

// anyAnnotation is the target of a slot that may point into any layer.
const anyAnnotation = "uima.tcas.Annotation"

// dependents returns the names of the mentions' layer and of all that point
// into it, since the addresses there change.
func (w *writer) dependents() map[string]bool {
	dropped := map[string]bool{w.mentions.name: true, anyAnnotation: w.relations != nil}
	for count := 0; count < len(dropped); {
		count = len(dropped)
		for _, l := range w.table.layers {
			points := dropped[l.base()] || slices.ContainsFunc(l.features, func(feature string) bool { return dropped[feature] })
			if points && !dropped[l.name] && l != w.relations {
				if dropped[l.name] = true; w.isFilled(l) {
					w.lose("layer "+l.shortName()+" left out, as it points to mentions", "")
				}
			}
		}
	}
	return dropped
}

func (w *writer) fill() {
	holdsNonReferring := slices.Contains(w.mentions.features, marks.NonReferring)
	g := marks.Of(w.layer, mentionPrefix, func(m *annotation.Mention) annotation.Span {
		if m.Entity == "" && !holdsNonReferring {
			w.lose("non-referring mention left out", m.ID)
			return nil
		}
		return w.place(m)
	})
	g.TypeName = typeAttribute(w.layout)
	var arcs []arc
	if w.relations != nil {
		arcs = w.arcsOf(g)
	}
	spans := w.spansOf(g)
	if w.relations == nil {
		w.orderChains(g, spans)
		w.writeChains(spans)
	} else {
		g.Links = nil
		w.link(g, w.relations, arcs)
		w.writeSpans(spans, arcs)
	}
	g.Report(w.layer, w.lose)
}

// place returns one range that starts and ends in tokens.
func (w *writer) place(m *annotation.Mention) annotation.Span {
	r, tokens := m.Span.Extent(), w.words.Tokens
	if from, to := w.words.TokensIn(r); r.Len() > 0 && from < to {
		r = annotation.Range{Start: max(r.Start, tokens[from].Start), End: min(r.End, tokens[to-1].End)}
	} else {
		token := tokens[w.tokenBefore(r.Start+1)]
		r.Start = min(max(r.Start, token.Start), token.End)
		r.End = r.Start
	}
	if len(m.Span) > 1 {
		w.lose("discontinuous mention written with its gaps filled", m.ID)
	} else if r != m.Span[0] {
		w.lose("mention moved out of white space", m.ID)
	}
	return annotation.Span{r}
}

// spansOf returns the values of the features, and leaves the marks as a reader would find them.
func (w *writer) spansOf(g *marks.Graph) []span {
	spans, features := make([]span, len(g.Marks)), w.mentions.features
	for i := range g.Marks {
		m := &g.Marks[i]
		spans[i] = span{Range: m.Span[0], values: make([]string, len(features))}
		for n, name := range features {
			spans[i].values[n] = strings.ReplaceAll(cmp.Or(m.Values[cmp.Or(name, "value")], w.entityValue(m, name)), "\x00", "\ufffd")
		}
		m.Type, m.Values, m.Identifiers = "", nil, nil
		w.describe(m, features, spans[i].values)
	}
	return spans
}

func (w *writer) entityValue(m *marks.Mark, feature string) string {
	if feature == w.Type {
		return m.Type
	}
	if e := w.layer.Entity(m.Chain); e != nil {
		for _, identifier := range e.Identifiers {
			switch {
			case feature == titleFeature && identifier.Resource == annotation.Wikipedia:
				return format.Escape(identifier.ID, "%")
			case feature == iriFeature && isIRI(identifier.Resource):
				return identifier.Resource + identifier.ID
			}
		}
	}
	return ""
}

// arcsOf returns the links that would be read back in their own meaning. GUM's labels are the model.
func (w *writer) arcsOf(g *marks.Graph) (arcs []arc) {
	read, label, features := w.Rule.Reader(), labelOf(w.relations), w.relations.plainFeatures()
	usual, named := w.Rule.Only()
	if !named {
		usual = "coref"
	}
	for _, link := range g.Links {
		a := arc{from: link.From, to: link.To, id: link.ID, values: annotation.Attributes{}}
		for _, name := range features {
			value := link.Values[name]
			if link.Meaning == marks.Identity {
				value = g.Marks[link.From].Values[linkPrefix+name]
			}
			if value != "" && name != label {
				a.values[name] = value
			}
		}
		switch link.Meaning {
		case marks.Identity:
			if a.label = g.Marks[link.From].Values[linkPrefix+label]; read(a.label, 0, 0).Meaning != marks.Identity {
				a.label = usual
			}
		case marks.SumPart:
			a.label = "bridge:aggr"
		case marks.Bridge:
			a.label = strings.TrimSuffix("bridge:"+link.Label, ":")
		case marks.Relation:
			if link.Label != w.relations.shortName() { // That stands for no label.
				a.label = link.Label
			}
		}
		if label == "" {
			a.label = ""
		} else if a.label != "" {
			a.values[label] = a.label
		}
		if link.Meaning == marks.Identity || read(a.label, 0, 0).Meaning == link.Meaning {
			arcs = append(arcs, a)
		}
	}
	return arcs
}
