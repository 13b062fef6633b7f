package mmax2

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"referent/internal/format/xmltree"
)

// The five types of attribute that MMAX2 knows.
const (
	buttonType   = "nominal_button"
	listType     = "nominal_list"
	freetextType = "freetext"
	setType      = "markable_set"
	pointerType  = "markable_pointer"
)

const (
	// noLink is the value of a set or pointer attribute that has none.
	noLink = "empty"
	// unmarked is the value of a nominal attribute that has none.
	unmarked = "unmarked"
	// aliasKey gives, in a declaration, the model's name for an attribute that
	// cannot have that name in MMAX2.
	aliasKey = "referent_name"
)

// scheme is a scheme file, which grows as attributes and values are declared.
type scheme struct {
	root *xmltree.Element
	// absent is set when the project had no such file.
	absent, changed bool
	// unknownTypes were replaced, since MMAX2 refuses a scheme that has them.
	unknownTypes []string
	list         []*declaration
	byName       map[string]*declaration
	ids          map[string]bool
}

// declaration is an attribute. A scheme may declare one name several times,
// with other values under other conditions.
type declaration struct {
	// name is in lower case.
	name, kind, alias string
	// inferred is set when only the markables told of the attribute.
	inferred bool
	elements []*xmltree.Element
	values   []string
	// spelling finds each value by itself and by its lower case.
	spelling map[string]string
}

func (b *bundle) parseScheme(file string) (*scheme, error) {
	root, err := b.tree(schemeFolder.part(file), "annotationscheme")
	return newScheme(root), err
}

func newScheme(root *xmltree.Element) *scheme {
	s := &scheme{root: root, absent: root == nil, byName: map[string]*declaration{}, ids: map[string]bool{}}
	if s.absent {
		s.root = xmltree.New("annotationscheme")
	}
	for e := range s.root.Elements("attribute") {
		if !slices.Contains([]string{buttonType, listType, freetextType, setType, pointerType}, strings.ToLower(e.Attr("type"))) {
			s.unknownTypes, s.changed = append(s.unknownTypes, e.Attr("type")), true
			e.Set("type", freetextType)
		}
		s.index(e)
	}
	return s
}

func (s *scheme) index(e *xmltree.Element) *declaration {
	name := strings.ToLower(e.Attr("name"))
	d := s.byName[name]
	if d == nil {
		d = &declaration{name: name, kind: strings.ToLower(e.Attr("type")), alias: e.Attr(aliasKey), spelling: map[string]string{}}
		s.list, s.byName[name] = append(s.list, d), d
	}
	d.elements, s.ids[e.Attr("id")] = append(d.elements, e), true
	for value := range e.Elements("value") {
		d.indexValue(value.Attr("name"))
	}
	return d
}

func (d *declaration) indexValue(value string) {
	if !d.nominal() || d.spelling[value] == value {
		return
	}
	d.values, d.spelling[value] = append(d.values, value), value
	if lower := strings.ToLower(value); d.spelling[lower] == "" {
		d.spelling[lower] = value
	}
}

func (d *declaration) nominal() bool { return d.kind == buttonType || d.kind == listType }

func (d *declaration) isLink() bool { return d.kind == setType || d.kind == pointerType }

// spelt returns a value as the scheme spells it, or "" when it lacks the value.
func (d *declaration) spelt(value string) string {
	if exact, ok := d.spelling[value]; ok {
		return exact
	}
	return d.spelling[strings.ToLower(value)]
}

func (s *scheme) lookup(name string) *declaration { return s.byName[strings.ToLower(name)] }

// declare adds an attribute unless the scheme has it.
func (s *scheme) declare(name, kind string, values ...string) *declaration {
	if d := s.lookup(name); d != nil {
		return d
	}
	id := name
	for s.ids[id] {
		id += "_"
	}
	e := xmltree.New("attribute", "id", id, "name", name, "type", kind)
	switch kind {
	case freetextType:
		values = []string{name}
	case setType:
		values = []string{name}
		e.Set("color", "green")
	case pointerType:
		values = []string{"not_set", "set"}
		e.Set("point_to_markable_text", "Add to "+name)
		e.Set("remove_pointer_to_markable_text", "Remove from "+name)
	}
	for _, value := range values {
		appendValue(e, value)
	}
	s.root.Append(e)
	s.changed = true
	return s.index(e)
}

func appendValue(attribute *xmltree.Element, value string) {
	attribute.Append(xmltree.New("value", "id", attribute.Attr("id")+"_value"+strconv.Itoa(len(attribute.Children)), "name", value))
}

