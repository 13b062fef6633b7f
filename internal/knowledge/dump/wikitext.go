package dump

import (
	"html"
	"iter"
	"strings"
	"unicode"
)

// Link is a link to an article, or the page's entry in a category.
type Link struct {
	Namespace Namespace
	Target    string
	// Shown is the text that a reader sees, or "" if a template or tag makes it.
	Shown string
	// Start is where the link starts in the text.
	Start int
}

// Links yields the links of some wikitext. It leaves out those to a section,
// whose text does not name the article.
func (s *Site) Links(text string) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for from := 0; ; {
			length := strings.Index(text[from:], "]]")
			if length < 0 {
				return
			}
			// The last opening is the right one for a link in a picture's caption.
			start, end := from+strings.LastIndex(text[from:from+length], "[["), from+length
			opened := start >= from
			if from = end + 2; !opened {
				continue
			}
			if link, ok := s.link(text[start+2:end], text[from:]); ok {
				if link.Start = start; !yield(link) {
					return
				}
			}
		}
	}
}

func (s *Site) link(inside, after string) (Link, bool) {
	target, shown, piped := strings.Cut(inside, "|")
	target, onlyPoints := strings.CutPrefix(strings.TrimSpace(target), ":")
	namespace, name := s.split(target)
	if namespace == Other || namespace == Category && onlyPoints || strings.Contains(name, "#") {
		return Link{}, false
	}
	link := Link{Namespace: namespace, Target: s.Title(name)}
	if !piped {
		shown = target
	}
	// "[[America]]n" shows as one word.
	trail := after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLower))]
	if shown += trail; namespace == Article && len(shown) <= MaxTitle && !strings.ContainsAny(shown, "{}<>|") {
		link.Shown = Spaced(html.UnescapeString(withoutEmphasis(shown)))
	}
	return link, link.Target != ""
}

func withoutEmphasis(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "'''", ""), "''", "")
}

var hidden = [][2]string{{"<!--", "-->"}, {"<nowiki>", "</nowiki>"}, {"<pre>", "</pre>"}, {"<math", "</math>"},
	{"<syntaxhighlight", "</syntaxhighlight>"}, {"<source", "</source>"}}

func withoutHidden(text string) string {
	for _, marks := range hidden {
		text = without(text, marks[0], marks[1])
	}
	return text
}

// without drops each stretch from open to shut. One that never shuts stays.
func without(text, open, shut string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, open)
		_, after, found := strings.Cut(rest, shut)
		if !found && kept.Len() == 0 {
			return text
		}
		if !found {
			return kept.String() + text
		}
		kept.Grow(len(text))
		kept.WriteString(before)
		text = after
	}
}

// Prose returns what a reader sees of a page, without templates, tables,
// footnotes and pictures. A line is a paragraph.
func (p *Page) Prose() string {
	prose := make([]byte, 0, len(p.Text))
	// open are the templates, tables and links that have yet to end, with where their text starts.
	type opening struct {
		mark  byte
		start int
	}
	var open []opening
	for text := p.Text; text != ""; {
		plain := strings.IndexAny(text, "{}[]<")
		if plain < 0 {
			plain = len(text)
		}
		prose, text = append(prose, text[:plain]...), text[plain:]
		top := opening{}
		if len(open) > 0 {
			top = open[len(open)-1]
		}
		switch {
		case text == "":
		case strings.HasPrefix(text, "[["), text[0] == '{':
			open, text = append(open, opening{text[0], len(prose)}), strings.TrimPrefix(text[1:], "[")
		case text[0] == '}' && top.mark == '{':
			open, prose, text = open[:len(open)-1], prose[:top.start], text[1:]
		case strings.HasPrefix(text, "]]") && top.mark == '[':
			open, prose, text = open[:len(open)-1], append(prose[:top.start], p.shown(prose[top.start:])...), text[2:]
		case text[0] == '<':
			text = afterTag(text)
		default:
			prose, text = append(prose, text[0]), text[1:]
		}
	}
	return html.UnescapeString(withoutEmphasis(string(prose)))
}

func (p *Page) shown(inside []byte) string {
	if len(inside) > 2*MaxTitle {
		return ""
	}
	target, shown, piped := strings.Cut(string(inside), "|")
	if namespace, _ := p.split(target); namespace != Article {
		return ""
	}
	if piped {
		return shown
	}
	return target
}

// afterTag skips the tag that text starts with, and the text of a footnote.
// It looks only so far ahead, since what never ends would be searched again and again.
func afterTag(text string) string {
	const longestTag, longestFootnote = 200, 4000
	end := strings.IndexByte(text[:min(len(text), longestTag)], '>')
	if end < 0 {
		return text[1:]
	}
	if strings.HasPrefix(text, "<ref") && text[end-1] != '/' {
		if length := strings.Index(text[:min(len(text), longestFootnote)], "</ref>"); length > 0 {
			return text[length+len("</ref>"):]
		}
	}
	return text[end+1:]
}
