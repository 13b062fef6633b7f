// Package dump reads MediaWiki's XML exports, and the links and prose of their pages.
package dump

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"referent/internal/knowledge/bulk"
	"referent/internal/words"
)

// Limits on a dump. Wikipedia keeps a page under 2 MB.
const (
	MaxText  = 16 << 20
	maxDepth = 16
)

// Page is an article or a category page, in its last revision.
type Page struct {
	*Site
	Namespace Namespace
	// Name is the title without its namespace.
	Name string
	// IsRedirect says that the page only leads to another.
	IsRedirect bool
	// Target is the article that a redirect leads to, if it does, with any "#section".
	Target string
	// Text is wikitext without comments and what is not to be read as markup.
	Text string
}

type reader struct {
	decoder *xml.Decoder
	visit   func(*Page) error
	source  bulk.Source
	// unread is how many more bytes the present token may have.
	unread int

	site *Site
	// open are the names of the elements that have yet to end.
	open    []string
	content []byte
	key     string

	title, text string
	redirect    *string
	pages       int
	last        string
}

var errTooLong = fmt.Errorf("a page can have at most %s", words.Size(MaxText))

// ReadByte and Read let the decoder take no more than a limit for one token.
func (r *reader) ReadByte() (byte, error) {
	if r.unread--; r.unread < 0 {
		return 0, errTooLong
	}
	return r.source.ReadByte()
}

func (r *reader) Read(p []byte) (int, error) { return r.source.Read(p) }

// Is reports whether a source starts as a dump does.
func Is(source bulk.Source) bool {
	start, _ := source.Peek(1 << 12) // Reading meets the same fault.
	return bytes.Contains(start, []byte("<mediawiki"))
}

// Read visits a dump's articles and category pages. An error says where the
// reading ended; pages before that place have been visited.
func Read(source bulk.Source, visit func(*Page) error) error {
	r := &reader{source: source, visit: visit}
	r.decoder = xml.NewDecoder(r)
	// A dump is UTF-8, or was made so by its byte order mark. Other bytes are refused where they stand.
	r.decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil }
	for {
		r.unread = MaxText
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) && r.site != nil {
			return nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = r.start(token)
		case xml.CharData:
			if r.content = append(r.content, token...); len(r.content) > MaxText {
				err = errTooLong
			}
		case xml.EndElement:
			if err := r.end(); err != nil {
				return err
			}
		}
		if err != nil {
			return r.locate(err)
		}
	}
}

var errNoDump = errors.New("it is not a MediaWiki XML dump, which starts with <mediawiki>")

func (r *reader) locate(err error) error {
	if r.site == nil {
		return fmt.Errorf("%s: %w", r.source.Name, errNoDump)
	}
	cause := err.Error()
	syntax, malformed := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), malformed && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		cause = "the dump is cut short"
	case malformed:
		cause = "the XML is broken: " + syntax.Msg
	}
	line, _ := r.decoder.InputPos()
	place := "before its first page"
	if r.pages > 0 {
		place = fmt.Sprintf("after %s of XML and %s, the last of them %q", words.Size(r.decoder.InputOffset()), words.Count(r.pages, "page"), r.last)
	}
	return fmt.Errorf("%s:%d: %s, %s", r.source.Name, line, cause, place)
}

func attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (r *reader) start(element xml.StartElement) error {
	name := element.Name.Local
	if r.open, r.content = append(r.open, name), r.content[:0]; len(r.open) > maxDepth {
		return fmt.Errorf("elements nest more than %d deep", maxDepth)
	}
	switch {
	case len(r.open) == 1 && name != "mediawiki":
		return errNoDump
	case len(r.open) == 1:
		r.site = &Site{Language: strings.ToLower(attribute(element, "lang")), namespaces: map[string]Namespace{}}
	case name == "namespace":
		r.key = attribute(element, "key")
	case name == "page":
		r.title, r.text, r.redirect = "", "", nil
	case name == "redirect":
		r.redirect = new(attribute(element, "title"))
	}
	return nil
}

func (r *reader) end() error {
	name := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	switch name {
	case "base":
		r.site.Base = strings.TrimSpace(string(r.content))
	case "case":
		r.site.CaseSensitive = strings.TrimSpace(string(r.content)) == "case-sensitive"
	case "namespace":
		prefix := strings.ToLower(Spaced(string(r.content)))
		if r.site.namespaces[prefix] = Other; r.key == categoryKey {
			r.site.namespaces[prefix] = Category
		}
	case "title":
		r.title = string(r.content)
	case "text":
		// Deeper ones belong to a revision's other slots.
		if r.open[len(r.open)-1] == "revision" {
			r.text = string(r.content)
		}
	case "page":
		r.pages, r.last = r.pages+1, r.title
		if page := r.page(); page != nil {
			return r.visit(page)
		}
	}
	return nil
}

// Each language has its own word after the "#".
var redirection = regexp.MustCompile(`^\s*#(\pL+)\s*:?\s*\[\[:?([^\]|]+)`)

func (r *reader) page() *Page {
	namespace, name := r.site.split(r.title)
	page := &Page{Site: r.site, Namespace: namespace, Name: r.site.Title(name)}
	if namespace == Other || page.Name == "" {
		return nil
	}
	written := redirection.FindStringSubmatch(r.text[:min(len(r.text), 2*MaxTitle)])
	target := ""
	switch {
	// Early dumps do not mark redirects.
	case written != nil && (r.redirect != nil || strings.EqualFold(written[1], "redirect")):
		target = written[2]
	case r.redirect != nil:
		target = *r.redirect
	default:
		page.Text = withoutHidden(r.text)
		return page
	}
	page.IsRedirect = true
	if namespace, name := r.site.split(target); namespace == Article {
		page.Target = r.site.Title(name)
	}
	return page
}
