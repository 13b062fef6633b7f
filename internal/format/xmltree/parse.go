package xmltree

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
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
	p := parser{
		decoder:      xml.NewDecoder(strings.NewReader(text[len(opening):])),
		skippedLines: strings.Count(opening, "\n"),
		seen:         map[string]bool{},
	}
	if err := p.run(); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, in.Problem(path, syntax.Line+p.skippedLines, "the XML is not well-formed: %s", syntax.Msg)
		}
		return nil, in.Problem(path, p.line, "%v", err)
	}
	return p.root, nil
}

type parser struct {
	decoder      *xml.Decoder
	skippedLines int
	line         int
	prolog       []Node
	root         *Element
	open         []*Element
	seen         map[string]bool // the attributes of the tag being read
}

func (p *parser) run() error {
	for {
		line, _ := p.decoder.InputPos()
		p.line = line + p.skippedLines
		// RawToken keeps prefixes, and leaves it to us to match the tags.
		token, err := p.decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return p.finish()
		}
		if err == nil {
			err = p.take(token)
		}
		if err != nil {
			return err
		}
	}
}

func (p *parser) take(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		return p.start(token)
	case xml.EndElement:
		return p.end(qualified(token.Name))
	case xml.CharData:
		text := string(token)
		if len(p.open) > 0 {
			p.add(Text(text))
		} else if stray := strings.TrimLeft(text, whiteSpace); stray != "" {
			p.line += strings.Count(text[:len(text)-len(stray)], "\n")
			return errors.New("the XML is not well-formed: there is text outside the root element")
		}
	case xml.Comment:
		p.add(Comment(unixLines.Replace(string(token))))
	case xml.ProcInst:
		if !strings.EqualFold(token.Target, "xml") {
			p.add(Instruction{token.Target, unixLines.Replace(string(token.Inst))})
		}
	case xml.Directive:
		p.add(Directive(unixLines.Replace(string(token))))
	}
	return nil
}

// unixLines does for markup what the decoder does only for text.
var unixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (p *parser) add(node Node) {
	if len(p.open) > 0 {
		p.open[len(p.open)-1].Append(node)
	} else if p.root == nil {
		p.prolog = append(p.prolog, node)
	}
}

func (p *parser) start(tag xml.StartElement) error {
	e := &Element{Name: qualified(tag.Name), Attrs: make([]Attr, len(tag.Attr)), Line: p.line}
	for i, attr := range tag.Attr {
		name := qualified(attr.Name)
		if p.seen[name] {
			return fmt.Errorf("the XML is not well-formed: <%s> has the attribute %s twice", e.Name, name)
		}
		p.seen[name] = true
		e.Attrs[i] = Attr{name, attr.Value}
	}
	for _, attr := range e.Attrs {
		delete(p.seen, attr.Name)
	}
	switch {
	case len(p.open) == MaxDepth:
		return fmt.Errorf("elements nest deeper than the limit of %d", MaxDepth)
	case len(p.open) > 0:
		p.add(e)
	case p.root != nil:
		return fmt.Errorf("the XML is not well-formed: <%s> follows the end of the root element <%s>", e.Name, p.root.Name)
	default:
		p.root, e.Prolog = e, p.prolog
	}
	p.open = append(p.open, e)
	return nil
}

func (p *parser) end(name string) error {
	if len(p.open) == 0 {
		return fmt.Errorf("the XML is not well-formed: </%s> closes nothing", name)
	}
	last := p.open[len(p.open)-1]
	if last.Name != name {
		return fmt.Errorf("the XML is not well-formed: <%s> of line %d is closed by </%s>", last.Name, last.Line, name)
	}
	p.open = p.open[:len(p.open)-1]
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
