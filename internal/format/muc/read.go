package muc

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"referent/annotation"
	"referent/internal/format"
	"referent/internal/format/marks"
	"referent/internal/words"
)

// document is the part of a file from <DOC> to </DOC>.
type document struct {
	sgml string
	line int
	// cut says that the file, or the next document, comes before its end.
	cut bool
}

// split returns the documents of a file, which is one if it has no <DOC>, and
// the first line of any text outside them.
func split(file string) (documents []document, stray int) {
	start, line := -1, 1
	for part := range pieces(file) {
		switch last := len(documents) - 1; {
		case part.name == "DOC":
			documents, start = append(documents, document{line: line, cut: true}), part.offset
		case part.name == "/DOC" && start >= 0:
			documents[last].sgml, documents[last].cut, start = file[start:part.offset+len(part.raw)], false, -1
		case part.name == "" && start < 0 && strings.TrimSpace(part.raw) != "":
			blank := len(part.raw) - len(strings.TrimLeft(part.raw, " \t\n"))
			stray = cmp.Or(stray, line+strings.Count(part.raw[:blank], "\n"))
		}
		line += strings.Count(part.raw, "\n")
	}
	if len(documents) == 0 {
		return []document{{sgml: "<DOC>" + file + "</DOC>", line: 1}}, 0
	}
	return documents, stray
}

var declaredEncoding = regexp.MustCompile(`\A<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]*)`)

func read(in *format.Input, path string, options format.ReadOptions) iter.Seq2[format.Item, error] {
	return func(yield func(format.Item, error) bool) {
		encoding := options.Encoding
		if declared := declaredEncoding.FindStringSubmatch(in.Glimpse(path)); declared != nil {
			encoding = declared[1]
		}
		file, err := in.ReadLines(path, encoding)
		if err != nil {
			yield(format.Item{}, err)
			return
		}
		r := reader{in, path, options}
		documents, stray := split(file)
		if stray > 0 {
			r.warn(stray, "left out: text outside any <DOC>")
		}
		for i, d := range documents {
			name := format.Stem(path)
			if len(documents) > 1 {
				name += "-" + strconv.Itoa(i+1)
			}
			if !yield(r.item(d, name)) {
				return
			}
		}
	}
}

type reader struct {
	in      *format.Input
	path    string
	options format.ReadOptions
}

func (r reader) warn(line int, cause string, args ...any) {
	r.options.Warn(r.in.Problem(r.path, line, cause, args...))
}

func (r reader) item(d document, name string) (format.Item, error) {
	if d.cut {
		return format.Item{}, r.in.Problem(r.path, d.line, "this <DOC> has no </DOC>, so the file may have been cut short")
	}
	p, fault := scan(d.sgml, d.line)
	if fault != nil {
		return format.Item{}, r.in.Problem(r.path, fault.line, "%s", fault.cause)
	}
	doc := &annotation.Document{
		Name: cmp.Or(p.name, name), Text: p.text, Paragraphs: p.paragraphs(),
		Source: annotation.Source{Format: formatName, Files: []annotation.File{{Name: "sgml", Data: []byte(d.sgml)}}},
	}
	if len(doc.Paragraphs) == 0 && !r.options.AllowEmpty {
		return format.Item{}, r.in.Problem(r.path, d.line, "the document has no text to annotate")
	}
	if p.entityTags > 0 {
		r.warn(d.line, "left out: %s of the named-entity task (ENAMEX, TIMEX, NUMEX)", words.Count(p.entityTags, "tag"))
	}
	return r.graph(p).Item(doc)
}

// tag is what a COREF says.
type tag struct {
	coref
	id, ref, kind string
	values        annotation.Attributes
}

func tagOf(c coref) tag {
	t := tag{coref: c, values: annotation.Attributes{}}
	for name, value := range attributes(c.tag) {
		switch name {
		case "ID":
			t.id = value
		case "REF":
			t.ref = value
		case "TYPE":
			t.kind = strings.ToUpper(value)
		case "STAT":
			t.values[statusName] = value
		default:
			t.values[name] = value
		}
	}
	return t
}

// namesEntities recognises OntoNotes, where an ID is an entity's, so that nothing needs a REF.
func namesEntities(tags []tag) bool {
	seen := map[string]bool{}
	return !slices.ContainsFunc(tags, func(t tag) bool { return t.ref != "" }) && slices.ContainsFunc(tags, func(t tag) bool {
		repeated := t.id != "" && seen[t.id]
		seen[t.id] = true
		return repeated
	})
}

func (r reader) graph(p *page) *marks.Graph {
	tags := make([]tag, len(p.corefs))
	for i, c := range p.corefs {
		tags[i] = tagOf(c)
	}
	byEntity := namesEntities(tags)
	if i := slices.IndexFunc(tags, isApposition); byEntity && i >= 0 {
		line, count := tags[i].line, len(tags)
		tags = slices.DeleteFunc(tags, isApposition)
		r.warn(line, "left out: %s of appositions (TYPE=APPOS)", words.Count(count-len(tags), "part"))
	}
	g, position := &marks.Graph{Marks: make([]marks.Mark, len(tags))}, make(map[string]int, len(tags))
	for i, t := range slices.Backward(tags) {
		position[t.id] = i
	}
	for i, t := range tags {
		m := &g.Marks[i]
		*m = marks.Mark{ID: annotation.MentionID(t.id), Span: annotation.Span{t.Range}, Values: t.values}
		if byEntity && t.id != "" {
			m.Chain = annotation.EntityID("chain-" + t.id)
		} else if t.id != "" && position[t.id] != i {
			r.warn(t.line, "the ID %q is also that of the mention in line %d, to which any REF was taken to lead", t.id, tags[position[t.id]].line)
		}
		if byEntity || t.id == "" || position[t.id] != i {
			m.ID = freshID(position, i)
		}
		findHead(m, p.text)
		g.Links = append(g.Links, r.links(t, i, position)...)
	}
	return g
}

func isApposition(t tag) bool { return t.kind == "APPOS" }

func freshID(taken map[string]int, i int) annotation.MentionID {
	for id := "m" + strconv.Itoa(i+1); ; id += "_" {
		if _, found := taken[id]; !found {
			return annotation.MentionID(id)
		}
	}
}

func (r reader) links(t tag, from int, position map[string]int) (links []marks.Link) {
	if t.ref != "" && t.kind != "" && t.kind != "IDENT" {
		r.warn(t.line, "left out: a link of the TYPE %q, where MUC has only IDENT", t.kind)
		return nil
	}
	for ref := range strings.FieldsSeq(t.ref) {
		if to, found := position[ref]; found {
			links = append(links, marks.Link{From: from, To: to, Meaning: marks.Identity})
		} else {
			r.warn(t.line, "left out: a link, since no mention has the ID %q", ref)
		}
	}
	return links
}
