package xmltree

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"referent/internal/format"
)

// MaxDepth is how deep elements may nest.
const MaxDepth = 100

const whiteSpace = " \t\r\n"

var (
	declaration      = regexp.MustCompile(`^\s*<\?xml\s[^>]*\?>`)
	declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"'>]*)["']`)
)

// Parse reads data, the bytes of the file at path, and returns its root. It
// goes by the encoding that the file declares, else by encoding. It never
// opens a DTD or expands an entity that one declares. The error is a
// *format.Problem.
func Parse(in *format.Input, path string, data []byte, encoding string) (*Element, error) {
	if declared := declaredEncoding.FindSubmatch(data); declared != nil {
		encoding = cmp.Or(string(declared[1]), encoding)
	}
	text, err := in.Decode(path, data, encoding)
	if err != nil {
		return nil, err
	}
	// The decoder would act on the declaration a second time. Its lines still count.
	opening := declaration.FindString(text)
	p := parser{line: 1 + strings.Count(opening, "\n")}
	if err := p.run(text[len(opening):], p.takePlain); err != nil {
		return nil, in.Problem(path, p.line, "%v", err)
	}
	return p.root, nil
}

type parser struct {
	line int
	root *Element
	open []openElement
	// nodes are the prolog, and then the children so far of each open element.
	nodes []Node
	// attrs are those of the tag being read.
	attrs []Attr
	// indents has the white space that has stood between tags, since it repeats.
	indents []Node

	elements   slab[Element]
	attributes slab[Attr]
	children   slab[Node]
}

type openElement struct {
	*Element
	firstChild int
}

// slab makes many short slices from few allocations.
type slab[T any] struct {
	free []T
	made int
}

func (s *slab[T]) clone(values ...T) []T {
	if len(values) == 0 {
		return nil
	}
	if len(s.free) < len(values) {
		const most = 1024
		s.free = make([]T, max(len(values), min(s.made, most)))
	}
	own := s.free[:len(values):len(values)]
	s.free, s.made = s.free[len(values):], s.made+len(values)
	copy(own, values)
	return own
}

// run offers each token to shortcut first.
func (p *parser) run(input string, shortcut func(string) (int, error)) error {
	if strings.Contains(input, "\r") {
		input = unixLines.Replace(input)
	}
	for input != "" {
		size, err := shortcut(input)
		if size == 0 {
			size, err = p.decode(input)
		}
		if err != nil {
			return err
		}
		p.line, input = p.line+strings.Count(input[:size], "\n"), input[size:]
	}
	return p.finish()
}

var unixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode takes the token that input starts with, and returns its size.
func (p *parser) decode(input string) (size int, err error) {
	decoder := xml.NewDecoder(strings.NewReader(input))
	// RawToken keeps prefixes, and leaves it to us to match the tags.
	token, err := decoder.RawToken()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		p.line += syntax.Line - 1
		return 0, errors.New("the XML is not well-formed: " + syntax.Msg)
	}
	size = int(decoder.InputOffset())
	switch token := token.(type) {
	case xml.StartElement:
		p.attrs = p.attrs[:0]
		for _, attr := range token.Attr {
			p.attrs = append(p.attrs, Attr{qualified(attr.Name), attr.Value})
		}
		if err = p.start(qualified(token.Name)); err == nil && strings.HasSuffix(input[:size], "/>") {
			err = p.end(qualified(token.Name))
		}
	case xml.EndElement:
		err = p.end(qualified(token.Name))
	case xml.CharData:
		err = p.text(string(token))
	case xml.Comment:
		p.nodes = append(p.nodes, Comment(token))
	case xml.ProcInst:
		if !strings.EqualFold(token.Target, "xml") {
			p.nodes = append(p.nodes, Instruction{token.Target, string(token.Inst)})
		}
	case xml.Directive:
		p.nodes = append(p.nodes, Directive(token))
	}
	return size, err
}

func (p *parser) text(text string) error {
	if len(p.open) > 0 {
		p.nodes = append(p.nodes, p.textNode(Text(text)))
	} else if stray := strings.TrimLeft(text, whiteSpace); stray != "" {
		p.line += strings.Count(text[:len(text)-len(stray)], "\n")
		return errors.New("the XML is not well-formed: there is text outside the root element")
	}
	return nil
}

func (p *parser) textNode(text Text) Node {
	const mostIndents = 12
	if text == "" || text[0] != '\n' {
		return text
	}
	for _, indent := range p.indents {
		if indent.(Text) == text {
			return indent
		}
	}
	var node Node = text
	if len(p.indents) < mostIndents {
		p.indents = append(p.indents, node)
	}
	return node
}

// start opens an element with p.attrs.
func (p *parser) start(name string) error {
	if twice := repeated(p.attrs); twice != "" {
		return fmt.Errorf("the XML is not well-formed: <%s> has the attribute %s twice", name, twice)
	}
	e := &p.elements.clone(Element{Name: name, Attrs: p.attributes.clone(p.attrs...), Line: p.line})[0]
	switch {
	case len(p.open) == MaxDepth:
		return fmt.Errorf("elements nest deeper than the limit of %d", MaxDepth)
	case len(p.open) > 0:
		p.nodes = append(p.nodes, e)
	case p.root != nil:
		return fmt.Errorf("the XML is not well-formed: <%s> follows the end of the root element <%s>", name, p.root.Name)
	default:
		p.root, e.Prolog = e, p.children.clone(p.nodes...)
	}
	p.open = append(p.open, openElement{e, len(p.nodes)})
	return nil
}

// repeated returns a name that two attributes have, or "".
func repeated(attrs []Attr) string {
	const few = 48
	reach := few
	if len(attrs) > few {
		attrs, reach = slices.SortedFunc(slices.Values(attrs), func(a, b Attr) int { return cmp.Compare(a.Name, b.Name) }), 1
	}
	for i := range attrs {
		for _, earlier := range attrs[max(i-reach, 0):i] {
			if earlier.Name == attrs[i].Name {
				return earlier.Name
			}
		}
	}
	return ""
}

func (p *parser) end(name string) error {
	if len(p.open) == 0 {
		return fmt.Errorf("the XML is not well-formed: </%s> closes nothing", name)
	}
	last := p.open[len(p.open)-1]
	if last.Name != name {
		return fmt.Errorf("the XML is not well-formed: <%s> of line %d is closed by </%s>", last.Name, last.Line, name)
	}
	last.Children = p.children.clone(p.nodes[last.firstChild:]...)
	p.open, p.nodes = p.open[:len(p.open)-1], p.nodes[:last.firstChild]
	return nil
}

func (p *parser) finish() error {
	if len(p.open) > 0 {
		last := p.open[len(p.open)-1]
		return fmt.Errorf("the file ends inside <%s> of line %d, so it may have been cut short", last.Name, last.Line)
	}
	if p.root == nil {
		return errors.New("the file holds no XML element")
	}
	return nil
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}
