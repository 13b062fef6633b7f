package html

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"referent/annotation"
)

var (
	unseen = setOf("audio canvas datalist head iframe noembed noframes object rp script select style svg template textarea title video")
	blocks = setOf(`address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption figure footer
		form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main menu nav ol p pre section summary table tr ul xmp`)
	cells    = setOf("button img input td th")
	bold     = setOf("b strong h1 h2 h3 h4 h5 h6")
	verbatim = setOf("listing plaintext pre xmp")

	notDisplayed = regexp.MustCompile(`(?i)(^|;)\s*display\s*:\s*none`)
)

// gap is the white space that is owed before the next character. The widest wins.
type gap int

const (
	space gap = iota + 1
	lineEnd
	paragraphEnd
)

var gapText = [...]string{space: " ", lineEnd: "\n", paragraphEnd: "\n\n"}

// renderer lays a tree out as text.
type renderer struct {
	doc  *annotation.Document
	owed gap
}

// context is what the elements around a node have set.
type context struct{ bold, link, verbatim bool }

// render returns a document whose first paragraph is the title.
func render(root *html.Node) *annotation.Document {
	r := &renderer{doc: &annotation.Document{Markup: &annotation.Markup{}}}
	for node := range root.Descendants() {
		if node.Type != html.ElementNode || node.Namespace != "" {
			continue
		}
		if node.Data == "html" {
			r.doc.Language = languageOf(node)
		}
		if node.Data == "title" && node.FirstChild != nil {
			r.write(node.FirstChild.Data, false)
			r.doc.Markup.Title, r.owed = r.since(0), paragraphEnd
			break
		}
	}
	r.visit(root, context{})
	return r.doc
}

var languageTag = regexp.MustCompile(`^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$`)

func languageOf(root *html.Node) string {
	return languageTag.FindString(strings.TrimSpace(attribute(root.Attr, "lang")))
}

func (r *renderer) visit(node *html.Node, around context) {
	if node.Type == html.TextNode {
		r.write(node.Data, around.verbatim)
		return
	}
	if node.Type == html.CommentNode || node.Type == html.DoctypeNode || isHidden(node) {
		return
	}
	if node.Data == "br" {
		r.endLine()
	}
	address := strings.TrimSpace(attribute(node.Attr, "href"))
	isLink := node.Data == "a" && !around.link && leadsElsewhere(address)
	isBold := bold[node.Data] && !around.bold
	start, markup := len(r.doc.Text), r.doc.Markup
	r.setOff(node)
	for child := range node.ChildNodes() {
		r.visit(child, context{around.bold || isBold, around.link || isLink, around.verbatim || verbatim[node.Data]})
	}
	r.setOff(node)
	if isBold && start < len(r.doc.Text) {
		markup.Bold = append(markup.Bold, r.since(start))
	}
	if isLink {
		markup.Links = append(markup.Links, annotation.Hyperlink{Range: r.since(start), Address: address})
	}
}

func isHidden(node *html.Node) bool {
	if node.Data == "html" || node.Data == "body" { // Scripts hide these only until they have loaded.
		return false
	}
	return unseen[node.Data] || notDisplayed.MatchString(attribute(node.Attr, "style")) ||
		slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "hidden" })
}

func leadsElsewhere(address string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	return address != "" && address[0] != '#' && scheme != "javascript" && scheme != "data"
}

func (r *renderer) setOff(node *html.Node) {
	if blocks[node.Data] {
		r.owed = paragraphEnd
	} else if cells[node.Data] {
		r.owed = max(r.owed, space)
	}
}

// endLine makes two line ends in a row a paragraph's end.
func (r *renderer) endLine() { r.owed = min(max(r.owed+1, lineEnd), paragraphEnd) }

func (r *renderer) write(text string, keepLines bool) {
	doc := r.doc
	for _, c := range text {
		switch {
		case c == '\n' && keepLines:
			r.endLine()
		case unicode.IsSpace(c):
			r.owed = max(r.owed, space)
		case c == '\u00ad' || c == '\ufeff' || unicode.IsControl(c): // They show nothing, and would split words.
		default:
			if len(doc.Text) > 0 {
				doc.Text = append(doc.Text, []rune(gapText[r.owed])...)
			}
			if len(doc.Text) == 0 || r.owed == paragraphEnd {
				doc.Paragraphs = append(doc.Paragraphs, annotation.Range{Start: len(doc.Text)})
			}
			doc.Text, r.owed = append(doc.Text, c), 0
			doc.Paragraphs[len(doc.Paragraphs)-1].End = len(doc.Text)
		}
	}
}

// since returns the text from start on, without the gap before it.
func (r *renderer) since(start int) annotation.Range {
	text := r.doc.Text
	for start < len(text) && unicode.IsSpace(text[start]) {
		start++
	}
	return annotation.Range{Start: start, End: len(text)}
}
