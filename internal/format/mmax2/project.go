package mmax2

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"referent/internal/format"
	"referent/internal/format/xmltree"
)

// maxAttributes is the most attributes that one markable may have.
const maxAttributes = 1000

// project is one document's files, parsed and not yet interpreted.
type project struct {
	*bundle
	mmax   *xmltree.Element
	layout layout
	words  *words
	levels []*level
	// report takes warnings, and is nil when nobody listens.
	report func(*format.Problem)
}

type level struct {
	name, path string
	root       *xmltree.Element
	scheme     *scheme
	markables  []*markable
	byID       map[string]*markable
}

type markable struct {
	*xmltree.Element
	level *level
	id    string
	// names has the bit of each attribute that it has had. Most that are asked for are absent.
	names uint64
	// words is empty when the span is faulty, and fault then says why.
	words []stretch
	fault error
}

func (b *bundle) parse(report func(*format.Problem)) (*project, error) {
	p := &project{bundle: b, report: report}
	var err error
	if p.mmax, err = b.tree(projectPart, "mmax_project"); err != nil {
		return nil, err
	}
	if p.layout.Element, err = b.tree(layoutPart, "common_paths"); err != nil {
		return nil, err
	}
	if p.words, err = b.parseWords(); err != nil {
		return nil, err
	}
	found := 0
	for _, entry := range p.layout.levels() {
		if name := entry.Attr("name"); name == "" || p.level(name) != nil {
			return nil, b.in.Problem(b.parts[layoutPart].path, entry.Line, "each level needs a name of its own, and this one has %q", name)
		}
		l, err := p.parseLevel(entry)
		if err != nil {
			return nil, err
		}
		if p.levels = append(p.levels, l); l.path != "" {
			found++
		}
	}
	if found == 0 {
		p.warnAt(b.parts[projectPart].path, "no markable file was found, so the document has no annotation")
	}
	return p, nil
}

func (p *project) parseLevel(entry *xmltree.Element) (*level, error) {
	name := entry.Attr("name")
	root, err := p.tree(levelPart(name), "markables")
	if err != nil {
		return nil, err
	}
	l := newLevel(name)
	l.root, l.path = cmp.Or(root, l.root), p.parts[levelPart(name)].path
	if l.scheme, err = p.parseScheme(schemeFile(entry)); err != nil {
		return nil, err
	}
	l.byID = make(map[string]*markable, len(l.root.Children))
	for e := range l.root.Elements("markable") {
		m := newMarkable(e, l)
		if len(e.Children) == 1 && textOf(e) == "" {
			e.Children = nil
		}
		if len(e.Attrs) > maxAttributes {
			return nil, p.fault(m, "it has more than the limit of %d attributes", maxAttributes)
		}
		if m.id = strings.TrimSpace(m.get("id")); m.id == "" {
			return nil, p.fault(m, "it has no id")
		}
		if other := l.byID[m.id]; other != nil {
			return nil, p.fault(m, "line %d has the same id", other.Line)
		}
		var exact bool
		if m.words, exact, m.fault = p.words.parseSpan(m.get("span")); m.fault == nil && !exact {
			p.warn(m, "its span %q starts or ends at a word that does not exist, so the words between were taken", m.get("span"))
		}
		l.markables, l.byID[m.id] = append(l.markables, m), m
	}
	l.scheme.declareUsed(l.markables)
	return l, nil
}

func newLevel(name string) *level {
	return &level{name: name, root: xmltree.New("markables"), byID: map[string]*markable{}}
}

func (p *project) level(name string) *level {
	for _, l := range p.levels {
		if strings.EqualFold(l.name, name) {
			return l
		}
	}
	return nil
}

// markablesOf returns the markables of a level, which need not exist.
func (p *project) markablesOf(name string) []*markable {
	if l := p.level(name); l != nil {
		return l.markables
	}
	return nil
}

func (p *project) fault(m *markable, cause string, args ...any) *format.Problem {
	return p.in.Problem(m.level.path, m.Line, "%s: %s", cmp.Or(m.id, "markable"), fmt.Sprintf(cause, args...))
}

func (p *project) warn(m *markable, cause string, args ...any) {
	if p.report != nil {
		p.report(p.fault(m, cause, args...))
	}
}

func (p *project) warnAt(path, cause string, args ...any) {
	if p.report != nil {
		p.report(p.in.Problem(path, 0, cause, args...))
	}
}

func newMarkable(e *xmltree.Element, l *level) *markable {
	m := &markable{Element: e, level: l}
	for _, attr := range e.Attrs {
		m.names |= bitOf(attr.Name)
	}
	return m
}

// bitOf is the same for a name in any letter case.
func bitOf(name string) uint64 {
	if name == "" || name[0] >= utf8.RuneSelf {
		return 1
	}
	return 1 << ((len(name)*5 + int(name[0]|0x20)) % 64)
}

// position finds an attribute whatever its letter case, as MMAX2 does.
func (m *markable) position(name string) int {
	if m.names&bitOf(name) == 0 {
		return -1
	}
	for i := range m.Attrs {
		if own := m.Attrs[i].Name; len(own) == len(name) && (own == name || strings.EqualFold(own, name)) {
			return i
		}
	}
	return -1
}

func (m *markable) get(name string) string {
	if i := m.position(name); i >= 0 {
		return m.Attrs[i].Value
	}
	return ""
}

// choice returns the value of a nominal attribute in lower case.
func (m *markable) choice(name string) string { return strings.ToLower(m.get(name)) }

// link returns the value of a set or pointer attribute, or "" when it has none.
func (m *markable) link(name string) string {
	if value := strings.TrimSpace(m.get(name)); !strings.EqualFold(value, noLink) {
		return value
	}
	return ""
}

func (m *markable) set(name, value string) {
	if i := m.position(name); i >= 0 {
		m.Attrs[i].Value = value
	} else {
		m.Attrs, m.names = append(m.Attrs, xmltree.Attr{Name: name, Value: value}), m.names|bitOf(name)
	}
}

func (m *markable) unset(name string) {
	if i := m.position(name); i >= 0 {
		m.Attrs = slices.Delete(m.Attrs, i, i+1)
	}
}

// references splits the value of a pointer attribute.
func (m *markable) references(name string) []string {
	value := m.link(name)
	if value == "" {
		return nil
	}
	return strings.FieldsFunc(value, func(r rune) bool { return r == ';' || r == ' ' })
}

// resolve returns the markable that a reference means on a level, or nil.
func (p *project) resolve(from *level, reference string) *markable {
	if target := from.byID[reference]; target != nil {
		return target
	}
	if name, id, ok := strings.Cut(reference, ":"); ok && p.level(name) != nil {
		return p.level(name).byID[id]
	}
	return nil
}

// seenFrom returns the reference to m that a markable of a level holds.
func (m *markable) seenFrom(from *level) string {
	if m.level == from {
		return m.id
	}
	return m.level.name + ":" + m.id
}
