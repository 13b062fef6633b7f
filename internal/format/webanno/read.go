package webanno

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/marks"
	"referent/internal/words"
)

// The names of the files in a document's Source.
const (
	storedTable  = "tsv"
	storedLayout = "layout"
)

// The starts of ids, which a number follows.
const (
	mentionPrefix = "m"
	chainPrefix   = "e"
)

type reader struct {
	*table
	layout
	in      *format.Input
	path    string
	options format.ReadOptions
	graph   marks.Graph
}

func (v version) read(in *format.Input, path string, options format.ReadOptions) (format.Item, error) {
	file, err := in.ReadLines(path, options.Encoding)
	if err != nil {
		return format.Item{}, err
	}
	t, err := parse(in, path, file)
	if err != nil {
		return format.Item{}, err
	}
	r := &reader{table: t, layout: layout{Layer: chooseLayer(t, options)}, in: in, path: path, options: options}
	if err := r.readLayers(); err != nil {
		return format.Item{}, err
	}
	stored, err := json.Marshal(r.layout)
	if err != nil {
		return format.Item{}, err
	}
	doc := t.document(v.document)
	doc.Source = annotation.Source{Format: formatName, Files: []annotation.File{{Name: storedTable, Data: []byte(file)}, {Name: storedLayout, Data: stored}}}
	item, err := r.graph.Item(doc)
	if v.annotator != initialState {
		item.Annotator = v.annotator
	}
	return item, err
}

func (r *reader) warn(line int, cause string, args ...any) {
	r.options.Warn(r.in.Problem(r.path, line, cause, args...))
}

func (r *reader) readLayers() error {
	mentions, relations := r.layout.layers(r.table)
	r.warnOfOthers(mentions, relations)
	switch {
	case mentions == nil:
	case mentions.kind == chainKind:
		spans, line, err := r.chains(mentions)
		if err != nil {
			return r.in.Problem(r.path, line, "%v", err)
		}
		r.addMarks(mentions, spans)
		r.linkChains(spans)
	default:
		spans, at := r.spans(mentions)
		r.addMarks(mentions, spans)
		if relations != nil {
			r.addRelations(relations, at)
		}
	}
	return nil
}

func (r *reader) warnOfOthers(mentions, relations *layer) {
	var others []string
	for _, l := range r.table.layers {
		if l != mentions && l != relations && r.isFilled(l) {
			others = append(others, l.shortName())
		}
	}
	if len(others) > 0 {
		r.warn(0, "not shown, and only kept for export as WebAnno TSV: %s (%s)", words.Count(len(others), "layer"), strings.Join(others, ", "))
	}
	if mentions != nil && r.hasSlots(mentions) {
		r.warn(0, "left out: the slot features of %s", mentions.shortName())
	}
}

func (t *table) hasSlots(l *layer) bool {
	for i, name := range l.features {
		if strings.HasPrefix(name, rolePrefix) && t.uses(l.first+i, 1) {
			return true
		}
	}
	return false
}

func (r *reader) addMarks(l *layer, spans []span) {
	r.Type = chooseType(l, spans, r.options)
	r.graph = marks.Graph{TypeName: typeAttribute(r.layout), Marks: make([]marks.Mark, len(spans))}
	features := l.plainFeatures()
	for i, s := range spans {
		m := &r.graph.Marks[i]
		m.ID, m.Span = annotation.MentionID(mentionPrefix+strconv.Itoa(i+1)), annotation.Span{s.Range}
		if l.kind == chainKind {
			m.Chain = annotation.EntityID(chainPrefix + strconv.Itoa(s.chain))
		}
		r.describe(m, features, s.values)
	}
}

// describe gives m what the values of its features mean.
func (y layout) describe(m *marks.Mark, features, values []string) {
	for i, name := range features {
		switch value := values[i]; {
		case value == "":
		case name == y.Type:
			m.Type = value
		case name == titleFeature:
			m.Identifiers = append(m.Identifiers, annotation.Identifier{Resource: annotation.Wikipedia, ID: format.Unescape(value)})
		case name == iriFeature && isIRI(value):
			end := strings.LastIndexAny(value, "/#") + 1
			m.Identifiers = append(m.Identifiers, annotation.Identifier{Resource: value[:end], ID: value[end:]})
		default:
			m.Set(cmp.Or(name, "value"), value)
		}
	}
}

// linkChains makes each mention the antecedent of the next in its chain.
func (r *reader) linkChains(spans []span) {
	order := make([]int, len(spans))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return inChainOrder(spans[a], spans[b]) })
	for n := 1; n < len(order); n++ {
		if from, to := order[n], order[n-1]; spans[from].chain == spans[to].chain {
			r.graph.Links = append(r.graph.Links, marks.Link{From: from, To: to, Meaning: marks.Identity})
		}
	}
}

func (r *reader) addRelations(l *layer, at map[spot]int) {
	arcs, dangling := r.arcs(l, at)
	if len(dangling) > 0 {
		r.warn(dangling[0], "left out: %s with an end at which no span of %s starts", words.Count(len(dangling), "relation"), l.base())
	}
	r.Rule = chooseRule(l, arcs, r.options)
	r.link(&r.graph, l, arcs)
}

// link adds to g what arcs mean.
func (y layout) link(g *marks.Graph, l *layer, arcs []arc) {
	read, label, linked := y.Rule.Reader(), labelOf(l), map[int]bool{}
	for i, a := range arcs {
		link := read(a.label, a.from, a.to)
		switch {
		case link.Meaning == marks.Relation:
			link.ID, link.Label = cmp.Or(a.id, annotation.RelationID("r"+strconv.Itoa(i+1))), cmp.Or(a.label, l.shortName())
			link.Values = maps.Clone(a.values)
			delete(link.Values, label)
		case link.Meaning == marks.Identity && !linked[a.from]:
			for name, value := range a.values {
				g.Marks[a.from].Set(linkPrefix+name, value)
			}
			linked[a.from] = true
		}
		g.Links = append(g.Links, link)
	}
}