// declareValue adds a value to a nominal attribute that lacks it in this spelling.
func (s *scheme) declareValue(d *declaration, value string) {
	if d.nominal() && value != "" && d.spelt(value) != value {
		appendValue(d.elements[0], value)
		d.indexValue(value)
		s.changed = true
	}
}

// isStructural reports whether every markable has this attribute, undeclared.
func isStructural(name string) bool {
	return name == "id" || name == "span" || name == "mmax_level" || strings.HasPrefix(name, "xmlns")
}

// declareUsed adds the attributes and values of markables that the scheme lacks.
func (s *scheme) declareUsed(markables []*markable) {
	var undeclared []string
	values := map[string][]string{}
	for _, m := range markables {
		for _, attr := range m.Attrs {
			name := strings.ToLower(attr.Name)
			if isStructural(name) {
				continue
			}
			if d := s.byName[name]; d == nil {
				if values[name] == nil {
					undeclared = append(undeclared, name)
				}
				values[name] = append(values[name], attr.Value)
			} else if d.nominal() && d.spelt(attr.Value) == "" {
				s.declareValue(d, attr.Value)
			}
		}
	}
	for _, name := range undeclared {
		s.declare(name, inferType(name, values[name])).inferred = true
	}
}

var (
	pointerValue = regexp.MustCompile(`^([^:; ]+:)?markable_\d+(; ?([^:; ]+:)?markable_\d+)*;?$`)
	setValue     = regexp.MustCompile(`^set_\d+$`)
	setName      = regexp.MustCompile(`^coref.*(set|class|chain)$`)
	pointerName  = regexp.MustCompile(`^(.+_antecedents?|related_phrase|ref)(_\d+)?$`)
)

func inferType(name string, values []string) string {
	values = slices.DeleteFunc(values, func(value string) bool { return value == "" || value == noLink })
	all := func(pattern *regexp.Regexp) bool {
		return len(values) > 0 && !slices.ContainsFunc(values, func(value string) bool { return !pattern.MatchString(value) })
	}
	switch {
	case slices.Contains(ownAttributes, name):
		return freetextType
	case all(setValue) || setName.MatchString(name):
		return setType
	case all(pointerValue) || len(values) == 0 && pointerName.MatchString(name):
		return pointerType
	}
	return freetextType
}

// condition is a value that brings in other attributes.
type condition struct {
	attribute *declaration
	value     string
}

// conditions returns, for each dependent attribute, the values that bring it in.
func (s *scheme) conditions() map[*declaration][]condition {
	byID := map[string]*declaration{}
	for _, d := range s.list {
		for _, e := range d.elements {
			byID[e.Attr("id")] = d
		}
	}
	conditions := map[*declaration][]condition{}
	for _, d := range s.list {
		for _, e := range d.elements {
			for value := range e.Elements("value") {
				for _, id := range nextIDs(value) {
					if dependent := byID[id]; dependent != nil {
						conditions[dependent] = append(conditions[dependent], condition{d, value.Attr("name")})
					}
				}
			}
		}
	}
	return conditions
}

func nextIDs(value *xmltree.Element) []string {
	return strings.FieldsFunc(value.Attr("next"), func(r rune) bool { return r == ',' || r == ' ' })
}

// bringIn makes dependent apply when parent has the value.
func (s *scheme) bringIn(parent *declaration, value string, dependent *declaration) {
	id := dependent.elements[0].Attr("id")
	for e := range parent.elements[0].Elements("value") {
		if parent.nominal() && strings.EqualFold(e.Attr("name"), value) && !slices.Contains(nextIDs(e), id) {
			e.Set("next", strings.Join(append(nextIDs(e), id), ","))
			s.changed = true
		}
	}
}

// allowTargets lifts the limits of a pointer attribute as far as targets need.
func (s *scheme) allowTargets(d *declaration, targets []*markable) {
	for _, e := range d.elements {
		if limit, err := strconv.Atoi(e.Attr("max_size")); err == nil && 0 <= limit && limit < len(targets) {
			e.Unset("max_size")
			s.changed = true
		}
		for _, target := range targets {
			domain := cmp.Or(e.Attr("target_domain"), target.level.name)
			if !slices.ContainsFunc(strings.Split(domain, ","), equalFold(target.level.name)) {
				e.Set("target_domain", domain+","+target.level.name)
				s.changed = true
			}
		}
	}
}
